//go:build real

package real

import (
	"fmt"
	"slices"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/check"
	"github.com/provider-repro/provider-repro/test/rig"
)

// checked runs some checks on an example, and wants these verdicts.
func checked(t *testing.T, flags []string, example string, want map[string]check.Verdict) (map[string]check.Result, rig.Outcome) {
	t.Helper()
	args := slices.Concat([]string{"check", "--json", "--replays", t.TempDir(), rig.Root() + "/examples/check/" + example}, flags)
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
func finding(t *testing.T, r check.Result, words ...string) check.Finding {
	t.Helper()
	i := slices.IndexFunc(r.Findings, func(f check.Finding) bool { return rig.HasAll(fmt.Sprint(f.Summary, f.Evidence, f.Known), words...) })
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
	results, out := checked(t, flags, "provider-http.yaml", map[string]check.Verdict{
		check.Lifecycle: check.Pass, check.NamespaceDeletion: check.Fail, check.ConfigInUse: check.Fail, check.APIErrors: check.Fail,
	})
	out.Want(1, "This makes real external resources", "left in the cloud")
	finding(t, results[check.NamespaceDeletion], "being terminated", "stuck-namespace")
	finding(t, results[check.ConfigInUse], "ClusterProviderConfig is gone")
	duplicate := finding(t, results[check.APIErrors], "requests/status", "for 4 s", "where a clean run has 1")
	rig.Repro(t, append([]string{"run", duplicate.Replay}, flags...)...).Want(0, "reproduced")
}

func TestCheckOnProviderKubernetes(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	results, _ := checked(t, append(rig.RealFlags(t, "provider-kubernetes"), "--inventory", "kubectl get configmaps -n default -l made-by=object -o name"), "provider-kubernetes.yaml",
		map[string]check.Verdict{check.Lifecycle: check.Pass, check.NamespaceDeletion: check.Fail, check.ConfigInUse: check.Fail, check.APIErrors: check.Pass})
	finding(t, results[check.NamespaceDeletion], "being terminated", "stuck-namespace")
	if finding(t, results[check.ConfigInUse], "namesake"); len(results[check.ConfigInUse].Findings) != 1 {
		t.Errorf("a config that is in use should be held: %+v", results[check.ConfigInUse])
	}
}

func TestCheckWithoutAnInventoryPassesNothingUnseen(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	_, out := checked(t, rig.RealFlags(t, "provider-kubernetes"), "provider-kubernetes.yaml", map[string]check.Verdict{check.Lifecycle: check.Unknown, check.Settles: check.Pass})
	out.Want(0, "without --inventory")
}

func TestCheckFindsOurKnownBugs(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	results, out := checked(t, []string{"--allow=stuck-namespace", "--allow=crash"}, "resource.yaml", map[string]check.Verdict{check.NamespaceDeletion: check.Fail, check.Crash: check.Fail})
	out.Want(0, "fail, which is allowed")
	if f := finding(t, results[check.Crash], "create-pending"); f.Verdict != check.Pass {
		t.Errorf("upstream's designed stop is %s", f.Verdict)
	}
	rig.Repro(t, "run", finding(t, results[check.NamespaceDeletion], "stuck-namespace").Replay, finding(t, results[check.Crash], "duplicate-after-restart").Replay).Want(0)
}
