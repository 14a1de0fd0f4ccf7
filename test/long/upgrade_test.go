//go:build long

package long

import (
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/check"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/test/rig"
)

// The commit is that of the last release, so the checkout needs its history.
func TestAnUpgradeFromTheLastReleasePasses(t *testing.T) {
	released := t.TempDir()
	rig.Shell(t, "git archive 0d2d533 | tar -x -C "+released+"\ngo build -C "+released+" -o provider ./cmd/provider").Want(0)
	t.Parallel()
	rig.TakeTurn(t)
	examples := rig.Root() + "/examples/check/"
	out := rig.Repro(t, "check", "--only=upgrade", "--json", examples+"resource.yaml", examples+"password.yaml",
		"--upgrade-from", released+"/provider", "--upgrade-from-crds", released+"/package/crds")
	if out.Checks()[check.Upgrade].Verdict != judge.Pass {
		t.Errorf("got:\n%s", out.Stderr)
	}
}
