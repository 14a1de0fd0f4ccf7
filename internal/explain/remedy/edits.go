package remedy

import (
	"fmt"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/text"
)

// The remedies that are one small edit.

func (r *Remedies) resolveCreate(nodes []*graph.Node) Remedy {
	m := Remedy{Steps: r.ownersFirst(nodes)}
	for _, n := range nodes[:min(len(nodes), few)] {
		// The runtime does not wake for the removal of this annotation, so another changes too.
		resolved := annotating(crossplane.CreatePending, nil)
		resolved.Metadata.Annotations[wakeAnnotation] = new(holder("RANDOM"))
		m.Alternatives = append(m.Alternatives, Step{Text: fmt.Sprintf(
			"If the create of %s made nothing, only tell the provider to go on. "+
				"If it did make something, this leaves that in the cloud.",
			n), Command: r.command(selection{n}, r.patch(selection{n}, resolved, "RANDOM"))})
		variable := r.nameVariable(n, len(nodes))
		m.Steps = append(m.Steps, Step{Text: fmt.Sprintf("Look in the cloud for what %s made at %s, and set %s to its name.",
			n, kube.Annotation(n.Object, crossplane.CreatePending), variable), Command: r.command(selection{n},
			and(r.setExternalName(n, variable), r.patch(selection{n}, resolved, "RANDOM")))})
	}
	if len(nodes) > few {
		m.add(advice(fmt.Sprintf("Run repro explain again for the other %d.", len(nodes)-few)))
	}
	return m
}

// nameVariable returns EXTERNAL_NAME for a resource that stands alone, and for one of
// several, that name with a number.
func (r *Remedies) nameVariable(n *graph.Node, among int) string {
	const name = "EXTERNAL_NAME"
	variable := r.variable(name, string(n.GetUID()))
	if among > 1 && variable == name {
		return name + "_1"
	}
	return variable
}

// setExternalName leaves it to kubectl to quote the name, in a patch that has n's UID.
func (r *Remedies) setExternalName(n *graph.Node, variable string) string {
	identity := kube.Named(n.GroupVersionKind(), "", n.GetName())
	identity.SetUID(n.GetUID())
	annotate := r.kubectl("annotate", "--local", "-f", "-", "-o", "json") + " " +
		crossplane.ExternalName + "=" + input(variable)
	return and(
		"named=$("+annotate+" <<<"+text.Shell(encode(identity.Object))+")",
		r.verb(selection{n}, "patch", "--type=merge", n.Kind.Plural()+"/"+n.GetName(), "-p")+` "$named"`,
	)
}

// dropFinalizer removes one finalizer, and leaves any other.
func (r *Remedies) dropFinalizer(nodes []*graph.Node, finalizer, says string) []Step {
	at := func(n *graph.Node) string {
		return "/metadata/finalizers/" + strconv.Itoa(slices.Index(n.GetFinalizers(), finalizer))
	}
	var commands []string
	for _, group := range GroupBy(nodes, at) {
		commands = append(commands,
			r.jsonPatch(group, operation{"test", at(group[0]), finalizer}, operation{Op: "remove", Path: at(group[0])}))
	}
	return []Step{{Text: says, Command: r.command(nodes, and(commands...))}}
}

// mostCycles is how many one remedy breaks, since each takes a command.
const mostCycles = 20

// breakCycle lets one owner go before what it owns. Each finalizer stays, and each
// object is still deleted by its own controller.
func (r *Remedies) breakCycle(cycle []cause.Wait) Remedy {
	wait := cause.Weakest(cycle)
	if !wait.AsOwner {
		return advice(
			"Each of these waits is a protection that someone asked for. Decide which use does not hold, and end that one.")
	}
	owner, owned := wait.From, wait.To
	at := "/metadata/ownerReferences/" + strconv.Itoa(
		slices.IndexFunc(owned.GetOwnerReferences(), func(o metav1.OwnerReference) bool { return o.UID == owner.GetUID() }))
	return Remedy{Steps: []Step{{Text: fmt.Sprintf(
		"Let %s go before %s. This removes no finalizer, and the first still waits for all else that it owns.",
		owner, owned), Command: r.command(selection{owned},
		r.jsonPatch(selection{owned}, operation{"test", at + "/uid", string(owner.GetUID())},
			operation{Op: "remove", Path: at + "/blockOwnerDeletion"}))}}}
}

// removeAPIService is the remedy only where the Service is gone. Else the server may
// merely be down.
func (r *Remedies) removeAPIService(service *graph.Node) Remedy {
	restore := Step{Text: "Bring back the server behind " + service.String() + "."}
	if service.GetUID() == "" { // It could not be read.
		return Remedy{Steps: []Step{restore}}
	}
	path := "/apis/" + kube.APIService.GroupVersion().String() + "/apiservices/" + service.GetName()
	remove := Step{
		Text: "If the server behind it was uninstalled, remove the APIService. Any objects that it served are left as " +
			"they are.", Command: r.command(selection{service}, r.deleteByUID(path, text.Shell(string(service.GetUID())))),
	}

	if service.Condition("Available").Reason == "ServiceNotFound" {
		return Remedy{[]Step{remove}, []Step{restore}}
	}
	return Remedy{[]Step{restore}, []Step{remove}}
}
