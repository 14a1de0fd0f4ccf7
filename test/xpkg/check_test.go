//go:build xpkg

package xpkg

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	unpacked "github.com/provider-repro/provider-repro/internal/lab/xpkg"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestAPackageIsCheckedLikeItsBinary(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	const meta = "{apiVersion: meta.pkg.crossplane.io/v1, kind: Provider, metadata: {name: provider}}"
	binary, crds := rig.Real(t, "provider-kubernetes")
	for _, c := range []struct {
		binary, crds, example, want string
	}{
		{rig.Provider(), rig.Root() + "/package/crds", "id.yaml", "map[conversion:skipped settles:pass]"},
		{binary, crds, "provider-kubernetes-versions.yaml", "map[conversion:fail settles:pass]"},
	} {
		file, reference := rig.Package(t, c.binary, "---\n"+meta, c.crds)
		t.Cleanup(func() { removeUnpacked(t, file) })
		for _, flags := range [][]string{{c.binary, "--crds", c.crds}, {file}, {reference}} {
			out := rig.Repro(t, append([]string{
				"check", rig.Root() + "/examples/check/" + c.example, "--json", "--only=conversion", "--only=settles", "--provider",
			}, flags...)...)
			verdicts := map[string]judge.Verdict{}
			for name, result := range out.Checks() {
				verdicts[name] = result.Verdict
			}
			if fmt.Sprint(verdicts) != c.want ||
				strings.Contains(out.Stderr, "runs the code of the package") != (len(flags) == 1) {
				t.Errorf("%v gives %v:\n%s", flags, verdicts, out.Stderr)
			}
		}
	}
}

func removeUnpacked(t *testing.T, file string) {
	t.Helper()
	p, err := unpacked.Get(context.WithoutCancel(t.Context()),
		file, func(string) { t.Error("the package was not cached") })
	rig.Must(t, err)
	rig.Must(t, os.RemoveAll(filepath.Dir(p.Binary)))
}
