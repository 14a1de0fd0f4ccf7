package kube

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// A Condition is one entry of status.conditions.
type Condition struct {
	Type               string `json:"type" secret:"no"`
	Status             string `json:"status"`
	Reason             string `json:"reason,omitempty" secret:"no"`
	Message            string `json:"message,omitempty"`
	ObservedGeneration int64  `json:"observedGeneration,omitempty"`
	LastTransitionTime string `json:"lastTransitionTime,omitempty"`
}

func (c Condition) String() string {
	s := fmt.Sprintf("%s=%s", c.Type, c.Status)
	if c.Reason != "" {
		s += "/" + c.Reason
	}
	if c.Message != "" {
		s += ": " + c.Message
	}
	return s
}

// ConditionOf returns a condition of o. It is Unknown if o is nil or lacks it.
func ConditionOf(o *Object, typ string) Condition {
	if o != nil {
		field, _, _ := unstructured.NestedFieldNoCopy(o.Object, "status", "conditions")
		list, _ := field.([]any)
		for _, item := range list {
			var c Condition
			m, ok := item.(map[string]any)
			if ok && m["type"] == typ && runtime.DefaultUnstructuredConverter.FromUnstructured(m, &c) == nil {
				return c
			}
		}
	}
	return Condition{Type: typ, Status: "Unknown"}
}

// Conditions returns those of o, which may be nil.
func Conditions(o *Object) (all []Condition) {
	if o != nil {
		for _, c := range Maps(o, "status", "conditions") {
			all = append(all, ConditionOf(o, String(c, "type")))
		}
	}
	return all
}

// Deleting says whether o exists and its deletion has been asked for.
func Deleting(o *Object) bool { return o != nil && o.GetDeletionTimestamp() != nil }

// String returns a field of o, or "" if o is nil or has no such string.
func String(o *Object, path ...string) string {
	if o == nil {
		return ""
	}
	s, _, _ := unstructured.NestedString(o.Object, path...)
	return s
}

// Int returns a field of o, or 0 if o is nil or has no such integer.
func Int(o *Object, path ...string) int64 {
	if o == nil {
		return 0
	}
	n, _, _ := unstructured.NestedInt64(o.Object, path...)
	return n
}

// Annotation returns an annotation of o, or "".
func Annotation(o *Object, key string) string { return String(o, "metadata", "annotations", key) }

// Named returns an object that holds only its identity.
func Named(gvk schema.GroupVersionKind, namespace, name string) *Object {
	o := &Object{}
	o.SetGroupVersionKind(gvk)
	o.SetNamespace(namespace)
	o.SetName(name)
	return o
}

// ListOf returns an empty list of a kind.
func ListOf(gvk schema.GroupVersionKind) *unstructured.UnstructuredList {
	l := &unstructured.UnstructuredList{}
	l.SetGroupVersionKind(gvk.GroupVersion().WithKind(gvk.Kind + "List"))
	return l
}

// Maps returns the objects in a list field of o, without copying them.
func Maps(o *Object, path ...string) []*Object {
	field, _, _ := unstructured.NestedFieldNoCopy(o.Object, path...)
	list, _ := field.([]any)
	var all []*Object
	for _, item := range list {
		if m, ok := item.(map[string]any); ok {
			all = append(all, &Object{Object: m})
		}
	}
	return all
}

// A Key identifies an object, in any version of its API.
type Key struct {
	Group     string `json:"group,omitempty" yaml:"group,omitempty" secret:"no"`
	Kind      string `json:"kind" yaml:"kind" secret:"no"`
	Namespace string `json:"namespace,omitempty" yaml:"namespace,omitempty"`
	Name      string `json:"name" yaml:"name"`
}

// KeyOf returns o's key.
func KeyOf(o *Object) Key {
	gvk := o.GroupVersionKind()
	return Key{gvk.Group, gvk.Kind, o.GetNamespace(), o.GetName()}
}

// GroupKind returns the kind that the key is of.
func (k Key) GroupKind() schema.GroupKind { return schema.GroupKind{Group: k.Group, Kind: k.Kind} }

func (k Key) String() string { return k.Kind + " " + strings.TrimPrefix(k.Namespace+"/"+k.Name, "/") }

// MapStrings returns a copy of some fields, with each string replaced. The path that
// replace gets leaves out the indexes of lists.
func MapStrings(fields map[string]any, replace func(path []string, s string) string) map[string]any {
	var visit func(path []string, value any) any
	visit = func(path []string, value any) any {
		switch v := value.(type) {
		case string:
			return replace(path, v)
		case []any:
			list := make([]any, len(v))
			for i, item := range v {
				list[i] = visit(path, item)
			}
			return list
		case map[string]any:
			m := map[string]any{}
			for key, item := range v {
				m[key] = visit(append(slices.Clip(path), key), item)
			}
			return m
		}
		return value
	}
	copied, _ := visit(nil, fields).(map[string]any)
	return copied
}

// CopyFields returns a deep copy. Unlike DeepCopy, it takes each type of number that YAML gives.
func CopyFields(fields map[string]any) map[string]any {
	return MapStrings(fields, func(_ []string, s string) string { return s })
}

// Field returns a field of o, without copying it.
func Field(o *Object, path ...string) (value any, set bool) {
	value, set, _ = unstructured.NestedFieldNoCopy(o.Object, path...)
	return value, set
}

// FieldsAt returns the fields under a path of o, without copying them, or nil.
func FieldsAt(o *Object, path ...string) map[string]any {
	value, _ := Field(o, path...)
	fields, _ := value.(map[string]any)
	return fields
}

// Visited is a value that Walk has come to. An item of a list has the list's name.
type Visited struct {
	Path, Name string
	Value      any
	Parent     map[string]any
}

// Walk visits each value below a JSON value, and looks inside those for which visit is true.
func Walk(value any, path string, visit func(Visited) bool) {
	parent, _ := value.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(parent)) {
		items, isList := parent[name].([]any)
		if !isList {
			items = []any{parent[name]}
		}
		for i, item := range items {
			at := path + "." + name
			if isList {
				at += "[" + strconv.Itoa(i) + "]"
			}
			if visit(Visited{at, name, item, parent}) {
				Walk(item, at, visit)
			}
		}
	}
}

// Leaves returns each single value below a JSON value as text, by its path.
func Leaves(value any, path string) map[string]string {
	all := map[string]string{}
	Walk(value, path, func(f Visited) bool {
		if _, isMap := f.Value.(map[string]any); !isMap && f.Value != nil {
			all[f.Path] = fmt.Sprint(f.Value)
		}
		return true
	})
	return all
}
