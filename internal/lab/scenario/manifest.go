package scenario

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Manifest is an object, and the text that it was read from.
type Manifest struct {
	*kube.Object
	node *yaml.Node
}

// ParseManifests returns each good manifest of a text, and the error of the first document that is none.
func ParseManifests(text string) (all []Manifest, err error) {
	documents, err := Documents(text)
	var s Scenario
	for _, document := range documents {
		err = cmp.Or(err, secondKind(document), s.add(document))
	}
	for i, o := range s.Manifests {
		all = append(all, Manifest{o, s.nodes[i]})
	}
	return all, err
}

// secondKind finds two manifests with no separator, of which the first would be lost.
func secondKind(document *yaml.Node) error {
	seen := false
	for i := 0; document.Kind == yaml.MappingNode && i < len(document.Content); i += 2 {
		if key := document.Content[i]; key.Value == "kind" {
			if seen {
				return fmt.Errorf("line %d: this is a second kind, so put a line with --- before its manifest", key.Line)
			}
			seen = true
		}
	}
	return nil
}

// Line returns the line of a field such as spec.items[0].name, or of as much of that path as the manifest has.
func (m Manifest) Line(path string) int {
	n, line := m.node, m.node.Line
	for part := range strings.FieldsFuncSeq(path, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		parent := n
		if i, err := strconv.Atoi(part); err == nil && n.Kind == yaml.SequenceNode && i < len(n.Content) {
			n, line = n.Content[i], n.Content[i].Line
		}
		for i := 0; parent.Kind == yaml.MappingNode && i < len(parent.Content); i += 2 {
			if parent.Content[i].Value == part {
				n, line = parent.Content[i+1], parent.Content[i].Line
			}
		}
		if n == parent {
			break
		}
	}
	return line
}
