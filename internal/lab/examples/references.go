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

// targets are the examples that references can lead to.
type targets struct {
	all []*Example
	// hinted has those whose kinds a field hints at, by the field and the kind that it states.
	hinted map[[2]string][]*Example
}

func newTargets(all []*Example) *targets {
	return &targets{all: all, hinted: map[[2]string][]*Example{}}
}

// hintedAt returns those that are likelier than any other. A big folder has a thousand namesakes, and few of these.
func (t *targets) hintedAt(r crossplane.Reference) []*Example {
	key := [2]string{r.Field, r.Kind}
	if _, isKnown := t.hinted[key]; !isKnown {
		t.hinted[key] = slices.DeleteFunc(slices.Clone(t.all), func(e *Example) bool { return r.Hints(e.given.Kind) == 0 })
	}
	return t.hinted[key]
}

// resolve follows an example's references: in its own file, else in its folder, else anywhere
// among some examples. It returns those too that lead to no managed resource, though they must.
func (f *Folder) resolve(user *Example, among *targets) (needs []need, missing []crossplane.Reference) {
	gvk := user.GroupVersionKind()
	schema := crossplane.SchemaOf(f.crds[gvk.GroupKind()], gvk.Version)
	for _, r := range crossplane.References(user.Object) {
		// Only a reference to a managed resource has a policy.
		toResource := schema.At(r.Path).At("policy") != nil
		description := describingWords(schema, r.Path)
		isOther := func(e *Example) bool {
			return e == user || !r.Selects(e.Object) || !f.mayMean(r, description, user, e) ||
				toResource && f.RoleOf(e.Object) != crossplane.Managed
		}
		found := slices.DeleteFunc(slices.Clone(among.hintedAt(r)), isOther)
		if len(found) == 0 {
			found = slices.DeleteFunc(slices.Clone(among.all), isOther)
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
	return !f.namesAKind(r)
}

// namesAKind remembers its answers, since a big provider has a thousand kinds and as many namesakes.
func (f *Folder) namesAKind(r crossplane.Reference) bool {
	names, isKnown := f.fieldNamesKind[r.Field]
	if isKnown {
		return names
	}
	for kind := range f.crds {
		names = names || r.Hints(kind.Kind) >= crossplane.SureHint
	}
	f.fieldNamesKind[r.Field] = names
	return names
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
