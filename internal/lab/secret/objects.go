package secret

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	kyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// NotSecret is the annotation of a Secret whose values may be shown.
const NotSecret = names.Prefix + "not-secret"

// updateAnnotation is uptest's patch of a resource's spec.forProvider.
const updateAnnotation = "uptest.upbound.io/update-parameter"

func isExempt(o *kube.Object) bool { return kube.Annotation(o, NotSecret) == "true" }

func isSecret(o *kube.Object) bool {
	version := o.GetAPIVersion()
	return o.GetKind() == kube.Secret.Kind && (version == "v1" || version == "") && !isExempt(o)
}

func isDataField(name string) bool { return name == "data" || name == "stringData" }

// A place is a value that is secret by where it stands.
type place struct {
	// field is data or stringData. It is empty for a text that has a whole Secret in it, such as a
	// last-applied annotation.
	field, key string
	text       string
}

// mapPlaces returns a copy of a JSON value, with the text of each secret place replaced. With
// inSecret, the value is part of a Secret or of a patch of one.
func mapPlaces(value any, name string, inSecret bool, replace func(place) string) any {
	switch value := value.(type) {
	case string:
		if quotesSecret(name, value, inSecret) {
			return replace(place{key: name, text: value})
		}
	case []any:
		items := slices.Clone(value)
		for i, item := range items {
			items[i] = mapPlaces(item, name, inSecret, replace)
		}
		return items
	case map[string]any:
		o := &kube.Object{Object: value}
		if o.GetKind() == kube.Secret.Kind && isExempt(o) {
			return kube.CopyFields(value)
		}
		inSecret = inSecret || isSecret(o)
		fields := maps.Clone(value)
		for name, field := range fields {
			switch {
			case inSecret && isDataField(name):
				fields[name] = mapData(field, place{field: name}, replace)
			case name == "metadata" && kube.Annotation(o, updateAnnotation) != "":
				fields[name] = mapPlaces(field, name, inSecret || Holds(specOf(o)), replace)
			default:
				fields[name] = mapPlaces(field, name, inSecret, replace)
			}
		}
		return fields
	}
	return value
}

func specOf(o *kube.Object) *kube.Object { return &kube.Object{Object: kube.FieldsAt(o, "spec")} }

// mapData replaces all that a Secret's data has. Inside another object nothing has checked that it is text.
func mapData(value any, at place, replace func(place) string) any {
	switch value := value.(type) {
	case nil:
		return nil
	case []any:
		items := slices.Clone(value)
		for i, item := range items {
			items[i] = mapData(item, at, replace)
		}
		return items
	case map[string]any:
		fields := maps.Clone(value)
		for key, item := range fields {
			at.key = key
			fields[key] = mapData(item, at, replace)
		}
		return fields
	}
	at.text = scalarText(value)
	return replace(at)
}

func scalarText(value any) string {
	if number, ok := value.(float64); ok && number == float64(int64(number)) {
		return fmt.Sprint(int64(number))
	}
	return fmt.Sprint(value)
}

func placesIn(value any, inSecret bool) (places []place) {
	mapPlaces(value, "", inSecret, func(p place) string {
		places = append(places, p)
		return p.text
	})
	slices.SortFunc(places, func(a, b place) int { return strings.Compare(a.key, b.key) })
	return places
}

// quotesSecret says whether a field's text has a Secret's data in it, as a manifest or as a patch.
func quotesSecret(field, text string, inSecret bool) bool {
	return inSecret && field == corev1.LastAppliedConfigAnnotation || len(placesInText(field, text, inSecret)) > 0
}

// placesInText returns the secret places of the manifests that a field's text has, as YAML or JSON.
func placesInText(field, text string, inSecret bool) (places []place) {
	inSecret = inSecret && (field == updateAnnotation || field == corev1.LastAppliedConfigAnnotation)
	hasData := strings.Contains(text, "data") || strings.Contains(text, "stringData")
	if !hasData || !inSecret && !strings.Contains(text, kube.Secret.Kind) {
		return nil // It need not be parsed.
	}
	if _, err := scenario.Documents(text); errors.Is(err, scenario.ErrTooLarge) {
		return []place{{field: "stringData", key: field, text: text}} // It cannot be read, so all of it is hidden.
	}
	decoder := kyaml.NewYAMLToJSONDecoder(strings.NewReader(text))
	for {
		var document any
		if decoder.Decode(&document) != nil {
			return places
		}
		if _, isText := document.(string); !isText {
			places = append(places, placesIn(document, inSecret)...)
		}
	}
}

// Redact returns a copy of an object with Redacted in each secret place: the data of a Secret,
// which can be inside another object, and a text that has such data. An empty value stays empty.
func Redact(o *kube.Object) *kube.Object {
	if o == nil {
		return nil
	}
	fields, _ := mapPlaces(o.Object, "", false, func(p place) string {
		if p.text == "" {
			return ""
		}
		return Redacted
	}).(map[string]any)
	return &kube.Object{Object: fields}
}

// Holds says whether an object is a Secret whose values are hidden, or has such values inside it.
func Holds(o *kube.Object) bool {
	return isSecret(o) || slices.ContainsFunc(placesIn(o.Object, false), func(p place) bool { return p.text != "" })
}

// Learn adds the values in the secret places of an object.
func (v *Values) Learn(o *kube.Object) {
	v.noteResource(o)
	// Our provider keeps a password in a Secret, beside an ID that is its external name.
	id := base64.StdEncoding.EncodeToString([]byte(kube.Annotation(o, names.IDAnnotation)))
	for _, p := range placesIn(o.Object, false) {
		if p.text != id {
			v.learn(holderOf(o), p)
		}
	}
}

// holderOf names an object that has secret places.
func holderOf(o *kube.Object) string {
	if isSecret(o) {
		return kube.KeyOf(o).String()
	}
	return "the Secret inside " + kube.KeyOf(o).String()
}

func (v *Values) learn(holder string, p place) {
	if p.field == "" {
		for _, inner := range placesInText(p.key, p.text, true) {
			v.learn(holder, inner)
		}
		return
	}
	origin := fmt.Sprintf("the key %s of %s", p.key, holder)
	v.add(origin, p.key, p.plain())
	if !isText(p.plain()) {
		v.add(origin, p.key, p.text) // It may be a password that was never encoded, and only looks like base64.
	}
}

// plain returns the value as a provider reads it.
func (p place) plain() string {
	decoded, err := base64.StdEncoding.DecodeString(p.text)
	if p.field != "data" || err != nil {
		return p.text
	}
	return string(decoded)
}
