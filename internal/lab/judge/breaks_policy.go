package judge

import (
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// BreaksPolicy finds a change in the cloud that a pause, or the management policies, forbid.
var BreaksPolicy = &Rule{
	Name: "disobeys", Summary: "The provider acts against a resource's policies", Verdict: Fail,
	Expected: "the provider does only what the policies allow",
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.LeftAlone && at.Name != scenario.Released || len(at.About) == 0 {
			return nil
		}
		idle := h.Last(scenario.Idle)
		for _, key := range at.About {
			if changes := Changes(h, key, idle.Seconds, at.Seconds); len(changes) > 0 {
				return &Symptom{
					Resource: key, Evidence: under(idle.Get(key)) + ", the provider went on to: " + changes[len(changes)-1],
				}
			}
		}
		if externals, seen := listed(at); seen && len(externals) < h.Expected.Externals {
			return &Symptom{Evidence: under(idle.Get(at.About[0])) + ", an external resource was deleted"}
		}
		return nil
	},
}

func under(o *kube.Object) string {
	if o == nil || crossplane.PausedByAnnotation(o) {
		return "while they were paused"
	}
	policies, _, _ := unstructured.NestedStringSlice(o.Object, "spec", "managementPolicies")
	return "under the policies " + strings.Join(policies, ", ")
}
