package record

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
)

var thing = schema.GroupVersionKind{Group: "a.org", Version: "v1", Kind: "Thing"}

// offline returns a watcher that watches nothing, of a run whose name is run-1.
func offline(t *testing.T, c *cluster.Cluster) *Watcher {
	t.Helper()
	c.Secrets = &secret.Values{}
	w := NewWatcher(t.Context(), c, scenario.Scenario{Unique: []string{"run-1"}}, "run-1", nil)
	w.kinds[thing.GroupKind()] = cluster.Kind{GroupVersionKind: thing, Role: crossplane.Managed}
	return w
}

func named(externalName string) *kube.Object {
	o := kube.Named(thing, "", "x")
	o.SetAnnotations(map[string]string{crossplane.ExternalName: externalName})
	return o
}

func TestAnEventThatComesLateKeepsItsOwnTime(t *testing.T) {
	w := offline(t, &cluster.Cluster{Plane: &plane.Plane{Provider: &plane.Provider{}}})
	w.reported(&kube.Object{Object: map[string]any{
		"reason": "CreatedExternalResource", "lastTimestamp": time.Now().Add(-time.Minute).Format(time.RFC3339),
	}}, kube.Key{}, 1)
	if got := w.History().Operations; len(got) != 1 || got[0].Seconds > -50 {
		t.Errorf("got %v", got)
	}
}

func TestOnlyAChangeIsAState(t *testing.T) {
	w := offline(t, &cluster.Cluster{})
	for _, name := range []string{"a", "a", "b"} {
		w.changed(named(name), true)
	}
	w.changed(named("b"), false)
	key := kube.KeyOf(named(""))
	if got := w.History().States; len(got) != 2 || w.Get(key) != nil || w.LastSeen(key) == nil {
		t.Errorf("got %+v", got)
	}
}

func TestTheTimelineEndsWithTheLastAct(t *testing.T) {
	w := offline(t, &cluster.Cluster{})
	w.Say("before")
	w.Begin("")
	w.Record(func(h *history.History) { h.Kills = append(h.Kills, 1) }, history.Event{Text: "after"})
	if h := w.History(); len(h.Timeline) != 1 || len(h.Kills) != 1 {
		t.Errorf("got %+v", h)
	}
}

func TestWhichLinesOfAnInventoryAreTheRuns(t *testing.T) {
	for name, c := range map[string]struct {
		first, second string
		want          []string
	}{
		"by its name":              {"7 run-1\n8 other", "7 run-1\n8 other", []string{"7 run-1"}},
		"by its ID after a rename": {"7 run-1\n8 other", "7 changed\n8 changed\n77 other", []string{"7 changed"}},
		"not by a word of others":  {"7 run-1\n8 other 7", "7 changed\n8 other 7", nil},
		"not by an ID alone":       {"7 other", "7 other", nil},
		"twice if it is there so":  {"", "a  run-1\na run-1", []string{"a run-1", "a run-1 (2)"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file := filepath.Join(t.TempDir(), "lines")
			w := offline(t, &cluster.Cluster{Inventory: &cluster.Inventory{Command: "cat '" + file + "'"}})
			w.changed(named("7"), true)
			externals := NewExternals(w)
			var listing *history.Listing
			for _, lines := range []string{c.first, c.second} {
				if err := os.WriteFile(file, []byte(lines), 0o600); err != nil {
					t.Fatal(err)
				}
				listing = externals.Listing(t.Context())
			}
			if !slices.Equal(listing.Externals, c.want) || listing.Error != "" {
				t.Errorf("got %+v", listing)
			}
		})
	}
}

func TestAnInventoryCoversOnlyTheResourcesThatItNames(t *testing.T) {
	w := offline(t, &cluster.Cluster{Inventory: &cluster.Inventory{Command: "echo bucket-run-1; echo bucket-run-1-log"}})
	bucket, role := named("bucket-run-1"), named("role-run-1")
	role.SetName("role")
	for _, o := range []*kube.Object{bucket, role} {
		want := scenario.ExpectedResource{Object: kube.KeyOf(o)}
		w.Scenario.Expected.Resources = append(w.Scenario.Expected.Resources, want)
		w.changed(o, true)
	}
	externals := NewExternals(w)
	if got := externals.Listing(t.Context()).Covers; !slices.Equal(got, []kube.Key{kube.KeyOf(bucket)}) {
		t.Errorf("it covers %v", got)
	}
	if externals.ListsAll() {
		t.Error("two lines of one resource are taken for those of both")
	}
}
