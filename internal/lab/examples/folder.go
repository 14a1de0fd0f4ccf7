package examples

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// An Example is one manifest, with its placeholders masked.
type Example struct {
	scenario.Manifest
	File string
	// Problem, if set, says why it cannot be played.
	Problem error

	// given is its key before any renaming.
	given kube.Key
}

// A Folder is all that some files and folders hold, as it is written there.
type Folder struct {
	Examples []*Example
	// Broken has the files that could not be read whole.
	Broken []Broken

	crds    map[schema.GroupKind]*kube.Object
	listing *listing
	// fieldNamesKind says of a reference's field whether it ends in one of the provider's kinds.
	fieldNamesKind map[string]bool
}

// A Broken is a file, and what is wrong with it.
type Broken struct {
	File string
	Err  error
	// Manifests is false for a file that the user has named, but that was never meant to hold manifests.
	Manifests bool
}

// Load reads files, and the YAML and JSON files in folders. The CRDs are the provider's, and data has the
// values of ${data.NAME}.
func Load(paths []string, crds []*kube.Object, data map[string]string) (*Folder, error) {
	listing, err := list(paths)
	if err != nil {
		return nil, err
	}
	f := &Folder{crds: map[schema.GroupKind]*kube.Object{}, listing: listing, fieldNamesKind: map[string]bool{}}
	for _, crd := range crds {
		f.crds[crossplane.KindOf(crd)] = crd
	}
	for _, path := range listing.files {
		err := f.read(path, data)
		_, isUnrelated := errors.AsType[scenario.UnrelatedError](err)
		if err != nil && (!isUnrelated || listing.named[path]) {
			f.Broken = append(f.Broken, Broken{File: path, Err: err, Manifests: !isUnrelated})
		}
	}
	return f, nil
}

// read adds a file's good manifests, even if it returns an error.
func (f *Folder) read(path string, data map[string]string) error {
	source, err := scenario.ReadText(path)
	if err != nil {
		return err
	}
	source = scenario.Mask(source)
	if filledSize(source, data) > scenario.MostExpanded {
		return fmt.Errorf("with the values of --data-source, %w", scenario.ErrTooLarge)
	}
	manifests, err := scenario.ParseManifests(source)
	for _, m := range manifests {
		e := &Example{Manifest: m, File: path}
		e.fillData(data)
		f.prepare(e)
		e.given = kube.KeyOf(e.Object)
		f.Examples = append(f.Examples, e)
	}
	return err
}

// filledSize returns how many bytes the values of a text's ${data.NAME} have in all.
func filledSize(source string, data map[string]string) (size int) {
	scenario.FillData(source, func(name string) string {
		size += len(data[name])
		return ""
	})
	return size
}

func (e *Example) fillData(data map[string]string) {
	valueOf := func(name string) string {
		if data[name] == "" {
			e.Problem = fmt.Errorf("%s uses ${data.%s}: give its value in the file of --data-source",
				scenario.Unmask(kube.KeyOf(e.Object).String()), name)
			return "${data." + name + "}"
		}
		return data[name]
	}
	e.Object.Object = kube.MapStrings(e.Object.Object, func(_ []string, text string) string {
		return scenario.FillData(text, valueOf)
	})
}

func (f *Folder) prepare(e *Example) {
	gvk := e.GroupVersionKind()
	crd := f.crds[gvk.GroupKind()]
	if kube.String(crd, "spec", "scope") == "Namespaced" || gvk.Group == "" && gvk != kube.Namespace {
		e.SetNamespace(cmp.Or(e.GetNamespace(), "default"))
	} else if crd != nil {
		e.SetNamespace("")
	}
	if f.RoleOf(e.Object) == crossplane.Managed {
		forgetPast(e.Object)
	}
	if kube.Annotation(e.Object, UpdateAnnotation) != "" && len(Update(e.Object)) == 0 {
		e.Problem = fmt.Errorf(
			`the annotation %s of %s must be fields of spec.forProvider as JSON, such as {"tags":{"a":"b"}}`,
			UpdateAnnotation, kube.KeyOf(e.Object))
	}
	if strings.Contains(kube.Annotation(e.Object, crossplane.ConditionsAnnotation), "Test") {
		kube.FieldsAt(e.Object, "metadata", "annotations")[crossplane.TestAnnotation] = "true"
	}
}

// RoleOf returns what an object's kind is to the provider.
func (f *Folder) RoleOf(o *kube.Object) crossplane.Role {
	if crd := f.crds[o.GroupVersionKind().GroupKind()]; crd != nil {
		return crossplane.RoleOfCRD(crd)
	}
	return ""
}

// Objects returns the examples as plain objects.
func (f *Folder) Objects() (all []*kube.Object) {
	for _, e := range f.Examples {
		all = append(all, e.Object)
	}
	return all
}
