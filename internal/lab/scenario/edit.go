package scenario

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// WithSpecValue returns the scenario with another word in each field spec.NAME that has a given one, in
// manifests and in patches. All else in its file stays as it is, and so on the same line.
func (s Scenario) WithSpecValue(name, old, replacement string) (Scenario, error) {
	source := Mask(s.Source)
	documents, err := Documents(source)
	if err != nil {
		return s, err
	}
	var found []*yaml.Node
	var search func(*yaml.Node)
	search = func(n *yaml.Node) {
		if value := field(n, "spec", name); value.Value == old && !slices.Contains(found, value) {
			found = append(found, value)
		}
		for _, inner := range n.Content {
			search(inner)
		}
	}
	for _, document := range documents {
		search(document)
	}
	lines := strings.Split(source, "\n")
	// From the right, so that an edit moves no word that is still to come.
	slices.SortFunc(found, func(a, b *yaml.Node) int { return b.Column - a.Column })
	for _, value := range found {
		line := []rune(lines[value.Line-1])
		before, rest := string(line[:value.Column-1]), string(line[value.Column-1:])
		lines[value.Line-1] = before + strings.Replace(rest, old, replacement, 1)
	}
	s.Source = Unmask(strings.Join(lines, "\n"))
	return s.With(s.Values)
}
