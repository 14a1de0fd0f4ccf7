package main

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/mitchellh/go-wordwrap"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/function"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// An example is a scenario's manifests, under a comment with its steps as kubectl commands.
// A step that kubectl cannot take as it stands has its commands in comments above it.
const (
	byHand    = "# By hand: "
	noExample = "# Only repro can play this"
	// emptyPackage is for the user to replace.
	emptyPackage = "registry.example.org/provider-repro-empty:v0.1.0"
)

// hasExample is false where kubectl would have to kill the provider, stand between it and
// the API server, or set its flags.
func hasExample(s scenario.Scenario) bool {
	return !s.Intercepts() && !s.Restarts() && len(s.Needs.ProviderArgs) == 0 && !strings.Contains(s.Source, noExample)
}

func example(s scenario.Scenario) (string, error) {
	s, err := s.With(scenario.Values{Run: s.Name(), EmptyPackage: emptyPackage, Function: function.Name})
	if err != nil {
		return "", err
	}
	path := "examples/" + s.Name() + "/manifests.yaml"
	lines := strings.Split(wordwrap.WrapString(s.Description, 96), "\n")
	lines = append(lines, "", "This file is generated from scenarios/"+s.Name()+".yaml.", "Play it with `repro run "+s.Name()+"`, or with these commands.")
	t := translator{Scenario: s, commands: []string{"kubectl apply -f " + path}}
	if s.Needs.Crossplane {
		lines = append(lines, "They need Crossplane core.")
	}
	if strings.Contains(s.Source, "CustomResourceDefinition") || strings.Contains(s.Source, crossplane.Definition.Kind) {
		// The kinds that the file defines are served only after a moment.
		t.commands[0] = "until " + t.commands[0] + "; do sleep 1; done"
	}
	if strings.Contains(s.Source, scenario.PackagePlaceholder) {
		lines = append(lines, "First set EMPTY_PACKAGE to that package.")
		t.commands[0] = `sed "s|` + emptyPackage + `|$EMPTY_PACKAGE|" ` + path + " | kubectl apply -f -"
	}
	for i, steps := range [][]scenario.Step{s.Provoke, s.Signature, s.Remedy} {
		for _, step := range steps {
			if err := t.step(step); err != nil {
				return "", fmt.Errorf("line %d needs its commands in a comment that starts with %q: %w", step.Line, byHand, err)
			}
		}
		if resource, _ := t.object("resource"); i == 1 && resource != nil && !strings.Contains(strings.Join(t.commands, " "), scenario.KubectlFor("get", resource)) {
			t.commands = append(t.commands, strings.Replace(scenario.KubectlFor("get", resource), " get ", " get --ignore-not-found -o yaml ", 1))
		}
		lines = append(lines, "", []string{"Provoke it:", "See it:", "Cure it:"}[i])
		for _, command := range slices.Compact(t.commands) {
			lines = append(lines, "  "+command)
		}
		t.commands = nil
	}
	_, manifests, _ := strings.Cut(s.Source, "\n---\n")
	manifests = strings.NewReplacer(scenario.RunPlaceholder, s.Name(), scenario.PackagePlaceholder, emptyPackage, scenario.FunctionPlaceholder, function.Name).Replace(manifests)
	return strings.ReplaceAll("# "+strings.Join(lines, "\n# ")+"\n", "# \n", "#\n") + manifests, nil
}

type translator struct {
	scenario.Scenario
	commands []string
}

// scope has the manifests in place of the live objects.
func (t *translator) scope(name string) scenario.Value {
	matching := func(match func(*kube.Object) bool) []*kube.Object {
		return slices.DeleteFunc(t.Objects(), func(o *kube.Object) bool { return !match(o) })
	}
	resources := matching(func(o *kube.Object) bool {
		return kube.String(o, "spec", "providerConfigRef", "name") != "" || strings.HasSuffix(o.GroupVersionKind().Group, ".example.org")
	})
	first := func(objects []*kube.Object) scenario.Value { return scenario.ValueOf(append(objects, nil)[0]) }
	switch name {
	case "run":
		return types.String(t.Name())
	case "objects":
		return scenario.ListOf(t.Objects())
	case "ns":
		return first(matching(func(o *kube.Object) bool { return o.GroupVersionKind() == kube.Namespace }))
	case "config":
		return first(matching(func(o *kube.Object) bool {
			return crossplane.RoleOf(o.GroupVersionKind().GroupKind(), nil) == crossplane.Config
		}))
	case "resource", "resources":
		return first(resources)
	}
	return types.NewErr("%s is known only during a run", name)
}

func (t *translator) object(e scenario.Expression) (*kube.Object, error) {
	objects, err := e.Objects(context.Background(), t.scope)
	return append(objects, nil)[0], err
}

func (t *translator) step(s scenario.Step) (err error) {
	if strings.Contains(s.Comment, byHand) {
		for line := range strings.SplitSeq(s.Comment, "\n") {
			if command, ok := strings.CutPrefix(line, byHand); ok {
				t.commands = append(t.commands, command)
			}
		}
		return nil
	}
	switch target := cmp.Or(s.Patch, s.Delete, s.Finalize); {
	case s.Repeat > 0 || s.If != "":
		return fmt.Errorf("kubectl cannot repeat or choose")
	case s.Delete == "usages":
		// One command takes the namespace and the usage, since the sweep starts in 5 s.
		last := t.commands[len(t.commands)-1]
		t.commands[len(t.commands)-1] = "usage=$(kubectl -n " + t.Name() + " get providerconfigusages.repro.m.crossplane.io -o name)"
		t.commands = append(t.commands, strings.NewReplacer("kubectl delete", "kubectl -n "+t.Name()+" delete", " --wait", ` "$usage" --wait`).Replace(last))
	case s.Create != nil:
		t.commands = append(t.commands, s.Kubectl(nil))
	case target != "":
		o, err := t.object(target)
		if err != nil {
			return err
		}
		if s.With, err = s.With.Eval(context.Background(), t.scope); err != nil {
			return err
		}
		if last := len(t.commands) - 1; s.Delete != "" && last >= 0 && strings.Contains(t.commands[last], "delete namespace/") {
			t.commands[last] = strings.NewReplacer("kubectl delete", "kubectl -n "+t.Name()+" delete", " --wait", " "+scenario.FullName(o)+" --wait").Replace(t.commands[last])
		} else {
			t.commands = append(t.commands, s.Kubectl(o))
		}
	case s.Wait != "" && s.AtMost == 0 && !strings.Contains(string(s.Wait), "||"):
		return t.wait(string(s.Wait))
	}
	return nil
}

// waitable matches the parts of a condition that `kubectl wait` can wait for.
var waitable = regexp.MustCompile(`(?:^|&&\s|\(r, )(ns|resource|config|r|objects\.get\([^)]*\))\.(\w+)\('?([^')]*)'?\)(?: == '([^']+)')?`)

func (t *translator) wait(condition string) error {
	for _, m := range waitable.FindAllStringSubmatch(condition, -1) {
		until := map[string]string{
			"gone": "delete", "healthy": "condition=Ready", "is": "condition=" + m[3], "failsWith": "condition=Synced=False", "paused": "condition=Synced=False",
			"field": "jsonpath={." + m[3] + "}=" + m[4],
		}[m[2]]
		if m[1] == "r" {
			m[1] = "resource"
		}
		o, err := t.object(scenario.Expression(m[1]))
		if err != nil {
			return err
		}
		if until != "" && !strings.HasSuffix(until, "=") {
			t.commands = append(t.commands, scenario.KubectlFor("wait", o)+" "+text.Shell("--for="+until)+" --timeout=150s")
		}
	}
	return nil
}
