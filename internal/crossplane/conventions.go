// Package crossplane holds Crossplane's conventions: the finalizers, labels, fields
// and error phrases that core and every provider have in common.
package crossplane

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// Annotations and labels.
const (
	ExternalName    = meta.AnnotationKeyExternalName
	Paused          = meta.AnnotationKeyReconciliationPaused
	CreatePending   = meta.AnnotationKeyExternalCreatePending
	CreateSucceeded = meta.AnnotationKeyExternalCreateSucceeded
	CreateFailed    = meta.AnnotationKeyExternalCreateFailed
	// DeletionAttempt is on an object whose deletion a Usage has refused.
	DeletionAttempt = "usage.crossplane.io/deletion-attempt-with-policy"

	CompositeLabel      = "crossplane.io/composite"
	ClaimNamespaceLabel = "crossplane.io/claim-namespace"
	PackageLabel        = "pkg.crossplane.io/package"
	RevisionLabel       = "pkg.crossplane.io/revision"
)

// Finalizers. Upstream exports only the first two.
const (
	ManagedFinalizer     = managed.FinalizerName
	ConfigUsageFinalizer = resource.ProviderConfigUsageFinalizer
	ConfigFinalizer      = "in-use.crossplane.io"
	CompositeFinalizer   = "composite.apiextensions.crossplane.io"
	ClaimFinalizer       = "finalizer.apiextensions.crossplane.io"
	UsageFinalizer       = "usage.apiextensions.crossplane.io"
	DefinedFinalizer     = "defined.apiextensions.crossplane.io"
	OfferedFinalizer     = "offered.apiextensions.crossplane.io"
	RevisionFinalizer    = "revision.pkg.crossplane.io"
	// DependantFinalizer is provider-kubernetes's. The UID of the Object that depends
	// on this one follows it.
	DependantFinalizer = "kubernetes.crossplane.io/referred-by-object-"
)

// IsFinalizer says whether a finalizer belongs to Crossplane core or to a provider.
func IsFinalizer(f string) bool {
	return strings.HasPrefix(f, DependantFinalizer) || slices.Contains([]string{
		ManagedFinalizer, ConfigUsageFinalizer, ConfigFinalizer, CompositeFinalizer, ClaimFinalizer,
		UsageFinalizer, DefinedFinalizer, OfferedFinalizer, RevisionFinalizer,
	}, f)
}

// The kinds that every provider has, each in its own API group.
const (
	ConfigKind        = "ProviderConfig"
	ClusterConfigKind = "ClusterProviderConfig"
	ConfigUsageKind   = "ProviderConfigUsage"
)

// Namespace is where Crossplane and its providers run by default.
const Namespace = "crossplane-system"

// Some of core's kinds.
var (
	Definition = schema.GroupVersionKind{
		Group: "apiextensions.crossplane.io", Version: "v1", Kind: "CompositeResourceDefinition",
	}
	Provider         = schema.GroupVersionKind{Group: "pkg.crossplane.io", Version: "v1", Kind: "Provider"}
	ProviderRevision = Provider.GroupVersion().WithKind("ProviderRevision")
	Configuration    = Provider.GroupVersion().WithKind("Configuration")
	FunctionRevision = Provider.GroupVersion().WithKind("FunctionRevision")
)

// A Role is what a kind is to Crossplane. Most kinds have none.
type Role string

// The roles.
const (
	Managed     Role = "managed"
	Composite   Role = "composite"
	Claim       Role = "claim"
	Config      Role = "config"
	ConfigUsage Role = "config-usage"
	// Usage is core's Usage, which protects an object from deletion.
	Usage   Role = "usage"
	Package Role = "package"
)

// RoleOf tells a kind's role by its name and by the categories in its CRD.
func RoleOf(kind schema.GroupKind, categories []string) Role {
	switch {
	case kind.Kind == ConfigKind || kind.Kind == ClusterConfigKind:
		return Config
	case kind.Kind == ConfigUsageKind:
		return ConfigUsage
	case strings.HasSuffix(kind.Group, ".crossplane.io") && (kind.Kind == "Usage" || kind.Kind == "ClusterUsage"):
		return Usage
	case kind.Group == Provider.Group && (kind.Kind == Provider.Kind || strings.HasSuffix(kind.Kind, "Revision")):
		return Package
	}
	for _, role := range []Role{Managed, Composite, Claim} {
		if slices.Contains(categories, string(role)) {
			return role
		}
	}
	return ""
}

// Serves says whether a provider's root API group, which has its configs, serves a
// resource's group: aws.m.upbound.io serves s3.aws.m.upbound.io.
func Serves(root, group string) bool { return strings.HasSuffix("."+group, "."+root) }

// Healthy says whether o is Ready and Synced. It cannot ask for observedGeneration,
// which upjet's async client drops.
func Healthy(o *kube.Object) bool {
	return kube.ConditionOf(o, "Ready").Status == "True" && kube.ConditionOf(o, "Synced").Status == "True"
}

// PausedByAnnotation says whether o has the pause annotation.
func PausedByAnnotation(o *kube.Object) bool { return kube.Annotation(o, Paused) == "true" }

// PausedByPolicies says whether o's management policies are empty, which pauses it too.
func PausedByPolicies(o *kube.Object) bool {
	policies, set, _ := unstructured.NestedStringSlice(o.Object, "spec", "managementPolicies")
	return set && len(policies) == 0
}

// DeletesExternal says whether a managed resource asks for its external resource to
// be deleted with it. If not, the provider lets it go without connecting.
func DeletesExternal(o *kube.Object) bool {
	policies, set, _ := unstructured.NestedStringSlice(o.Object, "spec", "managementPolicies")
	all := !set || slices.Contains(policies, "*")
	return slices.Contains(policies, "Delete") || (all && kube.String(o, "spec", "deletionPolicy") != "Orphan")
}

// UpdatesExternal says whether a resource's policies let the provider update its external resource.
func UpdatesExternal(o *kube.Object) bool { return allows(o, "Update") }

// CreatesExternal says whether a resource's policies let the provider create its external resource.
func CreatesExternal(o *kube.Object) bool { return allows(o, "Create") }

func allows(o *kube.Object, policy string) bool {
	policies, set, _ := unstructured.NestedStringSlice(o.Object, "spec", "managementPolicies")
	return !set || slices.Contains(policies, "*") || slices.Contains(policies, policy)
}

// ConnectionSecret returns the Secret that a resource writes. It has no name if there is none.
func ConnectionSecret(o *kube.Object) kube.Key {
	field := func(name string) string { return kube.String(o, "spec", "writeConnectionSecretToRef", name) }
	return kube.Key{Kind: kube.Secret.Kind, Namespace: cmp.Or(field("namespace"), o.GetNamespace()), Name: field("name")}
}

// SecretPlaceholder matches {{name:namespace:key}}, which provider-http takes in any string.
var SecretPlaceholder = regexp.MustCompile(`\{\{\s*([^:{}\s]+):([^:{}\s]+):([^:{}\s]+)\s*\}\}`)

var identifying = regexp.MustCompile(`(?i)\.(id|uid|arn)$`)

// IDs returns what a resource's status says of its external resource's identity, by path.
// It looks inside JSON too, as in the answer that provider-http keeps.
func IDs(o *kube.Object) map[string]string {
	ids := kube.Leaves(o.Object["status"], "status")
	for path, text := range maps.Clone(ids) {
		var inner map[string]any
		if strings.HasPrefix(text, "{") && json.Unmarshal([]byte(text), &inner) == nil {
			maps.Copy(ids, kube.Leaves(inner, path))
		}
	}
	maps.DeleteFunc(ids, func(path, id string) bool { return id == "" || !identifying.MatchString(path) })
	return ids
}

// Referring matches the names of the fields that name another object.
var Referring = regexp.MustCompile(`(Ref|Refs|On|From|To)$`)

const (
	// ConditionsAnnotation is uptest's. It lists the conditions to wait for, in place of Ready.
	ConditionsAnnotation = "uptest.upbound.io/conditions"
	// TestAnnotation has upjet set the condition Test.
	TestAnnotation = "upjet.upbound.io/test"
)

// AsAwaited is Healthy, but honours that annotation.
func AsAwaited(o *kube.Object) bool { return UnmetCondition(o) == "" }

// UnmetCondition returns the type of the first condition that keeps a resource from being as awaited, or "".
func UnmetCondition(o *kube.Object) string {
	for typ := range strings.SplitSeq(cmp.Or(kube.Annotation(o, ConditionsAnnotation), "Ready")+",Synced", ",") {
		typ = strings.TrimSpace(typ)
		if kube.ConditionOf(o, typ).Status != "True" {
			return typ
		}
	}
	return ""
}

// UsesConfig says whether a managed resource names a config, or gets it by default.
func UsesConfig(resource, config *kube.Object) bool {
	kind := ConfigKind
	if _, set := kube.Field(resource, "spec", "providerConfigRef"); !set && resource.GetNamespace() != "" {
		kind = ClusterConfigKind
	}
	return config.GetKind() == cmp.Or(kube.String(resource, "spec", "providerConfigRef", "kind"), kind) &&
		config.GetName() == cmp.Or(kube.String(resource, "spec", "providerConfigRef", "name"), "default") &&
		Serves(config.GroupVersionKind().Group, resource.GroupVersionKind().Group) &&
		cmp.Or(config.GetNamespace(), resource.GetNamespace()) == resource.GetNamespace()
}

// NameConfig points a resource at a config.
func NameConfig(resource *kube.Object, kind, name string) {
	ref := map[string]string{"name": name}
	if resource.GetNamespace() != "" {
		ref["kind"] = kind
	}
	// The API server refuses a spec that is no object.
	_ = unstructured.SetNestedStringMap(resource.Object, ref, "spec", "providerConfigRef")
}

// Drift returns the fields of spec.forProvider that status.atProvider shows with another value.
// It leaves out documents, and differences of case, since clouds write those in their own way.
func Drift(o *kube.Object) (paths []string) {
	// A cloud keeps a list in an order of its own.
	observed := map[string][]string{}
	for path, value := range kube.Leaves(kube.FieldsAt(o, "status", "atProvider"), "") {
		path = listIndex.ReplaceAllString(path, "")
		observed[path] = append(observed[path], strings.ToLower(value))
	}
	for path, want := range kube.Leaves(kube.FieldsAt(o, "spec", "forProvider"), "") {
		got, shown := observed[listIndex.ReplaceAllString(path, "")]
		if shown && !slices.Contains(got, strings.ToLower(want)) && !strings.ContainsAny(want, "{\n") {
			paths = append(paths, path[1:])
		}
	}
	return slices.Sorted(slices.Values(paths))
}

var listIndex = regexp.MustCompile(`\[\d+\]`)
