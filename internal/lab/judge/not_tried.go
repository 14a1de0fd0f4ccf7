package judge

import (
	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// NotTried finds a provider that does not take what a plan needs to try.
var NotTried = &Rule{
	Name: "not-tried", Verdict: Unknown, Blocks: true, Slow: true,
	find: func(h history.History, at history.Checkpoint) (s *Symptom) {
		switch {
		case at.Name == scenario.Idle:
			if s = firstResource(at, crossplane.RefusesPolicies); s != nil {
				s.Evidence = "the provider does not take these policies: " + s.Evidence
			}
		case at.Name == scenario.Upgraded && len(h.Kills) > 0, at.Name == scenario.Settled && len(h.Calls) > 0:
			since := h.Last(scenario.Idle).Seconds
			if at.Name == scenario.Upgraded {
				since = h.Kills[0]
			}
			if s = firstResource(at, func(o *kube.Object) bool {
				return len(at.Unreadable) == 0 && h.LastSeenAtWork(kube.KeyOf(o), at.Seconds) <= since
			}); s != nil {
				s.Evidence = "the provider was not seen to reconcile the resource: " + s.Evidence
			}
		case at.Name == scenario.Connected && len(at.Usages) == 0:
			if s = firstResource(at, func(o *kube.Object) bool { return !crossplane.AsAwaited(o) }); s != nil {
				s.Evidence = "no resource could use that kind of config with the example's spec: " + s.Evidence
			}
		}
		return s
	},
}
