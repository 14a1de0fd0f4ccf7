package examples

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A need is a reference, and the examples that it leads to.
type need struct {
	crossplane.Reference
	targets []*Example
}

// resolve follows an example's references: in its own file, else in its folder, else anywhere
// among some examples. It returns those too that lead to no managed resource, though they must.
func (f *Folder) resolve(user *Example, among []*Example) (needs []need, missing []crossplane.Reference) {
	gvk := user.GroupVersionKind()
	schema := crossplane.SchemaOf(f.crds[gvk.GroupKind()], gvk.Version)
	for _, r := range crossplane.References(user.Object) {
		// Only a reference to a managed resource has a policy.
		toResource := schema.At(r.Path).At("policy") != nil
		description := describingWords(schema, r.Path)
		var found []*Example
		for _, e := range among {
			if e == user || !r.Selects(e.Object) || toResource && f.RoleOf(e.Object) != crossplane.Managed {
				continue
			}
			if f.mayMean(r, description, user, e) {
				found = append(found, e)
			}
		}
		found = nearest(user, likeliest(r, user, found))
		switch {
		case len(found) > 0 && r.Labels == nil:
			needs = append(needs, need{r, found[:1]})
		case len(found) > 0:
			needs = append(needs, need{r, found})
		case toResource && !r.Optional:
			missing = append(missing, r)
		}
	}
	return needs, missing
}

// describingWords returns the words of a field's description, in lower case. An item has that of its list.
func describingWords(schema crossplane.Schema, path string) []string {
	description := schema.At(strings.TrimRight(path, "[0123456789]")).Text("description")
	return strings.FieldsFunc(strings.ToLower(description), func(r rune) bool { return !isAlphanumeric(r) })
}

// mayMean is false for a mere namesake: one of another group, when the field names another of the provider's kinds.
func (f *Folder) mayMean(r crossplane.Reference, description []string, user, e *Example) bool {
	kind := strings.ToLower(e.GetKind())
	if r.Kind != "" || r.Hints(kind) > 0 || slices.Contains(description, kind) || slices.Contains(description, kind+"s") ||
		e.GroupVersionKind().Group == user.GroupVersionKind().Group && r.Labels == nil {
		return true
	}
	for other := range f.crds {
		if r.Hints(other.Kind) >= crossplane.SureHint {
			return false
		}
	}
	return true
}

func likeliest(r crossplane.Reference, user *Example, found []*Example) []*Example {
	var objects []*kube.Object
	for _, e := range found {
		objects = append(objects, e.Object)
	}
	objects = r.Likeliest(user.Object, objects)
	return slices.DeleteFunc(found, func(e *Example) bool { return !slices.Contains(objects, e.Object) })
}

func nearest(user *Example, found []*Example) []*Example {
	for _, place := range []func(string) string{filepath.Clean, filepath.Dir} {
		near := slices.DeleteFunc(slices.Clone(found), func(e *Example) bool { return place(e.File) != place(user.File) })
		if len(near) > 0 {
			return near
		}
	}
	return found
}

// lacks says that a reference leads to nothing.
func (e *Example) lacks(r crossplane.Reference) error {
	what := fmt.Sprintf("refers to %q", r.Name)
	if r.Labels != nil {
		what = "selects the labels " + strings.TrimPrefix(fmt.Sprint(r.Labels), "map")
	}
	return fmt.Errorf("line %d: %s of %s %s, and no such resource is among the examples",
		e.Line(r.Path), r.Path, kube.KeyOf(e.Object), what)
}
