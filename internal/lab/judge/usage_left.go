package judge

import (
	"fmt"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// UsageLeft finds a ProviderConfigUsage that would hold its config for ever.
var UsageLeft = &Rule{
	Name: "usage-left", Summary: "A ProviderConfigUsage outlives its resource", Verdict: Fail,
	Expected: "the usage goes with its resource", Slow: true,
	find: func(_ history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.UsagesGone || len(at.Usages) == 0 {
			return nil
		}
		return &Symptom{
			Evidence: fmt.Sprintf("the resources are gone, and a usage stays with the finalizers %q",
				at.Usages[0].GetFinalizers()),
		}
	},
}
