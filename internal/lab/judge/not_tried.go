package judge

import (
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// NotTried finds a provider that does not take what a plan needs to try.
var NotTried = &Rule{
	Name: "not-tried", Verdict: Unknown, Blocks: true, Slow: true,
	find: func(_ history.History, at history.Checkpoint) (s *Symptom) {
		switch {
		case at.Name == scenario.Idle:
			if s = firstResource(at, func(o *kube.Object) bool {
				return crossplane.FailureOf(o) != crossplane.NoFailure &&
					strings.Contains(kube.ConditionOf(o, "Synced").Message, "managementPolicies")
			}); s != nil {
				s.Evidence = "the provider does not take these policies: " + s.Evidence
			}
		case at.Name == scenario.Connected && len(at.Usages) == 0:
			if s = firstResource(at, func(o *kube.Object) bool { return !crossplane.Healthy(o) }); s != nil {
				s.Evidence = "no resource could use that kind of config with the example's spec: " + s.Evidence
			}
		}
		return s
	},
}
