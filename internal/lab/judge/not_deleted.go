package judge

import (
	"cmp"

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
