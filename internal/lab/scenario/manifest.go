package scenario

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Manifest is an object, and the text that it was read from.
type Manifest struct {
	*kube.Object
	node *yaml.Node
}

// An UnrelatedError is that of a text which was never meant as a manifest, such as a chart's values.
type UnrelatedError struct{ error }

// ParseManifests returns each good manifest of a text, and the error of the first document that is none.
// It passes over the files of tools such as Helm and Kustomize.
func ParseManifests(text string) ([]Manifest, error) {
	documents, err := Documents(text)
	if err != nil {
		if !strings.Contains(strings.ToLower(text), "apiversion") {
			return nil, UnrelatedError{err}
		}
		return nil, err
	}
	documents = slices.DeleteFunc(documents, isToolsFile)
	var s Scenario
	var first error
	for _, document := range documents {
		err := checkOneKind(document)
		if err == nil {
			err = s.add(document)
		}
		first = cmp.Or(first, err)
	}
	if first != nil && !slices.ContainsFunc(documents, looksLikeManifest) {
		return nil, UnrelatedError{first}
	}
	var all []Manifest
	for i, o := range s.Manifests {
		all = append(all, Manifest{o, s.nodes[i]})
	}
	return all, first
}

// isToolsFile says whether a document has an apiVersion or a kind for the sake of a tool, and not for a cluster.
func isToolsFile(document *yaml.Node) bool {
	if has(document, "spec") || has(document, "items") {
		return false
	}
	kind := field(document, "kind").Value
	group, _, hasGroup := strings.Cut(field(document, "apiVersion").Value, "/")
	isChart := kind == "" && has(document, "name") && has(document, "version")
	isKustomization := kind == "Kustomization" || group == "kustomize.config.k8s.io"
	isToolsConfig := hasGroup && kind != "" && kind != Kind && !has(document, "metadata")
	return isChart || isKustomization || isToolsConfig
}

// looksLikeManifest says whether a document is meant as one, even if a field's name is mistyped.
func looksLikeManifest(document *yaml.Node) bool {
	if document.Kind == yaml.SequenceNode {
		return len(document.Content) > 0 && looksLikeManifest(document.Content[0])
	}
	others := 0
	for _, e := range entries(document) {
		switch strings.ToLower(e.key.Value) {
		case "apiversion":
			return true
		case "kind", "metadata", "spec":
			others++
		}
	}
	return others >= 2
}

// checkOneKind finds two manifests with no separator, of which the first would be lost.
func checkOneKind(document *yaml.Node) error {
	seen := false
	for _, e := range entries(document) {
		if e.key.Value != "kind" {
			continue
		}
		if seen {
			return errorAt(e.key, "this is a second kind, so put a line with --- before its manifest")
		}
		seen = true
	}
	return nil
}

func checkManifest(n *yaml.Node) error {
	for _, e := range entries(n) {
		for _, name := range []string{"apiVersion", "kind", "metadata"} {
			if strings.EqualFold(e.key.Value, name) && !has(n, name) {
				return errorAt(e.key, "write %s, not %s", name, e.key.Value)
			}
		}
	}
	apiVersion := field(n, "apiVersion").Value
	_, err := schema.ParseGroupVersion(apiVersion)
	if err != nil || isEmpty(n, "apiVersion") || isEmpty(n, "kind") || isEmpty(n, "metadata", "name") {
		return errorAt(n, "a manifest needs an apiVersion, a kind and a metadata.name")
	}
	if apiVersion == APIVersion {
		return errorAt(field(n, "kind"), "the kind of %s is %s", APIVersion, Kind)
	}
	for _, part := range []string{"labels", "annotations"} {
		for _, value := range field(n, "metadata", part).Content {
			if value.Kind != yaml.AliasNode && value.ShortTag() != "!!str" && value.ShortTag() != "!!timestamp" {
				return errorAt(value, "%s hold only text: put quotes round this value", part)
			}
		}
	}
	return nil
}

func isEmpty(manifest *yaml.Node, path ...string) bool {
	n := field(manifest, path...)
	return n.Value == "" || n.ShortTag() == "!!null"
}

// Line returns the line of a field such as spec.items[0].name, or of as much of that path as the manifest has.
func (m Manifest) Line(path string) int {
	at := entry{key: m.node, value: m.node}
	for name := range strings.FieldsFuncSeq(path, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		inner, found := child(at.value, name)
		if !found {
			break
		}
		at = inner
	}
	return at.key.Line
}
