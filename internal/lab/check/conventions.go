package check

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

// plans returns a check's plans, or says why it has none.
func (w planner) plans(check string) ([]*plan, string) {
	switch check {
	case Settles:
		return []*plan{w.settles()}, ""
	case Policies:
		return w.policies(), "each resource sets policies of its own, which must not be widened"
	case NamespaceDeletion:
		return w.namespaceDeletions(), "no managed resource is in a namespace"
	case Import:
		return w.imports()
	case Upgrade:
		return w.upgradePlans(), ""
	case CloudErrors:
		return w.faulty(check), "no call that changes the cloud came through the proxy"
	case ConfigInUse:
		return w.configsInUse(), "no resource's config is among the manifests"
	}
	return w.faulty(check), "the provider made no write that the proxy could see"
}

func (w planner) whenReady(check, does string) *plan {
	p := w.newPlan(check, does)
	w.create(p)
	p.prelude = len(p.checkpoints())
	return p
}

func (w planner) settles() *plan {
	p := w.whenReady(Settles, "let the resources become Ready, and started two more reconciles")
	p.add(w.reconcile()...) // The first may still fill in the spec, or make one update.
	w.watchAtRest(p, scenario.Settled)
	return p
}

// watchAtRest starts two reconciles between an idle checkpoint and another.
func (w planner) watchAtRest(p *plan, end scenario.Checkpoint) {
	p.checkpoint(scenario.Idle, 0, 0)
	p.add(slices.Repeat(w.reconcile(), 2)...)
	p.checkpoint(end, 0, 0)
}

// restartAtRest waits for what the new process does to the resources, so that the next checkpoint
// shows that, and no later step gets the blame.
func (w planner) restartAtRest(p *plan) {
	p.add(scenario.Step{Restart: "provider"})
	p.add(w.reconcile()...)
	p.add(pause(2*moment, allReady))
}

// imports has a plan for each resource, so that one kind's failure hides no other's.
func (w planner) imports() (plans []*plan, whyNone string) {
	for _, o := range w.Resources() {
		if why := examples.NoImport(o); why != "" {
			whyNone = why
			continue
		}
		p := w.whenReady(Import, "imported the external resource with a second resource")
		p.resource = kube.KeyOf(o)
		p.add(w.reconcile()...)
		w.watchAtRest(p, scenario.Steady) // This shows whether it updates at each reconcile anyway.
		for _, as := range []scenario.Import{scenario.Observe, scenario.Manage, scenario.Restore} {
			if as == scenario.Restore {
				w.restartAtRest(p)
			}
			p.add(scenario.Step{Import: as, About: []kube.Key{p.resource}})
			p.checkpoint(scenario.Imported, 0, 0)
		}
		plans = append(plans, p)
	}
	return plans, whyNone
}

func (w planner) policies() []*plan {
	plain := slices.DeleteFunc(w.Resources(), func(o *kube.Object) bool {
		_, set := kube.Field(o, "spec", "managementPolicies")
		return set || !crossplane.DeletesExternal(o)
	})
	if len(plain) == 0 {
		return nil
	}
	var selectors []string
	var keys []kube.Key
	for _, o := range plain {
		selectors, keys = append(selectors, string(selector(o))), append(keys, kube.KeyOf(o))
	}
	these := "[" + strings.Join(selectors, ", ") + "].filter(r, !r.gone())"
	patch := func(part, field string, value any) scenario.Step {
		return scenario.Step{Patch: scenario.Expression(these), With: scenario.Fields{part: map[string]any{field: value}}}
	}
	remove := scenario.Step{Delete: scenario.Expression(these)}

	paused := w.whenReady(Policies, "paused the resources, and then changed and deleted them")
	paused.add(patch("metadata", "annotations", map[string]string{crossplane.Paused: "true"}),
		pause(moment, these+".all(r, r.paused())"))
	paused.checkpoint(scenario.Idle, 0, 0)
	paused.add(append(w.edits(plain), remove, pause(moment, "false"))...)
	paused.checkpoint(scenario.LeftAlone, 0, 0, keys...)

	plans := []*plan{paused}
	for _, allowed := range [][]string{{"Observe"}, {"Observe", "Create", "Update", "LateInitialize"}} {
		p := w.whenReady(Policies, "deleted the resources under the policies "+strings.Join(allowed, ", "))
		p.add(patch("spec", "managementPolicies", allowed), pause(quiet, "!"+allReady))
		if p.checkpoint(scenario.Idle, 0, 0); len(allowed) == 1 {
			p.add(append(w.edits(plain), pause(moment, "false"))...)
		}
		// A second finalizer keeps each resource, so that its provider can clean up afterwards.
		p.add(patch("metadata", "finalizers", []string{crossplane.ManagedFinalizer, names.Prefix + "hold"}), remove)
		p.checkpoint(scenario.Released, longestBackoff, quiet, keys...)
		cleanUp := pause(min(w.model.took[deletion], longestBackoff).Round(time.Second)+2*moment, "'delete' in operations")
		cleanUp.Lasting = quiet.String()
		p.add(patch("spec", "managementPolicies", []string{"*"}), cleanUp)
		plans = append(plans, p)
	}
	return plans
}

// namespaceDeletions has a plan for each order in which the sweep can take what a resource needs.
func (w planner) namespaceDeletions() (plans []*plan) {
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
		p.add(scenario.Step{Delete: "ns"})
		for kind := range strings.FieldsSeq(order) {
			p.add(scenario.Step{Delete: targets[kind] + ".filter(o, o.field('metadata.namespace') == run)"})
		}
		// One that fails for 12 s, over a sweep and several retries, need not be waited for.
		const failing = "ns.is('NamespaceFinalizersRemaining') && resources.exists(r, r.failsWith('connect failed'))"
		p.add(pause(w.limit(deletion), "ns.gone() || "+failing),
			pause(12*time.Second, "!("+failing+")"), pause(w.limit(deletion), "ns.gone() || "+failing))
		p.checkpoint(scenario.NamespaceGone, 0, 0, kube.Key{Kind: kube.Namespace.Kind, Name: examples.Run})
		p.add(scenario.Step{Delete: "resources"})
		w.gone(p)
		plans = append(plans, p)
	}
	return plans
}

// configsInUse tries one resource with each kind of config that it could name. A usage is
// recorded before the provider connects, so the other kind need not have working credentials.
func (w planner) configsInUse() (plans []*plan) {
	tried, elsewhere := map[string]bool{}, "other-"+examples.Run
	for _, resource := range w.Resources() {
		given := w.ConfigOf(resource)
		if given == nil || tried[given.GetAPIVersion()] {
			continue
		}
		tried[given.GetAPIVersion()] = true
		configs := []*kube.Object{given}
		if resource.GetNamespace() != "" {
			configs = nil
			for _, namespace := range []string{"", resource.GetNamespace(), elsewhere} {
				o := given.DeepCopy()
				if o.SetKind(crossplane.ConfigKind); namespace == "" {
					o.SetKind(crossplane.ClusterConfigKind)
				}
				if o.SetNamespace(namespace); w.RoleOf(o) == crossplane.Config {
					configs = append(configs, o)
				}
			}
		}
		for _, used := range configs {
			if used.GetNamespace() == elsewhere {
				continue
			}
			p := w.using(given, used, "deleted a "+used.GetKind()+" that a resource uses")
			p.add(scenario.Step{Delete: selector(used)}, pause(moment, string(selector(used))+".gone()"))
			p.checkpoint(scenario.ConfigHeld, 0, 0, kube.KeyOf(used))
			plans = append(plans, p)
			for _, unused := range slices.DeleteFunc(slices.Clone(configs), func(o *kube.Object) bool { return o == used }) {
				p := w.using(given, used,
					"deleted a "+unused.GetKind()+" that nothing uses, while a "+used.GetKind()+" of the same name was in use")
				if unused.GetNamespace() == elsewhere {
					p.add(scenario.Step{Create: kube.Named(kube.Namespace, "", elsewhere).Object})
				}
				p.add(scenario.Step{Create: unused.Object},
					pause(3*time.Second, string(selector(unused))+".field('metadata.finalizers') != ''"),
					scenario.Step{Delete: selector(unused)})
				p.checkpoint(scenario.ConfigGone, 3*moment, 0, kube.KeyOf(unused))
				plans = append(plans, p)
			}
		}
	}
	return plans
}

// using starts a plan in which the users of the given config use another in its place.
func (w planner) using(given, config *kube.Object, does string) *plan {
	p := w.newPlan(ConfigInUse, does)
	p.manifests = nil
	for _, o := range w.Objects {
		if o == given {
			o = config
		} else if w.RoleOf(o) == crossplane.Managed && w.ConfigOf(o) == given && o.GetNamespace() != "" {
			o = o.DeepCopy()
			kube.FieldsAt(o, "spec", "providerConfigRef")["kind"] = config.GetKind()
		}
		p.manifests = append(p.manifests, o)
	}
	p.add(scenario.Step{Apply: "manifests"})
	p.checkpoint(scenario.Connected, 4*moment, quiet)
	p.add(pause(w.model.took[create].Round(time.Millisecond), allReady))
	return p
}
