package judge

import (
	"fmt"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Bypassed returns an error if a resource was created and is Ready, and no change of its has come
// through the proxy before the cloud. Its create has then gone to another address.
func Bypassed(h history.History) error {
	at := h.Last(scenario.Ready)
	for _, o := range at.Resources {
		key := kube.KeyOf(o)
		if kube.Annotation(o, crossplane.CreatePending) == "" || kube.ConditionOf(o, "Ready").Status != "True" {
			continue
		}
		// A login comes in each reconcile, so it has come before the create too.
		var reads []string
		if announced := h.FirstCreateAt(key); announced <= at.Seconds {
			for _, c := range h.CallsFor(key, 0, announced) {
				reads = append(reads, c.Name)
			}
		}
		if !slices.ContainsFunc(h.CallsFor(key, 0, at.Seconds), func(c history.Call) bool { return c.IsChange(reads) }) {
			return fmt.Errorf("%s has become Ready, and no change came through the proxy, so it was made somewhere else "+
				"than in --cloud: make the config send each service there, or leave --cloud out", key.Kind)
		}
	}
	return nil
}
