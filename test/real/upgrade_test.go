//go:build real

package real

import (
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/check"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/test/rig"
)

const objects = "kubectl get configmaps -n default -l made-by=object -o name"

func TestConversionNamesTheFieldsThatAreLost(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	_, out := checked(t, rig.RealFlags(t, "provider-kubernetes"), "provider-kubernetes-versions.yaml",
		map[string]judge.Verdict{check.Conversion: judge.Fail})
	out.Finding("conversion-drops-field", "Object settings in v1alpha2 loses spec.readiness.celQuery when", "spec.watch")
}

// v1.2.1 applies on the server by default, and so writes to each object that v0.17.1 has made.
func TestAnUpgradeOfProviderKubernetesUpdatesEachObject(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	flags := append(rig.UpgradeFlags(t), "--inventory", objects)
	_, out := checked(t, flags, "provider-kubernetes-versions.yaml", map[string]judge.Verdict{check.Upgrade: judge.Fail})
	f := out.Finding("upgrade-disturbed", "the new provider went on to: update")
	if n := len(out.Checks()[check.Upgrade].Findings); n != 1 {
		t.Errorf("it has %d findings:\n%s", n, out.Stderr)
	}
	rig.Repro(t, append([]string{"run", f.Replay}, flags...)...).Want(0, "upgrades the provider")
}
