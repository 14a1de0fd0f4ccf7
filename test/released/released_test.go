// Package released pins what users' programs may rely on. Each file in testdata has
// one fact a line, written by a released version. Lines are only ever added: after a
// release, run `go test ./test/released -release`.
package released

import (
	"encoding"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/explain"
	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/survey"
	"github.com/provider-repro/provider-repro/internal/process"
	"github.com/provider-repro/provider-repro/test/rig"
)

var release = flag.Bool("release", false, "Add today's facts to the files in testdata.")

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// kept fails for each released fact that is no longer true.
func kept(t *testing.T, file string, facts []string) {
	t.Helper()
	path := filepath.Join("testdata", file)
	if *release {
		old, _ := os.ReadFile(path)
		all := slices.Concat(facts, strings.FieldsFunc(string(old), func(r rune) bool { return r == '\n' }))
		rig.Must(t,
			os.WriteFile(path, []byte(strings.Join(slices.Compact(slices.Sorted(slices.Values(all))), "\n")+"\n"), 0o600))
	}
	released := strings.Split(strings.TrimSpace(rig.Read(t, path)), "\n")
	for _, fact := range released {
		if !slices.Contains(facts, fact) {
			t.Errorf("%s: this was released, and is no longer true: %s", file, fact)
		}
	}
}

var flagInHelp = regexp.MustCompile(`(?m)^ {2,6}(-\w, )?--(\[no-\])?[a-z-]+(=("[^"]*"|[0-9]\w*))?`)

func TestCommandsAndFlags(t *testing.T) {
	var facts []string
	add := func(command, help string) {
		for _, f := range flagInHelp.FindAllString(help, -1) {
			facts = append(facts, command+" "+strings.TrimSpace(f))
		}
	}
	for _, command := range []string{"list", "show", "run", "up", "check", "survey", "clean", "explain"} {
		add("repro "+command, rig.Repro(t, command, "--help").Want(0).Stdout)
	}
	help, err := process.Output(t.Context(), "", nil, "sh", "-c", `"$0" --help 2>&1`, rig.Provider())
	rig.Must(t, err)
	add("provider", help)
	for line := range strings.Lines(rig.Repro(t, "list").Want(0).Stdout) {
		facts = append(facts, "repro run "+strings.Fields(line)[0])
	}
	kept(t, "commands.txt", facts)
}

// The statuses that need a cluster are pinned by the tests in test/e2e that reach them.
func TestExitStatuses(t *testing.T) {
	var facts []string
	for _, args := range []string{
		"list", "--help", "nonsense", "run", "run nonsense", "run nonsense --bisect",
		"run --all --runs=0", "run quota-exceeded --bin-dir=.",
		"run quota-exceeded --bin-dir=. --bisect", "up --bin-dir=.",
		"clean", "clean --kubeconfig=absent", "explain --kubeconfig=absent",
	} {
		facts = append(facts, fmt.Sprintf("repro %s: %d", args, rig.Repro(t, strings.Fields(args)...).Status))
	}
	kept(t, "statuses.txt", facts)
}

func TestExamplePaths(t *testing.T) {
	paths, err := filepath.Glob("../../examples/*/*.yaml")
	rig.Must(t, err)
	for i := range paths {
		paths[i] = strings.TrimPrefix(paths[i], "../../")
	}
	kept(t, "examples.txt", paths)
}

func TestJSONFields(t *testing.T) {
	kept(t, "json.txt",
		slices.Concat(jsonFields("run ", reflect.TypeFor[history.Result]()),
			jsonFields("explain ", reflect.TypeFor[explain.Report]()),
			jsonFields("survey ", reflect.TypeFor[survey.Row]()),
			jsonFields("check ", reflect.TypeFor[conclusion.Check]())))
}

func jsonFields(path string, t reflect.Type) (facts []string) {
	if t.Kind() == reflect.Int && t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return []string{path + " is string"}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return jsonFields(path, t.Elem())
	case reflect.Slice:
		return jsonFields(path+"[]", t.Elem())
	case reflect.Map:
		return jsonFields(path+".*", t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Anonymous && field.Tag == "" {
				facts = append(facts, jsonFields(path, field.Type)...)
			}
			if name, option, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
				facts = append(facts, jsonFields(path+"."+name, field.Type)...)
				if option == "" {
					facts = append(facts, path+"."+name+" is always there")
				}
			}
		}
		return facts
	default:
		return []string{path + " is " + t.Kind().String()}
	}
}

// A schema may gain fields and enum values. A released field may gain no limit.
func TestCRDSchemas(t *testing.T) {
	files, err := filepath.Glob("../../package/crds/*.yaml")
	rig.Must(t, err)
	var facts []string
	for _, file := range files {
		var crd extv1.CustomResourceDefinition
		rig.Must(t, yaml.Unmarshal([]byte(rig.Read(t, file)), &crd))
		for _, v := range crd.Spec.Versions {
			root := crd.Name + "/" + v.Name + " "
			facts = append(facts, fmt.Sprintf("%sis %s, %s, served: %t", root, crd.Spec.Names.Kind, crd.Spec.Scope, v.Served))
			facts = append(facts, schemaFacts(t, root, *v.Schema.OpenAPIV3Schema)...)
		}
	}
	kept(t, "crds.txt", facts)
}

func schemaFacts(t *testing.T, path string, s extv1.JSONSchemaProps) (facts []string) {
	t.Helper()
	for name, field := range s.Properties {
		// A rule that holds wherever a field is absent limits only that field, which may be a new one.
		s.XValidations = slices.DeleteFunc(s.XValidations, func(v extv1.ValidationRule) bool {
			limitsField := strings.HasPrefix(v.Rule+" ||", "!has(self."+name+") ||")
			if limitsField {
				field.XValidations = append(field.XValidations, v)
			}
			return limitsField
		})
		facts = append(facts, schemaFacts(t, path+"."+name, field)...)
	}
	if s.Items != nil {
		facts = append(facts, schemaFacts(t, path+"[]", *s.Items.Schema)...)
	}
	for _, value := range s.Enum {
		facts = append(facts, path+" takes "+string(value.Raw))
	}
	s.Description, s.Properties, s.Items, s.Enum = "", nil, nil, nil
	for i := range s.XValidations {
		s.XValidations[i].Message = ""
	}
	limits, err := yaml.Marshal(s)
	rig.Must(t, err)
	return append(facts, path+" "+strings.Join(strings.Fields(string(limits)), " "))
}
