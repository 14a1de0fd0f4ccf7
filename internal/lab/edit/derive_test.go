package edit

import (
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/kube"
)

func fields(t *testing.T, text string) (all map[string]any) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &all); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return all
}

func resource(t *testing.T, parameters string) *kube.Object {
	t.Helper()
	return &kube.Object{Object: fields(t, "spec: {forProvider: {"+parameters+"}}")}
}

const (
	textMap = "{type: object, additionalProperties: {type: string}}"
	tagList = "{type: array, items: {properties: {key: {type: string}, value: {type: string}}}}"
)

func TestWhichEditsAreDerived(t *testing.T) {
	for name, c := range map[string]struct {
		schema, example, other string
		// want has the patch of each edit, and untried each field with none.
		want, untried []string
	}{
		"a required text": {
			schema:  "required: [colour], properties: {colour: {type: string}}",
			example: "colour: red", want: []string{`{"colour":"redxRUN"}`},
		},
		"an optional number at its maximum": {
			schema:  "properties: {size: {type: integer, maximum: 3}}",
			example: "size: 3", want: []string{`{"size":2}`, `{"size":null}`},
		},
		"fields that the example lacks": {
			schema: "properties: {on1: {type: boolean, description: Defaults to true.}, mode: {enum: [a, b], default: a}, " +
				"age: {type: integer, description: 'An integer from 1,024 up.'}, blob: {type: string}}",
			want:    []string{`{"age":1025}`, `{"mode":"b"}`, `{"on1":false}`},
			untried: []string{"blob"},
		},
		"a map of tags": {
			schema: "properties: {tags: " + textMap + "}", example: "tags: {a: b, c: d}",
			want: []string{
				`{"tags":{"a":"bxRUN"}}`, `{"tags":{"c":"dxRUN"}}`, `{"tags":null}`,
				`{"tags":{"a":null}}`, `{"tags":{"c":null}}`, `{"tags":{"edited":"xRUN"}}`,
			},
		},
		"a list of tags that the example lacks": {
			schema: "properties: {tags: " + tagList + "}", want: []string{`{"tags":[{"key":"edited","value":"xRUN"}]}`},
		},
		"another example's value": {
			schema:  "required: [cidr], properties: {cidr: {type: string}}",
			example: "cidr: 10.0.0.0/16", other: "cidr: 10.1.0.0/16", want: []string{`{"cidr":"10.1.0.0/16"}`},
		},
		"a text in JSON": {
			schema:  "required: [body], properties: {body: {type: string}}",
			example: `body: '{"id": 1, "user": "ann"}'`, want: []string{`{"body":"{\"id\": 1, \"user\": \"annxRUN\"}"}`},
		},
		"an embedded object": {
			schema:  "required: [manifest], properties: {manifest: {type: object}}",
			example: "manifest: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: a}, data: {a: b}}",
			want: []string{
				`{"manifest":{"data":{"a":"bxRUN"}}}`, `{"manifest":{"data":{"edited":"xRUN"}}}`,
				`{"manifest":{"metadata":{"name":"xRUN"}}}`,
			},
		},
		"a name of the run's own is neither removed nor replaced by a shared one": {
			schema:  "properties: {mount: {type: string}}",
			example: "mount: kvRUN", other: "mount: secret", want: []string{`{"mount":"kvxRUN"}`},
		},
		"another example's path is not set": {
			schema: "properties: {path: {type: string}}", other: "path: prod", untried: []string{"path"},
		},
		"what may be someone else's, or secret": {
			schema: "required: [userId, members], properties: {userId: {type: integer}, password: {type: string}, " +
				"archiveOnDestroy: {type: boolean}, members: {type: array, items: {pattern: '@'}}}",
			example: "userId: 42, password: hunter, members: [a@b]", other: "userId: 7, members: [alice@b]",
			untried: []string{"archiveOnDestroy", "members[0]", "password", "userId"},
		},
		"an embedded Secret": {
			schema:  "required: [manifest], properties: {manifest: {type: object}}",
			example: "manifest: {apiVersion: v1, kind: Secret, stringData: {a: b}}", untried: []string{"manifest.stringData"},
		},
		"places, references and protections": {
			schema: "properties: {region: {type: string}, vpcId: {type: string}, vpcIdRef: {type: object}, " +
				"deletionProtection: {type: boolean}}",
			example: "region: a, vpcIdRef: {name: b}", untried: []string{"deletionProtection", "region", "vpcIdRef"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			example := resource(t, c.example)
			before := encode(example.Object)
			edits, untried := Derive(Source{
				Resource: example, Schema: fields(t, "{"+c.schema+"}"), Others: []*kube.Object{resource(t, c.other)},
				Unique: "RUN",
			})
			var patches, names []string
			for _, e := range edits {
				patches = append(patches, encode(e.Patch()))
			}
			for _, u := range untried {
				names = append(names, u.Field)
			}
			if !slices.Equal(patches, c.want) || !slices.Equal(names, c.untried) {
				t.Errorf("got\n%s\nand no edit of %q", strings.Join(patches, "\n"), names)
			}
			if encode(example.Object) != before {
				t.Error("the example has changed")
			}
		})
	}
}

func TestAnEditKnowsItsValues(t *testing.T) {
	e := Edit{
		Before: fields(t, `{a: x, b: x, body: '{"user": "ann", "id": "i"}'}`),
		After:  fields(t, `{a: x, body: '{"user": "bob", "id": "i"}'}`),
	}
	old, added := e.Values()
	if !slices.Equal(old, []string{"x", "ann"}) || !slices.Equal(added, []string{"bob"}) {
		t.Errorf("it takes %q away, and brings %q", old, added)
	}
}
