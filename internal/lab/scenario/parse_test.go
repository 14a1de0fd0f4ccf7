package scenario

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/cel-go/common/types"
	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// The step is on line 5, and the manifest on line 7.
const sample = `apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata: {name: resource}
signature:
- expect: resource.gone()
---
{apiVersion: v1, kind: Namespace, metadata: {name: ${Run}, labels: {a: resource}}}
`

func must[T any](t *testing.T) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestAnErrorNamesItsLineAndWhatWouldBeRight(t *testing.T) {
	const step = "expect: resource.gone()"
	for _, c := range [][3]string{
		{step, "expcet: 'true'", `line 5: there is no field "expcet" here: did you mean expect?`},
		{step, "expect: resorce.gone()", "line 5: cannot read the expression `resorce.gone()`: " +
			"undeclared reference to 'resorce'; the variables are"},
		{step, "expect: resource.gone(", "line 5: cannot read the expression"},
		{step, "expect: exits", "line 5: `exits` must be true or false, but is a int"},
		{step, "expect: !resource.gone()", "line 5: YAML takes !resource.gone() as a tag: put quotes"},
		{step, "expect: a ? b : c", "line 5: mapping values are not allowed"},
		{step, "expect: '" + strings.Repeat("true && ", 600) + "true'", "exceeds limit"},
		{step, step + "\n  delete: ns", "line 5: a step does one thing, and this one has delete and expect"},
		{step, step + "\n  with: {}", "line 6: with goes only with a step such as patch"},
		{step, step + "\n  lasting: long", "line 5: lasting must be sweep, or a time"},
		{step, step + "\n  found: ${nothing}", "line 6: cannot read the expression `nothing`"},
		{step, step + "\n  " + step, `line 6: mapping key "expect" already defined`},
		{step, "{wait: 'true', within: 3}", `line 5: "3" must be a time such as 3s`},
		{step, "{wait: 'true', atMost: 3s}", "line 5: the signature could never fail"},
		{step, "{wait: 'true', absent: {because: x}}", "line 5: in a wait, `absent` needs a condition"},
		{step, "patch: ns", "line 5: patch needs the change"},
		{step, "{patch: ns, with: {a: '${oops}'}}", "line 5: cannot read the expression `oops`"},
		{step, "{delete: ns, cascade: fast}", `line 5: cascade must be background or foreground or orphan, not "fast"`},
		{step, "intercept: {refuse: 200}", "line 5: refuse must be an HTTP status"},
		{step, "create: {kind: Secret}", "line 5: a manifest needs an apiVersion"},
		{step, "shell: rm -rf /", `line 5: there is no field "shell"`},
		{step, strings.Repeat(step+"\n- ", 500) + step, "at most 500 steps"},
		{"v1alpha1", "v2", "line 1: apiVersion must be repro.crossplane.io/v1alpha1"},
		{"{name: resource}", "{name: My Bug}", "line 3: the name must be"},
		{"signature:", "provoke:", "line 1: the field signature is missing"},
		{"kind: Scenario", "kind: Scenaryo", "line 2: the kind of repro.crossplane.io/v1alpha1 is Scenario"},
		{"kind: Namespace, ", "", "line 7: a manifest needs"},
		{"a: resource", "a: 1", "line 7: labels hold only text"},
		{"---", "---\n" + sample + "---", "line 7: this is a second Scenario"},
		{sample, "", "no document has"},
		{sample, "a: [", "line 1: did not find expected node content"},
		{"kind: Namespace", "kind: null", "line 7: a manifest needs"},
		{"signature:", "signatur:", `line 4: there is no field "signatur" here: did you mean signature?`},
		{step, "{wait: 'true', within: 3h}", `line 5: "3h" must be a time such as 3s, of at most 2h`},
		{step, "{repeat: 0, steps: [{say: a}]}", `line 5: "0" must be a whole number of 1 or more`},
		{step, "repeat: 2\n  steps:\n  - say: ${oops}", "line 7: cannot read the expression `oops`"},
		{step, "save:\n    a: oops", "line 6: cannot read the expression `oops`"},
		{step, "save: {a: [1]}", "line 5: this must be one value"},
		{step, step + "\n  optional: maybe", `line 6: "maybe" must be true or false`},
		{step, "expect:", "line 5: this must be one value"},
		{"- " + step, "  " + step, "line 5: this must be a list"},
		{step, "say: *hunter2", "line 5: this alias has no anchor: put quotes round a value that starts with *"},
		{step, "say: caf\xe9 au lait", "line 5: invalid trailing UTF-8"},
		{step, "&loop {repeat: 2, steps: [*loop]}", "line 1: with its aliases written out"},
		{step, "say: &a " + strings.Repeat("x", 500_000) + strings.Repeat("\n- say: *a", 900), "limit of 4 MiB"},
	} {
		if _, err := Parse(strings.Replace(sample, c[0], c[1], 1)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.60q: got %.300v, want %s", c[1], err, c[2])
		}
	}
}

func TestAValueNeedsNoQuotesWhereYAMLReadsItAsMeant(t *testing.T) {
	const steps = "- &step {expect: true, say: 1.10, optional: no}\n- *step"
	s := must[Scenario](t)(Parse(strings.Replace(sample, "- expect: resource.gone()", steps, 1)))
	if got := s.Signature[1]; got.Expect != "true" || got.Say != "1.10" || got.Optional {
		t.Errorf("got %+v", got)
	}
}

func TestJSONIsReadWithEachOfItsEscapes(t *testing.T) {
	const manifest = `{"apiVersion": "v1", "kind": "A", "metadata": {"name": "\ud83d\ude00\/\\ud83d\\ude00"}}`
	if got := must[[]Manifest](t)(ParseManifests(manifest))[0].GetName(); got != `😀/\ud83d\ude00` {
		t.Errorf("got %s", got)
	}
}

func TestAnEditChangesOnlyTheField(t *testing.T) {
	const more = `---
# track: Unfixed
{apiVersion: a/v1, kind: A, metadata: {name: ${Run}, labels: {é: é, track: Unfixed}}, spec: {"track": 'WORD'}}
---
apiVersion: a/v1
kind: A
metadata: {name: b}
spec:
  note: "track: Unfixed"
  track:
    WORD
`
	s := must[Scenario](t)(Parse(sample + strings.ReplaceAll(more, "WORD", "Unfixed")))
	s = must[Scenario](t)(s.WithSpecValue("track", "Unfixed", "Stock"))
	if diff := cmp.Diff(sample+strings.ReplaceAll(more, "WORD", "Stock"), s.Source); diff != "" {
		t.Error(diff)
	}
}

func TestAFileAsPeopleSaveItReadsTheSame(t *testing.T) {
	steps, manifest, _ := strings.Cut(sample, "---\n")
	read := func(content string) (Scenario, error) {
		path := filepath.Join(t.TempDir(), "bug.yaml")
		must[int](t)(0, os.WriteFile(path, []byte(content), 0o600))
		s, err := ReadFile(path)
		if err != nil {
			return s, err
		}
		return s.With(Values{Run: "one"})
	}
	clean := must[Scenario](t)(read(sample))
	if o := clean.Manifests[0]; o.GetName() != "one" || o.GetLabels()["a"] != "resource" {
		t.Fatalf("want the run's name, and the user's label as it was: %v", o)
	}
	for name, content := range map[string]string{
		"CRLF and a BOM":  "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"UTF-16":          must[string](t)(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)),
		"empty documents": "---\n# Nothing.\n---\n" + steps + "---\n---\n" + manifest + "---",
		"a List":          steps + "---\napiVersion: v1\nkind: List\nitems:\n- " + manifest,
		"manifests first": manifest + "---\n" + steps,
	} {
		s := must[Scenario](t)(read(content))
		if !cmp.Equal(clean.Manifests, s.Manifests) || s.Signature[0].Expect != clean.Signature[0].Expect {
			t.Errorf("%s: got %+v", name, s)
		}
	}
	if _, err := read(sample + strings.Repeat("#", mostBytes)); err == nil ||
		!strings.Contains(err.Error(), "limit of 1 MiB") {
		t.Errorf("a large file gives %v", err)
	}
}

func TestEachRandomPlaceholderGetsItsOwnValue(t *testing.T) {
	s := must[Scenario](t)(
		Parse(strings.Replace(sample, "a: resource",
			"a: ${Rand.RFC1123Subdomain}, b: ${Rand.RFC1123Subdomain}, c: '${data.x}'", 1)))
	if labels := s.Manifests[0].GetLabels(); labels["a"] == labels["b"] ||
		!s.Mentions("id 7 "+labels["b"]) || s.Mentions("id 7") || labels["c"] != "${data.x}" {
		t.Errorf("the labels are %v", labels)
	}
}

func TestExpressions(t *testing.T) {
	objects := must[[]*kube.Object](t)(kube.Decode([]byte(`{apiVersion: v1,
  kind: Thing, metadata: {name: a, namespace: n1}, spec: {size: 2},
  status: {conditions: [{type: Synced, status: "False", reason: Bad, message: no quota}]}}`)))
	scope := func(name string) Value {
		return map[string]Value{
			"objects": ListOf(objects), "resources": ListOf(slices.Repeat(objects, 200)),
			"resource": ValueOf(objects[0]), "ns": types.NullValue, "run": types.String(strings.Repeat("a", 2000)),
		}[name]
	}
	for text, want := range map[Text]string{
		"${ns.gone()} ${ns.healthy()} [${ns.field('a.b')}]":                       "true false []",
		"${resource.failsWith('quota')} ${resource.is('Ready')}":                  "true false",
		"${resource.condition('Synced')}":                                         "Synced=False/Bad: no quota",
		"${objects.get('Thing', 'n1/a').field('spec')} ${resource.spec.size + 1}": `{"size":2} 3`,
		"${objects.get('Thing', 'b').gone()} $${kept}":                            "true ${kept}",
	} {
		if got, err := text.Eval(t.Context(), scope); got != want {
			t.Errorf("%s is %q, want %q: %v", text, got, want, err)
		}
	}
	if _, err := Condition("resources.all(a, run.contains(run))").Eval(t.Context(), scope); !errors.Is(err, ErrTooCostly) {
		t.Errorf("a cost of eight million gives %v", err)
	}
	if _, err := Condition("resources.gone()").Eval(t.Context(), scope); err == nil {
		t.Error("a list passes for an object")
	}
}

func TestFixedNames(t *testing.T) {
	for metadata, want := range map[string]bool{
		"name: a, namespace: ${Run}": false, "name: a, namespace: default": true, "name: ${Run}": false,
	} {
		s := must[Scenario](t)(Parse(sample + "---\n{apiVersion: v1, kind: Secret, metadata: {" + metadata + "}}"))
		if s.HasFixedNames() != want {
			t.Errorf("%s: want %t", metadata, want)
		}
	}
}

func TestEachExampleHasItsScenariosManifests(t *testing.T) {
	found := 0
	for _, s := range All() {
		source, err := ReadText("../../../examples/" + s.Name() + "/manifests.yaml")
		if errors.Is(err, os.ErrNotExist) {
			continue
		}
		found++
		var example []*kube.Object
		for _, m := range must[[]Manifest](t)(ParseManifests(source)) {
			example = append(example, m.Object)
		}
		s = must[Scenario](t)(s.With(Values{Run: s.Name(), Function: "function-repro", EmptyPackage: s.Values.EmptyPackage}))
		if diff := cmp.Diff(s.Manifests, example); diff != "" {
			t.Errorf("%s: -scenario +example %v\n%s", s.Name(), err, diff)
		}
	}
	if found < 30 {
		t.Errorf("only %d scenarios have an example", found)
	}
}

func TestTheCatalogueFitsTheSchema(t *testing.T) {
	schema := must[*jsonschema.Schema](t)(jsonschema.NewCompiler().Compile("../../../scenarios/schema.json"))
	validate := func(document string) error {
		var value any
		must[int](t)(0, json.Unmarshal(must[[]byte](t)(yaml.YAMLToJSON([]byte(document))), &value))
		return schema.Validate(value)
	}
	for _, s := range All() {
		for document := range strings.SplitSeq(s.Source, "\n---\n") {
			if err := validate(document); err != nil {
				t.Errorf("%s: %v", s.Name(), err)
			}
		}
		if found, _ := Find(s.Name()); found.Source != s.Source || !slices.Contains(Families, s.Family) || s.HasFixedNames() {
			t.Errorf("%s needs a file of its name, a known family, and names of its own", s.Name())
		}
	}
	if steps, _, _ := strings.Cut(sample, "---"); validate(strings.Replace(steps, "expect", "expcet", 1)) == nil {
		t.Error("the schema takes an unknown field")
	}
}

func TestSearch(t *testing.T) {
	s := must[Scenario](t)(Find("stuck-namespace"))
	for word, want := range map[string]bool{
		"1150": true, "#1150": true, "runtime#1150": true,
		"https://github.com/crossplane/crossplane-runtime/issues/1010": true, "TERMINATING": true,
		"#115": false, "upjet#1150": false, "941": false, "quota": false,
	} {
		if s.Matches(word) != want {
			t.Errorf("%s: want %t", word, want)
		}
	}
}

func TestAManifestKnowsTheLineOfEachField(t *testing.T) {
	m := must[[]Manifest](t)(
		ParseManifests(
			"# A comment\napiVersion: v1\nkind: A\nmetadata: {name: a}\nspec:\n  items:\n  - a: 1\n  - a: 2\n    b: 3\n"))[0]
	for path, want := range map[string]int{
		"": 2, "kind": 3, "spec.items[1].b": 9, "spec.items[0]": 7, "spec.absent.items": 5,
	} {
		if got := m.Line(path); got != want {
			t.Errorf("%q is at line %d, want %d", path, got, want)
		}
	}
}
