package cause

import (
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// OfObject returns what holds an object's deletion. For an object that is not being
// deleted, it returns why that is not Ready or not Synced, and what would hold it.
func (d Diagnosis) OfObject(n *graph.Node) []Hold {
	if d.Phase(n.GetNamespace()) == graph.Gone {
		return slices.DeleteFunc(d.OfNamespace(n.GetNamespace()), func(h Hold) bool { return h.Node != n })
	}
	if !d.Doomed(n) {
		return d.walk(func(other *graph.Node) finding {
			f := d.health(other)
			if other == n {
				f.add(d.obstacles(n))
			}
			return f
		}, n)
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

// StuckDeletions returns the managed resources, composites and claims whose deletion is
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
		if !n.Deleting() || covered[n] || (height(n) < 0 && !n.Managed()) || slices.Contains(unfinished, n.GetNamespace()) {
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
		} else if !crossplane.IsFinalizer(finalizer) {
			f.add(held(OtherFinalizer, Warning, finalizer, "the finalizer is "+finalizer))
		}
	}
	if n.Has(crossplane.ConfigFinalizer) {
		if own, _ := d.ConfigUsages(n); len(own) > 0 {
			protect("it is the config of " + own[0].Field("resourceRef", "kind") + " " + own[0].Field("resourceRef", "name"))
		}
	}
	return f
}

// health says why n is not Ready or not Synced, and leads to the parts that are not.
func (d Diagnosis) health(n *graph.Node) finding {
	if n.Deleting() {
		return d.deletion(n)
	}
	f := d.pausedResource(n)
	if f.empty() && n.Managed() {
		f = d.beforeObserve(n)
	}
	if f.empty() && crossplane.FailureOf(n.Object) != crossplane.NoFailure {
		f = held(ReconcileError, Warning, "", n.Condition("Synced").String())
	}
	parts, why := d.Composed(n), "is composed of"
	if composite, ok := d.CompositeOf(n); ok {
		parts, why = []kube.Key{composite}, "stands for its composite,"
	}
	for _, key := range parts {
		if part := d.Get(key); part != nil && part != n && (height(part) > 0 || d.ailing(part)) {
			f.add(waitsFor(part, why))
		}
	}
	if len(f.holds) > 0 || slices.ContainsFunc(f.waits, func(w Wait) bool { return d.ailing(w.To) }) || !d.ailing(n) {
		return f
	}
	f.add(d.unready(n))
	return f
}

// ailing says whether n is paused, or its conditions are other than healthy. An object
// that is not Crossplane's need have none.
func (d Diagnosis) ailing(n *graph.Node) bool {
	if height(n) >= 0 || n.Managed() {
		return !crossplane.Healthy(n.Object) || n.Deleting() ||
			crossplane.PausedByAnnotation(n.Object) || d.packageTrouble(n) != ""
	}
	return slices.ContainsFunc(healthConditions, func(typ string) bool { return n.Condition(typ).Status == "False" })
}

var healthConditions = []string{
	"Synced", "LastAsyncOperation", "Ready", "Healthy", "Installed", "Available", "Established",
}

func (d Diagnosis) unready(n *graph.Node) finding {
	if trouble := d.packageTrouble(n); trouble != "" {
		return held(ProviderDown, Warning, n.Kind.Group, trouble)
	}
	for _, typ := range healthConditions {
		switch c := n.Condition(typ); {
		case c.Status != "False":
		case typ == "LastAsyncOperation": // Synced is True again while upjet retries.
			return held(ReconcileError, Warning, "", c.String())
		default:
			return held(NotReady, Warning, "", c.String())
		}
	}
	if n.Condition("Synced").Status == "Unknown" {
		return held(NotReconciling, Warning, "", "it has no Synced condition")
	}
	return held(NotReady, Warning, "", n.Condition("Ready").String())
}
