//go:build long

package long

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/test/rig"
)

func startBusyLoops(t *testing.T, count int) {
	t.Helper()
	for range count {
		loop := exec.CommandContext(t.Context(), "sh", "-c", "while :; do :; done")
		rig.Must(t, loop.Start())
		t.Cleanup(func() { _ = loop.Wait() }) // The end of the test's context has killed it.
	}
}

// A busy machine may make a verdict unknown, but never wrong. This test is not parallel, so that it slows no other.
func TestABusyMachineMakesNoWrongVerdict(t *testing.T) {
	startBusyLoops(t, 4)
	correct := rig.Root() + "/examples/check/id.yaml"
	ignoresUpdates := rig.Write(t, "id.yaml", strings.NewReplacer(
		"  faults:\n", "  faults:\n    update: {outcome: Ignore}\n",
		"  annotations:\n", "  annotations:\n    uptest.upbound.io/timeout: '40'\n",
	).Replace(rig.Read(t, correct)))
	repeat := func(t *testing.T, name string, times int, test func(t *testing.T)) {
		t.Helper()
		for i := range times {
			t.Run(fmt.Sprint(name, " ", i), func(t *testing.T) {
				t.Parallel()
				rig.TakeTurn(t)
				test(t)
			})
		}
	}
	t.Run("all", func(t *testing.T) {
		repeat(t, "a check of a correct provider", 5, func(t *testing.T) {
			// Each provider that upjet generates has that bug, which an edit brings out.
			out := rig.Repro(t, "check", "--json", "--allow=delete-creates-replacement", "--replays", t.TempDir(), correct)
			verdicts := map[string]judge.Verdict{}
			for name, result := range out.Want(0).Checks() {
				verdicts[name] = result.Verdict
			}
			t.Log(verdicts)
		})
		repeat(t, "a check of a bug", 5, func(t *testing.T) {
			out := rig.Repro(t, "check", "--json", "--only=lifecycle", "--replays", t.TempDir(), ignoresUpdates)
			wantNoPass(t, out, out.Checks()[plan.Lifecycle].Verdict, len(out.Checks()))
		})
		repeat(t, "a survey of a correct provider", 10, func(t *testing.T) {
			t.Log(rig.Repro(t, "survey", "--json", correct).Want(0).Verdicts())
		})
		repeat(t, "a survey of a bug", 10, func(t *testing.T) {
			out := rig.Repro(t, "survey", "--json", ignoresUpdates)
			rows := out.Rows()
			if len(rows) == 0 {
				t.Fatal(out.Stderr)
			}
			wantNoPass(t, out, rows[0].Results[plan.Update].Verdict, len(rows))
		})
	})
}

// wantNoPass also fails if the command has given no result at all.
func wantNoPass(t *testing.T, out rig.Outcome, verdict judge.Verdict, results int) {
	t.Helper()
	t.Log(verdict)
	if verdict == judge.Pass || results == 0 {
		t.Errorf("the bug gives %s:\n%s", verdict, out.Stderr)
	}
}
