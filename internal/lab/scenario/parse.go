package scenario

import (
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
	"k8s.io/apimachinery/pkg/util/rand"
	kyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// mostObjects is how many manifests a file may have.
const mostObjects = 200

// ReadFile reads and checks a scenario file.
func ReadFile(path string) (Scenario, error) {
	source, err := ReadText(path)
	if err != nil {
		return Scenario{}, err
	}
	s, err := Parse(source)
	if err != nil {
		return s, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// Parse checks a scenario. Its placeholders take sample values.
func Parse(source string) (Scenario, error) {
	return Scenario{Source: source}.With(Values{
		Run: "run-" + rand.String(5), Function: "function", EmptyPackage: "registry.example.org/provider-repro-empty:v0.1.0",
	})
}

// Values are what the placeholders stand for.
type Values struct {
	// Run is the name of one run.
	Run string
	// EmptyPackage is a Crossplane package that holds nothing.
	EmptyPackage string
	// Function is the name of a composition function that composes the resources which its input lists.
	Function string
}

// The placeholders that have a value of their own. Each ${Rand.…} gets a new one, as in uptest.
const (
	RunPlaceholder      = "${Run}"
	FunctionPlaceholder = "${Function}"
	PackagePlaceholder  = "${EmptyPackage}"
)

const placeholderNames = `Run|EmptyPackage|Function|Rand\.\w+`

var placeholder = regexp.MustCompile(`\$\{(` + placeholderNames + `)\}`)

// With returns the scenario with these values in its placeholders.
func (s Scenario) With(v Values) (Scenario, error) {
	filled := Scenario{Source: s.Source, Values: v, Unique: []string{v.Run}}
	text := placeholder.ReplaceAllStringFunc(s.Source, func(name string) string {
		switch name {
		case RunPlaceholder:
			return v.Run
		case FunctionPlaceholder:
			return v.Function
		case PackagePlaceholder:
			return v.EmptyPackage
		}
		random := "op-" + rand.String(8)
		filled.Unique = append(filled.Unique, random)
		return random
	})
	if err := filled.addAll(text); err != nil {
		return filled, err
	}
	if filled.Kind == "" {
		return filled, fmt.Errorf(
			"no document has `apiVersion: %s` and `kind: %s`: `repro show stuck-namespace` prints an example", APIVersion, Kind)
	}
	return filled, nil
}

func (s *Scenario) addAll(text string) error {
	all, err := Documents(text)
	if err != nil {
		return err
	}
	for _, document := range all {
		if err := s.add(document); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scenario) add(document *yaml.Node) error {
	kind := field(document, "kind").Value
	items := field(document, "items")
	switch {
	case kind == Kind && s.Kind != "":
		return errorAt(document, "this is a second Scenario, and a file holds one")
	case kind == Kind:
		return s.decode(document)
	case strings.HasSuffix(kind, "List") && items.Kind == yaml.SequenceNode:
		for _, item := range items.Content {
			if err := s.add(item); err != nil {
				return err
			}
		}
		return nil
	case len(s.Manifests) == mostObjects:
		return errorAt(document, "a file holds at most %d manifests", mostObjects)
	}
	if err := checkManifest(document); err != nil {
		return err
	}
	var manifest Fields
	if err := manifest.UnmarshalYAML(document); err != nil {
		return err
	}
	s.Manifests = append(s.Manifests, &kube.Object{Object: manifest})
	s.nodes = append(s.nodes, document)
	return nil
}

// Fields are an object or a patch. They are read as kubectl reads them.
type Fields map[string]any

// ParseFields returns the fields in a text of YAML or JSON, or nil if it is anything else.
func ParseFields(text string) Fields {
	documents, err := Documents(text)
	var fields Fields
	if err != nil || len(documents) == 0 || fields.UnmarshalYAML(documents[0]) != nil {
		return nil
	}
	return fields
}

// UnmarshalYAML is for the decoder.
func (f *Fields) UnmarshalYAML(n *yaml.Node) error {
	b, err := yaml.Marshal(n)
	if err == nil {
		err = kyaml.Unmarshal(b, (*map[string]any)(f))
	}
	if err != nil {
		return errorAt(n, "cannot read this object: %w", err)
	}
	return nil
}

// UnmarshalYAML is for the decoder.
func (s *Step) UnmarshalYAML(n *yaml.Node) error {
	type plain Step
	s.Line = n.Line
	return n.Decode((*plain)(s))
}
