package secret

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// LearnFile adds the values in a scenario's Secrets, and in its patches of them.
func (v *Values) LearnFile(s scenario.Scenario) {
	for _, o := range s.Objects() {
		v.Learn(o)
	}
	visitPlaces(s, func(field string, n *yaml.Node) { v.learn(field, n.Value) })
}

// HideFile returns a scenario's file without the values of its Secrets. If it has none, it is unchanged.
func (v *Values) HideFile(source string) string {
	s, err := scenario.Parse(source)
	if err != nil {
		return "" // Only a file that can be read has places.
	}
	v.LearnFile(s)
	changed := false
	documents := visitPlaces(s, func(_ string, n *yaml.Node) {
		n.SetString(Redacted)
		changed = true
	})
	var hide func(n *yaml.Node, isText bool)
	hide = func(n *yaml.Node, isText bool) {
		texts := []*string{&n.HeadComment, &n.LineComment, &n.FootComment}
		if isText {
			texts = append(texts, &n.Value)
		}
		for _, text := range texts {
			if hidden := v.Hide(*text); hidden != *text {
				*text, n.Tag, changed = hidden, "", true
			}
		}
		for i, child := range n.Content {
			hide(child, n.Kind != yaml.MappingNode || i%2 == 1 && !isTypeField(n.Content[i-1].Value))
		}
	}
	var b strings.Builder
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	for _, document := range documents {
		hide(document, false)
		_ = encoder.Encode(document) // A builder does not fail.
	}
	// A comment outside any document's fields is in no node.
	if !changed &&
		!slices.ContainsFunc(comment.FindAllString(s.Source, -1), func(c string) bool { return v.Hide(c) != c }) {
		return s.Source
	}
	return "# Put your own values in place of each " + Redacted + ".\n" + scenario.Unmask(b.String())
}

var comment = regexp.MustCompile(`(?m)(^|\s)#.*`)

// visitPlaces calls visit for each value that stands in a secret place, and returns the file's documents.
func visitPlaces(s scenario.Scenario, visit func(field string, n *yaml.Node)) []*yaml.Node {
	documents, _ := scenario.Documents(scenario.Mask(s.Source)) // It has been parsed before.
	var walk func(n *yaml.Node, secret bool, place string)
	walk = func(n *yaml.Node, secret bool, place string) {
		if n.Kind == yaml.AliasNode && secret {
			n = n.Alias
		}
		if n.Kind == yaml.ScalarNode && place != "" && n.Tag != "!!null" {
			visit(place, n)
		}
		var own struct {
			Kind, Patch string
			Metadata    struct{ Annotations map[string]string }
		}
		_ = n.Decode(&own) // What does not fit is left empty.
		exempt := own.Metadata.Annotations[NotSecret] == "true"
		if own.Kind != "" && place == "" {
			secret = own.Kind == kube.Secret.Kind && !exempt
		}
		for i, child := range n.Content {
			if n.Kind != yaml.MappingNode {
				walk(child, secret, place)
				continue
			}
			switch key := n.Content[max(i-1, 0)].Value; {
			case i%2 == 0:
			case place != "":
				walk(child, true, place)
			case secret && (key == "data" || key == "stringData"),
				key == corev1.LastAppliedConfigAnnotation && (secret || holdsJSONSecret(child.Value)):
				walk(child, true, key)
			default:
				walk(child, secret || key == "with" && own.Patch != "" && mayBeSecret(s, own.Patch), "")
			}
		}
	}
	for _, document := range documents {
		walk(document, false, "")
	}
	return documents
}

func holdsJSONSecret(applied string) bool {
	objects, _ := kube.Decode([]byte(applied))
	return slices.ContainsFunc(objects, Holds)
}

var oneObject = regexp.MustCompile(`^(?:objects\.get\(|outside\('v1', *)'(\w+)', *(?:'[^']*', *)?'([^']*)'\)$`)

// mayBeSecret says whether the target of a patch can be a Secret that is not exempt.
func mayBeSecret(s scenario.Scenario, target string) bool {
	has := func(match func(*kube.Object) bool) bool { return slices.ContainsFunc(s.Objects(), match) }
	m := oneObject.FindStringSubmatch(target)
	switch {
	case target == "external" || target == "externals":
		return has(func(o *kube.Object) bool { return o.GetKind() == names.Password.Kind })
	case m == nil:
		return true
	case m[1] != kube.Secret.Kind:
		return m[1] != kube.ConfigMap.Kind // Another kind can have a Secret inside it.
	}
	named := func(o *kube.Object) bool { return o.GroupVersionKind() == kube.Secret && o.GetName() == m[2] }
	return !has(named) || has(func(o *kube.Object) bool { return named(o) && isSecret(o) })
}
