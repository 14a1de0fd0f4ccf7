package judge

import (
	"cmp"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// NotReady finds a resource that has not been made.
var NotReady = &Rule{
	Name: "not-ready", Summary: "A resource does not become Ready", Verdict: Fail,
	Expected: "each resource becomes Ready and Synced", Blocks: true, Slow: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.Ready {
			return nil
		}
		for _, want := range h.Expected.Resources {
			if at.Get(want.Object) == nil {
				return gone(want.Object)
			}
		}
		if s := firstResource(at, hasStoppedForGood); s != nil {
			s.IsFinal = true
			return withAnswer(h, at, s)
		}
		// One that waits for a reference is not the cause, unless there is no other.
		return withAnswer(h, at, cmp.Or(
			firstResource(at, func(o *kube.Object) bool { return !crossplane.AsAwaited(o) && !crossplane.WaitsForReference(o) }),
			firstResource(at, func(o *kube.Object) bool { return !crossplane.AsAwaited(o) })))
	},
}

// hasStoppedForGood says whether the runtime waits for a person to remove the annotation of a pending create.
// If the create's end has been stored by now, the error has come from a stale cache, and the next reconcile ends it.
func hasStoppedForGood(o *kube.Object) bool {
	return crossplane.FailureOf(o) == crossplane.CreateIncomplete && crossplane.CreateIsPending(o)
}
