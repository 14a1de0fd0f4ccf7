package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"go.yaml.in/yaml/v4"

	"github.com/provider-repro/provider-repro/internal/text"
	"github.com/provider-repro/provider-repro/scenarios"
)

// fileSchema is the JSON Schema that editors use too.
var fileSchema = sync.OnceValue(func() *jsonschema.Schema {
	const url = "embedded:///schema.json"
	compiler := jsonschema.NewCompiler()
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(scenarios.Schema))
	if err == nil {
		err = compiler.AddResource(url, document)
	}
	if err != nil {
		panic(err) // The file is compiled in.
	}
	return compiler.MustCompile(url + "#/$defs/Scenario")
})

// checkSchema returns the first place where a document does not fit the schema.
func checkSchema(document *yaml.Node) error {
	value, err := jsonValue(document)
	if err != nil {
		return err
	}
	err = fileSchema().Validate(value)
	invalid, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err
	}
	var violations []violation
	for _, cause := range innermost(invalid) {
		if v := explain(document, cause); v.message != "" {
			violations = append(violations, v)
		}
	}
	if len(violations) == 0 {
		return nil
	}
	first := slices.MinFunc(violations, compareViolations)
	return errorAt(first.at, "%s", first.message)
}

// jsonValue returns a node as the validator takes it.
func jsonValue(n *yaml.Node) (any, error) {
	n = resolved(n)
	if !strings.HasPrefix(n.ShortTag(), "!!") {
		return nil, errorAt(n, "YAML takes %s as a tag: put quotes round a value that starts with !", n.Tag)
	}
	switch {
	case n.Kind == yaml.MappingNode:
		fields := map[string]any{}
		for _, e := range entries(n) {
			value, err := jsonValue(e.value)
			if err != nil {
				return nil, err
			}
			fields[e.key.Value] = value
		}
		return fields, nil
	case n.Kind == yaml.SequenceNode:
		items := []any{}
		for _, item := range n.Content {
			value, err := jsonValue(item)
			if err != nil {
				return nil, err
			}
			items = append(items, value)
		}
		return items, nil
	case slices.Contains([]string{"!!null", "!!bool", "!!int", "!!float"}, n.ShortTag()):
		var value any
		err := Decode(n, &value)
		return value, err
	}
	return n.Value, nil
}

func innermost(e *jsonschema.ValidationError) (all []*jsonschema.ValidationError) {
	if len(e.Causes) == 0 {
		return append(all, e)
	}
	for _, cause := range e.Causes {
		all = append(all, innermost(cause)...)
	}
	return all
}

// A violation is an error of the validator in a user's words. It has no message if the decoder takes the value.
type violation struct {
	at      *yaml.Node
	message string
	missing bool
}

// compareViolations puts a missing field last, since it is often one that is mistyped further down.
func compareViolations(a, b violation) int {
	switch {
	case a.missing && !b.missing:
		return 1
	case b.missing && !a.missing:
		return -1
	}
	return cmp.Or(a.at.Line-b.at.Line, a.at.Column-b.at.Column, cmp.Compare(a.message, b.message))
}

func explain(document *yaml.Node, e *jsonschema.ValidationError) violation {
	n := field(document, e.InstanceLocation...)
	schema := schemaAt(e.InstanceLocation)
	switch cause := e.ErrorKind.(type) {
	case *kind.Required:
		return violation{at: n, message: "the field " + cause.Missing[0] + " is missing", missing: true}
	case *kind.AdditionalProperties:
		name := slices.Min(cause.Properties)
		unknown, _ := child(n, name)
		names := slices.Sorted(maps.Keys(schema.Properties))
		return violation{at: unknown.key, message: fmt.Sprintf(
			"there is no field %q here: did you mean %s? The fields are %s",
			name, text.Nearest(name, names), strings.Join(names, ", "))}
	}
	return violation{at: n, message: explainValue(n, e.InstanceLocation, schema)}
}

// explainValue says what a value must be. YAML's decoder takes more than JSON's types do: it reads
// any single value as text, and yes or no as true or false.
func explainValue(n *yaml.Node, path []string, schema *jsonschema.Schema) string {
	switch want := schema.Types.ToStrings()[0]; {
	case want == "array":
		return "this must be a list"
	case want == "object":
		return "this must be fields, written as name: value"
	case n.Kind != yaml.ScalarNode || n.ShortTag() == "!!null" || n.Value == "":
		return `this must be one value; put quotes round a text that has ": ", or that starts with { or [`
	case schema.Enum != nil:
		var allowed []string
		for _, value := range schema.Enum.Values {
			allowed = append(allowed, fmt.Sprint(value))
		}
		return fmt.Sprintf("%s must be %s, not %q", path[len(path)-1], strings.Join(allowed, " or "), n.Value)
	case schema.Pattern != nil: // Only a duration has one.
		return notATime(n.Value)
	case want == "integer":
		return fmt.Sprintf("%q must be a whole number of 1 or more", n.Value)
	case want == "boolean" && n.Decode(new(bool)) != nil:
		return fmt.Sprintf("%q must be true or false", n.Value)
	}
	return ""
}

// schemaAt returns the schema of a place that the validator has come to.
func schemaAt(path []string) *jsonschema.Schema {
	schema := fileSchema()
	for _, name := range path {
		switch {
		case schema.Items2020 != nil:
			schema = schema.Items2020
		case schema.Properties[name] != nil:
			schema = schema.Properties[name]
		default:
			schema = schema.AdditionalProperties.(*jsonschema.Schema)
		}
		if schema.Ref != nil {
			schema = schema.Ref
		}
	}
	return schema
}
