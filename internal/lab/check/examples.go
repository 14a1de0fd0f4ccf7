package check

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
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
	updateAnnotation  = "uptest.upbound.io/update-parameter"
	timeoutAnnotation = "uptest.upbound.io/timeout"
)

const (
	mostResources   = 20
	defaultPatience = 2 * time.Minute
)

// Examples are a provider's own manifests, renamed so that any number of copies can exist at once.
type Examples struct {
	objects []*kube.Object
	kinds   map[schema.GroupKind]kind
	// updates has the patch for each resource that takes one, by its name.
	updates map[string]scenario.Fields
	// patience is how long a clean run may take for one step.
	patience time.Duration
}

type kind struct {
	version    string
	namespaced bool
	role       crossplane.Role
}

// ReadExamples reads files, and the YAML files in folders. The CRDs are the provider's.
func ReadExamples(paths []string, crds []*kube.Object) (*Examples, error) {
	e := &Examples{kinds: kindsOf(crds), updates: map[string]scenario.Fields{}, patience: defaultPatience}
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
	switch n := len(e.resources()); {
	case n == 0:
		return nil, errors.New("the manifests hold no managed resource of this provider's: give one of its examples, and name the provider with --provider")
	case n > mostResources:
		return nil, fmt.Errorf("the manifests hold %d managed resources, and one check takes at most %d: check them in groups", n, mostResources)
	}
	e.rename()
	for _, o := range e.resources() {
		if seconds, err := strconv.Atoi(kube.Annotation(o, timeoutAnnotation)); err == nil {
			e.patience = max(e.patience, min(time.Duration(seconds)*time.Second, 30*time.Minute))
		}
		if parameter := kube.Annotation(o, updateAnnotation); parameter != "" {
			var fields map[string]any
			if err := yaml.Unmarshal([]byte(parameter), &fields); err != nil || len(fields) == 0 {
				return nil, fmt.Errorf(`the annotation %s of a %s must be fields of spec.forProvider as JSON, such as {"tags":{"a":"b"}}`, updateAnnotation, o.GetKind())
			}
			e.updates[o.GetKind()+o.GetName()] = fields
		}
	}
	return e, nil
}

func (e *Examples) read(path string) error {
	objects, err := scenario.ReadManifests(path)
	for _, o := range objects {
		if e.kind(o).namespaced || o.GroupVersionKind().Group == "" && o.GroupVersionKind() != kube.Namespace {
			o.SetNamespace(cmp.Or(o.GetNamespace(), "default"))
		} else if e.kind(o).version != "" {
			o.SetNamespace("")
		}
		// Examples often repeat a config or a Secret. As with kubectl apply, the last one counts.
		e.objects = append(slices.DeleteFunc(e.objects, func(other *kube.Object) bool { return kube.KeyOf(other) == kube.KeyOf(o) }), o)
	}
	return err
}

func kindsOf(crds []*kube.Object) map[schema.GroupKind]kind {
	kinds := map[schema.GroupKind]kind{}
	for _, crd := range crds {
		gk := schema.GroupKind{Group: kube.String(crd, "spec", "group"), Kind: kube.String(crd, "spec", "names", "kind")}
		categories, _, _ := unstructured.NestedStringSlice(crd.Object, "spec", "names", "categories")
		for _, version := range kube.Maps(crd, "spec", "versions") {
			kinds[gk] = kind{kube.String(version, "name"), kube.String(crd, "spec", "scope") == "Namespaced", crossplane.RoleOf(gk, categories)}
		}
	}
	return kinds
}

func (e *Examples) kind(o *kube.Object) kind { return e.kinds[o.GroupVersionKind().GroupKind()] }

func (e *Examples) withRole(role crossplane.Role) []*kube.Object {
	return slices.DeleteFunc(slices.Clone(e.objects), func(o *kube.Object) bool { return e.kind(o).role != role })
}

func (e *Examples) resources() []*kube.Object { return e.withRole(crossplane.Managed) }

// Resources returns how many managed resources one copy has.
func (e *Examples) Resources() int { return len(e.resources()) }

// configOf returns the config that a resource names, if it is among the examples.
func (e *Examples) configOf(resource *kube.Object) *kube.Object {
	kind := cmp.Or(kube.String(resource, "spec", "providerConfigRef", "kind"), crossplane.ConfigKind)
	for _, o := range e.withRole(crossplane.Config) {
		if o.GetKind() == kind && o.GetName() == kube.String(resource, "spec", "providerConfigRef", "name") &&
			crossplane.Serves(o.GroupVersionKind().Group, resource.GroupVersionKind().Group) && cmp.Or(o.GetNamespace(), resource.GetNamespace()) == resource.GetNamespace() {
			return o
		}
	}
	return nil
}

// selector returns CEL for one of the run's objects.
func selector(o *kube.Object) string {
	return fmt.Sprintf("objects.get(%s, %s)", quote(o.GetKind()), quote(strings.TrimPrefix(o.GetNamespace()+"/"+o.GetName(), "/")))
}

var plainText = regexp.MustCompile(`^[\w ./-]*$`)

// quote returns a CEL string.
func quote(s string) string {
	if plainText.MatchString(s) {
		return "'" + s + "'"
	}
	return strconv.Quote(s)
}
