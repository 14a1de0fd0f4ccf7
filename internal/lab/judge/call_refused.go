package judge

import (
	"cmp"
	"regexp"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// CallRefused keeps the provider from being blamed for what went wrong because repro refused its call.
var CallRefused = &Rule{
	Name: "call-refused", Verdict: Unknown, Blocks: true, Slow: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if len(h.RefusedCalls) == 0 {
			return nil
		}
		if symptom := namesRefusedCall(h, at); symptom != nil {
			return symptom
		}
		return mayWaitOnRefusedCall(h, at)
	},
}

func namesRefusedCall(h history.History, at history.Checkpoint) *Symptom {
	for _, o := range at.Resources {
		if call, named := h.RefusedCallIn(kube.ConditionOf(o, "Synced").Message); named {
			return &Symptom{Resource: kube.KeyOf(o), Evidence: call.String() + "; " + LastError(h, o, at.Seconds)}
		}
	}
	return nil
}

// networkError matches what a client says of a refused call if it leaves out the address.
var networkError = regexp.MustCompile(
	`(?i)\b403\b|forbidden|dial|connection|connect to|unreachable|lookup|resolve host|timeout|timed out|deadline`)

// mayWaitOnRefusedCall finds a resource that is held up for no reason of its own, as when an SDK retries
// in silence. A run with a fault is left out, since its clean runs have worked with the same refusals.
func mayWaitOnRefusedCall(h history.History, at history.Checkpoint) *Symptom {
	held := cmp.Or(NotReady.find(h, at), NotUpdated.find(h, at), NotDeleted.find(h, at))
	if _, faulty := h.FirstFault(); faulty || held == nil || at.Get(held.Resource) == nil {
		return nil
	}
	o := at.Get(held.Resource)
	_, cloudAnswered := Refusal(h, o, at.Seconds)
	if message := crossplane.ErrorOf(o); cloudAnswered || message != "" && !networkError.MatchString(message) {
		return nil
	}
	// What was refused before the previous checkpoint, such as telemetry, has held nothing up.
	since := 0.0
	if len(h.Checkpoints) > 1 {
		since = h.Checkpoints[len(h.Checkpoints)-2].Seconds
	}
	// Nothing says which resource a call was for, so each of them is named.
	var suspects []history.RefusedCall
	for _, call := range h.RefusedCalls {
		if call.Seconds >= since && call.Seconds <= at.Seconds {
			suspects = append(suspects, call)
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	evidence := history.DescribeRefusedCalls(suspects) + "; that may be why " + held.Evidence
	return &Symptom{Resource: held.Resource, Evidence: evidence}
}
