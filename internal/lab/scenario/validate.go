package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/provider-repro/provider-repro/internal/text"
)

const longestWait = 2 * time.Hour

// actions has each thing that a step can do, with the fields that go only with it.
var actions = map[string][]string{
	"apply": nil, "create": {"copies"}, "patch": {"with"}, "delete": {"cascade", "usersFirst"}, "finalize": nil,
	"wait":   {"for", "within", "atMost", "lasting", "absent", "optional"},
	"expect": {"for", "lasting", "absent", "optional"},
	"save":   {"optional"}, "repeat": {"until", "steps"}, "intercept": nil, "restart": nil, "measureRates": nil,
	"checkpoint": {"about", "atMost", "lasting"}, "rule": nil, "wake": {"atMost"}, "wakeWhilePending": nil,
	"interceptCloud": nil, "import": {"about"}, "upgrade": nil,
}

var report = regexp.MustCompile(`^[\w.-]+/[\w.-]+#\d+$`)

func (s *Scenario) decode(document *yaml.Node) error {
	if err := new(checker).check(document, reflect.TypeFor[Scenario]()); err != nil {
		return err
	}
	if err := document.Decode(s); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "yaml: unmarshal errors:\n  "))
	}
	if len(validation.IsDNS1123Label(s.Name())) > 0 || len(s.Name()) > longestName {
		return errorAt(field(document, "metadata"),
			"the name must be at most %d lower-case letters, digits and dashes", longestName)
	}
	if i := slices.IndexFunc(s.Reports, func(r string) bool { return !report.MatchString(r) }); i >= 0 {
		return errorAt(field(document, "reports"), "write a report as owner/repository#number, not as %q", s.Reports[i])
	}
	if i := slices.IndexFunc(s.Needs.ProviderArgs, func(arg string) bool {
		return !strings.HasPrefix(arg, "--")
	}); i >= 0 {
		return errorAt(field(document, "needs"), "write a provider's flag as --name or --name=value, not as %q",
			s.Needs.ProviderArgs[i])
	}
	if !slices.ContainsFunc(s.Signature, func(step Step) bool {
		return (step.Expect != "" || step.Rule != "" || step.Wait != "" && step.AtMost == 0) && !step.Optional
	}) {
		return errorAt(field(document, "signature"),
			"the signature could never fail: give it an `expect`, or a `wait` without `atMost`, that is not optional")
	}
	return nil
}

// A checker compares nodes with the types that they are to be decoded to, so that an
// error can name its line and what would be right.
type checker struct{ steps int }

func (c *checker) check(n *yaml.Node, t reflect.Type) error {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if !strings.HasPrefix(n.Tag, "!!") {
		return errorAt(n, "YAML takes %s as a tag: put quotes round a value that starts with !", n.Tag)
	}
	switch t.Kind() {
	case reflect.Pointer:
		return c.check(n, t.Elem())
	case reflect.Slice:
		if n.Kind != yaml.SequenceNode {
			return errorAt(n, "this must be a list")
		}
		for _, item := range n.Content {
			if err := c.check(item, t.Elem()); err != nil {
				return err
			}
		}
		return nil
	case reflect.Map, reflect.Struct:
		if n.Kind != yaml.MappingNode {
			return errorAt(n, "this must be fields, written as name: value")
		}
		return c.checkFields(n, t)
	}
	if err := checkValue(n, t); err != nil {
		return errorAt(n, "%w", err)
	}
	return nil
}

func checkValue(n *yaml.Node, t reflect.Type) error {
	if n.Kind != yaml.ScalarNode || n.Tag == "!!null" || n.Value == "" {
		return errors.New("this must be one value; put quotes round a text that has \": \", or that starts with { or [")
	}
	value := reflect.New(t)
	err := n.Decode(value.Interface())
	switch v := value.Elem().Interface().(type) {
	case interface{ check() error }:
		return v.check()
	case time.Duration:
		if err != nil || v <= 0 || v > longestWait {
			return fmt.Errorf("%q must be a time such as 3s, of at most %s", n.Value, longestWait)
		}
	case int:
		if err != nil || v < 1 {
			return fmt.Errorf("%q must be a whole number of 1 or more", n.Value)
		}
	case bool:
		if err != nil {
			return fmt.Errorf("%q must be true or false", n.Value)
		}
	}
	return nil
}

func (c *checker) checkFields(n *yaml.Node, t reflect.Type) error {
	if t == reflect.TypeFor[Fields]() || t == reflect.TypeFor[FieldValues]() {
		return nil
	}
	if t == reflect.TypeFor[Step]() {
		if c.steps++; c.steps > mostSteps {
			return errorAt(n, "a scenario has at most %d steps", mostSteps)
		}
	}
	known := fieldsOf(t)
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		f, ok := known[key.Value]
		if t.Kind() == reflect.Map {
			f.Type = t.Elem()
		} else if names := slices.Sorted(maps.Keys(known)); !ok {
			return errorAt(key, "there is no field %q here: did you mean %s? The fields are %s",
				key.Value, text.Nearest(key.Value, names), strings.Join(names, ", "))
		}
		if err := c.check(value, f.Type); err != nil {
			return err
		}
		allowed := strings.Split(strings.ReplaceAll(f.Tag.Get("jsonschema"), "enum=", ""), ",")
		if allowed[0] != "" && !slices.Contains(allowed, value.Value) {
			return errorAt(value, "%s must be %s, not %q", key.Value, strings.Join(allowed, " or "), value.Value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(known)) {
		if known[name].Tag.Get("yaml") == name && field(n, name).Kind == 0 {
			return errorAt(n, "the field %s is missing", name)
		}
	}
	if t == reflect.TypeFor[Step]() {
		return checkStep(n)
	}
	return nil
}

func fieldsOf(t reflect.Type) map[string]reflect.StructField {
	known := map[string]reflect.StructField{}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if name, _, _ := strings.Cut(f.Tag.Get("yaml"), ","); name != "-" {
				known[name] = f
			}
		}
	}
	return known
}

func checkStep(n *yaml.Node) error {
	has := func(name string) bool { return field(n, name).Kind != 0 }
	names := slices.Sorted(maps.Keys(actions))
	given := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !has(name) })
	if len(given) > 1 {
		return errorAt(n, "a step does one thing, and this one has %s: start the second with a dash",
			strings.Join(given, " and "))
	}
	if len(given) == 0 && !has("say") && !has("found") {
		return errorAt(n, "a step needs one of %s", strings.Join(names, ", "))
	}
	for _, action := range slices.Backward(names) {
		for _, option := range actions[action] {
			if has(option) && !slices.Contains(actions[strings.Join(given, "")], option) {
				return errorAt(field(n, option), "%s goes only with a step such as %s", option, action)
			}
		}
	}
	var s Step
	if err := n.Decode(&s); err != nil {
		return err
	}
	if s.Create != nil {
		if err := checkManifest(field(n, "create")); err != nil {
			return err
		}
	}
	if err := s.check(); err != nil {
		return errorAt(n, "%w", err)
	}
	return nil
}

func (s Step) check() error {
	lasting, err := time.ParseDuration(s.Lasting)
	switch {
	case s.Patch != "" && s.With == nil:
		return errors.New("patch needs the change, in `with`")
	case s.Lasting != "" && s.Lasting != Sweep && (err != nil || lasting <= 0 || lasting > longestWait):
		return fmt.Errorf("lasting must be %s, or a time such as 3s of at most %s", Sweep, longestWait)
	case s.Wait != "" && s.Absent != nil && s.Absent.If == "":
		return errors.New("in a wait, `absent` needs a condition in `if`")
	case s.Import != "" && len(s.About) == 0:
		return errors.New("import needs the resources, in `about`")
	case s.Within != 0 && s.AtMost != 0:
		return errors.New("give `within` or `atMost`, but not both")
	case s.Copies > mostCopies || s.Repeat > mostRounds:
		return fmt.Errorf("copies is at most %d, and repeat at most %d", mostCopies, mostRounds)
	case s.Repeat > 0 &&
		(len(s.Steps) == 0 || slices.ContainsFunc(s.Steps, func(inner Step) bool { return inner.Repeat > 0 })):
		return errors.New("repeat needs `steps`, and none of them may be another repeat")
	}
	if i := cmp.Or(s.Intercept, s.InterceptCloud); i != nil {
		return i.checkFor(s.InterceptCloud != nil)
	}
	_, err = s.With.expand(func(t Text) (string, error) { return "", t.check() })
	return err
}

func (i Intercept) checkFor(cloud bool) error {
	faults := slices.DeleteFunc([]bool{i.Refuse != 0, i.LoseReply, i.Hold != "", i.Lag != 0},
		func(set bool) bool { return !set })
	switch {
	case len(faults) > 1:
		return errors.New("an intercept has one of refuse, loseReply, hold and lag")
	case i.Refuse != 0 && (i.Refuse < 400 || i.Refuse > 599):
		return errors.New("refuse must be an HTTP status from 400 to 599")
	case cloud && (i.Verb+i.Group+i.Resource != "" || i.Lag != 0 || i.Only):
		return errors.New("interceptCloud picks by call, kind, object and nth, and its faults are refuse, loseReply and hold")
	case !cloud && i.Call != "":
		return errors.New("call goes only with interceptCloud")
	}
	return nil
}

func checkManifest(n *yaml.Node) error {
	apiVersion := field(n, "apiVersion").Value
	_, err := schema.ParseGroupVersion(apiVersion)
	if err != nil || apiVersion == "" || field(n, "kind").Value == "" || field(field(n, "metadata"), "name").Value == "" {
		return errorAt(n, "a manifest needs an apiVersion, a kind and a metadata.name")
	}
	if apiVersion == APIVersion {
		return errorAt(field(n, "kind"), "the kind of %s is %s", APIVersion, Kind)
	}
	for _, part := range []string{"labels", "annotations"} {
		for _, value := range field(field(n, "metadata"), part).Content {
			if value.Kind != yaml.AliasNode && value.Tag != "!!str" && value.Tag != "!!timestamp" {
				return errorAt(value, "%s hold only text: put quotes round this value", part)
			}
		}
	}
	return nil
}
