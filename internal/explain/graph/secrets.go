package graph

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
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
		for _, candidate := range slices.Compact(
			[]string{cmp.Or(namespace, n.GetNamespace()), cmp.Or(n.GetNamespace(), namespace)}) {
			if len(validation.IsDNS1123Label(candidate))+len(validation.IsDNS1123Subdomain(name)) == 0 {
				ref.Candidates = append(ref.Candidates, Secrets.Key(candidate, name))
			}
		}
		if len(ref.Candidates) > 0 {
			refs = append(refs, ref)
		}
	}
	kube.Walk(n.Object.Object["spec"], "spec", func(f kube.Visited) bool {
		if text, ok := f.Value.(string); ok && strings.Contains(text, "{{") {
			for _, m := range crossplane.SecretPlaceholder.FindAllStringSubmatch(text, -1) {
				add(f.Path, m[2], m[1], m[3], false)
			}
		}
		if m, ok := f.Value.(map[string]any); ok && secretField.MatchString(f.Name) {
			ref := &kube.Object{Object: m}
			source, _ := f.Parent["source"].(string)
			add(f.Path, kube.String(ref, "namespace"), kube.String(ref, "name"),
				kube.String(ref, "key"), slices.Contains(sourcesWithoutSecret, source))
		}
		return true
	})
	return refs
}

// KeysOf returns the keys of a Secret that have a value, and those that are empty. They are not known
// if only its metadata was read.
func KeysOf(secret *Node) (filled, empty []string, known bool) {
	if secret == nil {
		return nil, nil, false
	}
	known = secret.Field("type") != ""
	for _, field := range []string{"data", "stringData"} {
		data := kube.FieldsAt(secret.Object, field)
		for _, key := range slices.Sorted(maps.Keys(data)) {
			known = true
			if data[key] == nil || data[key] == "" {
				empty = append(empty, key)
			} else {
				filled = append(filled, key)
			}
		}
	}
	return filled, empty, known
}

// readOnly matches the paths at which a spec names a namespace only to read from it.
var readOnly = regexp.MustCompile(`(?i)^spec\.(claimRef|references)|secret(key)?refs?(\[\d+\])?\.namespace$`)

// Targets says whether n's spec names a namespace as a place to write to, or as the
// object that it manages.
func Targets(n *Node, namespace string) (found bool) {
	kube.Walk(n.Object.Object["spec"], "spec", func(f kube.Visited) bool {
		parent := &kube.Object{Object: f.Parent}
		isNamespace := f.Name == "metadata" && parent.GetKind() == Namespaces.Name &&
			cmp.Or(parent.GetName(), n.GetName()) == namespace
		names := f.Value == namespace && strings.HasSuffix(strings.ToLower(f.Name), "namespace")
		found = found || isNamespace || names && !readOnly.MatchString(f.Path)
		return true
	})
	return found
}
