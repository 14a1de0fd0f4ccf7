package play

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
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// A watcher follows a run's objects, and what comes with them, and tells the recorder.
type watcher struct {
	*recorder
	cluster  *Cluster
	ledger   *ledger
	scenario scenario.Scenario
	// patience bounds each wait.
	patience time.Duration
	// lifetime ends after the clean-up, which reads the objects too.
	lifetime context.Context
	// foreign says that a resource's cloud is not the cluster's Backend.
	foreign atomic.Bool
	// onPending, if set, is told of a resource that waits for its creation grace period to end.
	onPending atomic.Pointer[func(kube.Key)]
	// guard is nil unless the run must keep off what was in the cloud before it.
	guard     *adoption.Guard
	leftovers leftover.Ledger
	// tapped says that the provider's writes pass a proxy, which shows more than a watch does.
	tapped atomic.Bool
	// latest has each resource as it was last seen, by its key, even once it has gone.
	latest sync.Map

	mu      sync.Mutex
	kinds   map[schema.GroupKind]kind
	watches map[watchKey]bool
	// copies has the names of those objects that are left off the timeline.
	copies map[string]bool
}

// served waits for a kind, which one of the run's own manifests may define.
func (w *watcher) served(ctx context.Context, gvk schema.GroupVersionKind) (k kind, err error) {
	err = w.until(ctx, "the kind "+gvk.Kind+" to be served", func() (served bool, err error) {
		k, served, err = w.cluster.kindOf(gvk)
		return served, err
	})
	return k, err
}

// watchKind follows the objects of a kind that the run makes.
func (w *watcher) watchKind(ctx context.Context, gvk schema.GroupVersionKind) (kind, error) {
	k, err := w.served(ctx, gvk)
	if err != nil {
		return k, err
	}
	return k, cmp.Or(w.watch(ctx, k, "", names.RunLabel), w.watchCompanions(ctx, k))
}

// watchMore follows a kind whose objects controllers make, without the run's label.
func (w *watcher) watchMore(ctx context.Context, ref scenario.KindRef) error {
	k, err := w.served(ctx, schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind))
	if err != nil {
		return err
	}
	return cmp.Or(w.watchUnlabelled(ctx, k), w.watchCompanions(ctx, k))
}

// watchCompanions follows a resource's events, usages and external resources.
func (w *watcher) watchCompanions(ctx context.Context, k kind) error {
	if !isResource(k.role) {
		return nil
	}
	backend := w.cluster.Backend
	if k.role == crossplane.Managed && !backend.serves(k.Group) {
		w.foreign.Store(true)
	}
	for _, other := range w.cluster.primaryKinds(func(other kind) bool {
		return other.GroupVersionKind == kube.Event || usageOf(k, other)
	}) {
		if err := w.watchUnlabelled(ctx, other); err != nil {
			return err
		}
	}
	if w.cluster.Inventory != nil || w.foreign.Load() {
		return nil
	}
	return each(ctx,
		w.cluster.primaryKinds(func(other kind) bool { return slices.Contains(backend.Kinds, other.GroupVersionKind) }),
		func(other kind) error { return w.watch(ctx, other, "", backend.TypeLabel) })
}

func usageOf(resource, other kind) bool {
	return other.role == crossplane.ConfigUsage && other.namespaced == resource.namespaced &&
		crossplane.Serves(other.Group, resource.Group)
}

// watchUnlabelled reads no more of a user's cluster than the namespaces that the run uses.
func (w *watcher) watchUnlabelled(ctx context.Context, k kind) error {
	if w.cluster.Plane != nil || !k.namespaced {
		return w.watch(ctx, k, "", "")
	}
	for _, o := range w.scenario.Objects() {
		if o.GetNamespace() != "" || k.GroupVersionKind == kube.Event {
			if err := w.watch(ctx, k, cmp.Or(o.GetNamespace(), metav1.NamespaceDefault), ""); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *watcher) watch(ctx context.Context, k kind, namespace, selector string) error {
	key, backend := watchKey{resource: k.resource, namespace: namespace, selector: selector}, w.cluster.Backend
	w.mu.Lock()
	watched := w.watches[key]
	w.watches[key], w.kinds[k.GroupKind()] = true, k
	w.mu.Unlock()
	if watched {
		return nil
	}
	synced, err := w.cluster.subscribe(w.lifetime, key, func(o *kube.Object, exists bool) {
		// An external resource has the run's label too, but is recorded from its own watch.
		if backend.holds(o) == (selector != "" && selector == backend.TypeLabel) && w.ledger.owns(o) {
			w.changed(o, exists)
		}
	})
	if err != nil {
		return err
	}
	return w.until(ctx, "the watch of each "+k.Kind+" to start", func() (bool, error) { return synced(), nil })
}

func (w *watcher) changed(o *kube.Object, exists bool) {
	w.cluster.Secrets.Learn(o) // Any object can have a Secret inside it, or an external name that is a Secret's value.
	if w.cluster.Backend.holds(o) {
		o = o.DeepCopy()
		o.SetAnnotations(with(o.GetAnnotations(), crossplane.ExternalName, w.cluster.Backend.externalName(o)))
	}
	if w.roleOf(o) == crossplane.Managed {
		w.accountFor(o, exists)
	}
	about := w.ledger.principalOf(o)
	w.mu.Lock()
	isCopy := w.copies[about.Name] || w.copies[o.GetName()]
	w.mu.Unlock()
	if isCopy {
		w.observe(o, exists, history.Label{})
		return
	}
	switch before := w.observe(o, exists, w.label(o, about)); {
	case !exists:
	case isEvent(o):
		w.reported(o, about, int(max(1, kube.Int(o, "count"))-kube.Int(before, "count")))
	case isResource(w.roleOf(o)) && !w.isSecond(kube.KeyOf(o)):
		w.latest.Store(kube.KeyOf(o), o)
		state := history.State{
			Moment:       history.Moment{Seconds: w.seconds(), Object: kube.KeyOf(o)},
			ExternalName: externalName(o), Conditions: kube.Conditions(o),
		}
		if state.ExternalName != externalName(before) || !slices.Equal(state.Conditions, kube.Conditions(before)) {
			w.record(func(h *history.History) { h.States = append(h.States, state) })
		}
	}
}

// accountFor tells the guard and the ledger of leftovers of a managed resource's new state.
func (w *watcher) accountFor(o *kube.Object, exists bool) {
	w.guard.Saw(o)
	if !w.foreign.Load() {
		return // The backend itself shows what is left.
	}
	if !w.tapped.Load() {
		w.leftovers.Begin(o)
	}
	w.leftovers.Saw(o)
	if !exists {
		w.leftovers.Released(kube.KeyOf(o))
	}
}

// reported records the news in an event, which has been repeated some times since it was last seen.
func (w *watcher) reported(event *kube.Object, about kube.Key, times int) {
	moment, reason := history.Moment{Seconds: w.seconds(), Object: about}, kube.String(event, "reason")
	// A busy provider sends its events late. Their own times are cut to the second.
	if last, err := time.Parse(time.RFC3339, kube.String(event, "lastTimestamp")); err == nil && w.cluster.Plane != nil {
		moment.Seconds = min(moment.Seconds, w.at(last.Add(time.Second)))
	}
	plane := w.cluster.Plane
	w.record(func(h *history.History) {
		if kube.String(event, "type") == "Warning" {
			h.Warnings = append(h.Warnings, moment)
		}
		// A change log tells the same, and drops nothing.
		if verb := crossplane.Operations[reason]; verb != "" && (plane == nil || plane.Provider.Changes == nil) {
			h.Operations = append(h.Operations,
				slices.Repeat([]history.Operation{{Moment: moment, Verb: verb}}, max(0, times))...)
		}
	})
	if reason != crossplane.PendingReason {
		return
	}
	w.leftovers.NotFound(about)
	if tell := w.onPending.Load(); tell != nil {
		(*tell)(about)
	}
}

// label says how an object, which is there for a principal, appears on the timeline.
func (w *watcher) label(o *kube.Object, principal kube.Key) history.Label {
	subject, role := w.first(isResource), w.roleOf(o)
	l := history.Label{Name: o.GetKind() + " " + o.GetName()}
	switch gvk := o.GroupVersionKind(); {
	case w.cluster.Backend.holds(o):
		l.Lane, l.Name = history.LaneExternal, o.GetLabels()[w.cluster.Backend.TypeLabel]+" "+externalName(o)
	case gvk == kube.Namespace:
		l.Lane, l.Name, l.Main = history.LaneNamespace, o.GetName(), true
	case role == crossplane.ConfigUsage && principal.Name == subject.Name:
		l.Lane, l.Name = history.LaneUsage, "the ProviderConfigUsage"
	case role == crossplane.ConfigUsage:
		l.Lane, l.Name = history.LaneUsage, "the ProviderConfigUsage of "+principal.Name
	case role == crossplane.Usage:
		l.Lane = history.LaneUsage
	case isResource(role) || gvk.Group == crossplane.Provider.Group:
		l.Lane, l.Main = history.LaneResource, kube.KeyOf(o) == subject
	case role == crossplane.Config:
		l.Lane = history.LaneConfig
	case gvk == kube.Secret:
		l.Lane, l.Name = history.LaneConfig, kube.KeyOf(o).String()
	case gvk == kube.APIService:
		l.Lane = history.LaneAPI
	}
	return l
}
