package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/internal/process"
	"github.com/provider-repro/provider-repro/test/rig"
)

// Each test here builds before it calls t.Parallel, so that no build starves a
// test that plays.

func built(t *testing.T, module, target string) string {
	t.Helper()
	link, err := relink.ParseLink(module, target)
	rig.Must(t, err)
	binary, err := relink.Provider(t.Context(), relink.Links{link}, func(s string) { t.Log(s) })
	rig.Must(t, err)
	if link.Dir != "" {
		t.Cleanup(func() { rig.Must(t, os.RemoveAll(filepath.Dir(binary))) })
	}
	return binary
}

// checkout copies a release of the runtime to a temporary folder.
func checkout(t *testing.T, version string) string {
	t.Helper()
	dir := t.TempDir()
	out, err := process.Output(t.Context(), dir, nil, "go", "mod", "download", "-json", relink.Runtime+"@"+version)
	rig.Must(t, err)
	rig.Must(t, os.CopyFS(dir, os.DirFS(regexp.MustCompile(`"Dir": "(.*)"`).FindStringSubmatch(out)[1])))
	return dir
}

// patchTrack makes the runtime's own Track tolerate NamespaceTerminating.
func patchTrack(t *testing.T, dir string) {
	t.Helper()
	path := filepath.Join(dir, "pkg", "resource", "providerconfig.go")
	const before = "return errors.Wrap(Ignore(IsNotAllowed, err), errApplyPCU)"
	source := rig.Read(t, path)
	if !strings.Contains(source, before) {
		t.Fatalf("%s lacks %q", path, before)
	}
	rig.Must(t, os.WriteFile(path, []byte(strings.ReplaceAll(source, before, "if meta.WasDeleted(mg) && terminating(err) {\nreturn nil\n}\n"+before)), 0o600))
	write(t, filepath.Dir(path), "terminating.go", `package resource

import "k8s.io/apimachinery/pkg/api/errors"

func terminating(err error) bool { return errors.HasStatusCause(err, "NamespaceTerminating") }
`)
}

func listing(t *testing.T, dir string) (all []string) {
	t.Helper()
	rig.Must(t, filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := d.Info()
		if err == nil {
			all = append(all, fmt.Sprint(path, info.ModTime()))
		}
		return err
	}))
	return all
}

func TestAPatchToTrackCuresUsageMissing(t *testing.T) {
	dirs := map[string]string{}
	for _, version := range []string{"v2.4.3", "v2.5.0"} {
		dirs[version] = checkout(t, version)
		built(t, relink.Runtime, dirs[version])
	}
	t.Parallel()
	for version, dir := range dirs {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			rig.TakeTurn(t)
			args := []string{"run", "usage-missing", "--runtime", dir, "--expect=not-reproduced", "--bisect"}
			rig.Repro(t, args...).Want(1, ": reproduced")
			patchTrack(t, dir)
			before := listing(t, dir)
			rig.Repro(t, args...).Want(0, ": not-reproduced")
			if diff := cmp.Diff(before, listing(t, dir)); diff != "" {
				t.Errorf("repro changed the user's folder:\n%s", diff)
			}
		})
	}
}

func TestAMatrixOfRuntimes(t *testing.T) {
	built(t, relink.Runtime, "v2.4.3")
	built(t, relink.Runtime, "v2.5.0")
	t.Parallel()
	rig.TakeTurn(t)
	out := rig.Repro(t, "run", "stuck-namespace", "credentials-swept", "foreground-delete", "--runtime=v2.4.3", "--runtime=v2.5.0", "--json").Want(1)
	got := map[string]scenario.Verdict{}
	for _, r := range out.Results() {
		got[r.Scenario+" "+r.Versions["crossplane-runtime"]] = r.Verdict
	}
	if diff := cmp.Diff(map[string]scenario.Verdict{
		"stuck-namespace v2.4.3": scenario.Reproduced, "stuck-namespace v2.5.0": scenario.NotReproduced,
		"credentials-swept v2.4.3": scenario.Skipped, "credentials-swept v2.5.0": scenario.Reproduced,
		"foreground-delete v2.4.3": scenario.Reproduced, "foreground-delete v2.5.0": scenario.NotReproduced,
	}, got); diff != "" || strings.Contains(out.Stderr, "Building") {
		t.Errorf("want these verdicts, from cached binaries: -want +got\n%s\n%s", diff, out.Stderr)
	}
}

func TestABuildFailureIsAnErrorInTheCompilersWords(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "go.mod", "module github.com/alecthomas/kingpin/v2\n")
	write(t, dir, "broken.go", "package kingpin\n\nvar _ = oops\n")
	env := []string{"REPRO_CACHE=" + t.TempDir()}
	rig.ReproWith(t, env, "run", "usage-missing", "--replace=github.com/alecthomas/kingpin/v2="+dir).Want(2, ": error", "undefined: oops")
	rig.ReproWith(t, append(env, "GOPROXY=off"), "run", "usage-missing", "--runtime=v2.0.0").Want(2, "the oldest that works is "+relink.Oldest[relink.Runtime])
	rig.ReproWith(t, append(env, "PATH="), "run", "usage-missing", "--runtime=v2.4.3").Want(2, "needs Go on PATH")
}

func TestUpjetGeneratesTheControllersAgain(t *testing.T) {
	binary := built(t, relink.Upjet, relink.Oldest[relink.Upjet])
	t.Parallel()
	rig.TakeTurn(t)
	rig.Repro(t, "run", "synced-during-update", "--upjet", relink.Oldest[relink.Upjet]).Want(0, "with upjet v2.")
	// Generating alone writes the CRDs in the copy later than its go.mod.
	crds, err := os.Stat(filepath.Join(filepath.Dir(binary), "src", "package", "crds"))
	rig.Must(t, err)
	mod, err := os.Stat(filepath.Join(filepath.Dir(binary), "src", "go.mod"))
	rig.Must(t, err)
	if !crds.ModTime().After(mod.ModTime()) {
		t.Error("the copy was not generated again")
	}
}

// A trace is what an observer of the API server sees of one resource's life.
type trace struct {
	Stuck  bool
	Synced string
	Calls  []string
}

// traceOf starts the provocation of stuck-namespace, and returns the wait for its end.
func traceOf(t *testing.T, r *rig.Rig, kind rig.Kind, settings string) func() trace {
	t.Helper()
	// Whether the first reconcile finds its new usage in the cache is a race, which
	// changes the order. The second one always does.
	tenant := r.Tenant(t, kind, "{faults: {connect: {outcome: Fail, times: 1}}, "+settings+"}")
	resource := tenant.Add()
	resource.Healthy()
	tenant.Sweep(resource)
	return func() trace {
		o := resource.Await("gone or stuck", func(o *kube.Object) bool {
			return o == nil || (kube.Deleting(o) && kube.ConditionOf(o, "Synced").Status == "False")
		})
		var requests []audit.Request
		rig.Eventually(t, "a further sweep, by when the audit log has every call", func() bool {
			var err error
			requests, err = r.Audit.Matching(func(q audit.Request) bool {
				return q.Object.Namespace == tenant.Name && strings.HasSuffix(q.Object.Group, names.Usage.Group)
			})
			rig.Must(t, err)
			sweeps := slices.DeleteFunc(slices.Clone(requests), func(q audit.Request) bool { return q.Verb != "deletecollection" || q.Object.Group != names.Usage.Group })
			return len(sweeps) > 2 || tenant.Namespace.Now() == nil
		})
		slices.SortStableFunc(requests, func(a, b audit.Request) int { return a.Received.Compare(b.Received) })
		tr := trace{Stuck: o != nil, Synced: strings.NewReplacer(tenant.Name, "NAMESPACE", string(resource.GetUID()), "UID").Replace(kube.ConditionOf(o, "Synced").String())}
		phase := "alive"
		for _, q := range requests {
			if q.Verb == "deletecollection" && q.Object.Resource == strings.ToLower(kind.GVK.Kind)+"s" {
				phase = "deleted"
			}
			// How often a call repeats, whether it loses a conflict, and when the
			// config's controller reads, are all timing.
			call := fmt.Sprintf("%s: %s %s/%s %d", phase, q.Verb, q.Object.Resource, q.Object.Subresource, q.Response.Code)
			if q.UserAgent == names.ProviderAgent && q.Verb != "get" && q.Response.Code != 409 && q.Response.Code != 404 && !slices.Contains(tr.Calls, call) {
				tr.Calls = append(tr.Calls, call)
			}
		}
		return tr
	}
}

func TestTheTogglesAreTheRealReleases(t *testing.T) {
	binaries := map[string]string{"v2.4.3": built(t, relink.Runtime, "v2.4.3"), "v2.5.0": built(t, relink.Runtime, "v2.5.0")}
	t.Parallel()
	for version, toggle := range map[string]string{"v2.4.3": "track: Unfixed", "v2.5.0": "usageFinalizer: true, track: Unfixed"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			release := rig.With(t, binaries[version], plane.Options{})
			var pairs [][2]func() trace
			for _, kind := range []rig.Kind{rig.Resource, rig.ID} {
				pairs = append(pairs, [2]func() trace{traceOf(t, release, kind, "track: Stock"), traceOf(t, rig.Shared(t), kind, toggle)})
			}
			for _, pair := range pairs {
				stock, ours := pair[0](), pair[1]()
				t.Logf("%+v", stock)
				if diff := cmp.Diff(stock, ours); diff != "" || stock.Stuck != (version == "v2.4.3") || len(stock.Calls) < 4 {
					t.Errorf("%s differs from %s, which gave %+v: -release +toggle\n%s", toggle, version, stock, diff)
				}
			}
		})
	}
}
