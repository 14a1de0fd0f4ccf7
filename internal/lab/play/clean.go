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
	"github.com/provider-repro/provider-repro/internal/names"
)

// afterSignal is how long a private control plane lives on after a signal, so that a foreign
// provider can delete what it has made.
const afterSignal = 3 * time.Second

// A cleaner removes all that a run has made.
type cleaner struct {
	watcher *watcher
	writer  *writer
	cloud   *cloud
	calls   *callLog
	// limit is how long a foreign provider may take.
	limit time.Duration
}

// clean returns the names of what stays in the cloud. On a user's cluster it goes on after a signal.
func (c cleaner) clean(run context.Context) (left []string, err error) {
	w := c.watcher
	ctx, cancel := context.WithTimeout(context.WithoutCancel(run), 2*time.Minute+w.patience)
	defer cancel()
	private := w.cluster.Plane != nil
	if private {
		defer context.AfterFunc(run, func() { time.AfterFunc(afterSignal, cancel) })()
	}
	if !errors.Is(context.Cause(run), plane.ErrDied) {
		for _, undo := range slices.Backward(c.writer.undo) {
			err = errors.Join(err, undo(ctx))
		}
		if w.foreign.Load() {
			c.release(ctx)
		}
	}
	if w.foreign.Load() {
		left = c.whatIsLeft(ctx)
	}
	if private && run.Err() != nil {
		return left, nil // The control plane is about to go.
	}
	// Controllers made these, so they may lack the label.
	unlabelled := w.matching(func(o *kube.Object) bool {
		role := w.roleOf(o)
		return (w.cluster.Backend.holds(o) || role == crossplane.ConfigUsage || isResource(role)) &&
			o.GetLabels()[names.RunLabel] == ""
	})
	r := remover{
		Cluster: w.cluster, selector: names.RunLabel + "=" + w.ledger.run,
		ledger: w.ledger, keepNamespaces: private && !w.scenario.HasFixedNames(),
	}
	_, removeErr := r.run(ctx, slices.Collect(maps.Values(w.kinds)))
	return left, errors.Join(err, removeErr,
		each(ctx, unlabelled, func(o *kube.Object) error { return r.remove(ctx, w.kindAt(kube.KeyOf(o)), o) }))
}

// release has a foreign provider delete its external resources, whatever state the run has
// stopped in. It tries each step, and what is left afterwards is reported.
func (c cleaner) release(ctx context.Context) {
	w := c.watcher
	if len(w.resources()) == 0 {
		return
	}
	_ = c.writer.deleteResources(ctx)
	for _, manifest := range w.scenario.Manifests {
		now := w.now(kube.KeyOf(manifest))
		if manifest.GroupVersionKind() == kube.Namespace && kube.Deleting(now) && c.writer.finalize(ctx, now) == nil {
			now = nil
		}
		if now == nil && !isResource(w.roleOf(manifest)) && w.ledger.created(kube.KeyOf(manifest)) {
			_ = c.writer.create(ctx, manifest, 1)
		}
	}
	_ = each(ctx, w.resources(), func(o *kube.Object) error {
		return c.writer.patch(ctx, o,
			annotations(map[string]any{crossplane.Paused: nil, crossplane.CreatePending: nil, wakeAnnotation: "clean"}))
	})
	_, _ = poll(ctx, c.limit, func() (bool, error) {
		// A provider can keep its finalizer long after it has deleted the external resource.
		if w.cluster.Plane != nil && c.cloud.listed {
			if left, err := c.cloud.externals(ctx); len(left) == 0 || err != nil {
				return true, err
			}
		}
		return !slices.ContainsFunc(w.resources(), c.holdsExternal), nil
	})
}

func (c cleaner) holdsExternal(o *kube.Object) bool {
	return slices.Contains(o.GetFinalizers(), crossplane.ManagedFinalizer) && !c.calls.isDeleted(kube.KeyOf(o))
}

func (c cleaner) whatIsLeft(ctx context.Context) []string {
	w := c.watcher
	if w.cluster.Inventory != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*afterSignal)
		defer cancel()
		_, _ = c.cloud.externals(ctx) // If that fails, the last listing stands.
	}
	left := externalNames(w.matching(w.isExternal))
	for _, o := range w.resources() {
		// With no fault, and the proxy before the cloud, a create that has never succeeded has made nothing.
		made := c.writer.router == nil || kube.Annotation(o, crossplane.CreateSucceeded) != "" || w.sofar().LastFault() >= 0
		if c.holdsExternal(o) && !c.cloud.listed && made {
			left = append(left, "perhaps what "+kube.KeyOf(o).String()+" made, with the external name "+externalName(o))
		}
	}
	if !c.cloud.listed {
		left = append(left, c.calls.abandoned()...)
	}
	for i := 0; i < len(left) && w.cluster.Cloud.HasAccounts(); i++ {
		left[i] += ", in the account " + w.sofar().Account
	}
	return left
}
