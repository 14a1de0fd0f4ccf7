package scenario

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/internal/text"
)

// narrate puts what has changed about an object on the timeline. The caller
// holds r.mu.
func (r *Run) narrate(before, o *kube.Object, exists bool) {
	lane, name := r.laneOf(o)
	if lane == "" {
		return
	}
	if !exists {
		r.emit(lane, Gone, name+" is gone")
		return
	}
	var known []string
	if before != nil {
		known = facts(lane, name, before)
	}
	for _, fact := range facts(lane, name, o) {
		if !slices.Contains(known, fact) {
			r.emit(lane, stateOf(o), fact)
		}
	}
}

// laneOf returns no lane for the subject's copies, and for mere props.
func (r *Run) laneOf(o *kube.Object) (lane Lane, name string) {
	gvk, name := o.GroupVersionKind(), o.GetKind()+" "+o.GetName()
	switch {
	case isExternal(o):
		if kube.Annotation(o, names.CreatedForAnnotation) == r.Name+"/"+r.subject.GetName() {
			return LaneExternal, o.GetLabels()[names.TypeLabel] + " " + kube.Annotation(o, names.IDAnnotation)
		}
	case gvk == kube.Namespace && o.GetName() == r.Name:
		return LaneNamespace, o.GetName()
	case gvk == names.Usage && kube.String(o, "resourceRef", "name") == r.subject.GetName():
		return LaneUsage, "the ProviderConfigUsage"
	case keyOf(o) == keyOf(r.subject) || gvk == crossplane.Provider.GroupVersion().WithKind("ConfigurationRevision"):
		return LaneResource, name
	case slices.Contains(configKinds, gvk):
		return LaneConfig, name
	case gvk == kube.Secret:
		return LaneConfig, "Secret " + o.GetNamespace() + "/" + o.GetName()
	case gvk == kube.APIService:
		return LaneAPI, name
	}
	return "", ""
}

func facts(lane Lane, name string, o *kube.Object) []string {
	all := []string{name + " exists"}
	switch {
	case slices.Contains(configKinds, o.GroupVersionKind()):
		all[0] = name + " has " + settings(o)
	case lane == LaneUsage && slices.Contains(o.GetFinalizers(), crossplane.ConfigUsageFinalizer):
		all = append(all, name+" carries the usage finalizer")
	case lane == LaneExternal && strings.Contains(tagsOf(o), ":"):
		all = append(all, "its tags are "+tagsOf(o))
	}
	switch {
	case kube.Deleting(o) && lane == LaneNamespace:
		all = append(all, name+" is Terminating")
	case kube.Deleting(o) && len(o.GetFinalizers()) > 0:
		all = append(all, name+" is deleted, but held by "+strings.Join(o.GetFinalizers(), " and "))
	}
	for _, c := range telling(o) {
		all = append(all, c.String())
	}
	return all
}

// telling returns the conditions of o that a reader would look at.
func telling(o *kube.Object) []kube.Condition {
	var all []kube.Condition
	for _, typ := range []string{"Ready", "Synced", "AsyncOperation", "Available", "Installed", "Healthy"} {
		if c := kube.ConditionOf(o, typ); c.Status != "Unknown" {
			all = append(all, c)
		}
	}
	for _, typ := range []string{"NamespaceDeletionDiscoveryFailure", "NamespaceDeletionContentFailure", "NamespaceFinalizersRemaining"} {
		if c := kube.ConditionOf(o, typ); c.Status == "True" {
			all = append(all, kube.Condition{Type: c.Type, Status: c.Status, Message: c.Message})
		}
	}
	return all
}

func stateOf(o *kube.Object) State {
	switch {
	case kube.ConditionOf(o, "Synced").Reason == "ReconcileError" || kube.ConditionOf(o, "Available").Status == "False":
		return Failing
	case kube.Deleting(o):
		return Deleting
	default:
		return Present
	}
}

// settings returns the fields of a config that are not Stock, as compact YAML.
func settings(config *kube.Object) string {
	spec, _, _ := unstructured.NestedMap(config.Object, "spec")
	return cmp.Or(fields(spec), "the default settings")
}

func fields(m map[string]any) string {
	var set []string
	for _, name := range slices.Sorted(maps.Keys(m)) {
		value := fmt.Sprint(m[name])
		if inner, ok := m[name].(map[string]any); ok {
			value = "{" + fields(inner) + "}"
		}
		if value != "Stock" && value != "{}" {
			set = append(set, name+": "+value)
		}
	}
	return strings.Join(set, ", ")
}

func tagsOf(external *kube.Object) string { return kube.String(external, "data", "tags") }

// standing says how things stand, for a wait that has run out.
func (r *Run) standing() string {
	var parts []string
	for _, o := range []*kube.Object{r.namespace(), r.resource()} {
		if o != nil {
			parts = append(parts, fmt.Sprintf("%s %s says %v", o.GetKind(), o.GetName(), telling(o)))
		}
	}
	return strings.Join(append(parts, "the backend holds "+text.Count(len(r.externals()), "external resource")), "; ")
}
