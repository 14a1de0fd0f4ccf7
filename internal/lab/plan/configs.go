package plan

import (
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// otherNamespace holds a namesake of a config that is in use.
var otherNamespace = "other-" + examples.Run

// configsInUse tries one resource with each kind of config that it could name. A usage is
// recorded before the provider connects, so the other kind need not have working credentials.
func (w Planner) configsInUse() (plans []*Plan) {
	tried := map[string]bool{}
	for _, resource := range w.Resources() {
		given := w.ConfigOf(resource)
		if given == nil || tried[given.GetAPIVersion()] {
			continue
		}
		tried[given.GetAPIVersion()] = true
		configs := w.namesakesOf(given, resource)
		for _, used := range configs {
			if used.GetNamespace() == otherNamespace {
				continue
			}
			plans = append(plans, w.deleteUsed(given, used))
			for _, unused := range configs {
				if unused != used {
					plans = append(plans, w.deleteUnused(given, used, unused))
				}
			}
		}
	}
	return plans
}

// namesakesOf returns a resource's config as each kind, and in each namespace, that could have its name.
func (w Planner) namesakesOf(given, resource *kube.Object) (configs []*kube.Object) {
	if resource.GetNamespace() == "" {
		return []*kube.Object{given}
	}
	for _, namespace := range []string{"", resource.GetNamespace(), otherNamespace} {
		o := given.DeepCopy()
		o.SetNamespace(namespace)
		o.SetKind(crossplane.ConfigKind)
		if namespace == "" {
			o.SetKind(crossplane.ClusterConfigKind)
		}
		if w.RoleOf(o) == crossplane.Config {
			configs = append(configs, o)
		}
	}
	return configs
}

func (w Planner) deleteUsed(given, used *kube.Object) *Plan {
	p := w.using(given, used, "deleted a "+used.GetKind()+" that a resource uses")
	p.add(scenario.Step{Delete: selector(used)}, pause(answerTime, string(selector(used))+".gone()"))
	p.checkpoint(scenario.ConfigHeld, 0, 0, kube.KeyOf(used))
	return p
}

func (w Planner) deleteUnused(given, used, unused *kube.Object) *Plan {
	p := w.using(given, used,
		"deleted a "+unused.GetKind()+" that nothing uses, while a "+used.GetKind()+" of the same name was in use")
	if unused.GetNamespace() == otherNamespace {
		p.add(scenario.Step{Create: kube.Named(kube.Namespace, "", otherNamespace).Object})
	}
	p.add(scenario.Step{Create: unused.Object})
	p.add(pause(3*time.Second, string(selector(unused))+".field('metadata.finalizers') != ''"))
	p.add(scenario.Step{Delete: selector(unused)})
	p.checkpoint(scenario.ConfigGone, 3*answerTime, 0, kube.KeyOf(unused))
	return p
}

// using starts a plan in which the users of the given config use another in its place.
func (w Planner) using(given, config *kube.Object, does string) *Plan {
	p := w.newPlan(ConfigInUse, does)
	p.Resources = keysOf(slices.DeleteFunc(w.Resources(), func(o *kube.Object) bool {
		own := w.ConfigOf(o)
		return own == nil || own.GetAPIVersion() != given.GetAPIVersion()
	}))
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
	p.checkpoint(scenario.Connected, 4*answerTime, quiet)
	p.add(pause(w.Model.took[Creating].Round(time.Millisecond), allReady))
	return p
}
