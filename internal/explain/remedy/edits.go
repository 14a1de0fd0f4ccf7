package remedy

import (
	"fmt"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/fix"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// The remedies that are one small edit.

func (r *Remedies) resolveCreate(nodes []*graph.Node) Remedy {
	m := Remedy{Steps: r.ownersFirst(nodes)}
	for _, n := range nodes[:min(len(nodes), few)] {
		one := []*graph.Node{n}
		resolve := fix.Patch{Objects: one, Fields: fix.Annotating(crossplane.CreatePending, nil)}
		// The runtime does not wake for the removal of that annotation.
		wake := fix.Wake{Objects: one}
		m.Alternatives = append(m.Alternatives, doing(fmt.Sprintf(
			"If the create of %s made nothing, only tell the provider to go on. "+
				"If it did make something, this leaves that in the cloud.", n), resolve, wake))
		name := r.setExternalName(n, len(nodes))
		m.Steps = append(m.Steps, doing(fmt.Sprintf("Look in the cloud for what %s made at %s, and set %s to its name.",
			n, kube.Annotation(n.Object, crossplane.CreatePending), name.Name), name, resolve, wake))
	}
	if len(nodes) > few {
		m.add(advice(fmt.Sprintf("Run repro explain again for the other %d.", len(nodes)-few)))
	}
	return m
}

// setExternalName asks for EXTERNAL_NAME for a resource that stands alone, and for one of
// several, for that name with a number.
func (r *Remedies) setExternalName(n *graph.Node, among int) fix.SetExternalName {
	name := r.input("EXTERNAL_NAME", string(n.GetUID()))
	if among > 1 && name.Number == 0 {
		name.Number = 1
	}
	return fix.SetExternalName{Object: n, Name: name, Holder: func(name string) *graph.Node {
		return r.OtherWithExternalName(n, name)
	}}
}

func dropFinalizer(nodes []*graph.Node, finalizer, says string) []Step {
	return []Step{doing(says, fix.RemoveFinalizer{Objects: nodes, Finalizer: finalizer})}
}

// mostCycles is how many one remedy breaks, since each takes a step.
const mostCycles = 20

func breakCycles(holds []cause.Hold) (m Remedy) {
	cycles := GroupBy(holds, func(h cause.Hold) string { return cause.Weakest(h.Cycle).String() })
	for _, same := range cycles[:min(len(cycles), mostCycles)] {
		m.add(breakCycle(same[0].Cycle))
	}
	if len(cycles) > mostCycles {
		m.add(advice("There are more cycles than these. Run repro explain again for the rest."))
	}
	return m
}

// breakCycle lets one owner go before what it owns. Each finalizer stays, and each
// object is still deleted by its own controller.
func breakCycle(cycle []cause.Wait) Remedy {
	wait := cause.Weakest(cycle)
	if !wait.AsOwner {
		return advice(
			"Each of these waits is a protection that someone asked for. Decide which use does not hold, and end that one.")
	}
	says := fmt.Sprintf("Let %s go before %s. This removes no finalizer, and the first still waits for all else "+
		"that it owns.", wait.From, wait.To)
	loosen := fix.LoosenOwner{Objects: []*graph.Node{wait.To}, Owner: wait.From, Field: "blockOwnerDeletion"}
	return Remedy{Steps: []Step{doing(says, loosen)}}
}

// removeAPIService is the remedy only where the Service is gone. Else the server may
// merely be down.
func removeAPIService(service *graph.Node) Remedy {
	restore := Step{Text: "Bring back the server behind " + service.String() + "."}
	if service.GetUID() == "" { // It could not be read.
		return Remedy{Steps: []Step{restore}}
	}
	remove := doing("If the server behind it was uninstalled, remove the APIService. Any objects that it served are "+
		"left as they are.", fix.Delete{Object: service})
	if service.Condition("Available").Reason == "ServiceNotFound" {
		return Remedy{[]Step{remove}, []Step{restore}}
	}
	return Remedy{[]Step{restore}, []Step{remove}}
}
