package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// mostIdleWrites is how often a few reconciles may write to a resource that they leave as it is.
const mostIdleWrites = 20

// KeepsChanging finds an update loop.
var KeepsChanging = &Rule{
	Name: "restless", Summary: "A Ready resource keeps changing", Verdict: Fail,
	Expected: "a reconcile of a Ready resource changes nothing",
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.Settled {
			return nil
		}
		idle := h.Last(scenario.Idle)
		for _, before := range idle.Resources {
			key, writes := kube.KeyOf(before), 0
			for _, w := range h.Writes {
				if cmp.Or(w.Owner, w.Name) == key.Name && w.Seconds > idle.Seconds && w.Seconds <= at.Seconds {
					writes++
				}
			}
			now, changes := cmp.Or(at.Get(key), &kube.Object{}), changesSince(h, idle, at, key)
			if len(changes) > 0 || writes > mostIdleWrites ||
				now.GetGeneration() != before.GetGeneration() || !crossplane.Healthy(now) {
				return &Symptom{Resource: key, Evidence: fmt.Sprintf(
					"since it was Ready, the provider has made %d writes and %d calls that change the cloud %q, "+
						"and the generation went from %d to %d. %s",
					writes, len(changes), slices.Compact(changes), before.GetGeneration(), now.GetGeneration(), says(now))}
			}
		}
		return nil
	},
}

// changesSince names what the provider has done to a resource's external resource between two checkpoints.
func changesSince(h history.History, from, to history.Checkpoint, resource kube.Key) (verbs []string) {
	for _, op := range h.Operations {
		if op.Object == resource && op.Seconds > from.Seconds && op.Seconds <= to.Seconds {
			verbs = append(verbs, op.Verb)
		}
	}
	return verbs
}
