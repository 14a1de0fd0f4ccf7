package judge

import (
	"math"
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// What the rules know of a resource's creates, with no clean run to learn from.

// createCalls returns each time that the cloud has carried out a resource's create, by some time. The create is the
// first change after the provider has announced one. A login can have the same name, but its own request
// also comes while the provider only observes.
func createCalls(h history.History, resource kube.Key, by float64) (creates []history.Call) {
	announced := h.FirstCreateAt(resource)
	earlier := h.CallsFor(resource, 0, announced)
	atRest := h.CallsFor(resource, lastCreateEnd(h, resource), min(by, h.DeletedAt(resource)))
	changes := slices.DeleteFunc(h.CallsFor(resource, announced, by), func(c history.Call) bool {
		isRoutine := slices.ContainsFunc(atRest, func(other history.Call) bool { return isSameRequest(c, other) })
		return !c.Succeeded() || !c.IsChange(nil) || isRoutine
	})
	i := slices.IndexFunc(changes, func(c history.Call) bool {
		return !slices.ContainsFunc(earlier, func(other history.Call) bool { return other.Name == c.Name })
	})
	j := slices.IndexFunc(changes, func(c history.Call) bool {
		return !slices.ContainsFunc(earlier, func(other history.Call) bool { return isSameRequest(c, other) })
	})
	// One that only differs in its request may be a login with a nonce, so it must come in no later reconcile.
	if j >= 0 && (i < 0 || len(h.Reconciles(resource, changes[j].Seconds, changes[i].Seconds)) > 0) {
		i = j
	}
	if i < 0 {
		return nil
	}
	want := h.Expected.Of(resource).Calls
	for _, c := range changes {
		if isSameRequest(c, changes[i]) || want.ByName && c.Name == want.Create && c.ID != "" {
			creates = append(creates, c)
		}
	}
	return creates
}

// lastCreateEnd returns when the reconcile of a resource's last create ended, or infinity.
func lastCreateEnd(h history.History, resource kube.Key) float64 {
	announced, began := math.Inf(1), ""
	for _, w := range h.Writes {
		if w.IsTo(resource) && w.CreatePending > began {
			announced = w.Seconds
			began = w.CreatePending
		}
	}
	if ends := h.Reconciles(resource, announced, math.Inf(1)); len(ends) > 0 {
		return ends[0]
	}
	return math.Inf(1)
}

func isSameRequest(a, b history.Call) bool {
	return a.Name == b.Name && a.Request != "" && a.Request == b.Request
}

// madeInBackend returns when our provider's backend got an external resource for a resource, by some time.
func madeInBackend(h history.History, resource kube.Key, by float64) (times []float64) {
	for _, made := range h.Made {
		if made.Object.Name == resource.Name && made.Object.Namespace == resource.Namespace && made.Seconds <= by {
			times = append(times, made.Seconds)
		}
	}
	return times
}
