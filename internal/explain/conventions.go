package explain

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// What every Crossplane provider has in common.

const (
	usageKind         = "ProviderConfigUsage"
	configKind        = "ProviderConfig"
	clusterConfigKind = "ClusterProviderConfig"

	compositeFinalizer = "composite.apiextensions.crossplane.io"
	claimFinalizer     = "finalizer.apiextensions.crossplane.io"
)

func isCrossplaneFinalizer(f string) bool {
	return slices.Contains([]string{crossplane.ManagedFinalizer, crossplane.ConfigUsageFinalizer, crossplane.ConfigFinalizer, compositeFinalizer, claimFinalizer}, f)
}

func (o object) has(finalizer string) bool { return slices.Contains(o.GetFinalizers(), finalizer) }

func (o object) isCrossplanes() bool {
	return o.kind.name == usageKind || slices.ContainsFunc(o.GetFinalizers(), isCrossplaneFinalizer)
}

func (o object) String() string { return o.kind.name + " " + o.GetName() }

func (o object) ref() Ref {
	r := Ref{Kind: strings.TrimSuffix(o.kind.name+"."+o.kind.Group, "."), Name: o.GetName(), ExternalName: kube.Annotation(o.Object, crossplane.ExternalName)}
	if owner := metav1.GetControllerOf(o); owner != nil && o.kind.name != usageKind {
		r.Owner = owner.Kind + " " + owner.Name
	}
	return r
}

func pausedByAnnotation(o *kube.Object) bool { return kube.Annotation(o, crossplane.Paused) == "true" }

func (o object) pausedByPolicies() bool {
	policies, set, _ := unstructured.NestedStringSlice(o.Object.Object, "spec", "managementPolicies")
	return set && len(policies) == 0
}

// deletesExternal says whether o's deletion needs the cloud. If not, the provider
// lets it go without Connect.
func (o object) deletesExternal() bool {
	policies, _, _ := unstructured.NestedStringSlice(o.Object.Object, "spec", "managementPolicies")
	return len(policies) == 0 || slices.Contains(policies, "*") || slices.Contains(policies, "Delete")
}

// providerKind finds a provider's config or usage kind, whose group ends the
// group of its resources: aws.m.upbound.io for s3.aws.m.upbound.io.
func (c *cluster) providerKind(resource kind, name string) (kind, bool) {
	var best kind
	for _, k := range c.kinds {
		if k.name == name && len(k.Group) > len(best.Group) && strings.HasSuffix("."+resource.Group, "."+k.Group) {
			best = k
		}
	}
	return best, best.name != ""
}

// A secretRef is a config's reference to a Secret, at some path in its spec.
type secretRef struct {
	namespace, name, key string
	path                 []string
}

func (s secretRef) String() string { return "Secret " + s.namespace + "/" + s.name }

// secretRefs finds each field whose name ends in secretRef, unless a source beside
// it says that it is not in use.
func secretRefs(config *kube.Object, path ...string) []secretRef {
	fields, _, _ := unstructured.NestedMap(config.Object, path...)
	if strings.HasSuffix(strings.ToLower(path[len(path)-1]), "secretref") {
		field := func(name string) string { return kube.String(config, append(slices.Clip(path), name)...) }
		source := kube.String(config, append(slices.Clone(path[:len(path)-1]), "source")...)
		if field("name") == "" || cmp.Or(source, "Secret") != "Secret" {
			return nil
		}
		// A namespaced config can reach only its own namespace.
		return []secretRef{{cmp.Or(config.GetNamespace(), field("namespace")), field("name"), field("key"), path}}
	}
	var refs []secretRef
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		refs = append(refs, secretRefs(config, append(slices.Clip(path), name)...)...)
	}
	return refs
}
