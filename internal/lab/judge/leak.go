package judge

import (
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Leak finds an external resource that has outlived its resource.
var Leak = &Rule{
	Name: "leak", Summary: "An external resource leaks",
	Expected: "the external resource goes with its resource", Verdict: Fail,
	Slow: true, NeedsCloud: true,
	find: func(_ history.History, at history.Checkpoint) *Symptom {
		externals, _ := listed(at)
		if at.Name != scenario.CloudEmpty || len(externals) == 0 {
			return nil
		}
		return &Symptom{Evidence: "the resources are gone, and the cloud still holds " + strings.Join(externals, ", ")}
	},
}
