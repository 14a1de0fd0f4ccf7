package play

import (
	"slices"

	"github.com/provider-repro/provider-repro/internal/lab/confine"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
)

// recordRefusal notes the first refusal of each address.
func (l *planeLogs) recordRefusal(refusal confine.Refusal) {
	call := history.RefusedCall{Seconds: l.watcher.at(refusal.At), Address: refusal.Address, Flag: refusal.Flag}
	l.watcher.record(func(h *history.History) {
		if !slices.ContainsFunc(h.RefusedCalls, func(c history.RefusedCall) bool { return c.Address == call.Address }) {
			h.RefusedCalls = append(h.RefusedCalls, call)
		}
	})
}

// withRefusedCalls adds those to a result. A run that one of them has held up does not show that its bug is absent.
func withRefusedCalls(r history.Result, h history.History) history.Result {
	r.RefusedCalls = h.RefusedCalls
	if r.Verdict != history.NotReproduced && r.Verdict != history.Error || len(h.RefusedCalls) == 0 {
		return r
	}
	if cause := refusalBehind(h); cause != "" {
		r.Verdict = history.Error
		r.Reason = cause + "; so " + r.Reason
	}
	return r
}

func refusalBehind(h history.History) string {
	for _, state := range h.States {
		for _, condition := range state.Conditions {
			if call, named := h.RefusedCallIn(condition.Message); named {
				return call.String()
			}
		}
	}
	for _, symptom := range judge.Symptoms(h) {
		if symptom.Rule == judge.CallRefused {
			return symptom.Evidence
		}
	}
	return ""
}
