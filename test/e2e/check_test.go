package e2e

import (
	"strings"
	"syscall"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/check"
	"github.com/provider-repro/provider-repro/test/rig"
)

// Whole checks are in test/real.

func family(t *testing.T, pairs ...string) string {
	t.Helper()
	return rig.Write(t, "family.yaml", strings.NewReplacer(pairs...).Replace(rig.Read(t, rig.Root()+"/examples/check/family.yaml")))
}

func TestCheckTakesExamplesWithReferences(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	junit, report := rig.Write(t, "junit.xml", ""), rig.Write(t, "report.html", "")
	rig.Repro(t, "check", family(t), "--only=lifecycle", "--only=settles", "--junit", junit, "--report", report).Want(0, "4 of 4 plans")
	if !rig.HasAll(rig.Read(t, junit), `tests="2" failures="0" errors="0" skipped="0"`) || !rig.HasAll(rig.Read(t, report), "<td>settles</td><td>pass</td>") {
		t.Errorf("the files hold:\n%s\n%s", rig.Read(t, junit), rig.Read(t, report))
	}
}

func TestCheckDoesNotBlameTheProviderForBadExamples(t *testing.T) {
	t.Parallel()
	for words, edit := range map[string][]string{
		"never became Ready": {"spec: {}", "spec: {faults: {connect: {outcome: Fail}}}"},
		"disturb each other": {"${Rand.RFC1123Subdomain}", "fixed"},
	} {
		t.Run(words, func(t *testing.T) {
			t.Parallel()
			rig.TakeTurn(t)
			for name, result := range rig.Repro(t, "check", "--json", family(t, edit...)).Want(2, words).Checks() {
				if result.Verdict != check.Unknown {
					t.Errorf("%s is %s", name, result.Verdict)
				}
			}
		})
	}
}

func TestCheckPrintsWhatItHasAtCtrlC(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	p, log := rig.StartRepro(t, nil, "check", rig.Root()+"/examples/check/id.yaml")
	rig.Eventually(t, "the plans", func() bool { return strings.Contains(rig.Read(t, log), "writes in a resource's life") })
	if rig.Must(t, syscall.Kill(p.PID(), syscall.SIGINT)); p.ExitCode() != 2 || !rig.HasAll(rig.Read(t, log), "lifecycle           pass", "crash               unknown") {
		t.Errorf("status %d, after:\n%s", p.ExitCode(), rig.Read(t, log))
	}
}
