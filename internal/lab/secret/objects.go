package secret

import (
	"encoding/base64"

	corev1 "k8s.io/api/core/v1"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
)

// NotSecret is the annotation of a Secret whose values may be shown.
const NotSecret = names.Prefix + "not-secret"

func isSecret(o *kube.Object) bool {
	return o.GroupVersionKind() == kube.Secret && kube.Annotation(o, NotSecret) != "true"
}

// mapValues returns a copy of an object, with each value replaced that stands in a secret
// place: the data of a Secret, which can be inside another object, and a last-applied
// annotation that has such data.
func mapValues(o *kube.Object, replace func(field, value string) string) *kube.Object {
	o = &kube.Object{Object: kube.CopyFields(o.Object)}
	visit := func(inner *kube.Object) {
		if kube.Annotation(inner, NotSecret) == "true" {
			return
		}
		applied, err := kube.Decode([]byte(kube.Annotation(inner, corev1.LastAppliedConfigAnnotation)))
		if len(applied) > 0 && Holds(applied[0]) || isSecret(inner) && (err != nil || len(applied) > 0) {
			annotations := kube.FieldsAt(inner, "metadata", "annotations")
			text, _ := annotations[corev1.LastAppliedConfigAnnotation].(string)
			annotations[corev1.LastAppliedConfigAnnotation] = replace(corev1.LastAppliedConfigAnnotation, text)
		}
		for _, field := range []string{"data", "stringData"} {
			if data := kube.FieldsAt(inner, field); isSecret(inner) && data != nil {
				inner.Object[field] = kube.MapStrings(data, func(_ []string, s string) string { return replace(field, s) })
			}
		}
	}
	visit(o)
	kube.Walk(o.Object, "", func(f kube.Visited) bool {
		if fields, ok := f.Value.(map[string]any); ok && fields["kind"] != nil {
			visit(&kube.Object{Object: fields})
		}
		return true
	})
	return o
}

// Redact returns a copy of an object with Redacted in each secret place. An empty value stays empty.
func Redact(o *kube.Object) *kube.Object {
	if o == nil {
		return nil
	}
	return mapValues(o, func(_, value string) string {
		if value == "" {
			return ""
		}
		return Redacted
	})
}

// Holds says whether an object is a Secret whose values are hidden, or has such values inside it.
func Holds(o *kube.Object) bool {
	holds := isSecret(o)
	mapValues(o, func(_, value string) string {
		holds = holds || value != ""
		return value
	})
	return holds
}

// Learn adds the values in the secret places of an object.
func (v *Values) Learn(o *kube.Object) {
	mapValues(o, func(field, value string) string {
		// Our provider keeps a password in a Secret, beside an ID that is its external name.
		decoded, _ := base64.StdEncoding.DecodeString(value)
		if string(decoded) != kube.Annotation(o, names.IDAnnotation) || len(decoded) == 0 {
			v.learn(field, value)
		}
		return value
	})
}

// learn adds what stands in a Secret's data, its stringData or its last-applied annotation.
func (v *Values) learn(field, value string) {
	if field == corev1.LastAppliedConfigAnnotation {
		var applied kube.Object
		if err := applied.UnmarshalJSON([]byte(value)); err == nil {
			if applied.GetKind() == kube.Secret.Kind {
				applied.SetGroupVersionKind(kube.Secret)
			}
			v.Learn(&applied)
		}
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.add(value)
	if decoded, err := base64.StdEncoding.DecodeString(value); field == "data" && err == nil {
		v.add(string(decoded))
	}
}
