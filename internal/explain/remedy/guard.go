package remedy

import (
	"fmt"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// Every remedy passes the guard in this file, so that none deletes or adopts what another resource
// manages. The guard has no list of dangerous causes. It asks what holds up the deletion of each
// resource that has a twin, or may have one, and takes the cure of any of that as a deletion.

// A risk is how sure it is that a cure would reach what another resource manages.
type risk int

const (
	noRisk risk = iota
	// twinUnseen says that the view is partial, so that a twin could not be looked for.
	twinUnseen
	twinPossible
	twinCertain
)

// A conflict is a resource whose external resource a cure would delete or take over, and who else may manage that.
type conflict struct {
	risk     risk
	resource *graph.Node
	// twin is nil if it could not be looked for.
	twin *graph.Node
}

func (r *Remedies) conflictWith(n *graph.Node, twin *graph.Twin) conflict {
	switch {
	case twin != nil && twin.Certain:
		return conflict{twinCertain, n, twin.Node}
	case twin != nil:
		return conflict{twinPossible, n, twin.Node}
	case !r.SeesTwinsOf(n):
		return conflict{risk: twinUnseen, resource: n}
	}
	return conflict{}
}

// deletionConflict says whom the deletion of n could harm. Empty policies count as deleting,
// since one way out of that pause is to allow every action.
func (r *Remedies) deletionConflict(n *graph.Node) conflict {
	if !n.Has(crossplane.ManagedFinalizer) ||
		!crossplane.DeletesExternal(n.Object) && !crossplane.PausedByPolicies(n.Object) {
		return conflict{}
	}
	return r.conflictWith(n, r.TwinOf(n))
}

// conflictOf returns the gravest conflict that the cure of a hold would bring about.
func (r *Remedies) conflictOf(h cause.Hold) conflict {
	switch {
	case h.Cause == cause.ForcedFinalize || h.Cause == cause.Reopened:
		return conflict{} // A reopening asks deletionConflict about each resource in the namespace.
	case h.Cause == cause.AlreadyExists:
		return r.conflictWith(h.Node, r.HolderOfName(h.Node))
	case (h.Cause == cause.Paused || h.Cause == cause.ConfigMismatch) && h.Managed() && !r.Doomed(h.Node):
		// It would write to the external resource, which may have been handed over meanwhile.
		twin := r.TwinOf(h.Node)
		if twin != nil && !onlyObserves(twin.Node) && !onlyObserves(h.Node) {
			return r.conflictWith(h.Node, twin)
		}
	}
	if r.heldBack == nil {
		r.findHeldBack()
	}
	gravest := r.heldBack[h.Key()]
	if byRoot := r.heldBack[h.Root]; byRoot.risk > gravest.risk {
		gravest = byRoot
	}
	if gravest.risk == noRisk {
		return conflict{}
	}
	if own := r.deletionConflict(h.Node); r.Doomed(h.Node) && own.risk >= gravest.risk {
		return own
	}
	return gravest
}

func onlyObserves(n *graph.Node) bool { return slices.Equal(n.Policies(), []string{"Observe"}) }

// findHeldBack notes, for each object whose cure would let a deletion go on, the gravest conflict of that deletion.
func (r *Remedies) findHeldBack() {
	deletions := map[*graph.Node]conflict{}
	for _, n := range r.Nodes {
		doomed := r.doomedAbove(n)
		if len(doomed) == 0 {
			continue
		}
		c := r.deletionConflict(n)
		if n.Composes() && !r.SeesPartsOf(n) {
			c = conflict{risk: twinUnseen, resource: n}
		}
		for _, above := range doomed {
			if c.risk > deletions[above].risk {
				deletions[above] = c
			}
		}
	}
	r.heldBack = map[kube.Key]conflict{}
	note := func(key kube.Key, c conflict) {
		if key.Name != "" && c.risk > r.heldBack[key].risk {
			r.heldBack[key] = c
		}
	}
	for _, n := range r.Nodes {
		c := deletions[n]
		if c.risk == noRisk {
			continue
		}
		note(n.Key(), c)
		for _, h := range r.OfObject(n) {
			note(h.Key(), c)
			note(h.Root, c)
			for _, wait := range h.Cycle {
				note(wait.To.Key(), c)
			}
		}
	}
}

// doomedAbove returns the objects whose pending deletion would reach n: itself, its owners and their claims.
func (r *Remedies) doomedAbove(n *graph.Node) (doomed []*graph.Node) {
	if !n.Managed() && !n.Composes() {
		return nil
	}
	seen := map[*graph.Node]bool{}
	for queue := []*graph.Node{n}; len(queue) > 0; queue = queue[1:] {
		above := queue[0]
		if above == nil || seen[above] {
			continue
		}
		seen[above] = true
		if r.Doomed(above) {
			doomed = append(doomed, above)
		}
		if above.Deleting() {
			continue // Its owners have nothing more to pass on.
		}
		queue = append(queue, r.ClaimOf(above))
		for _, owner := range above.GetOwnerReferences() {
			queue = append(queue, r.WithUID(owner.UID))
		}
	}
	return doomed
}

// conflictKey is the same for holds that the guard treats alike.
func (r *Remedies) conflictKey(h cause.Hold) string {
	c := r.conflictOf(h)
	return fmt.Sprint(c.risk, c.resource == h.Node)
}

// guarded takes the place of a cause's own remedy, for holds that have a conflict.
func (r *Remedies) guarded(home string, holds []cause.Hold) Remedy {
	first, c := holds[0], r.conflictOf(holds[0])
	if first.Cause == cause.AlreadyExists {
		return r.guardedAdoption(holds, c)
	}
	var atRisk []*graph.Node
	seen := map[*graph.Node]bool{}
	for _, h := range holds {
		if n := r.conflictOf(h).resource; !seen[n] {
			seen[n] = true
			atRisk = append(atRisk, n)
		}
	}
	own := r.ofCause(home, holds)
	if crossplane.PausedByPolicies(first.Object) && c.resource == first.Node && first.Cause == cause.Paused {
		// Its own remedy only releases, so only its alternative needs the warning.
		own.Alternatives[0].Text = r.warning(c, len(atRisk)) + " " + own.Alternatives[0].Text
		if c.risk == twinCertain {
			own.add(advice(r.warning(c, len(atRisk))))
			own.Alternatives = nil
		}
		return own
	}
	steps := own.Steps
	if i := slices.IndexFunc(holds, r.needsReopening); i >= 0 && namespaceOf(holds[i]) == home {
		steps = append(steps, r.reopen(home, atRisk).Steps...)
	} else if i >= 0 {
		steps = append(steps, reopenElsewhere(holds[i]).Steps...)
	}
	switch {
	case c.risk == twinCertain:
		keep := r.releaseStep("So release it, and delete nothing. Then run repro explain again.", atRisk)
		keep.Text = r.warning(c, len(atRisk)) + " " + keep.Text
		instead := Step{Text: "If the twin is to lose its external resource too, go on all the same."}
		return Remedy{append(r.ownersFirst(atRisk), keep), []Step{oneStep(append([]Step{instead}, steps...))}}
	case first.Cause == cause.DeleteFailing && c.risk == twinUnseen:
		// The provider is trying to delete it already, and nothing speaks for a twin, or for a release.
		return Remedy{Steps: append(steps, Step{Text: "Check one thing before you do. " + r.warning(c, len(atRisk))})}
	case first.Cause == cause.NotReconciling || !oneStep(steps).writes():
		// No command of the cause's own decides anything.
		release := r.releaseIfShared(atRisk)
		if slices.ContainsFunc(own.Alternatives, Step.writes) {
			release.Text += " Do the same if the external resource is gone already, or is to stay."
		}
		return Remedy{append([]Step{{Text: r.warning(c, len(atRisk))}}, steps...), []Step{release}}
	}
	return r.choice(c, atRisk, steps)
}

func (r *Remedies) guardedAdoption(holds []cause.Hold, c conflict) Remedy {
	const rename = "Give your resource another name in the cloud, or remove it from your manifests if it is a copy."
	if c.risk == twinUnseen {
		adoption := r.adopt(nodesOf(holds)).Steps
		m := advice("Another resource may manage what has that name, which this partial view cannot show. " +
			"Look with `kubectl get " + c.resource.Kind.Plural() + " -A`, and then take one of the two ways below.")
		m.Alternatives = []Step{{Text: "If another does: " + rename}, oneStep(adoption)}
		return m
	}
	return advice(fmt.Sprintf("%s has that name in the cloud already. So do not adopt it for %s: "+
		"each would overwrite the other's settings, and the deletion of either would delete it. %s",
		c.twin, c.resource, rename))
}

// warning says what is known of the twins of some resources, by the first of them.
func (r *Remedies) warning(c conflict, resources int) string {
	var says string
	switch {
	case c.risk == twinCertain:
		says = fmt.Sprintf("%s has a twin, %s, which stands for the same external resource.", c.resource, c.twin)
	case c.risk == twinPossible:
		says = fmt.Sprintf("%s has the same external name as %s. The observed IDs do not show whether the two stand "+
			"for one external resource, so look at their cloud accounts first.", c.resource, c.twin)
	case c.resource.Composes():
		says = fmt.Sprintf("The deletion of %s reaches what it has composed. Another resource may manage the same "+
			"external resources, which this partial view cannot show.", c.resource)
	default:
		says = fmt.Sprintf("Another resource may manage the external resource of %s, which this partial view cannot "+
			"show. Look for its external name with `kubectl get %s -A`.", c.resource, c.resource.Kind.Plural())
	}
	if resources > 1 {
		says += fmt.Sprintf(" The same goes for %d more. To decide for one alone, run repro explain KIND/NAME.", resources-1)
	}
	return says
}

// releaseStep has a command only for resources that no live composite would give their policies back.
func (r *Remedies) releaseStep(says string, nodes []*graph.Node) Step {
	if slices.ContainsFunc(nodes, func(n *graph.Node) bool {
		return !n.Managed() || !r.Doomed(n) && r.ControllerOf(n) != nil
	}) {
		return Step{Text: says + " To release a composed resource, take Delete out of its managementPolicies, " +
			"in its Composition too."}
	}
	return release(says, nodes)
}

func (r *Remedies) releaseIfShared(nodes []*graph.Node) Step {
	return r.releaseStep("If they share one external resource, release this one, and run repro explain again.", nodes)
}

// choice offers both ways where a twin is in doubt, and makes neither the default.
func (r *Remedies) choice(c conflict, nodes []*graph.Node, cure []Step) Remedy {
	m := advice(r.warning(c, len(nodes)) + " Then take one of the two ways below.")
	cure = append([]Step{{Text: "If it has an external resource of its own, let the provider go on."}}, cure...)
	m.Alternatives = []Step{r.releaseIfShared(nodes), oneStep(cure)}
	return m
}
