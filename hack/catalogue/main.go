// Command catalogue writes what follows from the scenario files: the table in the docs,
// and the JSON Schema. Run it at the root of a checkout.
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
	// The schema comes first, since the table panics if a scenario uses a field that the old schema lacks.
	if err := errors.Join(write("scenarios/schema.json", schema), write("docs/scenarios.md", table)); err != nil {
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

const introduction = `<!-- Generated from the files in scenarios/ by "make generate". -->

# Scenarios

A scenario is one known failure, as a [file](scenario-files.md). ` + "`repro run NAME` plays it, `repro show NAME`" + `
prints it, and ` + "`repro up NAME`" + ` holds it at its symptom. Where kubectl alone can play it, the name links to
the manifests and commands for that. For a real incident, start at
[Troubleshooting](explain.md#troubleshooting-by-hand).
`

func table() (string, error) {
	b, family := strings.Builder{}, ""
	b.WriteString(introduction)
	for _, s := range scenario.All() {
		if s.Family != family {
			family = s.Family
			fmt.Fprintf(&b, "\n## %s\n\n| Name | What happens | Reports |\n| --- | --- | --- |\n", family)
		}
		name, says := "`"+s.Name()+"`", s.Symptom+". "+s.Description
		if _, err := os.Stat("examples/" + s.Name() + "/manifests.yaml"); err == nil {
			name = "[" + name + "](../examples/" + s.Name() + "/manifests.yaml)"
		}
		if s.Guard {
			says += " It is a [guard](upstream-fix.md#judge-a-fix)."
		}
		if s.Needs.WholeCluster != "" {
			says += " It is played alone, since " + s.Needs.WholeCluster + "."
		}
		var links []string
		for _, r := range s.Reports {
			links = append(links, "["+r[strings.Index(r, "/")+1:]+"]("+report.URL(r)+")")
		}
		fmt.Fprintf(&b, "| %s | %s | %s |\n", name, says, strings.Join(links, ", "))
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
