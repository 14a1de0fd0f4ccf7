package scenario

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/util/rand"
	kyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// The limits of a file.
const (
	mostBytes   = 1 << 20
	mostObjects = 200
	mostSteps   = 500
	mostCopies  = 5000
	mostRounds  = 100
	longestName = 50
)

// ReadText reads a file of at most 1 MiB, in UTF-8 or, with a byte order mark, UTF-16.
func ReadText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	b, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), mostBytes+1))
	if len(b) > mostBytes {
		return "", fmt.Errorf("%s is larger than the limit of 1 MiB", path)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(b)), err
}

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

var placeholder = regexp.MustCompile(`\$\{(Run|EmptyPackage|Function|Rand\.\w+)\}`)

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
		filled.Unique = append(filled.Unique, "op-"+rand.String(8))
		return filled.Unique[len(filled.Unique)-1]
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

// Documents returns the documents of a YAML stream that are not empty.
func Documents(text string) ([]*yaml.Node, error) {
	var all []*yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, withLine(text, err)
		}
		if root := document.Content[0]; root.Tag != "!!null" {
			all = append(all, root)
		}
	}
}

// withLine adds the line to an error of the YAML library, which leaves it out for the first
// line, and for a character that is not text.
func withLine(text string, err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.HasPrefix(message, "line ") {
		return errors.New(message)
	}
	at := strings.IndexFunc(text, func(r rune) bool {
		return r == utf8.RuneError || r < ' ' && !strings.ContainsRune("\t\n\r", r)
	})
	if _, anchor, unknown := strings.Cut(message, "unknown anchor '"); unknown {
		// This may be a password that lacks its quotes.
		at, message = strings.Index(text, "*"+strings.Split(anchor, "'")[0]), "unknown anchor referenced"
	}
	return fmt.Errorf("line %d: %s", 1+strings.Count(text[:max(at, 0)], "\n"), message)
}

// field returns the value under a key of a mapping, or an empty node.
func field(n *yaml.Node, key string) *yaml.Node {
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		if n.Content[i].Value == key {
			return n.Content[i+1]
		}
	}
	return &yaml.Node{Line: n.Line}
}

func errorAt(n *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", n.Line, fmt.Errorf(format, args...))
}

func (s *Scenario) addAll(text string) error {
	all, err := Documents(text)
	for _, document := range all {
		if err := s.add(document); err != nil {
			return err
		}
	}
	return err
}

func (s *Scenario) add(document *yaml.Node) error {
	switch kind, items := field(document, "kind").Value, field(document, "items"); {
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
	var manifest Fields
	if err := checkManifest(document); err != nil {
		return err
	}
	if err := document.Decode(&manifest); err != nil {
		return err
	}
	s.Manifests, s.nodes = append(s.Manifests, &kube.Object{Object: manifest}), append(s.nodes, document)
	return nil
}

// Fields are an object or a patch. They are read as kubectl reads them.
type Fields map[string]any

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
