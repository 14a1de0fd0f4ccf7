//go:build long

package long

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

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
	dir := rig.Checkout(t, relink.Runtime, "v2.4.3")
	rig.Built(t, relink.Runtime, dir)
	t.Parallel()
	rig.TakeTurn(t)
	args := []string{"run", "usage-missing", "--runtime", dir, "--expect=not-reproduced", "--bisect"}
	rig.Repro(t, args...).Want(1, ": reproduced")
	rig.PatchTrack(t, dir)
	before := listing(t, dir)
	rig.Repro(t, args...).Want(0, ": not-reproduced")
	if diff := cmp.Diff(before, listing(t, dir)); diff != "" {
		t.Errorf("repro changed the user's folder:\n%s", diff)
	}
}

func TestAMatrixOfRuntimes(t *testing.T) {
	rig.Built(t, relink.Runtime, "v2.4.3")
	rig.Built(t, relink.Runtime, "v2.5.0")
	t.Parallel()
	rig.TakeTurn(t)
	out := rig.Repro(t, "run", "stuck-namespace", "credentials-swept", "foreground-delete",
		"--runtime=v2.4.3", "--runtime=v2.5.0", "--json").Want(1, "pins other versions: ", "k8s.io/client-go")
	got := map[string]history.Verdict{}
	for _, r := range out.Results() {
		got[r.Scenario+" "+r.Versions["crossplane-runtime"]] = r.Verdict
	}
	if diff := cmp.Diff(map[string]history.Verdict{
		"stuck-namespace v2.4.3": history.Reproduced, "stuck-namespace v2.5.0": history.NotReproduced,
		"credentials-swept v2.4.3": history.Skipped, "credentials-swept v2.5.0": history.Reproduced,
		"foreground-delete v2.4.3": history.Reproduced, "foreground-delete v2.5.0": history.NotReproduced,
	}, got); diff != "" || strings.Contains(out.Stderr, "Building") {
		t.Errorf("want these verdicts, from cached binaries: -want +got\n%s\n%s", diff, out.Stderr)
	}
}

func TestABuildFailureIsAnErrorInTheCompilersWords(t *testing.T) {
	t.Parallel()
	dir := filepath.Dir(rig.Write(t, "go.mod", "module github.com/alecthomas/kingpin/v2\n"))
	rig.Must(t, os.WriteFile(filepath.Join(dir, "broken.go"), []byte("package kingpin\n\nvar _ = oops\n"), 0o600))
	env := []string{"REPRO_CACHE=" + t.TempDir()}
	rig.ReproWith(t, env, "run", "usage-missing", "--replace=github.com/alecthomas/kingpin/v2="+dir).
		Want(2, ": error", "undefined: oops")
	rig.ReproWith(t, append(env, "GOPROXY=off"), "run", "usage-missing", "--runtime=v2.0.0").
		Want(2, "the oldest that works is "+relink.Oldest[relink.Runtime], "--provider")
	rig.ReproWith(t, append(env, "PATH="), "run", "usage-missing", "--runtime=v2.4.3").Want(2, "needs Go on PATH")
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
			sweeps := slices.DeleteFunc(slices.Clone(requests), func(q audit.Request) bool {
				return q.Verb != "deletecollection" || q.Object.Group != names.Usage.Group
			})
			return len(sweeps) > 2 || tenant.Namespace.Now() == nil
		})
		slices.SortStableFunc(requests, func(a, b audit.Request) int { return a.Received.Compare(b.Received) })
		tr := trace{
			Stuck: o != nil, Synced: strings.NewReplacer(tenant.Name, "NAMESPACE",
				string(resource.GetUID()), "UID").Replace(kube.ConditionOf(o, "Synced").String()),
		}
		phase := "alive"
		for _, q := range requests {
			if q.Verb == "deletecollection" && q.Object.Resource == strings.ToLower(kind.GVK.Kind)+"s" {
				phase = "deleted"
			}
			// How often a call repeats, whether it loses a conflict, and when the
			// config's controller reads, are all timing.
			call := fmt.Sprintf("%s: %s %s/%s %d", phase, q.Verb, q.Object.Resource, q.Object.Subresource, q.Response.Code)
			if q.UserAgent == names.ProviderAgent && q.Verb != "get" && q.Response.Code != 409 &&
				q.Response.Code != 404 && !slices.Contains(tr.Calls, call) {
				tr.Calls = append(tr.Calls, call)
			}
		}
		return tr
	}
}

func TestTheTogglesAreTheRealReleases(t *testing.T) {
	binaries := map[string]string{
		"v2.4.3": rig.Built(t, relink.Runtime, "v2.4.3"), "v2.5.0": rig.Built(t, relink.Runtime, "v2.5.0"),
	}
	t.Parallel()
	for version, toggle := range map[string]string{
		"v2.4.3": "track: Unfixed", "v2.5.0": "usageFinalizer: true, track: Unfixed",
	} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			release := rig.With(t, binaries[version], plane.Options{})
			var pairs [][2]func() trace
			for _, kind := range []rig.Kind{rig.Resource, rig.ID} {
				pairs = append(pairs,
					[2]func() trace{traceOf(t, release, kind, "track: Stock"), traceOf(t, rig.Shared(t), kind, toggle)})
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
