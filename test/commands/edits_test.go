package commands

import (
	"fmt"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/test/rig"
)

// flawed has a resource with a tag, a secret input and a connection Secret, whose config has some faults.
func flawed(t *testing.T, faults string) string {
	t.Helper()
	return rig.Write(t, "flawed.yaml", `
{apiVersion: v1, kind: Secret, metadata: {name: input, namespace: default}, stringData: {word: first}}
---
{apiVersion: repro.m.crossplane.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: default},
 spec: {faults: {`+faults+`}}}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata: {name: example, namespace: default}
spec:
  forProvider: {tags: {team: a}, issueToken: true, payloadSecretRef: {name: input, key: word}}
  writeConnectionSecretToRef: {name: output}
`)
}

func TestWithNoFlawOnlyUpstreamsBugsAreFound(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	out := rig.Repro(t, "check", "--json", "--replays", t.TempDir(), flawed(t, ""),
		"--only", plan.Edits, "--only", plan.Drift, "--only", plan.Secrets)
	checks := out.Checks()
	if checks[plan.Drift].Verdict != judge.Pass {
		t.Errorf("drift is %+v", checks[plan.Drift])
	}
	// In stock upjet, an edit that needs a replacement makes the deletion create, and the debug log has each diff.
	out.Finding("edits-delete-creates-replacement", "new external resource")
	exposed := out.Finding("secrets-exposed", "Diff detected")
	if len(checks[plan.Edits].Findings)+len(checks[plan.Secrets].Findings) != 2 ||
		rig.HasAll(fmt.Sprint(exposed.Evidence), "Read the external resource") {
		t.Errorf("there are other findings: %s", out.Stderr)
	}
	seen := fmt.Sprint(checks[plan.Edits].Evidence, checks[plan.Secrets].Evidence)
	if !rig.HasAll(seen, "tags.team has arrived", "the same after a restart") {
		t.Errorf("it has seen only %s", seen)
	}
}

func TestSlowEachFlawIsFoundByItsRule(t *testing.T) {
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
