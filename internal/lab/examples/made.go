package examples

import (
	"cmp"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// NoConfigs leaves each subject with the config that it names. It is for reading examples that are not yet played.
var NoConfigs = &Folder{}

// Add takes objects that were read from a cluster as more examples. The source stands for their file.
func (f *Folder) Add(source string, objects []*kube.Object) error {
	for _, o := range objects {
		manifest := &kube.Object{Object: kube.CopyFields(o.Object)}
		delete(manifest.Object, "status")
		delete(manifest.Object, "metadata")
		manifest.SetNamespace(o.GetNamespace())
		manifest.SetName(o.GetName())
		manifest.SetLabels(o.GetLabels())
		text, err := manifest.MarshalJSON()
		if err != nil {
			return err
		}
		parsed, err := scenario.ParseManifests(string(text))
		if err != nil {
			return err
		}
		for _, m := range parsed {
			f.Examples = append(f.Examples, &Example{Manifest: m, File: source, given: kube.KeyOf(m.Object)})
		}
	}
	return nil
}

// From returns the examples that Add has taken from a source, or nil if no config is among them.
// The configs with the name default come first.
func (f *Folder) From(source string) *Folder {
	part := *f
	part.Examples = slices.DeleteFunc(slices.Clone(f.Examples), func(e *Example) bool { return e.File != source })
	if !slices.ContainsFunc(part.Examples, func(e *Example) bool { return f.RoleOf(e.Object) == crossplane.Config }) {
		return nil
	}
	rank := func(e *Example) int {
		if e.GetName() == "default" {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(part.Examples, func(a, b *Example) int { return cmp.Compare(rank(a), rank(b)) })
	return &part
}
