package cause

import (
	"fmt"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
)

// OfObject returns what holds an object's deletion. For an object that is not being
// deleted, it returns why that is not Ready or not Synced, and what would hold it.
func (d Diagnosis) OfObject(n *graph.Node) []Hold {
	if d.Phase(n.GetNamespace()) == graph.Gone {
		return slices.DeleteFunc(d.OfNamespace(n.GetNamespace()), func(h Hold) bool { return h.Node != n })
	}
	if holds := slices.DeleteFunc(d.Unconvertible(), func(h Hold) bool { return h.Node != n }); len(holds) > 0 {
		return holds
	}
	if !d.Doomed(n) {
		return d.ofLiveObject(n)
	}
	holds := d.walk(func(other *graph.Node) finding {
		if f := d.deletion(other); !f.empty() {
			return f
		}
		return d.unswept(other)
	}, n)
	switch {
	case len(holds) > 0:
		return holds
	case n.Deleting():
		return d.walk(d.unanswered, n)
	}
	return []Hold{
		{Node: n, Cause: SweepIncomplete, Severity: Waiting, Evidence: d.whyUnswept(d.Namespace(n.GetNamespace()))},
	}
}

func (d Diagnosis) ofLiveObject(n *graph.Node) []Hold {
	holds := d.walk(func(other *graph.Node) finding {
		f := d.health(other)
		if other.Composes() && !other.Deleting() {
			f.add(d.pinned(other))
			f.add(d.patchesOutsideSchema(other, other.GroupVersionKind()))
		}
		if (other.Composes() || other.Managed()) && !other.Deleting() {
			f.add(d.droppedFields(other))
			f.add(d.managedObject(other))
		}
		if other == n {
			f.add(d.closer(n))
			f.add(d.obstacles(n))
		}
		return f
	}, n)
	// An empty Secret needs no finding of its own if another says why.
	lost := func(severity Severity) func(Hold) bool {
		return func(h Hold) bool { return h.Cause == ConnectionDetailsLost && h.Severity == severity }
	}
	if slices.ContainsFunc(holds, lost(Failing)) {
		holds = slices.DeleteFunc(holds, lost(Warning))
	}
	// Objects that blame each other, or one that has nothing to say, must not add up to no trouble.
	if !slices.ContainsFunc(holds, func(h Hold) bool { return h.Severity != Warning }) && (!n.IsRevision() || n.Active()) {
		holds = append(holds, d.walk(d.floor, n)...)
	}
	return holds
}

// StuckDeletions returns the managed resources, composites, claims, configs and objects of core's whose deletion is
// stuck, outside the namespaces that are explained whole. It leaves out one that
// another of them waits for, since that one's chain leads to it.
func (d Diagnosis) StuckDeletions() (roots []*graph.Node) {
	unfinished, covered := d.Unfinished(), map[*graph.Node]bool{}
	cover := func(holds []Hold) {
		for _, h := range holds {
			for _, w := range slices.Concat(h.Via, h.Cycle) {
				covered[w.To] = true
			}
		}
	}
	for _, name := range unfinished {
		cover(d.OfNamespace(name))
	}
	for _, n := range slices.SortedStableFunc(slices.Values(d.Nodes),
		func(a, b *graph.Node) int { return height(b) - height(a) }) {
		counts := height(n) >= 0 || n.Managed() || n.Kind.Role == crossplane.Config || n.Kind.IsPlatform()
		if !n.Deleting() || covered[n] || !counts || slices.Contains(unfinished, n.GetNamespace()) {
			continue
		}
		if holds := d.OfObject(n); slices.ContainsFunc(holds, func(h Hold) bool { return h.Severity == Stuck }) {
			roots = append(roots, n)
			cover(holds)
		}
	}
	return roots
}

// obstacles returns what would hold n if it alone were deleted.
func (d Diagnosis) obstacles(n *graph.Node) finding {
	var f finding
	protect := func(evidence string) { f.add(held(InUse, Warning, "", evidence)) }
	for _, usage := range d.UsagesOf(n) {
		protect("it is protected by " + usage.String())
	}
	for _, finalizer := range n.GetFinalizers() {
		if dependant, _ := d.Dependant(finalizer); dependant != nil {
			protect("it is a dependency of " + dependant.String())
		} else if !crossplane.IsFinalizer(finalizer) && !n.Kind.IsPlatform() {
			f.add(held(OtherFinalizer, Warning, finalizer, "the finalizer is "+finalizer))
		}
	}
	if n.Has(crossplane.ConfigFinalizer) {
		if own, _ := d.ConfigUsages(n); len(own) > 0 {
			protect("it is the config of " + own[0].Field("resourceRef", "kind") + " " +
				own[0].Field("resourceRef", "name") + allUsers(len(own)))
		}
	}
	return f
}

// allUsers ends the evidence that names one user of a config.
func allUsers(n int) string {
	if n < 2 {
		return ""
	}
	return fmt.Sprintf("; it has %d users in all", n)
}
