package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// A document is one value of a JSON or a YAML stream.
type document struct {
	// fields is nil if the value is no map.
	fields map[string]any
	line   int
}

// decode reads what several commands may have written to one file, each with its own byte order mark.
func decode(content []byte) ([]document, error) {
	content = bytes.ReplaceAll(content, []byte("\ufeff"), nil)
	if documents, err := decodeJSON(content); err == nil {
		return documents, nil
	}
	return decodeYAML(content)
}

func decodeJSON(content []byte) (documents []document, err error) {
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.UseNumber()
	for {
		var fields map[string]any
		if err := decoder.Decode(&fields); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		if err := kjson.ConvertMapNumbers(fields, 0); err != nil {
			return nil, err
		}
		documents = append(documents, document{fields: fields, line: 1})
	}
}

func decodeYAML(content []byte) (documents []document, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	for {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		top := root.Content[0]
		if top.Kind != yaml.MappingNode {
			if top.Tag != "!!null" {
				documents = append(documents, document{line: top.Line})
			}
			continue
		}
		keepText(top)
		for _, output := range splitOutputs(top) {
			var fields map[string]any
			if err := output.Decode(&fields); err != nil {
				return nil, err
			}
			widenNumbers(fields)
			documents = append(documents, document{fields: fields, line: output.Line})
		}
	}
}

// splitOutputs parts what appended outputs of kubectl have made one map. The next starts where a key comes again.
func splitOutputs(top *yaml.Node) (outputs []*yaml.Node) {
	var keys map[string]bool
	for pair := range slices.Chunk(top.Content, 2) {
		if keys == nil || keys[pair[0].Value] {
			keys = map[string]bool{}
			outputs = append(outputs, &yaml.Node{Kind: yaml.MappingNode, Line: pair[0].Line})
		}
		keys[pair[0].Value] = true
		last := outputs[len(outputs)-1]
		last.Content = append(last.Content, pair...)
	}
	return outputs
}

// keepText makes keys and times strings, as they are in JSON.
func keepText(n *yaml.Node) {
	for i, child := range n.Content {
		isKey := n.Kind == yaml.MappingNode && i%2 == 0 && child.Kind == yaml.ScalarNode && child.Tag != "!!merge"
		if isKey || child.Tag == "!!timestamp" {
			child.Tag = "!!str"
		}
		keepText(child)
	}
}

// widenNumbers gives whole numbers the type that Kubernetes's libraries expect.
func widenNumbers(value any) any {
	switch v := value.(type) {
	case int:
		return int64(v)
	case uint64:
		return float64(v)
	case []any:
		for i := range v {
			v[i] = widenNumbers(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = widenNumbers(v[key])
		}
	}
	return value
}

// strayOutputs are what kubectl prints that is no object.
var strayOutputs = []struct {
	line  *regexp.Regexp
	cause string
}{
	{
		regexp.MustCompile(`(?m)^(No resources found|[Ee]rror from server|error: |Warning: )`),
		"is a message of kubectl's: delete that line, or dump again without 2>&1",
	},
	{
		regexp.MustCompile(`(?m)^Name: {2,}\S`),
		"starts the output of `kubectl describe`: it needs `kubectl get` with -o yaml or -o json",
	},
	{
		regexp.MustCompile(`(?m)^(NAMESPACE|NAME|LAST SEEN) {2,}[A-Z]`),
		"starts a table: it needs `kubectl get` with -o yaml or -o json",
	},
}

// strayOutputIn returns an error with the line and the cause, if a file has such output.
func strayOutputIn(content []byte) error {
	for _, stray := range strayOutputs {
		if at := stray.line.FindIndex(content); at != nil {
			return fmt.Errorf("line %d %s", 1+bytes.Count(content[:at[0]], []byte("\n")), stray.cause)
		}
	}
	return nil
}
