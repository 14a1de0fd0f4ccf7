package judge

import (
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// NotDeleted finds a resource that stays.
var NotDeleted = &Rule{
	Name: "not-deleted", Summary: "A deleted resource stays",
	Expected: "the resource goes", Verdict: Fail, Blocks: true, Slow: true,
	find: func(_ history.History, at history.Checkpoint) *Symptom {
		return firstResource(at, func(*kube.Object) bool { return at.Name == scenario.Deleted })
	},
}
