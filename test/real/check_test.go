//go:build real

package real

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/test/rig"
)

// checked runs some checks on an example, and wants these verdicts.
func checked(
	t *testing.T, flags []string, example string, want map[string]judge.Verdict,
) (map[string]conclusion.Check, rig.Outcome) {
	t.Helper()
	args := slices.Concat(
		[]string{"check", "--json", "--replays", t.TempDir(), rig.Root() + "/examples/check/" + example}, flags)
	for name := range want {
		args = append(args, "--only", name)
	}
	out := rig.Repro(t, args...)
	for name, verdict := range want {
		if got := out.Checks()[name].Verdict; got != verdict {
			t.Fatalf("%s is %q, want %s:\n%s", name, got, verdict, out.Stderr)
		}
	}
	return out.Checks(), out
}

// finding returns the one with these words in its summary, evidence or known scenario.
func finding(t *testing.T, r conclusion.Check, words ...string) conclusion.Finding {
	t.Helper()
	i := slices.IndexFunc(r.Findings, func(f conclusion.Finding) bool {
		return rig.HasAll(fmt.Sprint(f.Summary, f.Evidence, f.Known), words...)
	})
	if i < 0 {
		t.Fatalf("want %q in a finding of %+v", words, r)
	}
	return r.Findings[i]
}

func TestCheckOnProviderHTTP(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	rig.StartCloud(t)
	flags := append(rig.RealFlags(t, "provider-http"), "--inventory", rig.CloudInventory)
	results, out := checked(t, flags, "provider-http.yaml", map[string]judge.Verdict{
		plan.Lifecycle: judge.Pass, plan.NamespaceDeletion: judge.Fail,
		plan.ConfigInUse: judge.Fail, plan.APIErrors: judge.Fail,
	})
	out.Want(1, "This makes real external resources", "left in the cloud")
	finding(t, results[plan.NamespaceDeletion], "being terminated", "stuck-namespace")
	finding(t, results[plan.ConfigInUse], "ClusterProviderConfig is gone")
	duplicate := finding(t, results[plan.APIErrors], "requests/status", "for 4 s", "where a clean run has 1")
	replays(t, flags, "http", duplicate.Replay)
}

// replays plays some files, and those that the check of 0d2d533 wrote of a provider.
func replays(t *testing.T, flags []string, provider string, files ...string) {
	t.Helper()
	released, err := filepath.Glob(rig.Root() + "/test/real/testdata/0d2d533/" + provider + "-*.yaml")
	if err != nil || len(released) == 0 {
		t.Fatalf("no file was released for %s: %v", provider, err)
	}
	noneSkipped(t, rig.Repro(t, slices.Concat([]string{"run", "--json"}, flags, released, files)...))
}

func TestASecondIDProvesADuplicateWithoutAnInventory(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	cloud := rig.StartCloud(t)
	results, out := checked(t, rig.RealFlags(t, "provider-http"),
		"provider-http.yaml", map[string]judge.Verdict{plan.APIErrors: judge.Fail})
	wantAllListed(t, cloud, out.Stderr)
	finding(t, results[plan.APIErrors], "duplicate", "response.body.id was first")
}

func TestSlowCheckOnProviderKubernetes(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	flags := append(rig.RealFlags(t, "provider-kubernetes"), "--inventory",
		"kubectl get configmaps -n default -l made-by=object -o name")
	results, _ := checked(t, flags, "provider-kubernetes.yaml",
		map[string]judge.Verdict{
			plan.Lifecycle: judge.Pass, plan.NamespaceDeletion: judge.Fail,
			plan.ConfigInUse: judge.Fail, plan.APIErrors: judge.Pass,
		})
	finding(t, results[plan.NamespaceDeletion], "being terminated", "stuck-namespace")
	replays(t, flags, "kubernetes")
	if finding(t, results[plan.ConfigInUse], "namesake"); len(results[plan.ConfigInUse].Findings) != 1 {
		t.Errorf("a config that is in use should be held: %+v", results[plan.ConfigInUse])
	}
}

func TestCheckWithoutAnInventoryPassesNothingUnseen(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	_, out := checked(t, rig.RealFlags(t, "provider-kubernetes"), "provider-kubernetes.yaml",
		map[string]judge.Verdict{plan.Lifecycle: judge.Unknown, plan.Settles: judge.Pass})
	out.Want(0, "without --inventory", "1 of 2 checks could not tell")
}

func TestSlowCheckFindsOurKnownBugs(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	results, out := checked(t, []string{"--allow=stuck-namespace", "--allow=crash-duplicate-after-restart"},
		"resource.yaml", map[string]judge.Verdict{plan.NamespaceDeletion: judge.Fail, plan.Crash: judge.Fail})
	out.Want(0, "fail, which is allowed")
	if f := finding(t, results[plan.Crash], "create-pending"); f.Verdict != judge.Pass {
		t.Errorf("upstream's designed stop is %s", f.Verdict)
	}
	rig.Repro(t, "run", finding(t, results[plan.NamespaceDeletion], "stuck-namespace").Replay,
		finding(t, results[plan.Crash], "duplicate-after-restart").Replay).Want(0)
}
