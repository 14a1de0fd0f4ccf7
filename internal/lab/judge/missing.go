package judge

import (
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// Missing finds Ready resources that stand for less than they should.
var Missing = &Rule{
	Name: "missing", Summary: "An external resource is missing", Expected: "its external resource stays", Verdict: Fail,
	Slow: true, NeedsCloud: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		externals, seen := listed(at)
		if at.Name != scenario.Ready || !seen || len(externals) >= h.Expected.Externals {
			return nil
		}
		return &Symptom{
			Evidence: "the resources are Ready, but the cloud holds " + text.Count(len(externals), "external resource"),
		}
	},
}
