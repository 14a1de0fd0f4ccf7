package check

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// The plans of the checks that need no fault: each tries one of Crossplane's rules.

// plans returns a check's plans, or says why it has none.
func (w planner) plans(check string) ([]*plan, string) {
	switch check {
	case Settles:
		return []*plan{w.settles()}, ""
	case Policies:
		return w.policies(), "each resource sets policies of its own, which must not be widened"
	case NamespaceDeletion:
		return w.namespaceDeletions(), "no managed resource is in a namespace"
	case ConfigInUse:
		return w.configsInUse(), "no resource's config is among the manifests"
	}
	return w.faults(check), "the provider made no write that the proxy could see"
}

func (w planner) whenReady(check, does string) *plan {
	p := w.newPlan(check, does)
	w.create(p, fault{})
	p.prelude = len(p.steps)
	return p
}

// observe gives the provider time to do something wrong.
func observe(d time.Duration, wrong string) scenario.Step {
	return scenario.Step{Wait: scenario.Condition(wrong), AtMost: d}
}

const acted = "operations.size() > saved.operations"

var countOperations = scenario.Step{Save: map[string]scenario.Expression{"operations": "operations.size()"}}

func (w planner) settles() *plan {
	p := w.whenReady(Settles, "let the resources become Ready, and started two more reconciles")
	const generations = "resources.map(r, r.metadata.generation)"
	// The first reconciles may still fill in the spec, or make one update.
	p.add(poke, observe(3*time.Second, "false"), scenario.Step{Save: map[string]scenario.Expression{"operations": "operations.size()", "generations": generations, "writes": "writes.size()"}})
	changes := fmt.Sprintf("%s || %s != saved.generations || !%s || writes.size() - saved.writes > %d", acted, generations, ready, 20*w.Resources())
	p.add(poke, observe(3*time.Second, changes), poke, observe(3*time.Second, changes))
	w.end(p, create)
	p.probe(restless, changes, "since it was Ready, the provider has made ${writes.size() - saved.writes} writes and ${operations.size() - saved.operations} calls that change the cloud, and the generations went from ${saved.generations} to ${"+generations+"}. "+says)
	return p
}

func (w planner) policies() []*plan {
	plain := slices.DeleteFunc(w.resources(), func(o *kube.Object) bool {
		_, set := kube.Field(o, "spec", "managementPolicies")
		return set || !crossplane.DeletesExternal(o)
	})
	if len(plain) == 0 {
		return nil
	}
	var selectors []string
	for _, o := range plain {
		selectors = append(selectors, selector(o))
	}
	these := "[" + strings.Join(selectors, ", ") + "].filter(r, !r.gone())"
	patch := func(with scenario.Fields) scenario.Step {
		return scenario.Step{Patch: scenario.Expression(these), With: with}
	}
	policies := func(list ...string) scenario.Fields {
		return scenario.Fields{"spec": map[string]any{"managementPolicies": list}}
	}
	unchanged := func(p *plan, under string) {
		w.end(p, update)
		p.probe(disobeys, acted, scenario.Text(under+", the provider went on to: ${operations[operations.size() - 1]}"))
		p.probe(disobeys, fmt.Sprint("externals.size() < ", w.model.externals), scenario.Text(under+", an external resource was deleted"))
	}

	paused := w.whenReady(Policies, "paused the resources, and then changed and deleted them")
	paused.add(patch(annotate(crossplane.Paused, "true")), observe(nudge, these+".all(r, r.paused())"), countOperations)
	paused.add(append(w.edits(plain), scenario.Step{Delete: scenario.Expression(these)}, observe(nudge, acted))...)
	unchanged(paused, "while they were paused")

	plans := []*plan{paused}
	for _, allowed := range [][]string{{"Observe"}, {"Observe", "Create", "Update", "LateInitialize"}} {
		under := "under the policies " + strings.Join(allowed, ", ")
		p := w.whenReady(Policies, "deleted the resources "+under)
		p.add(patch(policies(allowed...)), observe(quiet, "!"+ready))
		p.probe(untried, "resources.exists(r, r.failsWith('managementPolicies'))", "the provider does not take these policies: "+says)
		if p.add(countOperations); len(allowed) == 1 {
			p.add(append(w.edits(plain), observe(nudge, acted))...)
		}
		// A second finalizer keeps each resource, so that its provider can clean up afterwards.
		const hold = "repro.crossplane.io/hold"
		held := these + ".exists(r, '" + crossplane.ManagedFinalizer + "' in r.metadata.finalizers)"
		p.add(patch(scenario.Fields{"metadata": map[string]any{"finalizers": []string{crossplane.ManagedFinalizer, hold}}}), scenario.Step{Delete: scenario.Expression(these)})
		p.await("!"+held, quiet, nudge, 20*time.Second)
		unchanged(p, under)
		p.probe(disobeys, held, scenario.Text(under+", the provider does not let the resource go: ")+says)
		p.add(patch(policies("*")))
		p.await("'delete' in operations", quiet, nudge, w.limit(deletion))
		plans = append(plans, p)
	}
	return plans
}

// namespaceDeletions has a plan for each order in which the sweep can take what a resource needs.
func (w planner) namespaceDeletions() (plans []*plan) {
	if !slices.ContainsFunc(w.resources(), func(o *kube.Object) bool { return o.GetNamespace() == run }) {
		return nil
	}
	const inside = ".filter(o, o.field('metadata.namespace') == run)"
	targets := map[string]scenario.Expression{"resources": "resources" + inside, "usages": "usages" + inside, "configs": "objects.ofKind('ProviderConfig')" + inside}
	orders := []string{"usages resources", "resources usages"}
	if slices.ContainsFunc(w.withRole(crossplane.Config), func(o *kube.Object) bool { return o.GetNamespace() == run }) {
		orders = []string{"usages resources configs", "usages configs resources", "configs usages resources", "configs resources usages", "resources usages configs", "resources configs usages"}
	}
	for _, order := range orders {
		p := w.whenReady(NamespaceDeletion, "deleted the namespace, whose sweep took "+strings.ReplaceAll(order, " ", ", then "))
		p.add(scenario.Step{Delete: "ns"})
		for kind := range strings.FieldsSeq(order) {
			p.add(scenario.Step{Delete: targets[kind]})
		}
		// One that fails for 12 s, over a sweep and several retries, need not be waited for.
		const failing = "ns.is('NamespaceFinalizersRemaining') && resources.exists(r, r.failsWith('connect failed'))"
		p.await("ns.gone() || "+failing, 0, nudge, w.limit(deletion)+10*time.Second)
		p.add(observe(12*time.Second, "!("+failing+")"))
		p.await("ns.gone() || "+failing, 0, nudge, w.limit(deletion))
		w.end(p, deletion)
		p.probe(stuck, "!ns.gone()", says+"; the namespace says ${ns.condition('NamespaceFinalizersRemaining')}")
		p.add(scenario.Step{Delete: "resources"})
		p.await("resources.size() == 0", 0, nudge, w.limit(deletion))
		p.probe(undeleted, "resources.size() > 0", says)
		w.nothingIsLeft(p)
		plans = append(plans, p)
	}
	return plans
}

// configsInUse tries one resource with each kind of config that it could name. A usage is
// recorded before the provider connects, so the other kind need not have working credentials.
func (w planner) configsInUse() (plans []*plan) {
	tried := map[string]bool{}
	for _, resource := range w.resources() {
		given := w.configOf(resource)
		if given == nil || tried[given.GetAPIVersion()] {
			continue
		}
		tried[given.GetAPIVersion()] = true
		as := func(kind, namespace string) *kube.Object {
			o := given.DeepCopy()
			o.SetKind(kind)
			if o.SetNamespace(namespace); w.kind(o).role != crossplane.Config {
				return nil
			}
			return o
		}
		configs := []*kube.Object{given}
		if resource.GetNamespace() != "" {
			configs = slices.DeleteFunc([]*kube.Object{as(crossplane.ClusterConfigKind, ""), as(crossplane.ConfigKind, resource.GetNamespace()), as(crossplane.ConfigKind, "other-"+run)},
				func(o *kube.Object) bool { return o == nil })
		}
		for _, used := range configs {
			if used.GetNamespace() == "other-"+run {
				continue
			}
			p := w.using(resource, given, used, "deleted a "+used.GetKind()+" that a resource uses")
			p.add(scenario.Step{Delete: scenario.Expression(selector(used))}, observe(nudge, selector(used)+".gone()"))
			p.probe(unheld, selector(used)+".gone()", scenario.Text("the "+used.GetKind()+" is gone, though a resource still uses it"))
			plans = append(plans, p)
			for _, namesake := range configs {
				if namesake != used {
					plans = append(plans, w.namesake(w.using(resource, given, used, "deleted a "+namesake.GetKind()+" that nothing uses, while a "+used.GetKind()+" of the same name was in use"), namesake))
				}
			}
		}
	}
	return plans
}

func (w planner) using(resource, given, config *kube.Object, does string) *plan {
	p := w.newPlan(ConfigInUse, does)
	p.manifests = nil
	for _, o := range w.objects {
		if o == given {
			o = config
		} else if w.kind(o).role == crossplane.Managed && w.configOf(o) == given && resource.GetNamespace() != "" {
			o = o.DeepCopy()
			_ = unstructured.SetNestedField(o.Object, config.GetKind(), "spec", "providerConfigRef", "kind") // configOf has read it.
		}
		p.manifests = append(p.manifests, o)
	}
	p.add(scenario.Step{Apply: "manifests"})
	p.await("usages.size() > 0", quiet, nudge, 20*time.Second)
	p.probe(untried, "usages.size() == 0 && !"+ready, scenario.Text("no resource could use a "+config.GetKind()+" with the example's spec: ")+says)
	p.add(observe(w.model.took[create], ready))
	return p
}

func (w planner) namesake(p *plan, config *kube.Object) *plan {
	if config.GetNamespace() == "other-"+run {
		p.add(scenario.Step{Create: kube.Named(kube.Namespace, "", config.GetNamespace()).Object})
	}
	it := selector(config)
	p.add(scenario.Step{Create: config.Object}, observe(3*time.Second, it+".field('metadata.finalizers') != ''"),
		scenario.Step{Delete: scenario.Expression(it)}, observe(15*time.Second, it+".gone()"))
	p.probe(wrongHold, "!"+it+".gone()", scenario.Text("the "+config.GetKind()+" stays, and counts ${"+it+".field('status.users')} users"))
	return p
}
