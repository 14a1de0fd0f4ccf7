//go:build long

package long

import (
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/test/rig"
)

// These tests link our provider against patched copies of upstream.

func TestJudgingAFix(t *testing.T) {
	for name, c := range map[string]struct {
		patch  func(dir string)
		status int
		words  []string
	}{
		"right": {func(dir string) {
			rig.PatchTrack(t, dir)
		}, 0, []string{
			"usage-missing: the fix cures it", "usage-denied: the guard holds", "providerconfig.go", "2 files changed",
		}},
		"swallows every error": {func(dir string) {
			rig.Edit(t, dir, "pkg/resource/providerconfig.go", rig.TrackEnds, "_ = err\nreturn nil")
		}, 1,
			[]string{"usage-missing: the fix cures it", "usage-denied: the fix breaks this guard"}},
		"drops the finalizer": {func(dir string) {
			const connect = "external, err := r.external.Connect(externalCtx, managed)\n"
			rig.Edit(t, dir, reconciler, connect,
				connect+
					"if err != nil && meta.WasDeleted(managed) {\n"+
					"return reconcile.Result{}, r.managed.RemoveFinalizer(ctx, managed)\n}\n")
		}, 1, []string{"usage-missing: the fix leaks"}},
	} {
		dir := rig.Checkout(t, relink.Runtime, "v2.5.0")
		c.patch(dir)
		rig.Shell(t,
			"cd "+dir+"; git init -q; git add -A; git -c user.name=test -c user.email=test@example.org commit -qm patch").Want(0)
		commit := strings.TrimSpace(rig.Shell(t, "git -C "+dir+" rev-parse --short=12 HEAD").Stdout)
		rig.Built(t, relink.Runtime, dir)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rig.TakeTurn(t)
			report := rig.Write(t, "report.md", "")
			rig.Shell(t, rig.FirstCommand(t, "docs/upstream-fix.md", "~/src/crossplane-runtime", dir, "fix.md", report)).
				Want(c.status, c.words...)
			text := rig.Read(t, report)
			if !rig.HasAll(text, append(c.words, "runtime "+commit)...) || strings.Contains(text, dir) {
				t.Errorf("want the commit %s and no local path in:\n%s", commit, text)
			}
		})
	}
	rig.Built(t, relink.Runtime, "v2.5.0")
}

func TestAPatchToUpjetCuresItsScenario(t *testing.T) {
	dir := rig.Checkout(t, relink.Upjet, relink.Pinned(relink.Upjet))
	rig.Edit(t, dir, "pkg/controller/external_tfpluginsdk.go",
		"n.instanceDiff.Destroy = true", "n.instanceDiff = &tf.InstanceDiff{Destroy: true}")
	rig.Built(t, relink.Upjet, dir)
	t.Parallel()
	rig.TakeTurn(t)
	rig.Repro(t, "run", "delete-creates-replacement", "--upjet", dir, "--expect=not-reproduced").
		Want(0, "Generating the controllers", "the delete only deleted")
}

const reconciler = "pkg/reconciler/managed/reconciler.go"

// planted returns our provider on a runtime that has the bug which $PLANT names, and else none.
func planted(t *testing.T) string {
	t.Helper()
	dir := rig.Checkout(t, relink.Runtime, "v2.5.0")
	rig.Edit(t, dir, "pkg/meta/meta.go", "import (", "import \"os\"\nimport \"sync\"\nimport (", "// WasDeleted returns",
		"var Disowned sync.Map\nfunc Planted(bug string) bool { return os.Getenv(\"PLANT\") == bug }\n// WasDeleted returns")
	const succeeded = "meta.SetExternalCreateSucceeded(managed, time.Now())"
	rig.Edit(t, dir, reconciler,
		"if observation.ResourceExists && policy.ShouldDelete() {",
		`if _, disowned := meta.Disowned.Load(managed.GetUID()); `+
			`!disowned && !meta.Planted("never-deletes") && observation.ResourceExists && policy.ShouldDelete() {`,
		// It takes a resource as someone else's if the result of its create was refused, or is not in its
		// cache a second later.
		succeeded, succeeded+`
if stored := r.newManaged(); meta.Planted("disowns") {
	refused := kerrors.IsInternalError(r.client.Update(ctx, managed))
	_ = r.managed.UpdateCriticalAnnotations(ctx, managed)
	time.Sleep(time.Second)
	if refused || r.client.Get(ctx, req.NamespacedName, stored) != nil ||
		meta.GetExternalCreateSucceeded(stored).IsZero() {
		meta.Disowned.Store(managed.GetUID(), true)
	}
}`,
		// It never comes back to a resource whose finalizer it could not add.
		`log.Debug("Cannot add finalizer", "error", err)`,
		"if meta.Planted(\"gives-up\") && kerrors.IsInternalError(err) {\nreturn reconcile.Result{}, nil\n}",
		"if observation.ResourceUpToDate {", `if !meta.Planted("always-updates") && observation.ResourceUpToDate {`,
		"if meta.IsPaused(managed) || policy.IsPaused() {",
		`if !meta.Planted("ignores-pause") && meta.IsPaused(managed) || policy.IsPaused() {`,
		"meta.SetExternalCreatePending(managed, time.Now())\n\n\t\tif err := r.client.Update(ctx, managed); err != nil {",
		"if !meta.Planted(\"unguarded-create\") {\nmeta.SetExternalCreatePending(managed, "+
			"time.Now())\n}\nif err := r.client.Update(ctx, managed); err != nil {",
		"if err := r.managed.Protect(ctx, managed); err != nil {",
		"if meta.Planted(\"unprotected-usage\") {\n} else if err := r.managed.Protect(ctx, managed); err != nil {")
	rig.Edit(t, dir, "pkg/reconciler/providerconfig/reconciler.go",
		"if users > 0 {", `if users > 0 && !meta.Planted("ignores-users") {`)
	return rig.Built(t, relink.Runtime, dir)
}

func TestEachCheckFindsAPlantedBug(t *testing.T) {
	provider := planted(t)
	t.Parallel()
	check := func(bug string, checks []string, status int, want judge.Verdict) {
		t.Run(bug, func(t *testing.T) {
			t.Parallel()
			rig.TakeTurn(t)
			args := []string{
				"check", "--json", "--provider", provider, "--crds", rig.Root() + "/package/crds",
				rig.Root() + "/examples/check/id.yaml", "--provider-env=PLANT=" + bug, "--replays", t.TempDir(),
			}
			for _, name := range checks {
				args = append(args, "--only", name)
			}
			out := rig.Repro(t, args...).Want(status)
			results := out.Checks()
			for _, name := range checks {
				if got := results[name].Verdict; got != want {
					t.Errorf("%s is %s, want %s:\n%s", name, got, want, out.Stderr)
				}
			}
		})
	}
	var all []string
	for bug, fails := range map[string][]string{
		"never-deletes": {"lifecycle"}, "always-updates": {"settles"},
		"ignores-pause": {"policies"}, "unprotected-usage": {"namespace-deletion"},
		"ignores-users": {"config-in-use"}, "unguarded-create": {"crash"}, "disowns": {"api-errors", "stale-cache"},
		"gives-up": {"api-errors"},
	} {
		check(bug, fails, 1, judge.Fail)
		all = append(all, fails...)
	}
	slices.Sort(all)
	check("none", slices.Compact(all), 0, judge.Pass)
}
