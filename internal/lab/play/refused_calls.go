package play

import (
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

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
	return ""
}
