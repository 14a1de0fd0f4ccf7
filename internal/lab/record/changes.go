package record

import (
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// changed records a new state of one of the run's objects, or its end.
func (w *Watcher) changed(o *kube.Object, exists bool) {
	w.Cluster.Secrets.Learn(o) // Any object can have a Secret inside it, or an external name that is a Secret's value.
	backend := w.Cluster.Backend
	if backend.Holds(o) {
		o = o.DeepCopy()
		o.SetAnnotations(kube.With(o.GetAnnotations(), crossplane.ExternalName, backend.ExternalName(o)))
	}
	if w.RoleOf(o) == crossplane.Managed {
		w.accountFor(o, exists)
	}
	about := w.Ownership.PrincipalOf(o)
	w.mu.Lock()
	isOffTimeline := w.offTimeline[about.Name] || w.offTimeline[o.GetName()]
	w.mu.Unlock()
	if isOffTimeline {
		w.Observe(o, exists, history.Label{})
		return
	}
	before := w.Observe(o, exists, w.label(o, about))
	switch {
	case !exists:
	case backend.Holds(o) && before == nil:
		made := history.Moment{Seconds: w.Seconds(), Object: about}
		w.Record(func(h *history.History) { h.Made = append(h.Made, made) })
	case kube.IsEvent(o):
		w.reported(o, about, int(max(1, kube.Int(o, "count"))-kube.Int(before, "count")))
	case cluster.IsResource(w.RoleOf(o)) && !w.IsSecond(kube.KeyOf(o)):
		w.recordState(before, o)
	}
}

func (w *Watcher) recordState(before, o *kube.Object) {
	w.mu.Lock()
	w.latest[kube.KeyOf(o)] = o
	w.mu.Unlock()
	state := history.State{
		Moment:       history.Moment{Seconds: w.Seconds(), Object: kube.KeyOf(o)},
		ExternalName: crossplane.ExternalNameOf(o),
		Conditions:   kube.Conditions(o),
	}
	isRenamed := state.ExternalName != crossplane.ExternalNameOf(before)
	if isRenamed || !slices.Equal(state.Conditions, kube.Conditions(before)) {
		w.Record(func(h *history.History) { h.States = append(h.States, state) })
	}
}

// accountFor tells the guard and the ledger of leftovers of a managed resource's new state.
func (w *Watcher) accountFor(o *kube.Object, exists bool) {
	w.Guard.Saw(o)
	if !w.IsForeign() {
		return // The backend itself shows what is left.
	}
	if !w.SeesWrites.Load() {
		w.Leftovers.Begin(o)
	}
	w.Leftovers.Saw(o)
	if !exists {
		w.Leftovers.Released(kube.KeyOf(o))
	}
}

// reported records the news in an event, which has been repeated some times since it was last seen.
func (w *Watcher) reported(event *kube.Object, about kube.Key, times int) {
	moment := history.Moment{Seconds: w.Seconds(), Object: about}
	reason := kube.String(event, "reason")
	// A busy provider sends its events late. Their own times are cut to the second.
	if last, err := time.Parse(time.RFC3339, kube.String(event, "lastTimestamp")); err == nil && w.Cluster.Plane != nil {
		moment.Seconds = min(moment.Seconds, w.At(last.Add(time.Second)))
	}
	plane := w.Cluster.Plane
	w.Record(func(h *history.History) {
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
	w.Leftovers.NotFound(about)
	if tell := w.OnPending.Load(); tell != nil {
		(*tell)(about)
	}
}

// label says how an object, which is there for a principal, appears on the timeline.
func (w *Watcher) label(o *kube.Object, principal kube.Key) history.Label {
	subject, role := w.First(cluster.IsResource), w.RoleOf(o)
	name := o.GetKind() + " " + o.GetName()
	backend := w.Cluster.Backend
	switch gvk := o.GroupVersionKind(); {
	case backend.Holds(o):
		name = o.GetLabels()[backend.TypeLabel] + " " + crossplane.ExternalNameOf(o)
		return history.Label{Lane: history.LaneExternal, Name: name}
	case gvk == kube.Namespace:
		return history.Label{Lane: history.LaneNamespace, Name: o.GetName(), Main: true}
	case role == crossplane.ConfigUsage && principal.Name == subject.Name:
		return history.Label{Lane: history.LaneUsage, Name: "the ProviderConfigUsage"}
	case role == crossplane.ConfigUsage:
		return history.Label{Lane: history.LaneUsage, Name: "the ProviderConfigUsage of " + principal.Name}
	case role == crossplane.Usage:
		return history.Label{Lane: history.LaneUsage, Name: name}
	case cluster.IsResource(role) || gvk.Group == crossplane.Provider.Group:
		return history.Label{Lane: history.LaneResource, Name: name, Main: kube.KeyOf(o) == subject}
	case role == crossplane.Config:
		return history.Label{Lane: history.LaneConfig, Name: name}
	case gvk == kube.Secret:
		return history.Label{Lane: history.LaneConfig, Name: kube.KeyOf(o).String()}
	case gvk == kube.APIService:
		return history.Label{Lane: history.LaneAPI, Name: name}
	}
	return history.Label{Name: name}
}
