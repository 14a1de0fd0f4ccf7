package remedy

import (
	"fmt"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/text"
)

// adopt points each resource at what is in the cloud already. It first takes away each policy
// but Observe, so that nothing is changed or deleted that belongs to someone else.
func (r *Remedies) adopt(nodes []*graph.Node) Remedy {
	m := Remedy{Steps: r.ownersFirst(nodes)}
	for _, n := range nodes[:min(len(nodes), few)] {
		var observe patch
		observe.Spec.ManagementPolicies = []string{"Observe"}
		variable := r.nameVariable(n, len(nodes))
		m.Steps = append(m.Steps, Step{
			Text: fmt.Sprintf(
				"If the one in the cloud is meant for %s, adopt it. Set %s to its external name, which can be an ID. "+
					"This sets the policy Observe first, so nothing in the cloud changes. Put the same in your manifest.",
				n, variable),
			Command: r.command(selection{n},
				and(": "+input(variable), r.patch(selection{n}, observe), r.setExternalName(n, variable))),
			Edit: nested("metadata.annotations",
				crossplane.ExternalName+": "+variable) + "\n" + nested("spec", "managementPolicies: [Observe]"),
		})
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
func (r *Remedies) finishUpgrade(revision *graph.Node) Remedy {
	var held []*graph.Node
	for _, old := range r.Siblings(revision) {
		if r.Successor(old) == revision {
			held = append(held, slices.DeleteFunc(slices.Clone(r.Owned(old)), func(n *graph.Node) bool {
				return !metav1.IsControlledBy(n, old) || n.Kind.Namespaced
			})...)
		}
	}
	if len(held) == 0 {
		return advice(
			"Look at the ownerReferences of the object that the evidence names. If an inactive revision of the same " +
				"package controls it, set controller: false in that reference, and keep the reference. If another package does, " +
				"two packages bring one kind, and one must move to a version without it. " + keepPackages)
	}
	owner := func(n *graph.Node) string {
		i := slices.IndexFunc(n.GetOwnerReferences(), func(o metav1.OwnerReference) bool {
			return o.UID == metav1.GetControllerOf(n).UID
		})
		return "/metadata/ownerReferences/" + strconv.Itoa(i)
	}
	var commands []string
	for _, group := range GroupBy(held, func(n *graph.Node) string {
		return owner(n) + string(metav1.GetControllerOf(n).UID)
	}) {
		// Each has its own UID in the pattern, since the other objects of its kind have not all been read.
		for some := range slices.Chunk(group, most) {
			commands = append(commands, r.jsonPatch(some,
				operation{"test", owner(some[0]) + "/uid", string(metav1.GetControllerOf(some[0]).UID)},
				operation{Op: "remove", Path: owner(some[0]) + "/controller"}))
		}
	}
	return Remedy{Steps: []Step{{
		Text: fmt.Sprintf("Have the inactive revision give up control of %s. It stays an owner, so nothing is deleted, "+
			"and %s takes over. %s", text.Count(len(held), "object"), revision, keepPackages),
		Command: r.command(selection{revision}, and(append(commands, r.wake([]*graph.Node{revision}))...)),
	}}}
}
