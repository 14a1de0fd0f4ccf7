package remedy

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/fix"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/text"
)

// adopt points each resource at what is in the cloud already. It first takes away each policy
// but Observe, so that nothing is changed or deleted that belongs to someone else.
func (r *Remedies) adopt(nodes []*graph.Node) Remedy {
	m := Remedy{Steps: r.ownersFirst(nodes)}
	for _, n := range nodes[:min(len(nodes), few)] {
		observe := fix.Patch{Objects: []*graph.Node{n}}
		observe.Fields.Spec.ManagementPolicies = []string{"Observe"}
		name := r.setExternalName(n, len(nodes))
		step := doing(fmt.Sprintf(
			"If the one in the cloud is meant for %s, adopt it. Set %s to its external name, which can be an ID. "+
				"This sets the policy Observe first, so nothing in the cloud changes. Put the same in your manifest.",
			n, name.Name), observe, name)
		step.Edit = nested("metadata.annotations", crossplane.ExternalName+": "+name.Name.String()) + "\n" +
			nested("spec", "managementPolicies: [Observe]")
		m.Steps = append(m.Steps, step)
	}
	m.add(advice("Once it is Ready, compare status.atProvider with the spec, and only then give it back its policies."))
	if len(nodes) > few {
		m.add(advice(fmt.Sprintf("Run repro explain again for the other %d.", len(nodes)-few)))
	}
	m.Alternatives = []Step{{Text: "If it belongs to someone else, give your resource another name in the cloud."}}
	return m
}

// finishUpgrade does what Crossplane does when it makes a revision inactive: that stays an owner
// of each object, so that none is collected as garbage, but is no longer its controller.
func (r *Remedies) finishUpgrade(h cause.Hold) Remedy {
	revision := h.Node
	var held []*graph.Node
	var actions []fix.Action
	for _, old := range r.Siblings(revision) {
		controlled := slices.DeleteFunc(slices.Clone(r.Owned(old)), func(n *graph.Node) bool {
			return !metav1.IsControlledBy(n, old) || n.Kind.Namespaced
		})
		if r.Successor(old) == revision && len(controlled) > 0 {
			held = append(held, controlled...)
			actions = append(actions, fix.LoosenOwner{Objects: controlled, Owner: old, Field: "controller"})
		}
	}
	object, controller := h.Contested()
	if old := r.RevisionNamed(controller); len(held) == 0 && old != nil && r.Successor(old) == revision {
		return advice(fmt.Sprintf("%s, an inactive revision of the same package, still controls %s. In the ownerReferences "+
			"of that object, and of each other that it controls, set controller: false for it, and keep the reference. %s",
			old, object, keepPackages))
	}
	if len(held) == 0 {
		return advice(
			"Look at the ownerReferences of the object that the evidence names. If an earlier revision of the same package " +
				"controls it, even one of this name with another UID, set controller: false in that reference, " +
				"and keep the reference. If another package does, " +
				"two packages bring one kind, and one must move to a version without it. " + keepPackages)
	}
	says := fmt.Sprintf("Have the inactive revision give up control of %s. It stays an owner, so nothing is deleted, "+
		"and %s takes over. %s", text.Count(len(held), "object"), revision, keepPackages)
	actions = append(actions, fix.Wake{Objects: []*graph.Node{revision}, Hurry: true})
	return Remedy{Steps: []Step{doing(says, actions...)}}
}
