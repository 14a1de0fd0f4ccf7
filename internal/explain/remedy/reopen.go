package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/fix"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A terminating namespace refuses every create. To reopen it is to remove the namespace
// object through its finalize subresource, and to create it again. What was in it stays,
// with its finalizers, its status and its deletion, so each provider can finish as usual.

// A reopening is the plan for one namespace.
type reopening struct {
	name string
	// self is nil if the namespace is gone.
	self *graph.Node
	// from identifies this reopening, in the mark on the new namespace.
	from string
	// freed are the resources that it waits for. kept are released before it starts.
	freed, kept []*graph.Node
	// doubtful have a possible twin, and the user has not chosen their deletion by name.
	doubtful []*graph.Node
	restoration
}

// reopen returns the remedy, or the reasons why there is none. The user has chosen
// to delete the resources in anyway, though the intent is unclear.
func (r *Remedies) reopen(name string, anyway []*graph.Node) Remedy {
	o := reopening{name: name, self: r.Namespace(name)}
	switch {
	case r.Reopened(name):
		o.from = kube.Annotation(o.self.Object, graph.ReopenedFrom)
	case o.self != nil:
		o.from = string(o.self.GetUID())
	default:
		o.from = string(r.In(name)[0].GetUID()) // Only this cluster has that.
	}
	chosen := map[*graph.Node]bool{}
	for _, n := range anyway {
		chosen[n] = true
	}
	for _, n := range r.In(name) {
		var danger risk
		if !chosen[n] && crossplane.DeletesExternal(n.Object) {
			danger = r.deletionConflict(n).risk
		}
		switch {
		case !n.Deleting() || !n.Has(crossplane.ManagedFinalizer):
		case danger == twinCertain:
			o.kept = append(o.kept, n)
		case danger != noRisk:
			if o.doubtful = append(o.doubtful, n); r.canFinish(n, nil) && !crossplane.PausedByAnnotation(n.Object) {
				o.freed = append(o.freed, n)
			}
		case r.canFinish(n, nil) && (chosen[n] || !crossplane.PausedByPolicies(n.Object)):
			o.freed = append(o.freed, n)
		}
	}
	o.restoration = r.restoration(slices.DeleteFunc(slices.Clone(o.freed), func(n *graph.Node) bool {
		return !crossplane.DeletesExternal(n.Object) && !chosen[n]
	}), name)

	if reasons := r.refusals(o); len(reasons) > 0 {
		m := advice(
			"Namespace " + name + " cannot be reopened safely yet. Settle what follows, and then run repro explain again.")
		for _, reason := range reasons {
			m.add(advice(reason))
		}
		if o.self == nil {
			m.Alternatives = []Step{doing("If all that may happen, create the namespace again. Then run repro explain "+
				"again before you delete it.", fix.CreateNamespace{Name: name, Content: r.In(name)})}
		} else {
			m.Alternatives = releaseInstead("Release the resources without reopening.", o.freed)
		}
		return m
	}
	steps := slices.Concat(
		r.suspendFirst(r.In(name),
			"it applies the objects again as soon as the namespace is open, which makes new external resources"),
		r.unnamed(o),
		[]Step{r.reopeningStep(o)},
	)
	if len(o.doubtful) > 0 && anyway == nil {
		return r.choice(r.deletionConflict(o.doubtful[0]), o.doubtful, steps)
	}
	return Remedy{Steps: steps}
}

// reopeningStep first releases each certain twin, even if the remedy that does so was not carried out.
func (r *Remedies) reopeningStep(o reopening) Step {
	reopen := fix.Reopen{Name: o.name, Namespace: o.self, From: o.from, Resources: o.freed, PutBack: o.actions}
	step := doing(r.describe(o), append(releaseActions(o.kept), reopen)...)
	for _, n := range o.doubtful {
		if twin := r.TwinOf(n); twin != nil {
			step.grounds = append(step.grounds, string(twin.GetUID()))
		}
	}
	return step
}

// canFinish says whether n waits only for its provider, or for dependants beside it that do.
func (r *Remedies) canFinish(n *graph.Node, path []*graph.Node) bool {
	return !slices.Contains(path, n) && !slices.ContainsFunc(meta.NonGCFinalizers(n), func(finalizer string) bool {
		dependant, _ := r.Dependant(finalizer)
		return finalizer != crossplane.ManagedFinalizer &&
			(!dependant.Deleting() || dependant.GetNamespace() != n.GetNamespace() || !r.canFinish(dependant, append(path, n)))
	})
}

func (r *Remedies) describe(o reopening) string {
	says := []string{
		"Reopen the namespace in place, so that the provider can finish each deletion with every protection still on.",
	}
	if r.Reopened(o.name) {
		says = []string{"Finish the reopening."}
	}
	says = append(says,
		fmt.Sprintf(
			"The command waits up to %.0f minutes for %s to go, "+
				"and then deletes the namespace again. If it stops, run repro explain again.",
			fix.Patience.Minutes(), text.Count(len(o.freed), "resource")))
	if len(o.kept) > 0 {
		says = append(says, "It first releases what has a twin."+leavesBehind(o.kept))
	}
	if len(o.doubtful) > 0 {
		says = append(says, fmt.Sprintf("It lets the deletion of each possible twin in the namespace go on, such as %s, "+
			"so first release any that shares its external resource.", o.doubtful[0]))
	}
	if len(o.asks) > 0 {
		says = append(says, o.ask())
	}
	switch {
	case o.self == nil:
		says = append(says,
			"The old namespace's labels and annotations are not known. "+
				"If a fix that was cut short has printed its manifest, create it from that, and run repro explain again.")
	case !r.Reopened(o.name):
		says = append(says, "Whatever waits for the namespace to go will take it as gone, so stop any such pipeline first.")
	}
	return strings.Join(says, " ")
}

// unnamed asks for the external names that only a provider's memory holds.
func (r *Remedies) unnamed(o reopening) []Step {
	nodes := slices.DeleteFunc(slices.Clone(o.freed), func(n *graph.Node) bool {
		return !crossplane.DeletesExternal(n.Object) ||
			meta.GetExternalName(n) != "" || meta.GetExternalCreateSucceeded(n).IsZero()
	})
	var steps []Step
	for _, n := range nodes[:min(len(nodes), few)] {
		name := r.setExternalName(n, len(nodes))
		name.Optional = true
		step := doing(fmt.Sprintf("%s began a create at %s, but has no external name stored: "+
			"only the provider's memory has it. If the provider has restarted since, "+
			"the external resource may leak. In that case, look for it in the cloud, and set %s to its name.",
			n, kube.Annotation(n.Object, crossplane.CreateSucceeded), name.Name), name)
		if r.restartedSinceCreate(n) {
			step.Text += " Its pod has restarted since then."
		}
		steps = append(steps, step)
	}
	if len(nodes) > few {
		steps = append(steps,
			Step{Text: fmt.Sprintf("%d more resources have no external name, and may leak in the same way.", len(nodes)-few)})
	}
	return steps
}

func (r *Remedies) restartedSinceCreate(n *graph.Node) bool {
	revision := r.RevisionOf(n.Kind)
	return revision != nil && slices.ContainsFunc(r.Nodes, func(pod *graph.Node) bool {
		return pod.Kind == graph.Pods && pod.GetLabels()[crossplane.RevisionLabel] == revision.GetName() &&
			slices.ContainsFunc(kube.Maps(pod.Object, "status", "containerStatuses"), func(c *kube.Object) bool {
				return kube.String(c, "state", "running", "startedAt") > kube.Annotation(n.Object, crossplane.CreateSucceeded)
			})
	})
}
