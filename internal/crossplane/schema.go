package crossplane

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Schema is a part of a CRD's OpenAPI schema. Each method of an empty one returns nothing.
type Schema map[string]any

// KindOf returns the kind that a CRD defines.
func KindOf(crd *kube.Object) schema.GroupKind {
	return schema.GroupKind{Group: kube.String(crd, "spec", "group"), Kind: kube.String(crd, "spec", "names", "kind")}
}

// RoleOfCRD returns what a CRD's kind is to Crossplane.
func RoleOfCRD(crd *kube.Object) Role {
	categories, _, _ := unstructured.NestedStringSlice(crd.Object, "spec", "names", "categories")
	return RoleOf(KindOf(crd), categories)
}

// Versions returns those of a CRD for which a field, such as served or storage, is true. With no field it returns all.
func Versions(crd *kube.Object, field string) (names []string) {
	for _, v := range kube.Maps(crd, "spec", "versions") {
		if field == "" || v.Object[field] == true {
			names = append(names, kube.String(v, "name"))
		}
	}
	return names
}

// SchemaOf returns that of a whole object, in one version of a CRD, which may be nil.
func SchemaOf(crd *kube.Object, version string) Schema {
	if crd != nil {
		for _, v := range kube.Maps(crd, "spec", "versions") {
			if v.Object["name"] == version {
				return kube.FieldsAt(v, "schema", "openAPIV3Schema")
			}
		}
	}
	return nil
}

// Part returns the schema under a keyword, such as items.
func (s Schema) Part(keyword string) Schema {
	part, _ := s[keyword].(map[string]any)
	return part
}

// Text returns the text under a keyword, such as type or description.
func (s Schema) Text(keyword string) string {
	text, _ := s[keyword].(string)
	return text
}

// At returns the schema of a field such as spec.items[0].name.
func (s Schema) At(path string) Schema {
	for part := range strings.SplitSeq(path, ".") {
		name, _, inList := strings.Cut(part, "[")
		if s = s.Part("properties").Part(name); inList {
			s = s.Part("items")
		}
	}
	return s
}

// IsReferable says whether a reference can fill in one of an object's fields, which therefore names another resource.
func (s Schema) IsReferable(field string) bool {
	singular := strings.TrimSuffix(field, "s")
	return slices.ContainsFunc([]string{field + "Ref", field + "Refs", singular + "Refs"}, func(name string) bool {
		return s.At(name) != nil
	})
}

// Takes says whether a text has the length and the pattern that a field asks for.
func (s Schema) Takes(text string) bool {
	longest, err := strconv.Atoi(fmt.Sprint(s["maxLength"]))
	if err == nil && len(text) > longest {
		return false
	}
	pattern, err := regexp.Compile(s.Text("pattern"))
	return err != nil || pattern.MatchString(text)
}
