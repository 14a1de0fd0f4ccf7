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
		for _, c := range h.CallsFor(key, 0, createdAt(h, key)) {
			reads = append(reads, c.Name)
		}
		if !slices.ContainsFunc(h.CallsFor(key, 0, at.Seconds), func(c history.Call) bool { return IsChange(c, reads) }) {
			return fmt.Errorf("%s has become Ready, and no change came through the proxy, so it was made somewhere else "+
				"than in --cloud: make the config send each service there, or leave --cloud out", key.Kind)
		}
	}
	return nil
}

// createdAt returns when the provider announced a resource's first create, or 0.
func createdAt(h history.History, resource kube.Key) float64 {
	for _, w := range h.Writes {
		if w.IsTo(resource) && w.CreatePending != "" {
			return w.Seconds
		}
	}
	return 0
}
