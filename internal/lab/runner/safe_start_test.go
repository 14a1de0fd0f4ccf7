package runner

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
)

func TestOnlyAProviderWithSafeStartLosesItsUnusedKinds(t *testing.T) {
	objects, err := kube.Decode([]byte(`{apiVersion: random.repro.crossplane.io/v1alpha1, kind: Pet,
  spec: {forProvider: {passwordRef: {name: absent, policy: {resolution: Optional}}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	all := Ours("").CRDs
	for metadata, want := range map[string][]string{
		"capabilities:\n  - safe-start\n": {"Password", "Pet", "Password"},
		"  capabilities: [SafeStart]\n":   {"Password", "Pet", "Password"},
		"# capabilities: [SafeStart]\n":   nil,
		"description: no safe-start\n":    nil,
	} {
		s := Source{checkout: t.TempDir(), parts: []part{{}}}
		s.options.CRDs = all
		path := filepath.Join(s.checkout, "package", "crossplane.yaml")
		if os.Mkdir(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(metadata), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
		used := s.usedCRDs(objects)
		var managed []string
		for _, crd := range all {
			if isManaged(crd) && slices.Contains(used, crd) {
				managed = append(managed, kube.String(crd, "spec", "names", "kind"))
			} else if !isManaged(crd) && !slices.Contains(used, crd) {
				t.Errorf("%q loses %s", metadata, crd.GetName())
			}
		}
		if want == nil && len(used) != len(all) || want != nil && !slices.Equal(managed, want) {
			t.Errorf("%q keeps %q", metadata, managed)
		}
	}
}
