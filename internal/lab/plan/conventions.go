package plan

import (
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// The plans of the checks that need no fault: each tries one of Crossplane's conventions.

func (w Planner) whenReady(check, does string) *Plan {
	p := w.newPlan(check, does)
	w.create(p)
	p.CleanCheckpoints = p.Checkpoints(false)
	return p
}

func (w Planner) settles() *Plan {
	p := w.whenReady(Settles, "let the resources become Ready, and started two more reconciles")
	p.add(reconcile) // The first may still fill in the spec, or make one update.
	watchAtRest(p, scenario.Settled)
	return p
}

// watchAtRest starts two reconciles between an idle checkpoint and another.
func watchAtRest(p *Plan, end scenario.Checkpoint) {
	p.checkpoint(scenario.Idle, 0, 0)
	p.add(reconcile, reconcile)
	p.checkpoint(end, 0, 0)
}

// restartAtRest waits for what the new process does to the resources, so that the next checkpoint
// shows that, and no later step gets the blame.
func restartAtRest(p *Plan) {
	p.add(scenario.Step{Restart: "provider"})
	p.add(reconcile)
	p.add(pause(2*answerTime, allReady))
}

// imports has a plan for each resource, so that one kind's failure hides no other's.
func (w Planner) imports() (plans []*Plan) {
	w.Model = w.Model.withoutFields() // The clean runs have them after an update, and these plans make none.
	for _, o := range w.Resources() {
		if examples.NoImport(o) != "" {
			continue
		}
		p := w.whenReady(Import, "imported the external resource with a second resource")
		p.Target = kube.KeyOf(o)
		p.Resources = []kube.Key{p.Target}
		p.add(reconcile)
		watchAtRest(p, scenario.Steady) // This shows whether it updates at each reconcile anyway.
		for _, as := range []scenario.Import{scenario.Observe, scenario.Manage, scenario.Restore} {
			if as == scenario.Restore {
				restartAtRest(p)
			}
			p.add(scenario.Step{Import: as, About: []kube.Key{p.Target}})
			p.checkpoint(scenario.Imported, 0, 0)
		}
		plans = append(plans, p)
	}
	return plans
}

func (w Planner) policies() []*Plan {
	plain := slices.DeleteFunc(w.Resources(), func(o *kube.Object) bool {
		_, set := kube.Field(o, "spec", "managementPolicies")
		return set || !crossplane.DeletesExternal(o)
	})
	if len(plain) == 0 {
		return nil
	}
	var selectors []string
	for _, o := range plain {
		selectors = append(selectors, string(selector(o)))
	}
	keys := keysOf(plain)
	these := "[" + strings.Join(selectors, ", ") + "].filter(r, !r.gone())"
	setList := func(section, field string, values ...string) scenario.Step {
		return scenario.Step{Patch: scenario.Expression(these), With: scenario.Fields{section: map[string]any{field: values}}}
	}
	remove := scenario.Step{Delete: scenario.Expression(these)}

	paused := w.whenReady(Policies, "paused the resources, and then changed and deleted them")
	paused.Resources = keys
	annotate := scenario.Fields{"metadata": map[string]any{"annotations": map[string]string{crossplane.Paused: "true"}}}
	paused.add(scenario.Step{Patch: scenario.Expression(these), With: annotate})
	paused.add(pause(reconcileLimit, these+".all(r, r.paused())"))
	paused.checkpoint(scenario.Idle, 0, 0)
	paused.add(edits(plain)...)
	paused.add(remove, pause(answerTime, "false"))
	paused.checkpoint(scenario.LeftAlone, 0, 0, keys...)

	plans := []*Plan{paused}
	for _, allowed := range [][]string{{"Observe"}, {"Observe", "Create", "Update", "LateInitialize"}} {
		p := w.whenReady(Policies, "deleted the resources under the policies "+strings.Join(allowed, ", "))
		p.Resources = keys
		p.add(setList("spec", "managementPolicies", allowed...), pause(quiet, "!"+allReady))
		p.checkpoint(scenario.Idle, 0, 0)
		if len(allowed) == 1 {
			p.add(edits(plain)...)
			p.add(pause(answerTime, "false"))
		}
		// A second finalizer keeps each resource, so that its provider can clean up afterwards.
		p.add(setList("metadata", "finalizers", crossplane.ManagedFinalizer, names.Prefix+"hold"), remove)
		p.checkpoint(scenario.Released, longestBackoff, quiet, keys...)
		deletionTime := min(w.Model.took[Deleting], longestBackoff).Round(time.Second)
		cleanUp := pause(deletionTime+2*answerTime, "'delete' in operations")
		cleanUp.Lasting = quiet.String()
		p.add(setList("spec", "managementPolicies", "*"), cleanUp)
		plans = append(plans, p)
	}
	return plans
}

// namespaceDeletions has a plan for each order in which the sweep can take what a resource needs.
func (w Planner) namespaceDeletions() (plans []*Plan) {
	inside := func(o *kube.Object) bool { return o.GetNamespace() == examples.Run }
	if !slices.ContainsFunc(w.Resources(), inside) {
		return nil
	}
	targets := map[string]scenario.Expression{
		"resources": "resources", "usages": "usages", "configs": "objects.ofKind('ProviderConfig')",
	}
	orders := []string{"usages resources", "resources usages"}
	if slices.ContainsFunc(w.WithRole(crossplane.Config), inside) {
		orders = []string{
			"usages resources configs", "usages configs resources", "configs usages resources",
			"configs resources usages", "resources usages configs", "resources configs usages",
		}
	}
	for _, order := range orders {
		p := w.whenReady(NamespaceDeletion,
			"deleted the namespace, whose sweep took "+strings.ReplaceAll(order, " ", ", then "))
		p.Resources = keysOf(slices.DeleteFunc(w.Resources(), func(o *kube.Object) bool { return !inside(o) }))
		p.add(scenario.Step{Delete: "ns"})
		for kind := range strings.FieldsSeq(order) {
			p.add(scenario.Step{Delete: targets[kind] + ".filter(o, o.field('metadata.namespace') == run)"})
		}
		// One that fails for 12 s, over a sweep and several retries, need not be waited for.
		const failing = "ns.is('NamespaceFinalizersRemaining') && resources.exists(r, r.failsWith('connect failed'))"
		p.add(pause(w.limit(Deleting), "ns.gone() || "+failing),
			pause(12*time.Second, "!("+failing+")"), pause(w.limit(Deleting), "ns.gone() || "+failing))
		p.checkpoint(scenario.NamespaceGone, 0, 0, kube.Key{Kind: kube.Namespace.Kind, Name: examples.Run})
		p.add(scenario.Step{Delete: "resources"})
		w.awaitDeletion(p)
		plans = append(plans, p)
	}
	return plans
}
