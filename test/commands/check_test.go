package commands

import (
	"strings"
	"syscall"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/test/rig"
)

// Whole checks are in test/real.

func family(t *testing.T, pairs ...string) string {
	t.Helper()
	return rig.Write(t, "family.yaml",
		strings.NewReplacer(pairs...).Replace(rig.Read(t, rig.Root()+"/examples/check/family.yaml")))
}

func TestCheckTakesExamplesWithReferences(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	junit, report := rig.Write(t, "junit.xml", ""), rig.Write(t, "report.html", "")
	rig.Repro(t, "check", family(t), "--only=lifecycle", "--only=settles",
		"--junit", junit, "--report", report).Want(0, "4 of 4 plans")
	if !rig.HasAll(rig.Read(t, junit), `tests="2" failures="0" errors="0"`) ||
		strings.Contains(rig.Read(t, junit), "skipped") ||
		!rig.HasAll(rig.Read(t, report), "<td>settles</td><td>pass</td>") {
		t.Errorf("the files hold:\n%s\n%s", rig.Read(t, junit), rig.Read(t, report))
	}
}

func TestCheckDoesNotBlameTheProviderForBadExamples(t *testing.T) {
	t.Parallel()
	for words, edit := range map[string][]string{
		"never became Ready": {"spec: {}", "spec: {faults: {connect: {outcome: Fail}}}"},
		"disturb each other": {"${Rand.RFC1123Subdomain}", "fixed"}, // With --adopt, the name stays as it is.
	} {
		t.Run(words, func(t *testing.T) {
			t.Parallel()
			rig.TakeTurn(t)
			out := rig.Repro(t, "check", "--json", "--adopt", family(t, edit...))
			for name, result := range out.Want(2, words).Checks() {
				if result.Verdict != judge.Unknown {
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
	rig.Eventually(t, "the plans", func() bool {
		return strings.Contains(rig.Read(t, log), "writes in a resource's life")
	})
	if rig.Must(t, syscall.Kill(p.PID(), syscall.SIGINT)); p.ExitCode() != 2 ||
		!rig.HasAll(rig.Read(t, log), "lifecycle           pass", "crash               unknown") {
		t.Errorf("status %d, after:\n%s", p.ExitCode(), rig.Read(t, log))
	}
}

// This provider exits twice, and tells whether its temporary files have outlived it.
func TestAnExitIsAFinding(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	starts := rig.Write(t, "starts", "")
	provider := rig.Write(t, "provider", `#!/usr/bin/env bash
[[ $1 != --help ]] || exec `+rig.Provider()+` --help
[[ -e $TMPDIR/state ]] && echo kept >>`+starts+` || echo fresh >>`+starts+`
touch "$TMPDIR/state"
(($(wc -l <`+starts+`) <= 2)) || exec `+rig.Provider()+` "$@"
`+rig.Provider()+` "$@" > >(grep -m1 -q 'Successfully requested creation'; kill $$; cat >/dev/null) 2>&1 &
trap 'kill -9 $!; echo out of cheese; exit 1' TERM
wait`)
	out := rig.Repro(t, "check", "--json", "--only=settles", "--replays",
		t.TempDir(), "--provider", provider, "--crds", rig.Root()+"/package/crds",
		rig.Root()+"/examples/check/id.yaml").Want(1, "The provider exits", "exit status 1", "out of cheese")
	if got := rig.Read(t, starts); !strings.HasPrefix(got, "fresh\nfresh\n") || strings.Contains(got, "kept") {
		t.Errorf("its starts found: %s\n%s", got, out.Stderr)
	}
}

func TestAnInventoryThatFailsIsNoVerdict(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	tried := t.TempDir() + "/tried"
	rig.Repro(t, "check", "--only=lifecycle", "--strict", rig.Root()+"/examples/check/password.yaml",
		"--inventory", "test ! -e "+tried+" && touch "+tried+" || { echo throttled >&2; exit 1; }").
		Want(2, "lifecycle: unknown", "throttled", "could not tell")
}

// The clean runs update the Pet, and the plan of an import does not.
func TestSlowAnImportIsNotComparedWithAnUpdatedResource(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	out := rig.Repro(t, "check", "--json", "--strict", "--only=import", "--only=lifecycle", "--replays", t.TempDir(),
		rig.Root()+"/examples/check/pet.yaml").Want(0, "Seen: it was created", "a second resource became Ready")
	if got := out.Checks()[plan.Import]; got.Verdict != judge.Pass || len(got.Resources[0].Evidence) == 0 {
		t.Errorf("got %+v", got)
	}
}

func TestAVersionThatIsNotServedIsRefused(t *testing.T) {
	t.Parallel()
	file := rig.Write(t, "two.yaml", rig.Read(t, ourConfig(t, ""))+"\n"+ours("a", "", "")+
		strings.Replace(ours("b", "", ""), "v1alpha1", "v1alpha9", 1))
	rig.Repro(t, "check", file).Want(2, "v1alpha9", "does not serve")
}
