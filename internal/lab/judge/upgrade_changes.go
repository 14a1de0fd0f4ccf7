package judge

import (
	"net/http"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// UpgradeChanges finds a new provider that does not leave a Ready resource as the old one had it.
var UpgradeChanges = &Rule{
	Name: "disturbed", Summary: "An upgrade disturbs a resource", Verdict: Fail,
	Expected: "the resource stays Ready and Synced, with the same connection Secret and no change in the cloud",
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.Upgraded || len(h.Kills) == 0 {
			return nil
		}
		idle := h.Last(scenario.Idle)
		for _, before := range idle.Resources {
			key := kube.KeyOf(before)
			now, reported := at.Get(key), operations(h, key, h.Kills[0], at.Seconds)
			if now == nil {
				return gone(key)
			}
			// The new provider may read with other calls, so a call counts only beside an operation, or by its method.
			changes := reported
			for _, c := range changeCalls(h, key, Reads(h, key), h.Kills[0], at.Seconds) {
				if len(reported) > 0 || c.Method != http.MethodPost {
					changes = append(changes, c.Name)
				}
			}
			remade := slices.ContainsFunc(reported, func(verb string) bool { return verb != "update" })
			switch {
			case len(changes) > 0 && (remade || !loops(h, key)):
				return &Symptom{Resource: key, Evidence: "the new provider went on to: " +
					strings.Join(distinct(changes), ", ") + added(before, now)}
			case !crossplane.AsAwaited(now):
				return &Symptom{Resource: key, Evidence: LastError(h, now, at.Seconds)}
			}
		}
		if keys := differing(idle.Secrets, at.Secrets); len(keys) > 0 {
			return &Symptom{Evidence: "a connection Secret has lost or changed the value of " + strings.Join(keys, ", ")}
		}
		return nil
	},
}

// added names the fields that a spec has gained, such as new defaults.
func added(before, now *kube.Object) string {
	old, fields := kube.Leaves(before.Object["spec"], "spec"), kube.Leaves(now.Object["spec"], "spec")
	if gained := differing(fields, old); len(gained) > 0 {
		return "; the spec has gained " + strings.Join(gained, ", ")
	}
	return ""
}
