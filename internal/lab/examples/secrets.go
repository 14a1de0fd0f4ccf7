package examples

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A secretName is a place in a spec that may name a Secret. Providers have many shapes for that, so it
// counts only if a Secret of that name is among the examples.
type secretName struct {
	name string
	// namespace is empty if neither the place nor its object has one.
	namespace string
	// set points the place at another Secret.
	set func(namespace, name string)
}

func (n secretName) names(key kube.Key) bool {
	return key.Kind == kube.Secret.Kind && key.Group == "" && key.Name == n.name &&
		(n.namespace == "" || n.namespace == key.Namespace)
}

// secretNameField matches a field whose text is a Secret's name, such as secretName or imagePullSecrets.
var secretNameField = regexp.MustCompile(`(?i)secret(s|names?|refs?)?$`)

// secretNames returns the places where an object may name a Secret that it reads.
func secretNames(o *kube.Object) (all []secretName) {
	kube.Walk(o.Object["spec"], "spec", func(f kube.Visited) bool {
		switch value := f.Value.(type) {
		case string:
			if secretNameField.MatchString(f.Name) {
				all = append(all, nameInText(f, value, o.GetNamespace()))
			}
		case map[string]any:
			// A resource that only observes a manifest reads the object that this names.
			held := &kube.Object{Object: value}
			if held.GroupVersionKind() == kube.Secret && held.GetName() != "" && crossplane.OnlyObserves(o) {
				all = append(all, nameInFields(kube.FieldsAt(held, "metadata"), o.GetNamespace()))
			}
			if slices.Contains([]string{"manifest", "providerConfigRef", "writeConnectionSecretToRef"}, f.Name) {
				return false
			}
			if mayReferToSecret(f.Name, &kube.Object{Object: value}) {
				all = append(all, nameInFields(value, o.GetNamespace()))
			}
		}
		return true
	})
	return all
}

func mayReferToSecret(field string, fields *kube.Object) bool {
	switch {
	case kube.String(fields, "name") == "":
		return false
	case fields.GetKind() != "":
		return fields.GetKind() == kube.Secret.Kind
	case strings.Contains(strings.ToLower(field), "secret"):
		return true
	case strings.Contains(strings.ToLower(field), "configmap"), slices.Contains(parameterFields, field):
		return false
	}
	// A name and a namespace in a field such as parentRef are those of a managed resource.
	return kube.String(fields, "key") != "" ||
		kube.String(fields, "namespace") != "" && !crossplane.Referring.MatchString(field)
}

// parameterFields describe the external resource, whose name and key may be anything.
var parameterFields = []string{"forProvider", "initProvider", "metadata"}

func nameInFields(fields map[string]any, home string) secretName {
	name, _ := fields["name"].(string)
	written, _ := fields["namespace"].(string)
	set := func(namespace, name string) {
		fields["name"] = name
		if written != "" {
			fields["namespace"] = namespace
		}
	}
	return secretName{name: name, namespace: cmp.Or(written, home), set: set}
}

// nameInText takes the namespace from a field beside the name, such as secretNamespace.
func nameInText(f kube.Visited, name, home string) secretName {
	namespaceField := strings.TrimSuffix(f.Name, "Name") + "Namespace"
	if f.Parent[namespaceField] == nil && f.Parent["name"] == nil {
		namespaceField = "namespace"
	}
	written, _ := f.Parent[namespaceField].(string)
	set := func(namespace, renamed string) {
		if items, isList := f.Parent[f.Name].([]any); !isList {
			f.Parent[f.Name] = renamed
		} else if i := slices.Index(items, f.Value); i >= 0 {
			items[i] = renamed
		}
		if written != "" {
			f.Parent[namespaceField] = namespace
		}
	}
	return secretName{name: name, namespace: cmp.Or(written, home), set: set}
}

// writersOf returns those of some resources whose connection Secret a user reads.
func writersOf(user *kube.Object, resources []*kube.Object) (writers []*kube.Object) {
	read := secretNames(user)
	for _, o := range resources {
		written := crossplane.ConnectionSecret(o)
		if o != user && slices.ContainsFunc(read, func(n secretName) bool { return n.names(written) }) {
			writers = append(writers, o)
		}
	}
	return writers
}
