// Package edit derives the edits that a user might make to a managed resource: from its example, the other
// examples of its kind, and its CRD's schema. It is pure, and knows no provider.
package edit

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	jsonpatch "github.com/evanphx/json-patch/v5"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// An Action is what an edit does to its field. They are in the order in which they are worth trying.
type Action int

// The actions.
const (
	Change Action = iota
	Remove
	RemoveItem
	AddItem
	Rename
	Set
)

// An Edit is one change below spec.forProvider.
type Edit struct {
	Action Action
	// Path leads to the field from spec.forProvider.
	Path fieldpath.Segments
	// Before and After are the whole of spec.forProvider.
	Before, After map[string]any
	// IsLabel says that the field only describes the external resource, as a tag does.
	IsLabel bool
	// IsPlain says that the value is unlikely to be refused, or to decide which external resource is meant.
	IsPlain bool
}

// Field returns the path as a user would write it.
func (e Edit) Field() string { return "spec.forProvider." + e.Path.String() }

// Name returns the last name in the path.
func (e Edit) Name() string { return lastName(e.Path) }

func lastName(path fieldpath.Segments) string {
	for _, segment := range slices.Backward(path) {
		if segment.Type == fieldpath.SegmentField {
			return segment.Field
		}
	}
	return ""
}

// Does says what it does, in the past tense.
func (e Edit) Does() string {
	verbs := map[Action]string{
		Change: "changed", Remove: "removed", RemoveItem: "removed", AddItem: "added", Rename: "changed", Set: "set",
	}
	return verbs[e.Action] + " " + e.Field()
}

// Patch returns the merge patch of spec.forProvider that makes it.
func (e Edit) Patch() map[string]any { return mergePatch(e.Before, e.After) }

// Undo returns the one that takes it back.
func (e Edit) Undo() map[string]any { return mergePatch(e.After, e.Before) }

func mergePatch(from, to map[string]any) (patch map[string]any) {
	// None of these can fail, since both were read from YAML.
	encoded, _ := jsonpatch.CreateMergePatch([]byte(encode(from)), []byte(encode(to)))
	_ = utiljson.Unmarshal(encoded, &patch)
	return patch
}

func encode(value any) string {
	text, _ := json.Marshal(value) // It was read from YAML.
	return string(text)
}

// AppliedTo returns a copy of a resource with the edit.
func (e Edit) AppliedTo(resource *kube.Object) *kube.Object {
	edited := &kube.Object{Object: kube.CopyFields(resource.Object)}
	kube.FieldsAt(edited, "spec")["forProvider"] = kube.CopyFields(e.After)
	return edited
}

// Values returns the single values that the edit takes away, and those that it brings.
func (e Edit) Values() (old, added []string) {
	before, after := valuesOf(e.Before), valuesOf(e.After)
	return without(before, after), without(after, before)
}

// ChangesText says whether it puts one text in place of another. Unlike a flag or a number, that can be followed.
func (e Edit) ChangesText() bool {
	before, _ := fieldpath.Pave(e.Before).GetValue(e.Path.String()) // One that is missing is no text.
	_, isText := before.(string)
	return e.Action == Change && isText
}

// ChangesFlag says whether it turns one on or off.
func (e Edit) ChangesFlag() bool {
	before, _ := fieldpath.Pave(e.Before).GetValue(e.Path.String()) // One that is missing is no flag.
	_, isFlag := before.(bool)
	return e.Action == Change && isFlag
}

// PlainFirst sorts labels first, and then the other plain edits.
func PlainFirst(a, b Edit) int {
	rank := func(e Edit) int {
		switch {
		case e.IsPlain && e.IsLabel:
			return 0
		case e.IsPlain:
			return 1
		}
		return 2
	}
	return rank(a) - rank(b)
}

// valuesOf looks inside a text that is JSON too.
func valuesOf(fields map[string]any) (values []string) {
	leaves := kube.Leaves(fields, "")
	for _, path := range slices.Sorted(maps.Keys(leaves)) {
		if inner := inJSON(leaves[path]); inner != nil {
			values = append(values, valuesOf(inner)...)
		} else {
			values = append(values, leaves[path])
		}
	}
	return values
}

func inJSON(text string) (fields map[string]any) {
	if !strings.HasPrefix(strings.TrimSpace(text), "{") || json.Unmarshal([]byte(text), &fields) != nil {
		return nil
	}
	return fields
}

// without takes each of the others out of some values, as often as it is among the others.
func without(values, others []string) []string {
	values = slices.Clone(values)
	for _, other := range others {
		if i := slices.Index(values, other); i >= 0 {
			values = slices.Delete(values, i, i+1)
		}
	}
	return values
}

// An Untried is a field for which no edit was derived.
type Untried struct{ Field, Why string }
