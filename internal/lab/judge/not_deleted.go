package judge

import (
	"cmp"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// NotDeleted finds a resource that stays.
var NotDeleted = &Rule{
	Name: "not-deleted", Summary: "A deleted resource stays",
	Expected: "the resource goes", Verdict: Fail, Blocks: true, Slow: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.Deleted {
			return nil
		}
		// One that has not been deleted yet waits for its users, and is not the cause.
		return withAnswer(h, at, cmp.Or(firstResource(at, kube.Deleting),
			firstResource(at, func(*kube.Object) bool { return true })))
	},
}

// MayBeSlow says whether a resource that has not gone may only be waiting for its cloud: it shows
// no error, and its external resource was not seen to go.
func MayBeSlow(h history.History, notDeleted Symptom) bool {
	at := h.Checkpoints[notDeleted.Checkpoint]
	failure := crossplane.FailureOf(at.Get(notDeleted.Resource))
	before, _ := listed(h.Last(scenario.Ready))
	now, seen := listed(at)
	hasGone := seen && len(before) > 0 && len(now) == 0
	return (failure == crossplane.NoFailure || failure == crossplane.StillRunning) && !hasGone
}
