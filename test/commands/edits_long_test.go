//go:build long

package commands

import (
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestLongEachFlawIsFoundByItsRule(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ flaw, check, finding, words string }{
		{"TagsNotSent", plan.Edits, "edits-edit-ignored.tags", "spec.forProvider.tags"},
		{"TagsNotRead", plan.Drift, "drift-drift-stays.tags", "tags.team was changed in the cloud"},
		{"NotFoundIsAnError", plan.Drift, "drift-not-remade", "has not been created again"},
		{"PayloadLogged", plan.Secrets, "secrets-exposed", `"Read the external resource" in the provider's log has`},
		{"PayloadNotCompared", plan.Secrets, "secrets-secret-ignored", "has changed nothing"},
		{"TokenPerProcess", plan.Secrets, "secrets-connection-changes", "token"},
	} {
		t.Run(c.flaw, func(t *testing.T) {
			t.Parallel()
			rig.TakeTurn(t)
			example := flawed(t, "flaw: "+c.flaw)
			out := rig.Repro(t, "check", "--json", "--replays", t.TempDir(), "--only", c.check, example).Want(1)
			found := out.Finding(c.finding, c.words)
			if c.flaw == "PayloadLogged" {
				rig.Repro(t, "run", found.Replay, "--secrets", example).Want(0, "reproduced")
			}
		})
	}
}
