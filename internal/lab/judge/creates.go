package judge

import (
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// What the rules know of a resource's creates, with no clean run to learn from.

// createCalls returns each time that the cloud has carried out a resource's create, by some time. The create is the
// first change after the provider has announced one. A login can have the same name, but it has come before
// that too, with another request.
func createCalls(h history.History, resource kube.Key, by float64) (creates []history.Call) {
	announced := h.FirstCreateAt(resource)
	earlier := h.CallsFor(resource, 0, announced)
	changes := slices.DeleteFunc(h.CallsFor(resource, announced, by), func(c history.Call) bool {
		return !c.Succeeded() || !c.IsChange(nil)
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
