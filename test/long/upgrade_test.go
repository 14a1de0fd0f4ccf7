//go:build long

package long

import (
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/test/rig"
)

// The commit is that of the last release, so the checkout needs its history.
func TestAnUpgradeFromTheLastReleasePasses(t *testing.T) {
	released := t.TempDir()
	rig.Shell(t,
		"git archive 2636d8f | tar -x -C "+released+"\ngo build -C "+released+" -o provider ./cmd/provider").Want(0)
	t.Parallel()
	rig.TakeTurn(t)
	examples := rig.Root() + "/examples/check/"
	out := rig.Repro(t, "check", "--only=upgrade", "--json", examples+"resource.yaml", examples+"password.yaml",
		"--upgrade-from", released+"/provider", "--upgrade-from-crds", released+"/package/crds")
	if out.Checks()[plan.Upgrade].Verdict != judge.Pass {
		t.Errorf("got:\n%s", out.Stderr)
	}
}

// v1.2.1 applies on the server by default, and so writes to each object that v0.17.1 has made.
func TestAnUpgradeOfProviderKubernetesUpdatesEachObject(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	flags := append(rig.UpgradeFlags(t), "--inventory", "kubectl get configmaps -n default -l made-by=object -o name")
	example := rig.Root() + "/examples/check/provider-kubernetes-versions.yaml"
	args := []string{"check", example, "--only=upgrade", "--json", "--replays", t.TempDir()}
	out := rig.Repro(t, append(args, flags...)...).Want(1)
	f := out.Finding("upgrade-disturbed", "the new provider went on to: update")
	if n := len(out.Checks()[plan.Upgrade].Findings); n != 1 {
		t.Errorf("it has %d findings:\n%s", n, out.Stderr)
	}
	rig.Repro(t, append([]string{"run", f.Replay}, flags...)...).Want(0, "upgrades the provider")
}
