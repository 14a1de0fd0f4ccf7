package crossplane

import (
	"cmp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Reference is a field of a resource's spec that names other objects, or selects them by their labels.
type Reference struct {
	// Path is where it stands, and Field its own name, such as vpcIdRef.
	Path, Field string
	// Kind is known only for a Secret, and where the field says it.
	Kind, Namespace, Name string
	// Labels is nil unless it is a selector.
	Labels map[string]string
	// SameController says that a selector takes only objects with the resource's own controller.
	SameController bool
	// Optional says that the resource can go on without it, by its policy or since the field has a value already.
	Optional bool
	// Fields are the reference itself, not a copy.
	Fields map[string]any
}

// References returns those of a managed resource or of a config, but for its config and its connection Secret.
func References(o *kube.Object) (all []Reference) {
	kube.Walk(o.Object["spec"], "spec", func(f kube.Visited) bool {
		fields, isMap := f.Value.(map[string]any)
		if !isMap || slices.Contains([]string{"manifest", "providerConfigRef", "writeConnectionSecretToRef"}, f.Name) {
			return false
		}
		inner := &kube.Object{Object: fields}
		r := Reference{
			Path: f.Path, Field: f.Name, Fields: fields, Kind: inner.GetKind(), Name: kube.String(inner, "name"),
			Namespace:      cmp.Or(kube.String(inner, "namespace"), o.GetNamespace()),
			SameController: fields["matchControllerRef"] == true,
			Optional:       kube.String(inner, "policy", "resolution") == "Optional",
		}
		stem := fieldStem(f.Name)
		has := func(name string) bool { return f.Parent[name] != nil }
		r.Optional = r.Optional ||
			(has(stem) || has(stem+"s")) && kube.String(inner, "policy", "resolve") != "Always"
		switch labels := kube.FieldsAt(inner, "matchLabels"); {
		case stem == f.Name:
			return true
		case strings.HasSuffix(f.Name, "Selector") && f.Name != "labelSelector" && (labels != nil || r.SameController):
			if has(stem+"Ref") || has(stem+"Refs") {
				return false // It has been resolved, and the reference says to what.
			}
			r.Labels = map[string]string{}
			for key := range labels {
				r.Labels[key], _ = labels[key].(string)
			}
		case r.Name == "":
			return true
		case strings.HasSuffix(strings.ToLower(stem), "secret") && (fields["key"] != nil || fields["namespace"] != nil):
			r.Kind, r.Optional = kube.Secret.Kind, false
		}
		all = append(all, r)
		return false
	})
	return all
}

// Selects says whether a reference names an object or matches its labels, whatever its kind.
func (r Reference) Selects(o *kube.Object) bool {
	if r.Labels == nil && r.Name != o.GetName() {
		return false
	}
	for key, value := range r.Labels {
		if kube.String(o, "metadata", "labels", key) != value {
			return false
		}
	}
	return cmp.Or(r.Kind, o.GetKind()) == o.GetKind() &&
		(o.GroupVersionKind() == kube.Secret) == (r.Kind == kube.Secret.Kind) &&
		(o.GetNamespace() == "" || o.GetNamespace() == r.Namespace)
}

// Likeliest returns those of some objects whose kind a reference most likely means. The spec
// does not say it, but the field's name hints at it, and so does the API group of the user.
func (r Reference) Likeliest(user *kube.Object, objects []*kube.Object) (best []*kube.Object) {
	most := 0
	for _, o := range objects {
		score := 1 + 2*r.Hints(o.GetKind())
		if o.GroupVersionKind().Group == user.GroupVersionKind().Group {
			score++
		}
		if score > most {
			best, most = nil, score
		}
		if score == most {
			best = append(best, o)
		}
	}
	return best
}

// withoutSuffix takes the first of some endings off a name.
func withoutSuffix(name string, endings ...string) string {
	for _, ending := range endings {
		if stem, found := strings.CutSuffix(name, ending); found {
			return stem
		}
	}
	return name
}

// fieldStem returns a reference's field without the ending that makes it one.
func fieldStem(field string) string {
	return withoutSuffix(field, "Ref", "Refs", "Selector", "dependsOn", "patchesFrom")
}

// SureHint is the least hint of a field whose name ends in a kind.
const SureHint = 100

// Hints says how well the field's name fits a kind, from 0 for not at all.
func (r Reference) Hints(kind string) int {
	kind = strings.ToLower(kind)
	stem := withoutSuffix(strings.ToLower(fieldStem(r.Field)),
		"id", "ids", "arn", "arns", "name", "names", "identifier", "identifiers")
	switch {
	case strings.EqualFold(r.Kind, kind) || stem == kind || stem == kind+"s":
		return 2 * SureHint
	case strings.HasSuffix(stem, kind) || strings.HasSuffix(stem, kind+"s"):
		return SureHint + len(kind)
	case len(stem) > 2 && strings.HasSuffix(kind, stem):
		return SureHint / 2
	case strings.Contains(stem, kind):
		return len(kind)
	}
	return 0
}

// Used returns those of some objects that another of them refers to.
func Used(objects []*kube.Object) (used []*kube.Object) {
	for _, user := range objects {
		for _, r := range References(user) {
			used = append(used, r.Likeliest(user, slices.DeleteFunc(slices.Clone(objects),
				func(o *kube.Object) bool { return o == user || !r.Selects(o) }))...)
		}
	}
	return used
}

// IsFor says whether a reference fills in a field, whose name is as in the spec or in Go.
func (r Reference) IsFor(field string) bool {
	singular := func(name string) string { return strings.TrimSuffix(strings.ToLower(name), "s") }
	return field != "" && singular(fieldStem(r.Field)) == singular(field)
}

// IsForMany says whether a selector may fill in a list. Only its name tells.
func (r Reference) IsForMany() bool {
	stem := strings.ToLower(fieldStem(r.Field))
	return strings.HasSuffix(stem, "s")
}
