package remedy

import (
	"fmt"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/text"
)

// To release a resource is to give it policies that do not delete. Its provider then
// removes the finalizer itself, without connecting, and the external resource stays.

// release returns the lines of a command that releases resources, and waits for those
// that nothing else holds.
func (r *Remedies) release(nodes []*graph.Node) []string {
	var patches []string
	for _, group := range GroupBy(nodes, func(n *graph.Node) string { return encode(releasing(n)) }) {
		patches = append(patches, r.patch(group, releasing(group[0])))
	}
	lines := []string{must(and(patches...))}
	if going := slices.DeleteFunc(slices.Clone(nodes), func(n *graph.Node) bool { return !n.Deleting() || len(meta.NonGCFinalizers(n)) > 1 }); len(going) > 0 {
		lines = append(lines, r.defineLeft(going), waitUntilNoneIsLeft("The provider has not released them. Run repro explain again."))
	}
	return lines
}

// releasing ends a pause in the same write, so that no moment lies between the two.
func releasing(n *graph.Node) patch {
	p := annotating(crossplane.Paused, nil)
	policies := n.Policies()
	if n.Field("spec", "deletionPolicy") != "" && (policies == nil || slices.Equal(policies, []string{"*"})) {
		p.Spec.DeletionPolicy = "Orphan" // This works where management policies are off.
	} else {
		p.Spec.ManagementPolicies = []string{"Observe"}
	}
	return p
}

func leavesBehind(nodes []*graph.Node) string {
	return fmt.Sprintf(" This leaves %s in the cloud, for any that still exists.", text.Count(len(nodes), "external resource"))
}

// releaseInstead offers to release those resources that are being deleted.
func (r *Remedies) releaseInstead(when string, nodes []*graph.Node) []Step {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(n *graph.Node) bool { return !n.Deleting() || !n.Has(crossplane.ManagedFinalizer) })
	if len(nodes) == 0 {
		return nil
	}
	return []Step{{when + leavesBehind(nodes), subshell(r.release(nodes)...)}}
}

func (r *Remedies) keepTwins(home string, holds []cause.Hold) Remedy {
	nodes := nodesOf(holds)
	m := Remedy{Steps: r.ownersFirst(nodes)}
	m.Steps = append(m.Steps, Step{
		fmt.Sprintf("%s has a twin, %s, which may stand for the same external resource. So release it, and delete nothing.%s", nodes[0], r.TwinOf(nodes[0]), leavesBehind(nodes)),
		subshell(r.release(nodes)...),
	})
	const instead = "If the twin is to lose its external resource too, delete it."
	switch {
	case holds[0].Cause == cause.Paused:
		m.Alternatives = r.deleteInstead(instead, home, nodes, r.patch(nodes, annotating(crossplane.Paused, nil)))
	case r.needsReopening(holds[0]) && holds[0].Cause != cause.CreatePending:
		m.Alternatives = r.deleteInstead(instead, home, nodes, "")
	default:
		m.Alternatives = []Step{{Text: instead + " For that, delete the twin first, and run repro explain again."}}
	}
	return m
}

// deleteInstead offers to let the provider delete what the remedy would keep.
func (r *Remedies) deleteInstead(when, home string, nodes []*graph.Node, first string) []Step {
	step := Step{Text: when}
	if first != "" {
		step.Command = subshell(first)
	}
	if slices.ContainsFunc(nodes, func(n *graph.Node) bool { return n.GetNamespace() == home && r.lacksInside(n) }) {
		for _, next := range r.reopen(home, nodes).Steps {
			step = Step{step.Text + " " + next.Text, and(step.Command, next.Command)}
		}
	}
	return []Step{step}
}

func (r *Remedies) unpause(home string, nodes []*graph.Node) Remedy {
	m := Remedy{Steps: r.ownersFirst(nodes)}
	if !crossplane.PausedByPolicies(nodes[0].Object) {
		text := "Find out why it was paused, and then remove the annotation. After that, a deletion reaches the cloud as far as the policies allow."
		if below := r.twinBelow(nodes); below != nil {
			return advice(fmt.Sprintf("Do not remove the annotation yet. The deletion would reach %s, whose twin, %s, may stand for the same external resource. "+
				"First take Delete out of its managementPolicies, and then run repro explain again.", below, r.TwinOf(below)))
		}
		m.Steps = append(m.Steps, Step{text, subshell(r.patch(nodes, annotating(crossplane.Paused, nil)))})
		return m
	}
	m.Steps = append(m.Steps, Step{"No policy allows the deletion of the external resource. So set the policy Observe, which keeps it." + leavesBehind(nodes), subshell(r.release(nodes)...)})
	all := annotating(crossplane.Paused, nil)
	all.Spec.ManagementPolicies = []string{"*"}
	m.Alternatives = r.deleteInstead("If the external resource is to go with the resource, allow every action.", home, nodes, r.patch(nodes, all))
	return m
}

// twinBelow returns a composed resource that has a twin, and that the deletion of one of
// these claims or composites would delete.
func (r *Remedies) twinBelow(nodes []*graph.Node) *graph.Node {
	seen := map[*graph.Node]bool{}
	for queue := slices.DeleteFunc(slices.Clone(nodes), func(n *graph.Node) bool { return n.Managed() || !r.Doomed(n) }); len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if n == nil || seen[n] {
			continue
		}
		seen[n] = true
		if n.Managed() && crossplane.DeletesExternal(n.Object) && r.TwinOf(n) != nil {
			return n
		}
		composite, _ := r.CompositeOf(n)
		queue = append(append(queue, r.Get(composite)), r.Owned(n)...)
	}
	return nil
}

// ownersFirst names a composite that would undo an edit of these objects.
func (r *Remedies) ownersFirst(nodes []*graph.Node) []Step {
	for _, n := range nodes {
		if owner := metav1.GetControllerOf(n); owner != nil && r.WithUID(owner.UID) != nil && !r.WithUID(owner.UID).Deleting() {
			return []Step{{Text: fmt.Sprintf("%s owns %s, and undoes an edit of a field that it sets. If so, make the change in it or in its Composition.", r.WithUID(owner.UID), n)}}
		}
	}
	return nil
}
