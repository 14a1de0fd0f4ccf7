package rig

import (
	"context"
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
)

const tenantLabel = names.Prefix + "tenant"

// A Kind is one of the eight managed kinds.
type Kind struct {
	GVK        schema.GroupVersionKind
	Namespaced bool
	// Required is the least that forProvider must hold.
	Required string
}

// The kinds.
var (
	Resource = Kind{names.Resource, true, "triggers: {a: b}"}
	ID       = Kind{names.ID, true, "byteLength: 8"}
	Password = Kind{names.Password, true, "length: 20"}
	Pet      = Kind{names.Pet, true, "length: 4"}

	Kinds = []Kind{
		Resource, ID, Password, Pet, Resource.ClusterScoped(),
		ID.ClusterScoped(), Password.ClusterScoped(), Pet.ClusterScoped(),
	}
)

// ClusterScoped returns the same kind in the cluster-scoped API.
func (k Kind) ClusterScoped() Kind { return Kind{scoped(k.GVK, false), false, k.Required} }

func (k Kind) String() string { return k.GVK.GroupKind().String() }

// HasTags says whether the kind has anything to update.
func (k Kind) HasTags() bool { return k.GVK.Kind != "Password" }

// A Tenant is a namespace and a config of one name, for resources of one kind.
type Tenant struct {
	Name              string
	Kind              Kind
	Namespace, Config Handle
}

// Tenant makes one, whose config has this spec.
func (r *Rig) Tenant(tb testing.TB, kind Kind, spec string) Tenant {
	tb.Helper()
	name, config := "t-"+rand.String(8), names.ClusterProviderConfig
	if !kind.Namespaced {
		config = scoped(names.ProviderConfig, false)
	}
	t := Tenant{
		Name: name, Kind: kind,
		Namespace: r.Apply(tb, "{apiVersion: v1, kind: Namespace, metadata: {name: "+name+"}}"),
		Config: r.Apply(tb,
			fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s}, spec: %s}",
				config.GroupVersion(), config.Kind, name, spec)),
	}
	// What a test leaves stuck would be retried and swept for as long as the others run.
	tb.Cleanup(func() {
		const cure = `{"spec":{"track":"Fixed","faults":null,"credentials":null}}`
		Must(tb,
			client.IgnoreNotFound(
				r.Client.Patch(context.Background(), t.Config.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(cure)))))
	})
	return t
}

// Manifest returns a new resource. Each argument is more fields for that part, in
// YAML's flow style.
func (t Tenant) Manifest(metadata, spec, forProvider string) string {
	namespace, ref := "", "name: "+t.Name
	if t.Kind.Namespaced {
		namespace, ref = t.Name, ref+", kind: ClusterProviderConfig"
	}
	return fmt.Sprintf(
		"{apiVersion: %s, kind: %s, metadata: {name: r-%s, namespace: '%s', labels: "+
			"{%s: %s}, %s}, spec: {providerConfigRef: {%s}, forProvider: {%s, %s}, %s}}",
		t.Kind.GVK.GroupVersion(), t.Kind.GVK.Kind, rand.String(8), namespace,
		tenantLabel, t.Name, metadata, ref, t.Kind.Required, forProvider, spec)
}

// AddWith creates the resource that Manifest returns.
func (t Tenant) AddWith(metadata, spec, forProvider string) Handle {
	t.Config.tb.Helper()
	return t.Config.rig.Apply(t.Config.tb, t.Manifest(metadata, spec, forProvider))
}

// Add creates a plain resource.
func (t Tenant) Add() Handle {
	t.Config.tb.Helper()
	return t.AddWith("", "", "")
}

// Set merges YAML into the config's spec, and waits until the provider has the edit.
func (t Tenant) Set(spec string) {
	t.Config.tb.Helper()
	t.Config.Patch("{spec: " + spec + "}")
	// The provider answers a wrong count from the cache that Connect reads.
	t.Config.patchStatus(`{"status":{"users":-1}}`)
	t.Config.Await("reconciled", func(o *kube.Object) bool { return Users(o) >= 0 })
}

// Sweep deletes the namespace and, at once, the usages of these resources.
func (t Tenant) Sweep(resources ...Handle) {
	t.Config.tb.Helper()
	t.Namespace.Delete()
	for _, r := range resources {
		r.Usage().Delete()
	}
}
