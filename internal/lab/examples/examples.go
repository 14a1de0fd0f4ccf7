// Package examples reads a provider's own manifests, with uptest's annotations, and renames
// them so that any number of copies can exist at once.
package examples

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// uptest's annotations.
const (
	UpdateAnnotation  = "uptest.upbound.io/update-parameter"
	timeoutAnnotation = "uptest.upbound.io/timeout"
)

const mostResources = 20

// Examples are a provider's own manifests, renamed so that any number of copies can exist at once.
type Examples struct {
	// Objects are in the order in which to create them.
	Objects []*kube.Object

	kinds map[schema.GroupKind]kind
	// given has each resource's key as its example has it.
	given map[kube.Key]kube.Key
}

type kind struct {
	namespaced bool
	role       crossplane.Role
}

// Read reads files, and the YAML files in folders. The CRDs are the provider's.
func Read(paths []string, crds []*kube.Object) (*Examples, error) {
	e := &Examples{kinds: kindsOf(crds), given: map[kube.Key]kube.Key{}}
	for _, root := range paths {
		if err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || path != root && filepath.Ext(path) != ".yaml" && filepath.Ext(path) != ".yml" {
				return err
			}
			return e.read(path)
		}); err != nil {
			return nil, err
		}
	}
	switch n := len(e.Resources()); {
	case n == 0:
		return nil,
			errors.New(
				"the manifests hold no managed resource of this provider's: " +
					"give one of its examples, and name the provider with --provider")
	case n > mostResources:
		return nil,
			fmt.Errorf("the manifests hold %d managed resources, and one check takes at most %d: check them in groups",
				n, mostResources)
	}
	e.rename()
	return e, nil
}

func (e *Examples) read(path string) error {
	objects, err := scenario.ReadManifests(path)
	for _, o := range objects {
		k, known := e.kinds[o.GroupVersionKind().GroupKind()]
		if k.namespaced || o.GroupVersionKind().Group == "" && o.GroupVersionKind() != kube.Namespace {
			o.SetNamespace(cmp.Or(o.GetNamespace(), "default"))
		} else if known {
			o.SetNamespace("")
		}
		if kube.Annotation(o, UpdateAnnotation) != "" && len(Update(o)) == 0 {
			return fmt.Errorf(
				`%s: the annotation %s of %s must be fields of spec.forProvider as JSON, such as {"tags":{"a":"b"}}`,
				path, UpdateAnnotation, kube.KeyOf(o))
		}
		// Examples often repeat a config or a Secret. As with kubectl apply, the last one counts.
		e.Objects = append(slices.DeleteFunc(e.Objects, func(other *kube.Object) bool {
			return kube.KeyOf(other) == kube.KeyOf(o)
		}), o)
	}
	return err
}

func kindsOf(crds []*kube.Object) map[schema.GroupKind]kind {
	kinds := map[schema.GroupKind]kind{}
	for _, crd := range crds {
		gk := schema.GroupKind{Group: kube.String(crd, "spec", "group"), Kind: kube.String(crd, "spec", "names", "kind")}
		categories, _, _ := unstructured.NestedStringSlice(crd.Object, "spec", "names", "categories")
		kinds[gk] = kind{kube.String(crd, "spec", "scope") == "Namespaced", crossplane.RoleOf(gk, categories)}
	}
	return kinds
}

// RoleOf returns what an object's kind is to the provider.
func (e *Examples) RoleOf(o *kube.Object) crossplane.Role {
	return e.kinds[o.GroupVersionKind().GroupKind()].role
}

// WithRole returns the objects that have a role.
func (e *Examples) WithRole(role crossplane.Role) []*kube.Object {
	return slices.DeleteFunc(slices.Clone(e.Objects), func(o *kube.Object) bool { return e.RoleOf(o) != role })
}

// Resources returns the managed resources.
func (e *Examples) Resources() []*kube.Object { return e.WithRole(crossplane.Managed) }

// Given returns the key that an object has in the user's files.
func (e *Examples) Given(renamed kube.Key) kube.Key { return cmp.Or(e.given[renamed], renamed) }

// ConfigOf returns the config that a resource names, if it is among the examples.
func (e *Examples) ConfigOf(resource *kube.Object) *kube.Object {
	kind := cmp.Or(kube.String(resource, "spec", "providerConfigRef", "kind"), crossplane.ConfigKind)
	for _, o := range e.WithRole(crossplane.Config) {
		if o.GetKind() == kind && o.GetName() == kube.String(resource, "spec", "providerConfigRef", "name") &&
			crossplane.Serves(o.GroupVersionKind().Group, resource.GroupVersionKind().Group) &&
			cmp.Or(o.GetNamespace(), resource.GetNamespace()) == resource.GetNamespace() {
			return o
		}
	}
	return nil
}

// Update returns the fields of spec.forProvider that uptest would change, or nil.
func Update(resource *kube.Object) (fields map[string]any) {
	if yaml.Unmarshal([]byte(kube.Annotation(resource, UpdateAnnotation)), &fields) != nil {
		return nil
	}
	return fields
}

// Timeout returns the longest time that a resource's annotation allows it, or 0.
func (e *Examples) Timeout() (longest time.Duration) {
	for _, o := range e.Resources() {
		seconds, _ := strconv.Atoi(kube.Annotation(o, timeoutAnnotation))
		longest = max(longest, min(time.Duration(seconds)*time.Second, 30*time.Minute))
	}
	return longest
}
