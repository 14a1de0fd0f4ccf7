package e2e

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/test/rig"
)

// Upjet's own template is rendered in a copy of the checkout, and compared with our controllers.
func TestOurControllersAreUpjetsButForTheHooks(t *testing.T) {
	dir := t.TempDir()
	rig.Shell(t, "cp -R go.mod go.sum apis config cmd hack internal "+dir).Want(0)
	rig.Edit(t, dir, "cmd/generator/main.go", "(opts...)", "(opts[:0]...)")
	rig.Shell(t, "cd "+dir+"; go build -o bin/ ./cmd/generator golang.org/x/tools/cmd/goimports; PATH=$PWD/bin:$PATH bin/generator", "CGO_ENABLED=0").Want(0)
	files, err := filepath.Glob(filepath.Join(dir, "internal/controller/*/*/*/zz_controller.go"))
	if err != nil || len(files) != len(rig.Kinds) {
		t.Fatalf("found %v: %v", files, err)
	}
	unhook := strings.NewReplacer("wiring.Options", "tjcontroller.Options", "o.NewReconciler", "managed.NewReconciler", "o.WithConnector", "managed.WithExternalConnecter")
	lines := func(source string) []string {
		_, code, _ := strings.Cut(source, "\n)\n") // What follows the imports.
		return slices.DeleteFunc(strings.Split(code, "\n"), func(line string) bool { return strings.Contains(line, "WatchesRawSource(o.ConfigEdits(") })
	}
	for _, file := range files {
		theirs, ours := rig.Read(t, file), rig.Read(t, filepath.Join(rig.Root(), strings.TrimPrefix(file, dir)))
		if strings.Contains(theirs, "wiring") || !slices.Equal(lines(theirs), lines(unhook.Replace(ours))) {
			t.Errorf("%s has drifted from upjet's template", file)
		}
	}
}

func TestStockWiringAddsNothing(t *testing.T) {
	t.Parallel()
	r := rig.Private(t, "--stock-wiring")
	tenant := r.Tenant(t, rig.Password, "{}")
	resource := tenant.AddWith("", "writeConnectionSecretToRef: {name: out}", "")
	resource.Healthy()
	resource.Poke()
	resource.Usage().Await("protected by upstream's own cleaner", func(o *kube.Object) bool { return o != nil && len(o.GetFinalizers()) == 1 })
	if workers := r.Metric(t, "controller_runtime_max_concurrent_reconciles", "random.repro.m", "password"); workers != 10 {
		t.Errorf("it has %g workers", workers)
	}
	watches, err := r.Audit.Matching(func(q audit.Request) bool {
		return q.User.Name == plane.ProviderUser && q.Verb == "watch" && q.Object.Resource == "secrets"
	})
	if err != nil || len(watches) == 0 {
		t.Errorf("it caches no Secrets: %v", err)
	}
}
