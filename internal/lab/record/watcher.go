package record

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/adoption"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/names"
)

// A Watcher follows a run's objects, and what comes with them, and tells the recorder.
type Watcher struct {
	*Recorder
	Cluster   *cluster.Cluster
	Ownership *cluster.Ownership
	Scenario  scenario.Scenario
	// Patience bounds each wait.
	Patience time.Duration
	// Lifetime ends after the clean-up, which reads the objects too.
	Lifetime context.Context
	// Guard is nil unless the run must keep off what was in the cloud before it.
	Guard     *adoption.Guard
	Leftovers leftover.Ledger
	// Planted has the values that the first plant step has given each Secret, and those of later ones.
	Planted struct{ Old, New secret.Values }
	// OnPending, if set, is told of a resource that waits for its creation grace period to end.
	OnPending atomic.Pointer[func(kube.Key)]
	// SeesWrites says that the provider's writes pass a proxy, which shows more than a watch does.
	SeesWrites atomic.Bool

	foreign atomic.Bool

	mu      sync.Mutex
	kinds   map[schema.GroupKind]cluster.Kind
	watches map[cluster.WatchKey]bool
	// latest has each resource as it was last seen, even once it has gone.
	latest map[kube.Key]*kube.Object
	// offTimeline has the names of the objects that are left off the timeline.
	offTimeline map[string]bool
}

// NewWatcher takes a scenario whose placeholders are filled, and the value of its ${Run}. If it is set, onEvent
// is told of each line of the timeline.
func NewWatcher(
	lifetime context.Context, c *cluster.Cluster, s scenario.Scenario, run string, onEvent func(history.Event),
) *Watcher {
	w := &Watcher{
		Recorder:    newRecorder(onEvent),
		Cluster:     c,
		Ownership:   cluster.NewOwnership(run, c.Backend),
		Scenario:    s,
		Lifetime:    lifetime,
		kinds:       map[schema.GroupKind]cluster.Kind{},
		watches:     map[cluster.WatchKey]bool{},
		latest:      map[kube.Key]*kube.Object{},
		offTimeline: map[string]bool{},
	}
	w.history.Unique = slices.Clone(s.Unique)
	w.history.Expected = s.Expected
	return w
}

// IsForeign says whether the cloud of any of the run's resources is not the cluster's backend.
func (w *Watcher) IsForeign() bool { return w.foreign.Load() }

// MarkForeign says that it is not.
func (w *Watcher) MarkForeign() { w.foreign.Store(true) }

// KeepOffTimeline leaves the objects with a name, and those that come with them, off the timeline.
func (w *Watcher) KeepOffTimeline(name string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.offTimeline[name] = true
}

// served waits for a kind, which one of the run's own manifests may define.
func (w *Watcher) served(ctx context.Context, gvk schema.GroupVersionKind) (k cluster.Kind, err error) {
	err = w.Until(ctx, "the kind "+gvk.Kind+" to be served", func() (served bool, err error) {
		k, served, err = w.Cluster.KindOf(gvk)
		return served, err
	})
	return k, err
}

// WatchKind follows the objects of a kind that the run makes.
func (w *Watcher) WatchKind(ctx context.Context, gvk schema.GroupVersionKind) (cluster.Kind, error) {
	k, err := w.served(ctx, gvk)
	if err != nil {
		return k, err
	}
	if err := w.watch(ctx, k, "", names.RunLabel); err != nil {
		return k, err
	}
	return k, w.watchCompanions(ctx, k)
}

// WatchMore follows a kind whose objects controllers make, without the run's label.
func (w *Watcher) WatchMore(ctx context.Context, ref scenario.KindRef) error {
	k, err := w.served(ctx, schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind))
	if err != nil {
		return err
	}
	if err := w.watchUnlabelled(ctx, k); err != nil {
		return err
	}
	return w.watchCompanions(ctx, k)
}

// watchCompanions follows a resource's events, usages and external resources.
func (w *Watcher) watchCompanions(ctx context.Context, k cluster.Kind) error {
	if !cluster.IsResource(k.Role) {
		return nil
	}
	backend := w.Cluster.Backend
	if k.Role == crossplane.Managed && !backend.IsUsedBy(k.Group) {
		w.MarkForeign()
	}
	isCompanion := func(other cluster.Kind) bool {
		return other.GroupVersionKind == kube.Event || cluster.UsageOf(k, other)
	}
	for _, other := range w.Cluster.PrimaryKinds(isCompanion) {
		if err := w.watchUnlabelled(ctx, other); err != nil {
			return err
		}
	}
	if w.Cluster.Inventory != nil || w.IsForeign() {
		return nil
	}
	isBackend := func(other cluster.Kind) bool { return slices.Contains(backend.Kinds, other.GroupVersionKind) }
	return cluster.Each(ctx, w.Cluster.PrimaryKinds(isBackend),
		func(other cluster.Kind) error { return w.watch(ctx, other, "", backend.TypeLabel) })
}

// watchUnlabelled reads no more of a user's cluster than the namespaces that the run uses.
func (w *Watcher) watchUnlabelled(ctx context.Context, k cluster.Kind) error {
	if w.Cluster.Plane != nil || !k.Namespaced {
		return w.watch(ctx, k, "", "")
	}
	for _, o := range w.Scenario.Objects() {
		if o.GetNamespace() != "" || k.GroupVersionKind == kube.Event {
			if err := w.watch(ctx, k, cmp.Or(o.GetNamespace(), metav1.NamespaceDefault), ""); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *Watcher) watch(ctx context.Context, k cluster.Kind, namespace, selector string) error {
	key := cluster.WatchKey{Resource: k.Resource, Namespace: namespace, Selector: selector}
	backend := w.Cluster.Backend
	w.mu.Lock()
	watched := w.watches[key]
	w.watches[key] = true
	w.kinds[k.GroupKind()] = k
	w.mu.Unlock()
	if watched {
		return nil
	}
	synced, err := w.Cluster.Subscribe(w.Lifetime, key, func(o *kube.Object, exists bool) {
		// An external resource has the run's label too, but is recorded from its own watch.
		if backend.Holds(o) == (selector != "" && selector == backend.TypeLabel) && w.Ownership.Owns(o) {
			w.changed(o, exists)
		}
	})
	if err != nil {
		return err
	}
	return w.Until(ctx, "the watch of each "+k.Kind+" to start", func() (bool, error) { return synced(), nil })
}
