//go:build long

package long

import (
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestEachExampleWorksWithKubectlAlone(t *testing.T) {
	t.Parallel()
	var disturbing []scenario.Scenario
	for _, s := range scenario.All() {
		switch {
		case s.Needs.Crossplane || rig.ByHand(s) == "": // The first are in test/xpkg.
		case s.Needs.WholeCluster != "":
			disturbing = append(disturbing, s)
		default:
			t.Run(s.Name(), func(t *testing.T) {
				t.Parallel()
				rig.Shared(t).Shell(t, rig.ByHand(s)).Want(0, "created")
			})
		}
	}
	t.Run("disturbing", func(t *testing.T) {
		t.Parallel()
		r := rig.Private(t, "--max-reconcile-rate=50")
		for _, s := range disturbing {
			r.Shell(t, rig.ByHand(s)).Want(0, "created")
		}
		r.Shell(t,
			"kubectl apply -f examples/basics && kubectl wait managed --all "+
				"--all-namespaces --for=condition=Ready --timeout=2m").Want(0)
	})
}
