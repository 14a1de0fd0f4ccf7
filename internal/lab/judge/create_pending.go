package judge

import (
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// CreatePending finds the stop that upstream has designed for a create whose result was lost.
// Only a crash, or a write that has failed, can lose that. After any other fault it is no such stop.
var CreatePending = &Rule{
	Name: "create-pending", Summary: "The provider stops at create-pending, as upstream has designed", Verdict: Pass,
	Expected: "the resource becomes Ready, or stops and says that it cannot tell what it made", Blocks: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		s := firstResource(at, func(o *kube.Object) bool { return crossplane.FailureOf(o) == crossplane.CreateIncomplete })
		if s == nil || at.Name != scenario.Ready || len(h.Kills) == 0 && !hasFailedWrite(h) {
			return nil
		}
		s.Known = "create-pending"
		return s
	},
}

// hasFailedWrite says whether a fault has refused a write of the provider's, or has lost its reply.
func hasFailedWrite(h history.History) bool {
	lags := slices.ContainsFunc(h.Intercepts, func(i history.Intercept) bool { return i.Step.Lag > 0 })
	return !lags && slices.ContainsFunc(h.Writes, func(w history.Write) bool { return w.Fault != "" })
}
