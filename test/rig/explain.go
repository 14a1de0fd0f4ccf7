package rig

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/provider-repro/provider-repro/internal/explain"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/remedy"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// Findings runs `repro explain`, and returns all that it finds.
func (r *Rig) Findings(tb testing.TB, args string) []explain.Finding {
	tb.Helper()
	out := Repro(tb, append([]string{"explain", "--json", "--kubeconfig", r.Kubeconfig}, strings.Fields(args)...)...)
	var report explain.Report
	if err := json.Unmarshal([]byte(out.Stdout), &report); err != nil {
		tb.Fatalf("explain %s: %v\n%s", args, err, out.Stderr)
	}
	var findings []explain.Finding
	for _, n := range report.Namespaces {
		findings = append(findings, n.Findings...)
	}
	for _, o := range report.Objects {
		findings = append(findings, o.Findings...)
	}
	out.Want(min(len(findings), 1), r.Config.Host)
	return findings
}

// Explained waits until `repro explain` finds these causes and no other.
func (r *Rig) Explained(tb testing.TB, args string, want ...cause.Cause) []explain.Finding {
	tb.Helper()
	var findings []explain.Finding
	var diff string
	if !poll(tb, func() bool {
		findings = r.Findings(tb, args)
		var got []cause.Cause
		for _, f := range findings {
			got = append(got, f.Cause)
		}
		diff = cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got)))
		return diff == ""
	}) {
		for _, f := range findings {
			tb.Log(f.Cause, f.Chain, f.Evidence)
		}
		tb.Fatalf("explain %s: -want +got\n%s", args, diff)
	}
	return findings
}

// Script returns the commands of some steps, to be run in order.
func Script(steps ...remedy.Step) string {
	var commands []string
	for _, step := range steps {
		if step.Command != "" {
			commands = append(commands, step.Command)
		}
	}
	return strings.Join(append(commands, "true"), " &&\n")
}

// Steps returns the remedies of some findings, in order.
func Steps(findings ...explain.Finding) (steps []remedy.Step) {
	for _, f := range findings {
		steps = append(steps, f.Remedy...)
	}
	return steps
}

// Paste runs the remedies of some findings as they are printed, and wants them to succeed.
func (r *Rig) Paste(tb testing.TB, findings []explain.Finding, env ...string) {
	tb.Helper()
	r.Shell(tb, Script(Steps(findings...)...), env...).Want(0)
}

// Says fails unless a finding holds all these words, anywhere.
func Says(tb testing.TB, f explain.Finding, words ...string) {
	tb.Helper()
	all := slices.Concat(f.Chain, f.Evidence)
	for _, step := range slices.Concat(f.Remedy, f.Alternatives) {
		all = append(all, step.Text)
	}
	if text := strings.Join(all, "\n"); !HasAll(text, words...) {
		tb.Fatalf("want %q in:\n%s", words, text)
	}
}

// Doom deletes a namespace and, at once, its ProviderConfigUsages, and any more objects
// that kubectl can name. It returns once the first sweep has ended.
func (r *Rig) Doom(tb testing.TB, namespace string, more ...string) Handle {
	tb.Helper()
	r.Shell(tb, `usages=$(kubectl api-resources -o name --namespaced | grep ^providerconfigusages | paste -s -d , -)
		kubectl delete -n `+namespace+` --wait=false namespace/`+namespace+
		` $(kubectl get -n `+namespace+` "$usages" -o name) `+strings.Join(more, " ")).Want(0)
	h := r.Handle(tb, kube.Named(kube.Namespace, "", namespace))
	h.Await("swept", func(o *kube.Object) bool {
		return kube.ConditionOf(o, "NamespaceContentRemaining").Status != "Unknown"
	})
	return h
}

// Write writes a file, which may be run, in a folder of its own.
func Write(tb testing.TB, name, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	Must(tb, os.WriteFile(path, []byte(content), 0o700))
	return path
}
