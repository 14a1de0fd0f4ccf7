package commands

import (
	"cmp"
	"fmt"
	"os"
	"testing"
	"testing/fstest"

	"github.com/provider-repro/provider-repro/test/rig"
)

// Each planted bug is in the newer provider, which is ours with another CRD, or with a migration at its start.
func TestSlowAPlantedBugFailsAnUpgrade(t *testing.T) {
	t.Parallel()
	const crd = "random.repro.m.crossplane.io_ids.yaml"
	for finding, c := range map[string]struct {
		edit      []string
		migration string
		words     string
	}{
		"upgrade-stored-version-gone": {edit: []string{"name: v1alpha1", "name: v1beta1"}, words: "stored as v1alpha1"},
		"upgrade-disturbed": {
			edit:  []string{"                  tags:\n", "                  tags:\n                    default: {team: none}\n"},
			words: "update; the spec has gained spec.forProvider.tags.team",
		},
		"upgrade-renamed": {
			migration: "kubectl annotate ids.random.repro.m.crossplane.io --all -A --overwrite crossplane.io/external-name=AAAA",
			words:     "to AAAA",
		},
	} {
		t.Run(finding, func(t *testing.T) {
			t.Parallel()
			rig.TakeTurn(t)
			crds := t.TempDir()
			rig.Must(t, os.CopyFS(crds, os.DirFS(rig.Root()+"/package/crds")))
			rig.Edit(t, crds, crd, c.edit...)
			newer := rig.Write(t, "provider",
				"#!/usr/bin/env bash\n[[ $1 == --help ]] || "+cmp.Or(c.migration, ":")+"\nexec "+rig.Provider()+` "$@"`)
			example := rig.Write(t, "id.yaml", rig.Read(t, ourConfig(t, ""))+`
---
{apiVersion: random.repro.m.crossplane.io/v1alpha1, kind: ID, metadata: {name: a},
  spec: {forProvider: {byteLength: 8}, providerConfigRef: {kind: ClusterProviderConfig, name: c}}}`)
			rig.Repro(t, "check", example, "--only=upgrade", "--json", "--provider", newer, "--crds", crds,
				"--upgrade-from", rig.Provider(), "--upgrade-from-crds",
				rig.Root()+"/package/crds").Want(1).Finding(finding, c.words)
		})
	}
}

func TestAFamilysCheckoutBuildsTheServiceThatIsNeeded(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	family := t.TempDir()
	// Each service stands in for a family's: the one that is needed runs our provider, and the other does not compile.
	rig.Must(t, os.CopyFS(family, fstest.MapFS{
		"go.mod": {Data: []byte("module family\n\ngo 1.26\n")}, "cmd/provider/null/main.go": {Data: []byte("broken")},
		"cmd/provider/random/main.go": {Data: fmt.Appendf(nil,
			`package main; import ("os"; "syscall"); func main() { panic(syscall.Exec(%q, os.Args, os.Environ())) }`,
			rig.Provider())},
	}))
	args := []string{"check", "--provider", family, "--crds", rig.Root() + "/package/crds", "--only=conversion"}
	examples := rig.Root() + "/examples/check/"
	rig.Repro(t, append(args, examples+"resource.yaml")...).Want(2, "Building cmd/provider/null", "cannot build")
	rig.Repro(t, append(args, examples+"id.yaml", "--only=settles")...).
		Want(0, "Building cmd/provider/random", "settles     pass")
}
