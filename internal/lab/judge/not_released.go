package judge

import (
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// NotReleased finds a provider that keeps its finalizer on a resource which it may not delete.
var NotReleased = &Rule{
	Name: "not-released", Summary: "The provider does not let a resource go", Verdict: Fail,
	Expected: "a deleted resource whose policies lack Delete goes at once", Slow: true,
	find: func(_ history.History, at history.Checkpoint) *Symptom {
		s := firstResource(at, func(o *kube.Object) bool {
			return at.Name == scenario.Released && slices.Contains(at.About, kube.KeyOf(o)) &&
				slices.Contains(o.GetFinalizers(), crossplane.ManagedFinalizer)
		})
		if s != nil {
			s.Evidence = under(at.Get(s.Resource)) + ", " + s.Evidence
		}
		return s
	},
}
