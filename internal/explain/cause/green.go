package cause

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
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
	u := d.Repeated(n, graph.Updated)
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
	drift := Differing(n)
	if d.Now.Sub(u.Last) > silence || n.LastEdit().After(u.Last) && len(drift) == 0 {
		return finding{}
	}
	evidence := fmt.Sprintf("its events tell of %d updates in %s, at generation %d, which is at least %g a minute",
		u.Count, span, n.GetGeneration(), math.Floor(10*float64(u.Count-1)/span.Minutes())/10)
	if len(drift) == 0 {
		evidence += "; its status does not show which field differs"
	} else {
		evidence += "; " + differences(drift)
	}
	f := held(UpdateLoop, Failing, n.Kind.Plural(), evidence)
	if twin := d.TwinOf(n); twin != nil && d.Repeated(twin.Node, graph.Updated).Count > 1 {
		return f.advising("It and "+twin.String()+" have one external name, and each undoes the other's updates",
			"Let only one manage the external resource. Set the other's managementPolicies to [Observe], "+
				"and only then delete it, or its deletion takes the external resource along.")
	}
	if field := meantForCreate(n, drift); field != "" {
		return f.advising("The provider keeps undoing the cloud's own change of "+field+", which is meant only for the "+
			"create, but is in spec.forProvider too, as late initialization puts it there",
			lateInitCure(n, "spec.forProvider."+field))
	}
	return f
}

// meantForCreate returns the first of some fields that spec.initProvider has, or "".
func meantForCreate(n *graph.Node, paths []string) string {
	initial := kube.Leaves(kube.FieldsAt(n.Object, "spec", "initProvider"), "")
	for _, path := range paths {
		if _, isSet := initial["."+path]; isSet {
			return path
		}
	}
	return ""
}

// createLoop finds a provider that does not recognise what it has made. Each failed create has an event too.
func (d Diagnosis) createLoop(n *graph.Node) finding {
	creates, ready := d.Repeated(n, graph.Created), n.Condition("Ready")
	if creates.Count < spareUpdates || len(d.WarningsOf(n)) > 0 || d.Now.Sub(creates.Last) > recent ||
		n.Condition("LastAsyncOperation").Status == "False" ||
		ready.Status == "True" && !creates.Last.After(graph.ParseTime(ready.LastTransitionTime)) {
		return finding{}
	}
	return held(CreateLoop, Failing, n.Kind.Plural(),
		fmt.Sprintf("its events tell of %d creates in %s", creates.Count, creates.Last.Sub(creates.First)))
}

// Differing returns the fields that the status has otherwise than the spec, to the letter. A provider that
// loops often does so over a spelling, or over an item that the cloud adds to a list.
func Differing(n *graph.Node) (paths []string) {
	observed := kube.Leaves(kube.FieldsAt(n.Object, "status", "atProvider"), "")
	wanted := kube.Leaves(kube.FieldsAt(n.Object, "spec", "forProvider"), "")
	for path, want := range wanted {
		got, shown := observed[path]
		if shown && got != want && !sameDocument(got, want) {
			paths = append(paths, path[1:])
		}
	}
	for path := range observed {
		list, _, inList := strings.Cut(path, "[")
		_, isWanted := wanted[path]
		if _, hasList := wanted[list+"[0]"]; inList && hasList && !isWanted {
			paths = append(paths, path[1:])
		}
	}
	return slices.Sorted(slices.Values(paths))
}

func sameDocument(a, b string) bool {
	var first, second map[string]any
	return json.Unmarshal([]byte(a), &first) == nil && json.Unmarshal([]byte(b), &second) == nil &&
		reflect.DeepEqual(first, second)
}

// unmistakable returns those of some fields that no cloud respells: numbers, booleans, tags and labels.
func unmistakable(n *graph.Node, paths []string) (found []string) {
	kube.Walk(kube.FieldsAt(n.Object, "spec", "forProvider"), "", func(f kube.Visited) bool {
		_, isText := f.Value.(string)
		path := f.Path[1:]
		if slices.Contains(paths, path) && (!isText || strings.HasPrefix(path, "tags.") ||
			strings.HasPrefix(path, "labels.")) {
			found = append(found, path)
		}
		return f.Name != "manifest"
	})
	return found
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
	severity := Failing
	if !updates {
		severity = Warning // That can be meant.
	}
	switch {
	case stale(n):
		evidence = fmt.Sprintf("its Synced condition is for generation %d, and it is at %d",
			synced.ObservedGeneration, n.GetGeneration())
	case n.Condition("AsyncOperation").Reason == "Ongoing":
		evidence = "it says " + n.Condition("AsyncOperation").String()
	case n.Condition("UpToDate").Status == "False" && slices.Contains(policies, "Create") && !updates:
		evidence = "its managementPolicies allow no update, and it says " + n.Condition("UpToDate").String()
	case len(drift) > 0 && !updates && slices.Contains(policies, "Create"):
		evidence = "its managementPolicies allow no update"
	case len(drift) > 0 && n.GetGeneration() > 1 && updates && len(unmistakable(n, drift)) > 0:
		evidence = "it says Synced, as it also does while an async update runs, or if the provider ignores the field"
	default:
		return finding{}
	}
	if len(drift) > 0 {
		evidence += "; " + differences(drift)
	}
	return held(EditNotApplied, severity, n.Kind.Plural(), evidence)
}
