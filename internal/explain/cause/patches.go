package cause

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A patch whose source has no value is skipped in silence, and the API server drops what a schema lacks.

// compositePaths returns the fields of the composite that a patch reads, or the one that it writes.
func compositePaths(patch *kube.Object) (paths []string, writes bool) {
	switch kube.String(patch, "type") {
	case "", "FromCompositeFieldPath":
		return []string{kube.String(patch, "fromFieldPath")}, false
	case "CombineFromComposite":
		for _, variable := range kube.Maps(patch, "combine", "variables") {
			paths = append(paths, kube.String(variable, "fromFieldPath"))
		}
		return paths, false
	case "ToCompositeFieldPath", "CombineToComposite":
		return []string{cmp.Or(kube.String(patch, "toFieldPath"), kube.String(patch, "fromFieldPath"))}, true
	}
	return nil, false
}

// patchesOutsideSchema finds the patches that can never work, since the XRD lacks their field.
func (d Diagnosis) patchesOutsideSchema(n *graph.Node, kind schema.GroupVersionKind) (f finding) {
	xrd := d.DefinitionOf(kind.GroupKind())
	if xrd == nil {
		return f
	}
	root := crossplane.SchemaOf(xrd.Object, kind.Version)
	for _, template := range d.templates(n) {
		for _, patch := range kube.Maps(template, "patches") {
			paths, writes := compositePaths(patch)
			for _, path := range paths {
				if root == nil || declares(root, path) {
					continue
				}
				verb := "reads"
				if writes {
					verb = "writes"
				}
				says := fmt.Sprintf("A patch of %q in %s %s %s, which the schema of %s does not have, so it never applies",
					kube.String(template, "name"), d.compositionName(n), verb, path, xrd)
				f.add(held(PatchIneffective, Warning, path, "the patch "+verb+" "+path).
					advising(says, "Mend the path in the patch, or add the field to the XRD's schema."))
			}
		}
	}
	return f
}

// declares says whether a composite can have a field. Core adds its own to each schema.
func declares(s crossplane.Schema, path string) bool {
	segments, err := fieldpath.Parse(path)
	if err != nil || len(segments) < 2 || segments[0].Field == "metadata" {
		return true
	}
	for _, own := range []string{"crossplane", "claimRef", "composition", "resourceRef", "Connection", "onditions",
		"environment"} {
		if strings.Contains(segments[1].Field, own) {
			return true
		}
	}
	for _, segment := range segments {
		switch {
		case s["x-kubernetes-preserve-unknown-fields"] == true || s["additionalProperties"] != nil:
			return true
		case s.Part("items") != nil:
			s = s.Part("items")
		default:
			s = s.Part("properties").Part(segment.Field)
		}
		if s == nil {
			return false
		}
	}
	return true
}

// IdlePatches describes the patches that find no value: those of one part, or with no part of a whole composite.
func (d Diagnosis) IdlePatches(composite, part *graph.Node) (lines []string) {
	has := func(n *graph.Node, path string) bool {
		_, err := fieldpath.Pave(n.Object.Object).GetValue(path)
		return !fieldpath.IsNotFound(err)
	}
	for _, template := range d.templates(composite) {
		name := kube.String(template, "name")
		composed := d.partNamed(composite, name)
		if part != nil && part != composed {
			continue
		}
		for _, patch := range kube.Maps(template, "patches") {
			paths, writes := compositePaths(patch)
			source := composite
			if writes {
				source, paths = composed, []string{kube.String(patch, "fromFieldPath")}
			}
			for _, path := range paths {
				if source != nil && path != "" && !strings.Contains(path, "annotations") && !has(source, path) {
					lines = append(lines, fmt.Sprintf("A patch of %q to %s is skipped, since %s has no %s.",
						name, cmp.Or(kube.String(patch, "toFieldPath"), path), source, path))
				}
			}
		}
	}
	return first(lines, 4)
}

func (d Diagnosis) partNamed(composite *graph.Node, name string) *graph.Node {
	for _, key := range d.Composed(composite) {
		if part := d.Get(key); part != nil && PartName(part) == name {
			return part
		}
	}
	return nil
}
