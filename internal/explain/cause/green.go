package cause

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// The rules that see trouble behind a green status.

const (
	// spareUpdates is how many more updates than edits can be honest ones, as when a provider undoes drift.
	spareUpdates = 4
	// After this many events for one object, client-go sends only one in each refill.
	eventBurst, eventRefill = 20, 5 * time.Minute
)

// updateLoop sets the updates that a resource's events tell of against its edits.
func (d Diagnosis) updateLoop(n *graph.Node) finding {
	u := d.UpdatesOf(n)
	edits := int(n.GetGeneration())
	if !n.LastEdit().After(u.First) && len(kube.Maps(n.Object, "metadata", "managedFields")) > 0 {
		edits = 1
	}
	if u.Count < edits+spareUpdates {
		return finding{}
	}
	span := max(u.Last.Sub(u.First), time.Second)
	// A loop that has ended leaves its events behind for an hour.
	silence := 3*span/time.Duration(u.Count-1) + 15*time.Second
	if u.Count >= eventBurst {
		silence += eventRefill
	}
	drift := crossplane.Drift(n.Object)
	if d.Now.Sub(u.Last) > silence || n.LastEdit().After(u.Last) && len(drift) == 0 {
		return finding{}
	}
	evidence := fmt.Sprintf("its events tell of %d updates in %s, at generation %d, which is at least %g a minute",
		u.Count, span, n.GetGeneration(), math.Floor(10*float64(u.Count-1)/span.Minutes())/10)
	if len(drift) == 0 {
		return held(UpdateLoop, Warning, n.Kind.Plural(), evidence+"; its status does not show which field differs")
	}
	return held(UpdateLoop, Warning, n.Kind.Plural(), evidence+"; "+differences(drift))
}

// differences names fields, but not their values, which may be secret.
func differences(paths []string) string {
	return "status.atProvider differs from spec.forProvider in " + strings.Join(paths[:min(len(paths), 8)], ", ")
}

// editNotApplied finds a Ready resource whose provider has not taken its spec.
func (d Diagnosis) editNotApplied(n *graph.Node) finding {
	age, synced, policies := d.Now.Sub(n.LastEdit()), n.Condition("Synced"), n.Policies()
	if !crossplane.Healthy(n.Object) || age < d.Patience || n.Condition("LastAsyncOperation").Status == "False" {
		return finding{}
	}
	drift := crossplane.Drift(n.Object)
	updates := policies == nil || slices.Contains(policies, "*") || slices.Contains(policies, "Update")
	var evidence string
	switch {
	case stale(n):
		evidence = fmt.Sprintf("its Synced condition is for generation %d, and it is at %d",
			synced.ObservedGeneration, n.GetGeneration())
	case n.Condition("AsyncOperation").Reason == "Ongoing":
		evidence = "it says " + n.Condition("AsyncOperation").String()
	case len(drift) > 0 && n.GetGeneration() > 1 && updates &&
		(synced.ObservedGeneration == 0 || d.UpdatesOf(n).Count > 0):
		evidence = "it says Synced, as it also does while an async update runs"
	case len(drift) > 0 && !updates && slices.Contains(policies, "Create"):
		evidence = "its managementPolicies allow no update"
	default:
		return finding{}
	}
	if len(drift) > 0 {
		evidence += "; " + differences(drift)
	}
	return held(EditNotApplied, Warning, n.Kind.Plural(), evidence)
}
