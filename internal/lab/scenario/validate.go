package scenario

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"
	"k8s.io/apimachinery/pkg/util/validation"
)

// This file has the rules of a scenario that its JSON Schema does not state.

// The limits of a scenario.
const (
	mostSteps   = 500
	mostCopies  = 5000
	mostRounds  = 100
	longestName = 50
	longestWait = 2 * time.Hour
)

// actions has each thing that a step can do, with the fields that go only with it.
var actions = map[string][]string{
	"apply":            nil,
	"backdate":         nil,
	"checkpoint":       {"about", "atMost", "lasting"},
	"create":           {"copies"},
	"delete":           {"cascade", "usersFirst"},
	"drift":            {"about", "with"},
	"expect":           {"for", "lasting", "absent", "optional"},
	"finalize":         nil,
	"import":           {"about"},
	"intercept":        nil,
	"interceptCloud":   nil,
	"measureRates":     nil,
	"patch":            {"with", "optional"},
	"plant":            {"about"},
	"repeat":           {"until", "steps"},
	"restart":          nil,
	"rule":             nil,
	"save":             {"optional"},
	"upgrade":          nil,
	"wait":             {"for", "within", "atMost", "lasting", "absent", "optional"},
	"wake":             {"atMost"},
	"wakeWhilePending": {"backdateWhenDeleted"},
}

var report = regexp.MustCompile(`^[\w.-]+/[\w.-]+#\d+$`)

// decode fills the scenario from the document that has its steps.
func (s *Scenario) decode(document *yaml.Node) error {
	if err := checkSchema(document); err != nil {
		return err
	}
	if err := Decode(document, s); err != nil {
		return err
	}
	var steps []*yaml.Node
	for _, act := range []string{Provoke, Signature, Remedy} {
		steps = append(steps, stepNodes(field(document, act))...)
	}
	if len(steps) > mostSteps {
		return errorAt(steps[mostSteps], "a scenario has at most %d steps", mostSteps)
	}
	for _, step := range steps {
		if err := checkStep(step); err != nil {
			return err
		}
	}
	return s.checkTop(document)
}

// stepNodes returns the steps in a list, and those that they repeat.
func stepNodes(list *yaml.Node) (all []*yaml.Node) {
	for _, item := range list.Content {
		step := resolved(item)
		all = append(all, step)
		all = append(all, stepNodes(field(step, "steps"))...)
	}
	return all
}

func (s *Scenario) checkTop(document *yaml.Node) error {
	if len(validation.IsDNS1123Label(s.Name())) > 0 || len(s.Name()) > longestName {
		return errorAt(field(document, "metadata"),
			"the name must be at most %d lower-case letters, digits and dashes", longestName)
	}
	for _, r := range s.Reports {
		if !report.MatchString(r) {
			return errorAt(field(document, "reports"), "write a report as owner/repository#number, not as %q", r)
		}
	}
	for _, arg := range s.Needs.ProviderArgs {
		if !strings.HasPrefix(arg, "--") {
			return errorAt(field(document, "needs"), "write a provider's flag as --name or --name=value, not as %q", arg)
		}
	}
	if !slices.ContainsFunc(s.Signature, Step.canFail) {
		return errorAt(field(document, "signature"),
			"the signature could never fail: give it an `expect`, or a `wait` without `atMost`, that is not optional")
	}
	return nil
}

func (s Step) canFail() bool {
	return !s.Optional && (s.Expect != "" || s.Rule != "" || s.Wait != "" && s.AtMost == 0)
}

func checkStep(n *yaml.Node) error {
	for _, check := range []func(*yaml.Node) error{checkExpressions, checkTimes, checkAction} {
		if err := check(n); err != nil {
			return err
		}
	}
	var s Step
	if err := Decode(n, &s); err != nil {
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

func checkExpressions(step *yaml.Node) error {
	for _, e := range slices.Concat(entries(step), entries(field(step, "absent"))) {
		var err error
		switch e.key.Value {
		case "if", "wait", "expect", "until":
			err = Condition(e.value.Value).check()
		case "patch", "delete", "finalize", "wake", "backdate":
			err = Expression(e.value.Value).check()
		case "say", "found", "because":
			err = Text(e.value.Value).check()
		}
		if err != nil {
			return errorAt(e.value, "%w", err)
		}
	}
	for _, e := range entries(field(step, "save")) {
		if err := Expression(e.value.Value).check(); err != nil {
			return errorAt(e.value, "%w", err)
		}
	}
	return nil
}

func checkTimes(step *yaml.Node) error {
	for _, path := range [][]string{
		{"within"}, {"atMost"}, {"wakeWhilePending"},
		{"intercept", "for"}, {"intercept", "lag"}, {"interceptCloud", "for"},
	} {
		if n := field(step, path...); n.Value != "" && !isTime(n.Value) {
			return errorAt(n, "%s", notATime(n.Value))
		}
	}
	return nil
}

func isTime(text string) bool {
	duration, err := time.ParseDuration(text)
	return err == nil && duration > 0 && duration <= longestWait
}

func notATime(text string) string {
	return fmt.Sprintf("%q must be a time such as 3s, of at most %s", text, longestWait)
}

// checkAction wants a step to do one thing, and to have only the fields that go with that.
func checkAction(step *yaml.Node) error {
	names := slices.Sorted(maps.Keys(actions))
	var given, allowed []string
	for _, name := range names {
		if has(step, name) {
			given = append(given, name)
			allowed = actions[name]
		}
	}
	if len(given) > 1 {
		return errorAt(step, "a step does one thing, and this one has %s: start the second with a dash",
			strings.Join(given, " and "))
	}
	if len(given) == 0 && !has(step, "say") && !has(step, "found") {
		return errorAt(step, "a step needs one of %s", strings.Join(names, ", "))
	}
	for _, action := range slices.Backward(names) {
		for _, option := range actions[action] {
			if has(step, option) && !slices.Contains(allowed, option) {
				return errorAt(field(step, option), "%s goes only with a step such as %s", option, action)
			}
		}
	}
	return nil
}

func (s Step) repeats() bool { return s.Repeat > 0 }

func (s Step) check() error {
	switch {
	case s.Patch != "" && s.With == nil:
		return errors.New("patch needs the change, in `with`")
	case s.Lasting != "" && s.Lasting != Sweep && !isTime(s.Lasting):
		return fmt.Errorf("lasting must be %s, or a time such as 3s of at most %s", Sweep, longestWait)
	case s.Wait != "" && s.Absent != nil && s.Absent.If == "":
		return errors.New("in a wait, `absent` needs a condition in `if`")
	case s.Import != "" && len(s.About) == 0:
		return errors.New("import needs the resources, in `about`")
	case (s.Drift != "" || s.Plant != nil) && len(s.About) != 1:
		return errors.New("drift and plant each need one object, in `about`")
	case (s.Drift == DriftChange) != (s.With != nil) && s.Drift != "":
		return errors.New("`drift: change` needs the change in `with`, and `drift: delete` takes none")
	case s.Within != 0 && s.AtMost != 0:
		return errors.New("give `within` or `atMost`, but not both")
	case s.Copies > mostCopies || s.Repeat > mostRounds:
		return fmt.Errorf("copies is at most %d, and repeat at most %d", mostCopies, mostRounds)
	case s.repeats() && (len(s.Steps) == 0 || slices.ContainsFunc(s.Steps, Step.repeats)):
		return errors.New("repeat needs `steps`, and none of them may be another repeat")
	case s.Intercept != nil:
		return s.Intercept.checkForAPI()
	case s.InterceptCloud != nil:
		return s.InterceptCloud.checkForCloud()
	}
	_, err := s.With.expand(func(t Text) (string, error) { return "", t.check() })
	return err
}

func (i Intercept) checkForAPI() error {
	if i.Call != "" {
		return errors.New("call goes only with interceptCloud")
	}
	return i.checkFault()
}

func (i Intercept) checkForCloud() error {
	if i.Verb != "" || i.Group != "" || i.Resource != "" || i.Lag != 0 || i.Only {
		return errors.New("interceptCloud picks by call, kind, object and nth, and its faults are refuse, loseReply and hold")
	}
	return i.checkFault()
}

func (i Intercept) checkFault() error {
	faults := 0
	for _, isSet := range []bool{i.Refuse != 0, i.LoseReply, i.Hold != "", i.Lag != 0} {
		if isSet {
			faults++
		}
	}
	if faults > 1 {
		return errors.New("an intercept has one of refuse, loseReply, hold and lag")
	}
	if i.Refuse != 0 && (i.Refuse < 400 || i.Refuse > 599) {
		return errors.New("refuse must be an HTTP status from 400 to 599")
	}
	return nil
}
