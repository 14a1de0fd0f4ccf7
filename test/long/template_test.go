//go:build long

package long

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/test/rig"
)

// Upjet's own template is rendered in a copy of the checkout, and compared with our controllers.
func TestOurControllersAreUpjetsButForTheHooks(t *testing.T) {
	dir := t.TempDir()
	rig.Shell(t, "cp -R go.mod go.sum apis config cmd hack internal "+dir).Want(0)
	rig.Edit(t, dir, "cmd/generator/main.go", "(opts...)", "(opts[:0]...)")
	rig.Shell(t,
		"cd "+dir+"; go build -o bin/ ./cmd/generator golang.org/x/tools/cmd/goimports; PATH=$PWD/bin:$PATH bin/generator",
		"CGO_ENABLED=0").Want(0)
	files, err := filepath.Glob(filepath.Join(dir, "internal/controller/*/*/*/zz_controller.go"))
	if err != nil || len(files) != len(rig.Kinds) {
		t.Fatalf("found %v: %v", files, err)
	}
	unhook := strings.NewReplacer("wiring.Options", "tjcontroller.Options", "o.NewReconciler",
		"managed.NewReconciler", "o.WithConnector", "managed.WithExternalConnecter")
	lines := func(source string) []string {
		_, code, _ := strings.Cut(source, "\n)\n") // What follows the imports.
		return slices.DeleteFunc(strings.Split(code, "\n"), func(line string) bool {
			return strings.Contains(line, "WatchesRawSource(o.ConfigEdits(")
		})
	}
	for _, file := range files {
		theirs, ours := rig.Read(t, file), rig.Read(t, filepath.Join(rig.Root(), strings.TrimPrefix(file, dir)))
		if strings.Contains(theirs, "wiring") || !slices.Equal(lines(theirs), lines(unhook.Replace(ours))) {
			t.Errorf("%s has drifted from upjet's template", file)
		}
	}
}
