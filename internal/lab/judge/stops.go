package judge

import (
	"net/http"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Stops finds a resource that a fault in the cloud has left for a person to mend, and that says
// why. It has tried again since, and the error is the cloud's own, such as a name that is taken.
var Stops = &Rule{
	Name: "stops", Summary: "The resource stops after the fault, and says why", Verdict: Pass,
	Expected: "the resource becomes Ready, or stops and says why", Blocks: true, Slow: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.Ready || len(h.Kills) > 0 {
			return nil
		}
		return withAnswer(h, at, firstResource(at, func(o *kube.Object) bool {
			calls := h.CallsFor(kube.KeyOf(o), 0, at.Seconds)
			since := changeCalls(h, kube.KeyOf(o), Reads(h, kube.KeyOf(o)), h.LastFault(), at.Seconds)
			return crossplane.FailureOf(o) != crossplane.NoFailure &&
				slices.ContainsFunc(calls, func(c history.Call) bool { return c.Fault != "" && c.Succeeded() }) &&
				len(since) > 0 && since[len(since)-1].Code >= http.StatusBadRequest
		}))
	},
}
