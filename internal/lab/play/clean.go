package play

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// farewell is how long a private control plane lives on after a signal, so that a foreign
// provider can delete what it has made.
const farewell = 3 * time.Second

func (r *Run) onClean(undo func(context.Context) error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.undo = append(r.undo, undo)
}

// clean removes all that the run made. On a user's cluster it goes on after a signal.
func (r *Run) clean(run context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(run), 2*time.Minute+r.options.Patience)
	defer cancel()
	private := r.cluster.Plane != nil
	if private {
		defer context.AfterFunc(run, func() { time.AfterFunc(farewell, cancel) })()
	}
	var errs []error
	if !errors.Is(context.Cause(run), plane.ErrDied) {
		for _, undo := range slices.Backward(r.undo) {
			errs = append(errs, undo(ctx))
		}
		if r.foreign.Load() {
			r.release(ctx)
		}
	}
	if r.foreign.Load() {
		r.noteWhatIsLeft(ctx)
	}
	if private && run.Err() != nil {
		return nil // The control plane is about to go.
	}
	// Controllers made these, so they may lack the label.
	known := r.history.Objects(func(o *kube.Object) bool {
		return (r.isExternal(o) && o.GetKind() != inventoryLine.Kind || r.roleOf(o) == crossplane.ConfigUsage || isResource(r.roleOf(o))) && r.owns(o) && o.GetLabels()[names.RunLabel] == ""
	})
	sweep := sweep{Cluster: r.cluster, selector: names.RunLabel + "=" + r.options.Run, keepNamespaces: private && !r.scenario.HasFixedNames()}
	_, err := sweep.run(ctx, slices.Collect(maps.Values(r.kinds)))
	return errors.Join(append(errs, err, each(ctx, known, func(o *kube.Object) error { return sweep.remove(ctx, r.kinds[kube.KeyOf(o).GroupKind()], o) }))...)
}

// release has a foreign provider delete its external resources, whatever state the run has
// stopped in. It tries each step, and what is left afterwards is reported.
func (r *Run) release(ctx context.Context) {
	if len(r.resources()) == 0 {
		return
	}
	_ = r.deleteResources(ctx)
	for _, manifest := range r.scenario.Manifests {
		now := r.history.Now(kube.KeyOf(manifest))
		if manifest.GroupVersionKind() == kube.Namespace && kube.Deleting(now) && r.finalize(ctx, now) == nil {
			now = nil
		}
		if now == nil && !isResource(r.roleOf(manifest)) && r.madeItself(kube.KeyOf(manifest)) {
			_ = r.create(ctx, manifest)
		}
	}
	_ = each(ctx, r.resources(), func(o *kube.Object) error {
		patch := scenario.Fields{"metadata": map[string]any{"annotations": map[string]any{crossplane.Paused: nil, crossplane.CreatePending: nil, wakeAnnotation: "clean"}}}
		return r.patch(ctx, o, patch)
	})
	_, _ = poll(ctx, r.options.Patience, func() (bool, error) {
		// A provider can keep its finalizer long after it has deleted the external resource.
		if r.cluster.Plane != nil && r.listed {
			if left, err := r.externals(ctx); len(left) == 0 || err != nil {
				return true, err
			}
		}
		return !slices.ContainsFunc(r.resources(), holdsExternal), nil
	})
}

func holdsExternal(o *kube.Object) bool {
	return slices.Contains(o.GetFinalizers(), crossplane.ManagedFinalizer)
}

func (r *Run) noteWhatIsLeft(ctx context.Context) {
	if r.cluster.Inventory != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
		defer cancel()
		_, _ = r.externals(ctx) // If that fails, the last listing stands.
	}
	if r.result.Left = externalNames(r.history.Objects(r.isExternal)); r.listed {
		return
	}
	for _, o := range slices.DeleteFunc(r.resources(), func(o *kube.Object) bool { return !holdsExternal(o) }) {
		r.result.Left = append(r.result.Left, "perhaps what "+kube.KeyOf(o).String()+" made, with the external name "+externalName(o))
	}
}
