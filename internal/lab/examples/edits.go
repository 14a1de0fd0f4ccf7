package examples

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/edit"
)

// The examples for a run that edits one resource.

// Around returns the examples with no other resources than one and those that it needs. It returns that
// resource too, with the run's name in place of each ${Rand.…}, so that a patch can spell its values again.
func (e *Examples) Around(resource *kube.Object) (*Examples, *kube.Object) {
	needed := []*kube.Object{resource}
	for i := 0; i < len(needed); i++ {
		for _, o := range e.needs[needed[i]] {
			if !slices.Contains(needed, o) {
				needed = append(needed, o)
			}
		}
	}
	others := slices.DeleteFunc(e.Resources(), func(o *kube.Object) bool { return slices.Contains(needed, o) })
	count := 0
	pinned := &kube.Object{Object: kube.CopyFields(resource.Object)}
	unstructured.RemoveNestedField(pinned.Object, "metadata", "annotations", UpdateAnnotation)
	pin := func(string) string {
		count++
		return "op-" + strconv.Itoa(count) + Run
	}
	kube.Walk(pinned.Object, "", func(f kube.Visited) bool { // Its order is the same each time.
		replaceText(f, func(text string) string { return randomPlaceholder.ReplaceAllStringFunc(text, pin) })
		return true
	})
	return e.Without(others...).Replacing(resource, pinned), pinned
}

func replaceText(f kube.Visited, replace func(string) string) {
	text, isText := f.Value.(string)
	if !isText {
		return
	}
	if items, isList := f.Parent[f.Name].([]any); isList {
		items[slices.Index(items, f.Value)] = replace(text)
		return
	}
	f.Parent[f.Name] = replace(text)
}

// Replacing returns the examples with another object in place of one. It must be one that none of them needs.
func (e *Examples) Replacing(old, with *kube.Object) *Examples {
	replaced := *e
	replaced.Objects = slices.Clone(e.Objects)
	replaced.Objects[slices.Index(e.Objects, old)] = with
	return &replaced
}

// EditsOf returns those that can be derived for a resource, and the fields that have none.
func (e *Examples) EditsOf(resource *kube.Object) ([]edit.Edit, []edit.Untried) {
	if !crossplane.UpdatesExternal(resource) {
		return nil, nil
	}
	p := e.folder.newProtected(resource)
	source := edit.Source{
		Resource:   resource,
		Schema:     p.schema,
		NameFields: nameFields(resource.GetKind(), kube.FieldsAt(resource, "spec", "forProvider"), p.schema),
		Unique:     Run,
	}
	for _, other := range e.folder.Examples {
		if other.GroupVersionKind() == resource.GroupVersionKind() && other.given != e.Given(kube.KeyOf(resource)) {
			source.Others = append(source.Others, other.Object)
		}
	}
	return edit.Derive(source)
}

// Beside returns a copy of a resource that can exist beside it: each name of its own is another.
func (e *Examples) Beside(resource *kube.Object) *kube.Object {
	var othersNames []string
	for _, o := range e.Objects {
		if kube.KeyOf(o) == kube.KeyOf(resource) {
			continue
		}
		othersNames = append(othersNames, o.GetName(), crossplane.ExternalNameOf(o))
		for _, value := range kube.Leaves(kube.FieldsAt(o, "spec", "forProvider"), "") {
			othersNames = append(othersNames, value)
		}
	}
	rename := func(text string) string {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(`/:{} "`, r) }) {
			if strings.Contains(word, Run) && slices.Contains(othersNames, word) {
				return text
			}
		}
		return strings.ReplaceAll(text, Run, "b"+Run)
	}
	beside := &kube.Object{Object: kube.CopyFields(resource.Object)}
	beside.SetName(strings.ReplaceAll(resource.GetName(), Run, "b"+Run))
	beside.SetLabels(nil) // A selector could pick it.
	unstructured.RemoveNestedField(beside.Object, "spec", "writeConnectionSecretToRef")
	visit := func(f kube.Visited) bool {
		replaceText(f, rename)
		return !crossplane.Referring.MatchString(f.Name) && !strings.HasSuffix(f.Name, "Selector")
	}
	kube.Walk(kube.FieldsAt(beside, "metadata", "annotations"), "", visit)
	kube.Walk(kube.FieldsAt(beside, "spec", "forProvider"), "", visit)
	return beside
}
