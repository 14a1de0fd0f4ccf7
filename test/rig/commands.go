package rig

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/survey"
)

// An Outcome is how a command ended.
type Outcome struct {
	Stdout, Stderr string
	Status         int

	tb testing.TB
}

// Want fails unless the command ended with this status, and printed these words.
func (o Outcome) Want(status int, words ...string) Outcome {
	o.tb.Helper()
	if o.Status != status || !HasAll(o.Stdout+o.Stderr, words...) {
		o.tb.Fatalf("want status %d and %q, got status %d and:\n%s\n%s", status, words, o.Status, o.Stdout, o.Stderr)
	}
	return o
}

func jsonLines[T any](o Outcome) (all []T) {
	o.tb.Helper()
	for line := range strings.Lines(o.Stdout) {
		var value T
		Must(o.tb, json.Unmarshal([]byte(line), &value))
		all = append(all, value)
	}
	return all
}

// Results returns what `repro run --json` printed.
func (o Outcome) Results() []history.Result { return jsonLines[history.Result](o) }

// Checks returns what `repro check --json` printed, by check.
func (o Outcome) Checks() map[string]conclusion.Check {
	all := map[string]conclusion.Check{}
	for _, result := range jsonLines[conclusion.Check](o) {
		all[result.Check] = result
	}
	return all
}

// Rows returns what `repro survey --json` printed.
func (o Outcome) Rows() []survey.Row { return jsonLines[survey.Row](o) }

// Verdicts returns a survey's, as one line for each resource: its name, and then its results in order.
func (o Outcome) Verdicts() (lines []string) {
	for _, row := range o.Rows() {
		line := cmp.Or(row.Name, filepath.Base(row.File))
		for _, name := range plan.SurveyResults {
			if result, found := row.Results[name]; found {
				line += " " + result.Verdict.String()
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// Finding returns a check's with some name, and fails unless its evidence has these words.
func (o Outcome) Finding(name string, words ...string) conclusion.Finding {
	o.tb.Helper()
	for _, result := range o.Checks() {
		for _, f := range result.Findings {
			if f.Name == name && HasAll(strings.Join(f.Evidence, "\n"), words...) {
				return f
			}
		}
	}
	o.tb.Fatalf("want the finding %s with %q in:\n%s", name, words, o.Stderr)
	return conclusion.Finding{}
}

func run(tb testing.TB, dir string, env []string, name string, args ...string) Outcome {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), 45*time.Minute)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir,
		append(os.Environ(), env...), &stdout, &stderr, 5*time.Second
	if err := cmd.Run(); cmd.ProcessState == nil {
		tb.Fatal(err)
	}
	return Outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode(), tb}
}

// Repro runs the installed repro, in an empty folder.
func Repro(tb testing.TB, args ...string) Outcome {
	tb.Helper()
	return ReproWith(tb, nil, args...)
}

// ReproWith is Repro with more environment variables.
func ReproWith(tb testing.TB, env []string, args ...string) Outcome {
	tb.Helper()
	return run(tb, tb.TempDir(), append(environment(tb), env...), filepath.Join(Bin, "repro"), args...)
}

// StartRepro starts repro, and returns with it the path of all that it prints.
func StartRepro(tb testing.TB, env []string, args ...string) (*Process, string) {
	tb.Helper()
	cmd := exec.CommandContext(context.WithoutCancel(tb.Context()), filepath.Join(Bin, "repro"), args...)
	cmd.Env = append(os.Environ(), env...)
	log := filepath.Join(tb.TempDir(), "repro.log")
	p, err := StartProcess("repro", cmd, log)
	Must(tb, err)
	tb.Cleanup(p.Kill)
	return p, log
}

// environment puts repro and kubectl on PATH.
func environment(tb testing.TB) []string {
	tb.Helper()
	kubectl, err := plane.Binary(tb.Context(), "kubectl", plane.Options{})
	Must(tb, err)
	return []string{
		"PATH=" + strings.Join([]string{Bin, filepath.Dir(kubectl), os.Getenv("PATH")}, string(os.PathListSeparator)),
		"KUBECACHEDIR=" + filepath.Join(Bin, "kubectl"),
	}
}

// Shell runs a script at the root of the checkout.
func Shell(tb testing.TB, script string, env ...string) Outcome {
	tb.Helper()
	return run(tb, Root(), append(environment(tb), env...), "bash", "-e", "-o", "pipefail", "-c", script)
}

// Shell is the function Shell, with kubectl set up for the rig.
func (r *Rig) Shell(tb testing.TB, script string, env ...string) Outcome {
	tb.Helper()
	return Shell(tb, script, append(env, "KUBECONFIG="+r.Kubeconfig)...)
}

// Tool returns the path of one of hack/tool.sh's tools.
func Tool(tb testing.TB, name string) string {
	tb.Helper()
	return strings.TrimSpace(run(tb, Root(), nil, "hack/tool.sh", name).Want(0).Stdout)
}

// ByHand returns the commands in the comment that opens a scenario's example, or "" if it has none.
func ByHand(s scenario.Scenario) string {
	example, _ := os.ReadFile(filepath.Join(Root(), "examples", s.Name(), "manifests.yaml"))
	var script strings.Builder
	for line := range strings.Lines(string(example)) {
		if command, ok := strings.CutPrefix(line, "#   "); ok {
			script.WriteString(command)
		}
	}
	return script.String()
}

// Terraform returns a function that runs the real terraform on a configuration,
// with hashicorp/null and hashicorp/random.
func Terraform(tb testing.TB, configuration string) func(args ...string) Outcome {
	tb.Helper()
	binary, dir := Tool(tb, "terraform"), tb.TempDir()
	Must(tb, os.WriteFile(filepath.Join(dir, "main.tf"), []byte(configuration), 0o600))
	terraform := func(args ...string) Outcome {
		tb.Helper()
		return run(tb, dir, []string{"CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE=" + os.DevNull}, binary, args...)
	}
	terraform("init", "-plugin-dir", filepath.Join(filepath.Dir(binary), "..", "plugins")).Want(0)
	return terraform
}
