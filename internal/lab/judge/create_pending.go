package judge

import (
	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// CreatePending finds the stop that upstream has designed for a create whose result was lost.
// With no fault to explain it, that is no such stop.
var CreatePending = &Rule{
	Name: "create-pending", Summary: "The provider stops at create-pending, as upstream has designed", Verdict: Pass,
	Expected: "the resource becomes Ready, or stops and says that it cannot tell what it made", Blocks: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		s := firstResource(at, func(o *kube.Object) bool { return crossplane.FailureOf(o) == crossplane.CreateIncomplete })
		if _, faulty := h.FirstFault(); s == nil || at.Name != scenario.Ready || !faulty {
			return nil
		}
		s.Known = "create-pending"
		return s
	},
}
