package permit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// definitionOf returns the file's own CRD or XRD for an object's kind, or nil.
func (p Permit) definitionOf(o *kube.Object) *kube.Object {
	for _, d := range p.Scenario.Objects() {
		defines := d.GroupVersionKind() == kube.CRD || d.GroupVersionKind().GroupKind() == crossplane.Definition.GroupKind()
		kinds := []string{kube.String(d, "spec", "names", "kind"), kube.String(d, "spec", "claimNames", "kind")}
		if defines && kube.String(d, "spec", "group") == o.GroupVersionKind().Group && slices.Contains(kinds, o.GetKind()) {
			return d
		}
	}
	return nil
}

// namespaceOf returns the namespace that an object will be in, which is home unless it names one.
func (p Permit) namespaceOf(o *kube.Object, home string) string {
	namespaced := o.GetNamespace() != ""
	if d := p.definitionOf(o); d != nil {
		legacy := d.GetAPIVersion() == crossplane.Definition.GroupVersion().String()
		scope := kube.String(d, "spec", "scope")
		namespaced = scope == "Namespaced" || scope == "" && !legacy ||
			kube.String(d, "spec", "claimNames", "kind") == o.GetKind()
	} else if p.Kinds != nil {
		_, namespaced = p.Kinds(o.GroupVersionKind())
	}
	if !namespaced {
		return ""
	}
	return cmp.Or(o.GetNamespace(), home)
}

// kind lets a file make the kinds that act on nothing but themselves and what they name.
func (r *review) kind(o *kube.Object) {
	role, _ := r.Kinds(o.GroupVersionKind())
	switch kind := o.GroupVersionKind().GroupKind().String(); {
	case role == crossplane.Managed, role == crossplane.Config, role == crossplane.Usage, kind == "Namespace":
	case r.definitionOf(o) != nil:
		if r.home != "" && !r.ownsNamespace(r.home) && r.definitionOf(o).GetKind() != kube.CRD.Kind {
			r.disturbs("would compose in namespace %s, which is not the run's own", r.home)
		}
	case slices.Contains([]string{"Secret", "ConfigMap", "ServiceAccount", "ResourceQuota", "LimitRange"}, kind) &&
		r.ownsNamespace(r.home):
	case kind == "Service" && r.ownsNamespace(r.home) && only(kube.FieldsAt(o, "spec"), "ports", "selector"):
	case kind == "Secret" && cmp.Or(kube.String(o, "type"), "Opaque") == "Opaque", kind == "ConfigMap":
		if r.home != "default" && r.home != crossplane.Namespace {
			r.disturbs("is in namespace %s, which is not the run's own", r.home)
		}
	case kind == kube.CRD.GroupKind().String():
		if kube.String(o, "spec", "conversion", "strategy") == "Webhook" {
			r.disturbs("has a conversion webhook, which can stall the garbage collector")
		}
	case kind == crossplane.Definition.GroupKind().String():
		if !r.Scenario.Mentions(kube.String(o, "spec", "group")) {
			r.disturbs("has no ${Run} in its API group, so it could take over a kind")
		}
	case kind == "Composition."+crossplane.Definition.Group:
		r.composition(o)
	case kind == crossplane.Configuration.GroupKind().String() &&
		kube.String(o, "spec", "package") == r.Scenario.Values.EmptyPackage:
	default:
		r.disturbs("is of a kind that can act on more than the run's own objects")
	}
}

// composition allows only a list of resources, since what a patch or another function makes cannot be read.
func (r *review) composition(o *kube.Object) {
	if !r.Scenario.Mentions(kube.String(o, "spec", "compositeTypeRef", "apiVersion")) {
		r.disturbs("is for a kind that is not the run's own")
	}
	plain := only(kube.FieldsAt(o, "spec"), "compositeTypeRef", "mode", "pipeline", "writeConnectionSecretsToNamespace")
	for _, step := range kube.Maps(o, "spec", "pipeline") {
		plain = plain && only(step.Object, "step", "functionRef", "input") &&
			kube.String(step, "functionRef", "name") == r.Scenario.Values.Function &&
			only(kube.FieldsAt(step, "input"), "apiVersion", "kind", "resources") &&
			!slices.ContainsFunc(kube.Maps(step, "input", "resources"),
				func(item *kube.Object) bool { return !only(item.Object, "name", "base") })
	}
	if !plain {
		r.disturbs("does more than give ${Function} a list of resources, so what it composes cannot be read")
	}
}

func only(fields map[string]any, allowed ...string) bool {
	return !slices.ContainsFunc(slices.Collect(maps.Keys(fields)),
		func(name string) bool { return !slices.Contains(allowed, name) })
}
