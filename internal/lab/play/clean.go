package play

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/interrupt"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// A cleaner removes all that a run has made.
type cleaner struct {
	watcher *watcher
	writer  *writer
	cloud   *cloud
	// limit is how long a foreign provider may take over a resource that shows an error.
	limit time.Duration
}

// clean returns what stays in the cloud: the inventory's lines, and what those do not cover.
// It goes on after the first signal, and ends at the second.
func (c cleaner) clean(run context.Context) (listed []string, unlisted []leftover.Entry, err error) {
	w := c.watcher
	ctx, cancel := w.cluster.cleanUpContext(run)
	defer cancel()
	if !errors.Is(context.Cause(run), plane.ErrDied) {
		for _, undo := range slices.Backward(c.writer.undo) {
			err = errors.Join(err, undo(ctx))
		}
		releaseErr := c.releaseUnowned(ctx)
		err = errors.Join(err, releaseErr)
		if w.foreign.Load() && releaseErr == nil {
			c.deleteExternals(ctx)
		}
	}
	if w.foreign.Load() {
		listed, unlisted = c.whatIsLeft(ctx)
	}
	if w.cluster.Plane != nil && run.Err() != nil {
		return listed, unlisted, nil // The control plane is about to go.
	}
	return listed, unlisted, errors.Join(err, c.removeObjects(ctx))
}

// cleanUpContext ends at the second signal, and when a part of the private control plane dies.
func (c *Cluster) cleanUpContext(run context.Context) (context.Context, context.CancelFunc) {
	if c.Plane == nil {
		return context.WithCancel(interrupt.CleanUp(run))
	}
	return c.Plane.Watch(interrupt.CleanUp(run))
}

// releaseUnowned takes away each resource that has created nothing, so that the provider never sees it deleted.
func (c cleaner) releaseUnowned(ctx context.Context) error {
	w := c.watcher
	return each(ctx, w.guard.Stop(), func(key kube.Key) error {
		o := w.now(key)
		if o == nil {
			return nil
		}
		release := scenario.Fields{"metadata": map[string]any{
			"finalizers": nil, "annotations": map[string]any{crossplane.Paused: "true"},
		}}
		if err := c.writer.patch(ctx, o, release); err != nil {
			return err
		}
		return c.writer.delete(ctx, o, "")
	})
}

// deleteExternals has a foreign provider delete its external resources, whatever state the run has
// stopped in. It tries each step, and what is left afterwards is reported.
func (c cleaner) deleteExternals(ctx context.Context) {
	w := c.watcher
	if len(w.resources()) == 0 {
		return
	}
	_ = each(ctx, w.resources(), func(o *kube.Object) error { return c.restorePolicies(ctx, o) })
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
		unblock := map[string]any{crossplane.Paused: nil, crossplane.CreatePending: nil, wakeAnnotation: "clean"}
		return c.writer.patch(ctx, o, annotations(unblock))
	})
	c.awaitDeletions(ctx)
}

// restorePolicies gives a resource back the right to delete what it has created, if a plan has taken that away.
func (c cleaner) restorePolicies(ctx context.Context, o *kube.Object) error {
	w, key := c.watcher, kube.KeyOf(o)
	i := slices.IndexFunc(w.scenario.Manifests, func(manifest *kube.Object) bool { return kube.KeyOf(manifest) == key })
	if w.guard == nil || i < 0 || crossplane.DeletesExternal(o) || !crossplane.DeletesExternal(w.scenario.Manifests[i]) {
		return nil
	}
	return c.writer.patch(ctx, o, scenario.Fields{"spec": map[string]any{"managementPolicies": []string{"*"}}})
}

func (c cleaner) awaitDeletions(ctx context.Context) {
	w, start := c.watcher, time.Now()
	isAwaited := func(o *kube.Object) bool {
		key := kube.KeyOf(o)
		mayDelete := crossplane.HasManagedFinalizer(o) || w.leftovers.HasCreated(key) && crossplane.DeletesExternal(o)
		return mayDelete && !w.leftovers.HasGone(key) && time.Now().Before(c.deadline(o, start))
	}
	defer w.cluster.deleting.Delete(w)
	_, _ = poll(ctx, crossplane.LongestTimeout, func() (bool, error) {
		awaited := slices.DeleteFunc(w.resources(), func(o *kube.Object) bool { return !isAwaited(o) })
		w.cluster.deleting.Store(w, len(awaited))
		isCreating := slices.ContainsFunc(awaited, func(o *kube.Object) bool { return w.leftovers.IsCreating(kube.KeyOf(o)) })
		// A provider can keep its finalizer long after it has deleted the external resource.
		if len(awaited) > 0 && !isCreating && w.cluster.Plane != nil && c.cloud.listsAll() {
			left, err := c.cloud.externals(ctx)
			return err == nil && len(left) == 0, nil
		}
		return len(awaited) == 0, nil
	})
}

// deadline is when a clean-up that has begun at start gives up on a resource. One that shows no error
// is merely slow, unless its cloud is an emulator, which takes minutes only if it will never be done.
func (c cleaner) deadline(o *kube.Object, start time.Time) time.Time {
	cluster, soonest := c.watcher.cluster, start.Add(c.limit)
	failure := crossplane.FailureOf(o)
	if cluster.Cloud != nil || failure != crossplane.NoFailure && failure != crossplane.StillRunning {
		return soonest
	}
	limit := crossplane.LocalTimeout
	if cluster.RealCloud || cluster.Plane == nil || c.watcher.leftovers.IsCreating(kube.KeyOf(o)) {
		limit = crossplane.UptestTimeout
	}
	deleted := start
	if kube.Deleting(o) {
		deleted = o.GetDeletionTimestamp().Time
	}
	return slices.MaxFunc([]time.Time{soonest, deleted.Add(cmp.Or(crossplane.Timeout(o), limit))}, time.Time.Compare)
}

// removeObjects removes the run's objects from the cluster.
func (c cleaner) removeObjects(ctx context.Context) error {
	w := c.watcher
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute+w.patience)
	defer cancel()
	// Controllers made these, so they may lack the label.
	unlabelled := w.matching(func(o *kube.Object) bool {
		role := w.roleOf(o)
		return (w.cluster.Backend.holds(o) || role == crossplane.ConfigUsage || isResource(role)) &&
			o.GetLabels()[names.RunLabel] == ""
	})
	r := remover{
		Cluster: w.cluster, selector: names.RunLabel + "=" + w.ledger.run,
		ledger: w.ledger, keepNamespaces: w.cluster.Plane != nil && !w.scenario.HasFixedNames(),
	}
	_, err := r.run(ctx, slices.Collect(maps.Values(w.kinds)))
	return errors.Join(err,
		each(ctx, unlabelled, func(o *kube.Object) error { return r.remove(ctx, w.kindAt(kube.KeyOf(o)), o) }))
}
