//go:build real

package real

import (
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestConversionNamesTheFieldsThatAreLost(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	_, out := checked(t, rig.RealFlags(t, "provider-kubernetes"), "provider-kubernetes-versions.yaml",
		map[string]judge.Verdict{plan.Conversion: judge.Fail})
	out.Finding("conversion-drops-field", "Object settings in v1alpha2 loses spec.readiness.celQuery when", "spec.watch")
}
