//go:build real

package real

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/test/rig"
)

func TestAFileOnProviderHTTP(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	rig.StartCloud(t)
	args := append(rig.RealFlags(t, "provider-http"), "--json", rig.Root()+"/test/real/testdata/stuck-namespace.yaml")
	result := rig.Repro(t, slices.Concat([]string{"run", "--inventory", rig.CloudInventory}, args)...).Want(0).Results()[0]
	if evidence := fmt.Sprint(result.Evidence); !rig.HasAll(evidence, "being terminated",
		"still has the thing", "nothing is left") || result.Versions["crossplane-runtime"] != "v2.0.0" {
		t.Errorf("the evidence is %s, on %v", evidence, result.Versions)
	}
	if left := rig.Shell(t, rig.CloudInventory).Want(0).Stdout; left != "" {
		t.Errorf("the server still has %s", left)
	}
	result = rig.Repro(t, slices.Concat([]string{"run", "stuck-namespace"}, args)...).Want(0, "has no kind").Results()[1]
	if strings.Contains(fmt.Sprint(result.Evidence), "nothing is left") ||
		!strings.Contains(fmt.Sprint(result.MissingEvidence), "leaked is unknown") {
		t.Errorf("without an inventory the evidence is %q, and %q is missing", result.Evidence, result.MissingEvidence)
	}
}
