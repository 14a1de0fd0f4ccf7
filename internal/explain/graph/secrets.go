package graph

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A SecretRef is a reference to a Secret, somewhere in the spec of a config or of a
// managed resource.
type SecretRef struct {
	// Candidates are the Secrets that it can mean, the likelier first. Where a
	// namespaced object names another namespace, providers differ on which one counts.
	Candidates []kube.Key
	// Key is the key in the Secret, if the reference names one.
	Key  string
	Path string
	// Idle says that a source beside the reference has no use for a Secret.
	Idle bool
}

var (
	secretField = regexp.MustCompile(`(?i)secret(key)?refs?$`)
	// provider-http takes {{name:namespace:key}} in any string.
	secretPlaceholder = regexp.MustCompile(`\{\{\s*([^:{}\s]+):([^:{}\s]+):([^:{}\s]+)\s*\}\}`)

	sourcesWithoutSecret = []string{
		"None", "InjectedIdentity", "Environment", "Filesystem", "IRSA", "PodIdentity", "WebIdentity", "Upbound",
		"OIDCTokenFile", "SystemAssignedManagedIdentity", "UserAssignedManagedIdentity", "ImpersonateServiceAccount",
	}
)

// SecretRefs finds them under any field whose name ends in SecretRef, in lists too.
func SecretRefs(n *Node) []SecretRef {
	if !n.Managed() && n.Kind.Role != crossplane.Config {
		return nil
	}
	var refs []SecretRef
	add := func(path, namespace, name, key string, idle bool) {
		ref := SecretRef{Key: key, Path: path, Idle: idle}
		for _, candidate := range slices.Compact([]string{cmp.Or(namespace, n.GetNamespace()), cmp.Or(n.GetNamespace(), namespace)}) {
			if len(validation.IsDNS1123Label(candidate))+len(validation.IsDNS1123Subdomain(name)) == 0 {
				ref.Candidates = append(ref.Candidates, Secrets.Key(candidate, name))
			}
		}
		if len(ref.Candidates) > 0 {
			refs = append(refs, ref)
		}
	}
	walk(n.Object.Object["spec"], "spec", func(path, field string, value any, parent map[string]any) {
		if text, ok := value.(string); ok && strings.Contains(text, "{{") {
			for _, m := range secretPlaceholder.FindAllStringSubmatch(text, -1) {
				add(path, m[2], m[1], m[3], false)
			}
		}
		if m, ok := value.(map[string]any); ok && secretField.MatchString(field) {
			ref := &kube.Object{Object: m}
			source, _ := parent["source"].(string)
			add(path, kube.String(ref, "namespace"), kube.String(ref, "name"), kube.String(ref, "key"), slices.Contains(sourcesWithoutSecret, source))
		}
	})
	return refs
}

// walk visits each value below a JSON value. An item of a list is visited under the
// list's field name.
func walk(value any, path string, visit func(path, field string, value any, parent map[string]any)) {
	parent, _ := value.(map[string]any)
	for _, field := range slices.Sorted(maps.Keys(parent)) {
		items, isList := parent[field].([]any)
		if !isList {
			items = []any{parent[field]}
		}
		for i, item := range items {
			at := path + "." + field
			if isList {
				at += "[" + strconv.Itoa(i) + "]"
			}
			visit(at, field, item, parent)
			walk(item, at, visit)
		}
	}
}

// readOnly matches the paths at which a spec names a namespace only to read from it.
var readOnly = regexp.MustCompile(`(?i)^spec\.(claimRef|references)|secret(key)?refs?(\[\d+\])?\.namespace$`)

// Targets says whether n's spec names a namespace as a place to write to, or as the
// object that it manages.
func Targets(n *Node, namespace string) (found bool) {
	walk(n.Object.Object["spec"], "spec", func(path, field string, value any, parent map[string]any) {
		isNamespace := field == "metadata" && parent["kind"] == Namespaces.Name && cmp.Or(kube.String(&kube.Object{Object: parent}, "metadata", "name"), n.GetName()) == namespace
		text, _ := value.(string)
		found = found || isNamespace || (text == namespace && strings.HasSuffix(strings.ToLower(field), "namespace") && !readOnly.MatchString(path))
	})
	return found
}
