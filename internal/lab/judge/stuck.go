package judge

import (
	"cmp"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Stuck finds a namespace that stays, and tells its known causes apart by the runtime's errors.
var Stuck = &Rule{
	Name: "stuck", Summary: "The namespace stays Terminating",
	Expected: "the namespace goes", Verdict: Fail, Blocks: true, Slow: true,
	find: func(_ history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.NamespaceGone || len(at.About) == 0 || at.Get(at.About[0]) == nil {
			return nil
		}
		failing := firstResource(at, func(o *kube.Object) bool { return crossplane.FailureOf(o) != crossplane.NoFailure })
		s := cmp.Or(failing, firstResource(at, kube.Deleting), &Symptom{Evidence: "no resource is left"})
		switch message := kube.ConditionOf(at.Get(s.Resource), "Synced").Message; {
		case crossplane.FailureIn(message) == crossplane.UsageRefused:
			s.Known = "stuck-namespace"
		case !strings.Contains(message, "not found"):
		case strings.Contains(strings.ToLower(message), "secret"):
			s.Known = "credentials-swept"
		case strings.Contains(message, crossplane.ConfigKind):
			s.Known = "config-swept"
		}
		s.Evidence += "; the namespace says " + kube.ConditionOf(at.Get(at.About[0]), "NamespaceFinalizersRemaining").String()
		return s
	},
}
