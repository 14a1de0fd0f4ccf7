// Command catalogue writes what follows from the code and the scenario files: the reference, the list
// of scenarios, and the JSON Schema. Run it at the root of a checkout.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"reflect"
	"strings"
	"time"

	"github.com/invopop/jsonschema"

	"github.com/provider-repro/provider-repro/internal/lab/report"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func main() {
	// The schema comes first, since the list panics if a scenario uses a field that the old schema lacks.
	err := errors.Join(
		write("scenarios/schema.json", schema),
		write("docs/scenarios.md", scenarios),
		write("docs/reference.md", reference),
	)
	if err != nil {
		log.Fatal(err)
	}
}

func write(path string, content func() (string, error)) error {
	s, err := content()
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.WriteFile(path, []byte(s), 0o644)
}

const introduction = `<!-- Generated from scenarios/ by "make generate". -->

# Scenarios

Each is one known failure, which you can [play](repro.md). ` + "`repro show NAME`" + ` says why it happens.
Where kubectl alone can play it, the name links to the manifests and the commands.
`

func scenarios() (string, error) {
	var b strings.Builder
	b.WriteString(introduction)
	family := ""
	for _, s := range scenario.All() {
		if s.Family != family {
			family = s.Family
			fmt.Fprintf(&b, "\n## %s\n\n", family)
		}
		name := "`" + s.Name() + "`"
		if _, err := os.Stat("examples/" + s.Name() + "/manifests.yaml"); err == nil {
			name = "[" + name + "](../examples/" + s.Name() + "/manifests.yaml)"
		}
		says := s.Symptom
		if s.Guard {
			says += " ([guard](upstream-fix.md#judge-a-fix))"
		}
		var links []string
		for _, r := range s.Reports {
			links = append(links, "["+r[strings.Index(r, "/")+1:]+"]("+report.URL(r)+")")
		}
		if len(links) > 0 {
			says += " (" + strings.Join(links, ", ") + ")"
		}
		fmt.Fprintf(&b, "- %s: %s.\n", name, says)
	}
	return b.String(), nil
}

func schema() (string, error) {
	r := jsonschema.Reflector{FieldNameTag: "yaml", Anonymous: true, Mapper: durationsAsText}
	if err := r.AddGoComments("github.com/provider-repro/provider-repro", "internal/lab/scenario"); err != nil {
		return "", err
	}
	s := r.Reflect(&scenario.Scenario{})
	for _, definition := range s.Definitions {
		for property := definition.Properties.Oldest(); property != nil; property = property.Next() {
			refuseEmpty(property.Value)
		}
	}
	// An editor applies a schema to each document of a file, and the others are manifests.
	s.If = &jsonschema.Schema{Properties: jsonschema.NewProperties(), Required: []string{"kind"}}
	s.If.Properties.Set("kind", &jsonschema.Schema{Const: scenario.Kind})
	s.Then = &jsonschema.Schema{Ref: s.Ref}
	s.Ref = ""
	b, err := json.MarshalIndent(s, "", "  ")
	return string(b) + "\n", err
}

// refuseEmpty refuses a zero or an empty text, which would read as if the field were left out.
func refuseEmpty(s *jsonschema.Schema) {
	switch s.Type {
	case "integer":
		s.Minimum = "1"
	case "string":
		s.MinLength = new(uint64(1))
	}
}

func durationsAsText(t reflect.Type) *jsonschema.Schema {
	if t == reflect.TypeFor[time.Duration]() {
		return &jsonschema.Schema{Type: "string", Pattern: `^([0-9.]+(ns|us|µs|ms|s|m|h))+$`}
	}
	return nil
}
