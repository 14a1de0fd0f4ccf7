package remedy

import (
	"fmt"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/fix"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/text"
)

// To release a resource is to give it policies that do not delete. Its provider then
// removes the finalizer itself, without connecting, and the external resource stays.

// release returns the step that releases resources, and waits for those that nothing else holds.
func release(says string, nodes []*graph.Node) Step {
	return doing(says+leavesBehind(nodes), releaseActions(nodes)...)
}

func releaseActions(nodes []*graph.Node) (actions []fix.Action) {
	for _, group := range GroupBy(nodes, func(n *graph.Node) string { return releasing(n).String() }) {
		actions = append(actions, fix.Patch{Objects: group, Fields: releasing(group[0])})
	}
	going := slices.DeleteFunc(slices.Clone(nodes), func(n *graph.Node) bool {
		return !n.Deleting() || len(meta.NonGCFinalizers(n)) > 1
	})
	if len(going) > 0 {
		actions = append(actions, fix.AwaitGone{Objects: going})
	}
	return actions
}

// releasing ends a pause in the same write, so that no moment lies between the two.
func releasing(n *graph.Node) fix.Fields {
	f := fix.Annotating(crossplane.Paused, nil)
	policies := n.Policies()
	if n.Deleting() && n.Field("spec", "deletionPolicy") != "" &&
		(policies == nil || slices.Equal(policies, []string{"*"})) {
		f.Spec.DeletionPolicy = "Orphan" // This works where management policies are off.
	} else {
		f.Spec.ManagementPolicies = []string{"Observe"}
	}
	return f
}

func leavesBehind(nodes []*graph.Node) string {
	return fmt.Sprintf(" This leaves %s in the cloud, for any that still exists.",
		text.Count(len(nodes), "external resource"))
}

// releaseInstead offers to release those resources that are being deleted.
func releaseInstead(when string, nodes []*graph.Node) []Step {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(n *graph.Node) bool {
		return !n.Deleting() || !n.Has(crossplane.ManagedFinalizer)
	})
	if len(nodes) == 0 {
		return nil
	}
	return []Step{release(when, nodes)}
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
	fields := fix.Annotating(crossplane.Paused, nil)
	if !crossplane.PausedByPolicies(nodes[0].Object) {
		m.Steps = append(m.Steps, doing("Find out why it was paused, and then remove the annotation. "+
			"After that, a deletion reaches the cloud as far as the policies allow.", fix.Patch{Objects: nodes, Fields: fields}))
		return m
	}
	m.Steps = append(m.Steps,
		release("No policy allows the deletion of the external resource. So set the policy Observe, which keeps it.", nodes))
	fields.Spec.ManagementPolicies = []string{"*"}
	allow := doing("If the external resource is to go with the resource, allow every action.",
		fix.Patch{Objects: nodes, Fields: fields})
	m.Alternatives = []Step{oneStep(append([]Step{allow}, r.reopenFor(home, nodes)...))}
	return m
}
