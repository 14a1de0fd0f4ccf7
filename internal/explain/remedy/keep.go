package remedy

import (
	"fmt"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"github.com/provider-repro/provider-repro/internal/crossplane"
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
	if going := slices.DeleteFunc(slices.Clone(nodes), func(n *graph.Node) bool {
		return !n.Deleting() || len(meta.NonGCFinalizers(n)) > 1
	}); len(going) > 0 {
		lines = append(lines, r.defineLeft(going),
			waitUntilNoneIsLeft("The provider has not released them. Run repro explain again."))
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
	return fmt.Sprintf(" This leaves %s in the cloud, for any that still exists.",
		text.Count(len(nodes), "external resource"))
}

// releaseInstead offers to release those resources that are being deleted.
func (r *Remedies) releaseInstead(when string, nodes []*graph.Node) []Step {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(n *graph.Node) bool {
		return !n.Deleting() || !n.Has(crossplane.ManagedFinalizer)
	})
	if len(nodes) == 0 {
		return nil
	}
	return []Step{{Text: when + leavesBehind(nodes), Command: r.command(nodes, r.release(nodes)...)}}
}

// reopenFor returns the reopening that the deletion of these resources needs, if it needs one.
func (r *Remedies) reopenFor(home string, nodes []*graph.Node) []Step {
	if !slices.ContainsFunc(nodes, func(n *graph.Node) bool { return n.GetNamespace() == home && r.lacksInside(n) }) {
		return nil
	}
	return r.reopen(home, nodes).Steps
}

func (r *Remedies) unpause(home string, nodes []*graph.Node) Remedy {
	m := Remedy{Steps: r.ownersFirst(nodes)}
	if !crossplane.PausedByPolicies(nodes[0].Object) {
		text := "Find out why it was paused, and then remove the annotation. " +
			"After that, a deletion reaches the cloud as far as the policies allow."
		m.Steps = append(m.Steps,
			Step{Text: text, Command: r.command(nodes, r.patch(nodes, annotating(crossplane.Paused, nil)))})
		return m
	}
	m.Steps = append(m.Steps,
		Step{Text: "No policy allows the deletion of the external resource. So set the policy Observe, which keeps it." +
			leavesBehind(nodes), Command: r.command(nodes, r.release(nodes)...)},
	)
	all := annotating(crossplane.Paused, nil)
	all.Spec.ManagementPolicies = []string{"*"}
	allow := Step{
		Text:    "If the external resource is to go with the resource, allow every action.",
		Command: r.command(nodes, r.patch(nodes, all)),
	}

	m.Alternatives = []Step{oneStep(append([]Step{allow}, r.reopenFor(home, nodes)...))}
	return m
}
