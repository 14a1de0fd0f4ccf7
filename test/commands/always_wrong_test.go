package commands

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/process"
	"github.com/provider-repro/provider-repro/test/rig"
)

func withConfig(t *testing.T, spec, resource string) string {
	t.Helper()
	return rig.Write(t, "example.yaml", rig.Read(t, ourConfig(t, spec))+"\n"+resource+
		"  providerConfigRef: {kind: ClusterProviderConfig, name: c}\n")
}

// The update needs a replacement, so upjet refuses it, and hands the same diff to the deletion.
func TestSlowADeletionThatCreatesIsAFinding(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	file := withConfig(t, "", ours("r",
		`uptest.upbound.io/update-parameter: '{"triggers":{"a":"new"}}', uptest.upbound.io/timeout: '12'`,
		"triggers: {a: old}"))
	out := rig.Repro(t, "check", "--json", "--only=lifecycle", "--replays", t.TempDir(), file).Want(1)
	f := out.Finding("lifecycle-delete-creates-replacement", "after the resource was deleted")
	rig.Repro(t, "run", f.Replay).Want(0, "new external resource")

	result := rig.Repro(t, "survey", "--json", file).Want(1).Rows()[0].Results[plan.Delete]
	if result.Verdict != judge.Fail || !strings.Contains(result.Reason, "A deletion creates") {
		t.Errorf("the survey's delete is %+v", result)
	}
}

func TestAStormOfCreatesStopsItsRun(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	file := withConfig(t, "faults: {observe: {outcome: NotFound}}", ours("r", "", ""))
	out := rig.Repro(t, "check", "--json", "--only=settles", "--replays", t.TempDir(), file,
		"--provider-arg=--creation-grace-period=0s").Want(1)
	out.Finding("lifecycle-storm", "of its creates for one resource have succeeded")
	if before, _, _ := strings.Cut(out.Stderr, "lifecycle: fail"); !strings.Contains(before, "creates again and again") {
		t.Errorf("it was not said when it was seen:\n%s", out.Stderr)
	}
}

// panicking returns the flags for a build of our provider whose backend panics where it would fail.
func panicking(t *testing.T) []string {
	t.Helper()
	source := rig.Root() + "/internal/provider/fault/fault.go"
	patched := rig.Write(t, "fault.go",
		strings.Replace(rig.Read(t, source), "return failure(op, f)", "panic(failure(op, f))", 1))
	overlay := rig.Write(t, "overlay.json", fmt.Sprintf(`{"Replace": {%q: %q}}`, source, patched))
	binary := filepath.Join(t.TempDir(), "provider")
	_, err := process.Output(t.Context(), rig.Root(), []string{"CGO_ENABLED=0"},
		"go", "build", "-overlay", overlay, "-ldflags=-s -w", "-o", binary, "./cmd/provider")
	rig.Must(t, err)
	return []string{"--provider", binary, "--crds", rig.Root() + "/package/crds"}
}

func TestSlowAPanicIsAFinding(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	provider := panicking(t)
	repro := func(args ...string) rig.Outcome { return rig.Repro(t, append(args, provider...)...) }

	// Each reconcile panics, so the resource never reports anything.
	file := withConfig(t, "faults: {observe: {outcome: Fail}}", ours("r", "", ""))
	out := repro("check", "--json", "--only=lifecycle", "--replays", t.TempDir(), file).Want(1)
	repro("run", out.Finding("lifecycle-panic", "its log says").Replay).Want(0)
	result := repro("survey", "--json", file).Want(1).Rows()[0].Results[plan.Ready]
	if result.Verdict != judge.Fail || !strings.Contains(result.Reason, "The provider panics") {
		t.Errorf("the survey's ready is %+v", result)
	}

	// upjet recovers from one in the background, and logs it with no resource's name. Its next try works.
	file = withConfig(t, "faults: {create: {outcome: Fail, times: 1}}", ours("r", "", ""))
	repro("check", "--json", "--only=lifecycle", "--replays", t.TempDir(), file).Want(1).Finding("lifecycle-panic")
}
