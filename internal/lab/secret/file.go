package secret

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// The comments that open a file from which values have been taken out.
const (
	referencesNote = "# This file has no Secret's value. To play it, add --secrets PATH, " +
		"with the manifests that were checked.\n"
	redactedNote = "# Put your own values in place of each " + Redacted + ".\n"
)

// LearnFile adds the values in a scenario's Secrets, and in its patches of them.
func (v *Values) LearnFile(s scenario.Scenario) {
	for _, o := range s.Objects() {
		v.Learn(o)
	}
	v.learnPlaces(readFile(s.Source))
}

func (v *Values) learnPlaces(f file) {
	for _, p := range f.places {
		if !isPlaceholder(p.text) {
			v.learn("a Secret in the scenario", p.place)
		}
	}
}

// isPlaceholder says whether each run makes a value up anew, so that the file does not have it.
func isPlaceholder(masked string) bool { return onePlaceholder.MatchString(scenario.Unmask(masked)) }

var onePlaceholder = regexp.MustCompile(`^\$\{(Run|Rand\.\w+)\}$`)

// HideFile returns a scenario's file without the values of Secrets. If it has none, it is
// unchanged. A value from the user's manifests leaves a reference, which FillFile follows.
func (v *Values) HideFile(text string) string {
	f := readFile(text)
	if len(f.documents) == 0 {
		return "" // Only a file that can be read has places.
	}
	v.learnPlaces(f)
	changed := false
	set := func(n *yaml.Node, hidden string) {
		if hidden != n.Value {
			n.Value = hidden
			n.Tag = "!!str"
			n.Style = 0
			changed = true
		}
	}
	for _, p := range f.places {
		if p.text != "" && !isReference(p.node.Value) && !isPlaceholder(p.text) {
			set(p.node, v.standIn(v.addressOf(sourceOf(p.node), p.secretName, p.key)))
		}
	}
	var hide func(field string, n *yaml.Node)
	hide = func(field string, n *yaml.Node) {
		v.hideInComments(n)
		if n.Kind == yaml.ScalarNode && !isTypeField(field) {
			set(n, v.referInScalar(field, n))
		}
		for i, child := range n.Content {
			switch {
			case n.Kind != yaml.MappingNode:
				hide(field, child)
			case i%2 == 1:
				hide(n.Content[i-1].Value, child)
			case mayBeData(child.Value):
				hide("", child)
			default:
				v.hideInComments(child)
			}
		}
	}
	for _, document := range f.documents {
		hide("", document)
	}
	hasValue := func(comment string) bool { return v.Hide(comment) != comment }
	if !changed && !slices.ContainsFunc(comment.FindAllString(text, -1), hasValue) {
		return text
	}
	hidden := strings.TrimPrefix(encode(f.documents), referencesNote)
	if HasReferences(hidden) {
		return referencesNote + hidden
	}
	return redactedNote + hidden
}

var comment = regexp.MustCompile(`(?m)(^|\s)#.*`)

func (v *Values) hideInComments(n *yaml.Node) {
	n.HeadComment = v.Hide(n.HeadComment)
	n.LineComment = v.Hide(n.LineComment)
	n.FootComment = v.Hide(n.FootComment)
}

func sourceOf(n *yaml.Node) source {
	return source{text: n.Value, isNumber: n.ShortTag() == "!!int" || n.ShortTag() == "!!float"}
}

func (v *Values) referInScalar(field string, n *yaml.Node) string {
	if s := sourceOf(n); s.isNumber && len(v.find(field, s.text)) > 0 {
		return v.standIn(v.addressOf(s, "", ""))
	}
	return v.referInField(field, n.Value)
}

func encode(documents []*yaml.Node) string {
	text, _ := scenario.Encode(documents...) // They were read from YAML.
	return scenario.Unmask(text)
}

// A file is a scenario's, with its placeholders masked.
type file struct {
	documents []*yaml.Node
	// objects are its manifests, and those that its steps create.
	objects []*kube.Object
	places  []filePlace
}

// A filePlace is a secret place in a file.
type filePlace struct {
	place
	node       *yaml.Node
	secretName string
}

// readFile returns an empty file for a text that is no YAML.
func readFile(text string) file {
	var f file
	f.documents, _ = scenario.Documents(scenario.Mask(text))
	for _, document := range f.documents {
		f.findObjects(document)
	}
	for _, document := range f.documents {
		f.findPlaces(document, position{})
	}
	return f
}

func (f *file) findObjects(n *yaml.Node) {
	var o kube.Object
	if n.Kind == yaml.MappingNode && n.Decode(&o.Object) == nil && o.GetName() != "" && o.GetKind() != scenario.Kind {
		f.objects = append(f.objects, &o)
		return
	}
	for _, child := range n.Content {
		f.findObjects(child)
	}
}

// A position is what the nodes above a node say of it.
type position struct {
	// inSecret is set inside a Secret, and inside a patch that may be of one.
	inSecret   bool
	secretName string
	// field is set below a Secret's data or stringData. key is the name of the nearest field.
	field, key string
}

// pathToData matches a field that a check expects of a Secret inside a resource.
var pathToData = regexp.MustCompile(`^(?:spec|status)\..*\.(data|stringData)\.`)

func (f *file) findPlaces(n *yaml.Node, at position) {
	if n.Kind == yaml.AliasNode && at.inSecret {
		n = n.Alias
	}
	switch n.Kind {
	case yaml.ScalarNode:
		isData := at.field != "" && n.ShortTag() != "!!null"
		if isData || quotesSecret(at.key, n.Value, at.inSecret) {
			f.places = append(f.places, filePlace{place{at.field, at.key, n.Value}, n, at.secretName})
		}
	case yaml.SequenceNode:
		for _, item := range n.Content {
			f.findPlaces(item, at)
		}
	case yaml.MappingNode:
		f.findPlacesInFields(n, at)
	}
}

func (f *file) findPlacesInFields(n *yaml.Node, at position) {
	var own struct {
		Kind, Patch string
		Metadata    struct {
			Name        string
			Annotations map[string]string
		}
		Spec map[string]any
	}
	_ = n.Decode(&own) // What does not fit is left empty.
	if own.Kind != "" && at.field == "" {
		if own.Kind == kube.Secret.Kind && own.Metadata.Annotations[NotSecret] == "true" {
			return
		}
		at = position{inSecret: own.Kind == kube.Secret.Kind, secretName: own.Metadata.Name}
	}
	for i := 0; i < len(n.Content); i += 2 {
		inner := at
		inner.key = n.Content[i].Value
		path := pathToData.FindStringSubmatch(inner.key)
		switch {
		case at.field != "":
		case at.inSecret && isDataField(inner.key):
			inner.field = inner.key
		case path != nil && f.has(embedsSecret):
			inner.inSecret = true
			inner.field = path[1]
		case inner.key == "with" && own.Patch != "":
			inner.inSecret = f.mayBeSecret(own.Patch)
		case inner.key == "metadata" && Holds(&kube.Object{Object: own.Spec}):
			inner.inSecret = true // Its annotations can patch that Secret.
		}
		f.findPlaces(n.Content[i+1], inner)
	}
}

func (f *file) has(match func(*kube.Object) bool) bool { return slices.ContainsFunc(f.objects, match) }

func embedsSecret(o *kube.Object) bool { return !isSecret(o) && Holds(o) }

// oneObject has the kind, without its group, and the name, without its namespace.
var oneObject = regexp.MustCompile(
	`^(?:objects\.get\(|outside\('v1', *)['"](\w+)[\w.-]*['"], *(?:'[^']*', *)?['"](?:[^'"/]*/)?([^'"]*)['"]\)$`)

// mayBeSecret says whether the target of a patch can be a Secret that is not exempt, or have one inside it.
func (f *file) mayBeSecret(target string) bool {
	switch target {
	case "external", "externals":
		return f.has(func(o *kube.Object) bool { return o.GetKind() == names.Password.Kind })
	case "resource", "resources":
		return f.has(embedsSecret)
	}
	match := oneObject.FindStringSubmatch(target)
	if match == nil {
		return true
	}
	kind, name := match[1], match[2]
	named := func(o *kube.Object) bool { return o.GetKind() == kind && o.GetName() == name }
	if !f.has(named) {
		return kind != kube.ConfigMap.Kind
	}
	return f.has(func(o *kube.Object) bool { return named(o) && Holds(o) })
}
