package scenario

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// NotSecret is the annotation of a Secret whose values may be shared.
const NotSecret = "repro.crossplane.io/not-secret"

// In a file that is to be read and written again, each placeholder is masked as a word,
// since its braces would end a flow mapping.
var masked = regexp.MustCompile(`placeholder__([\w.]+?)__`)

// Mask makes each placeholder a plain word.
func Mask(source string) string { return placeholder.ReplaceAllString(source, "placeholder__${1}__") }

// Unmask undoes Mask.
func Unmask(text string) string { return masked.ReplaceAllString(text, "$${${1}}") }

// Shareable returns the file for a report. The values of its Secrets are left out.
func (s Scenario) Shareable() string {
	all, _ := documents(Mask(s.Source)) // It has been parsed before.
	changed := false
	var redact func(n *yaml.Node, inSecret bool)
	redact = func(n *yaml.Node, inSecret bool) {
		if inSecret && n.Kind == yaml.AliasNode {
			n = n.Alias
		}
		if inSecret && n.Kind == yaml.ScalarNode {
			n.SetString("REDACTED") // This is valid base64 too.
			changed = true
		}
		isSecret := field(n, "kind").Value == "Secret" && field(field(field(n, "metadata"), "annotations"), NotSecret).Value != "true"
		isPatch := field(n, "kind").Kind == 0 && !strings.Contains(s.Source, NotSecret) && strings.Contains(s.Source, "Secret")
		for i, child := range n.Content {
			if n.Kind != yaml.MappingNode {
				redact(child, inSecret)
			} else if key := n.Content[max(i-1, 0)].Value; i%2 == 1 {
				redact(child, inSecret || (isSecret || isPatch) && (key == "stringData" || key == "data"))
			}
		}
	}
	var b strings.Builder
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	for _, document := range all {
		redact(document, false)
		_ = encoder.Encode(document) // A builder does not fail.
	}
	if !changed {
		return s.Source
	}
	return "# Put your own values in place of each REDACTED.\n" + Unmask(b.String())
}
