package remedy

import (
	"fmt"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
)

// frees has the causes whose cure lets a managed resource's deletion reach the cloud.
var frees = []cause.Cause{
	cause.UsageRefused, cause.ConfigGone, cause.CredentialsGone, cause.InputSecretGone, cause.Paused,
	cause.CreatePending, cause.ConnectFailing, cause.ObserveFailing, cause.DeleteFailing, cause.ReconcileError,
	cause.NotReconciling, cause.ProviderDown,
}

// twinned says whether curing h could delete what another resource still stands for.
func (r *Remedies) twinned(h cause.Hold) bool {
	return slices.Contains(frees, h.Cause) && r.hasTwin(h.Node)
}

func (r *Remedies) hasTwin(n *graph.Node) bool {
	return n.Has(crossplane.ManagedFinalizer) && r.Doomed(n) && crossplane.DeletesExternal(n.Object) && r.TwinOf(n) != nil
}

// ofTwins takes the place of a cause's own remedy, for resources that have a twin.
func (r *Remedies) ofTwins(home string, holds []cause.Hold) Remedy {
	nodes := nodesOf(holds)
	twin, own := r.TwinOf(nodes[0]), r.ofCause(home, holds).Steps
	if r.needsReopening(holds[0]) {
		own = append(own, r.reopenFor(home, nodes)...)
	}
	switch {
	case twin.Certain:
		release := Step{Text: fmt.Sprintf(
			"%s has a twin, %s, which stands for the same external resource. So release it, and delete nothing.%s",
			nodes[0], twin, leavesBehind(nodes)), Command: r.command(nodes, r.release(nodes)...)}

		instead := append([]Step{{Text: "If the twin is to lose its external resource too, let the deletion go on."}}, own...)
		return Remedy{append(r.ownersFirst(nodes), release), []Step{oneStep(instead)}}
	case holds[0].Cause == cause.NotReconciling || oneStep(own).Command == "" && !r.needsReopening(holds[0]):
		// No command of the cause's own decides anything.
		return Remedy{append([]Step{{Text: r.doubt(nodes)}}, own...), []Step{r.releaseIfShared(nodes)}}
	}
	return r.choice(nodes, own)
}

func (r *Remedies) doubt(nodes []*graph.Node) string {
	says := fmt.Sprintf("%s has the same external name as %s. The observed IDs do not show whether the two stand for "+
		"one external resource, so look at their cloud accounts first.", nodes[0], r.TwinOf(nodes[0]))
	if len(nodes) > 1 {
		says += fmt.Sprintf(" The same goes for %d more. To decide for one alone, run repro explain KIND/NAME.", len(nodes)-1)
	}
	return says
}

func (r *Remedies) releaseIfShared(nodes []*graph.Node) Step {
	return Step{
		Text:    "If they share one external resource, release this one, and run repro explain again." + leavesBehind(nodes),
		Command: r.command(nodes, r.release(nodes)...),
	}

}

// choice offers both ways for possible twins, and makes neither the default.
func (r *Remedies) choice(nodes []*graph.Node, deletion []Step) Remedy {
	m := advice(r.doubt(nodes) + " Then take one of the two ways below.")
	deletion = append(
		[]Step{{Text: "If each has an external resource of its own, let the provider delete this one's."}}, deletion...)
	m.Alternatives = []Step{r.releaseIfShared(nodes), oneStep(deletion)}
	return m
}
