package rig

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/names"
)

// A Handle names an object, and fails the test if a request for it fails.
type Handle struct {
	*kube.Object
	tb  testing.TB
	rig *Rig
}

// Handle returns a handle to an object, which need not exist.
func (r *Rig) Handle(tb testing.TB, o *kube.Object) Handle { return Handle{o, tb, r} }

// Decode returns the objects of a YAML stream.
func Decode(tb testing.TB, stream string) []*kube.Object {
	tb.Helper()
	objects, err := kube.Decode([]byte(stream))
	Must(tb, err)
	return objects
}

// Apply creates the objects of a YAML stream, and returns the last.
func (r *Rig) Apply(tb testing.TB, stream string) Handle {
	tb.Helper()
	objects := Decode(tb, stream)
	Must(tb, plane.Create(tb.Context(), r.Client, objects...))
	return r.Handle(tb, objects[len(objects)-1])
}

// List returns the objects of a kind.
func (r *Rig) List(tb testing.TB, gvk schema.GroupVersionKind, options ...client.ListOption) []Handle {
	tb.Helper()
	list := kube.ListOf(gvk)
	Must(tb, r.Client.List(tb.Context(), list, options...))
	var all []Handle
	for _, o := range list.Items {
		all = append(all, r.Handle(tb, &o))
	}
	return all
}

// Now returns the object as it is, or nil.
func (h Handle) Now() *kube.Object {
	h.tb.Helper()
	o := kube.Named(h.GroupVersionKind(), h.GetNamespace(), h.GetName())
	err := h.rig.Client.Get(h.tb.Context(), client.ObjectKeyFromObject(o), o)
	if kerrors.IsNotFound(err) {
		return nil
	}
	Must(h.tb, err)
	return o
}

// Patch merges YAML into the object.
func (h Handle) Patch(patch string) {
	h.tb.Helper()
	b, err := yaml.YAMLToJSON([]byte(patch))
	Must(h.tb, err)
	Must(h.tb, h.rig.Client.Patch(h.tb.Context(), h.DeepCopy(), client.RawPatch(types.MergePatchType, b)))
}

// Poke causes a reconcile.
func (h Handle) Poke() {
	h.tb.Helper()
	h.Patch("{metadata: {annotations: {poke: x" + rand.String(8) + "}}}")
}

// PokeUntil is Await with a reconcile after each look. One would not do after a change to another object, since
// the provider's cache may not have that yet.
func (h Handle) PokeUntil(what string, done func(*kube.Object) bool) {
	h.tb.Helper()
	h.Await(what, func(o *kube.Object) bool {
		if done(o) {
			return true
		}
		h.Poke()
		return false
	})
}

// Delete asks for the object's deletion.
func (h Handle) Delete() {
	h.tb.Helper()
	Must(h.tb, client.IgnoreNotFound(h.rig.Client.Delete(h.tb.Context(), h.DeepCopy())))
}

// Await waits for a condition of the object, which is nil if it does not exist.
func (h Handle) Await(what string, done func(*kube.Object) bool) *kube.Object {
	h.tb.Helper()
	var o *kube.Object
	if !poll(h.tb, func() bool { o = h.Now(); return done(o) }) {
		b, _ := json.Marshal(o)
		h.tb.Fatalf("waited %s for %s %s to be %s, but it is %s", patience, h.GetKind(), h.GetName(), what, b)
	}
	return o
}

// Healthy waits until the object is Ready and Synced.
func (h Handle) Healthy() *kube.Object {
	h.tb.Helper()
	return h.Await("healthy", crossplane.Healthy)
}

// Gone waits until the object is gone.
func (h Handle) Gone() {
	h.tb.Helper()
	h.Await("gone", func(o *kube.Object) bool { return o == nil })
}

// Says waits for a condition that, as Type=Status/Reason: message, has these words.
func (h Handle) Says(typ string, words ...string) *kube.Object {
	h.tb.Helper()
	return h.Await(fmt.Sprintf("%s %q", typ, words), func(o *kube.Object) bool {
		return HasAll(kube.ConditionOf(o, typ).String(), words...)
	})
}

// Externals returns the backend objects that were made for a resource.
func (h Handle) Externals() []Handle {
	h.tb.Helper()
	kind := kube.ConfigMap
	if h.GetKind() == "Password" {
		kind = kube.Secret
	}
	return slices.DeleteFunc(h.rig.List(h.tb, kind, client.MatchingLabels{tenantLabel: h.GetLabels()[tenantLabel]}),
		func(e Handle) bool {
			return kube.Annotation(e.Object,
				names.CreatedForAnnotation) != strings.TrimPrefix(h.GetNamespace()+"/"+h.GetName(), "/")
		})
}

// HasExternals fails unless the resource has n backend objects.
func (h Handle) HasExternals(n int) []Handle {
	h.tb.Helper()
	all := h.Externals()
	if len(all) != n {
		h.tb.Fatalf("%s has %d external resources, want %d", h.GetName(), len(all), n)
	}
	return all
}

// Usage returns the resource's ProviderConfigUsage.
func (h Handle) Usage() Handle {
	return h.rig.Handle(h.tb,
		kube.Named(scoped(names.Usage, h.GetNamespace() != ""), h.GetNamespace(), string(h.GetUID())))
}

func scoped(gvk schema.GroupVersionKind, namespaced bool) schema.GroupVersionKind {
	if !namespaced {
		gvk.Group = strings.Replace(gvk.Group, ".m.", ".", 1)
	}
	return gvk
}

func (h Handle) patchStatus(patch string) {
	h.tb.Helper()
	Must(h.tb,
		h.rig.Client.Status().Patch(h.tb.Context(), h.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(patch))))
}

// Users returns a config's count of its usages.
func Users(config *kube.Object) int64 {
	n, _, _ := unstructured.NestedInt64(config.Object, "status", "users")
	return n
}
