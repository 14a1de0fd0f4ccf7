package play

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/lab/record"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// A cleaner removes all that a run has made.
type cleaner struct {
	watcher   *record.Watcher
	writer    *writer
	externals *record.Externals
	referee   Referee
	// limit is how long a foreign provider may take over a resource that shows an error.
	limit time.Duration
}

// cleanUp returns what stays in the cloud: the inventory's lines, and what those do not cover.
// It goes on after the first signal, and ends at the second.
func (p *player) cleanUp(run context.Context) (listed []string, unlisted []leftover.Entry, err error) {
	w := p.watcher
	p.interceptor.EndFaults()
	defer p.interceptor.Detach()
	c := cleaner{
		watcher:   w,
		writer:    p.writer,
		externals: p.externals,
		referee:   p.options.Referee,
		limit:     cmp.Or(p.options.CleanUpLimit, w.Patience),
	}
	ctx, cancel := w.Cluster.CleanUpContext(run)
	defer cancel()
	if cause := context.Cause(run); !errors.Is(cause, plane.ErrDied) {
		for _, undo := range slices.Backward(c.writer.undo) {
			err = errors.Join(err, undo(ctx))
		}
		releaseErr := c.releaseUnowned(ctx)
		err = errors.Join(err, releaseErr)
		if w.IsForeign() && releaseErr == nil && !errors.Is(cause, proxy.ErrCloudDied) {
			c.deleteExternals(ctx)
		}
	}
	if w.IsForeign() {
		listed, unlisted = c.whatIsLeft(ctx)
	}
	if w.Cluster.Plane != nil && run.Err() != nil {
		return listed, unlisted, nil // The control plane is about to go.
	}
	return listed, unlisted, errors.Join(err, c.removeObjects(ctx))
}

// releaseUnowned takes away each resource that has created nothing, so that the provider never sees it deleted.
func (c cleaner) releaseUnowned(ctx context.Context) error {
	w := c.watcher
	return cluster.Each(ctx, w.Guard.Stop(), func(key kube.Key) error {
		o := w.Get(key)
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
	if len(w.Resources()) == 0 {
		return
	}
	defer w.Cluster.SetDeleting(w.Ownership.Run, 0)
	w.Cluster.SetDeleting(w.Ownership.Run, len(w.Resources()))
	c.awaitCreates(ctx)
	_ = cluster.Each(ctx, w.Resources(), func(o *kube.Object) error { return c.restorePolicies(ctx, o) })
	c.deleteUsers(ctx)
	_ = c.writer.deleteResources(ctx)
	for _, manifest := range w.Scenario.Manifests {
		now := w.Get(kube.KeyOf(manifest))
		if manifest.GroupVersionKind() == kube.Namespace && kube.Deleting(now) && c.writer.finalize(ctx, now) == nil {
			now = nil
		}
		if now == nil && !cluster.IsResource(w.RoleOf(manifest)) && w.Ownership.HasCreated(kube.KeyOf(manifest)) {
			_ = c.writer.create(ctx, manifest, 1)
		}
	}
	_ = cluster.Each(ctx, w.Resources(), func(o *kube.Object) error {
		unblock := map[string]any{crossplane.Paused: nil, crossplane.CreatePending: nil, wakeAnnotation: "clean"}
		return c.writer.patch(ctx, o, annotations(unblock))
	})
	c.awaitDeletions(ctx)
}

// awaitCreates lets each running Create store its result. A write of ours just then would make the provider's
// own write conflict, and some providers lose the ID with that. The wait is short, since it holds back each
// deletion, and a CI job that is cancelled sends its second signal within seconds.
func (c cleaner) awaitCreates(ctx context.Context) {
	const longest = 3 * time.Second
	w := c.watcher
	isInCreate := func(o *kube.Object) bool { return w.Leftovers.IsInCreate(kube.KeyOf(o)) }
	_, _ = cluster.Poll(ctx, longest, func() (bool, error) {
		return !slices.ContainsFunc(w.Resources(), isInCreate), nil
	})
}

// deleteUsers gives the resources that use others a start, since some cannot be observed once those have gone.
func (c cleaner) deleteUsers(ctx context.Context) {
	const start = 15 * time.Second
	w := c.watcher
	_, _ = cluster.Poll(ctx, start, func() (bool, error) {
		left := slices.DeleteFunc(w.Resources(), func(o *kube.Object) bool { return w.Leftovers.HasGone(kube.KeyOf(o)) })
		used := crossplane.Used(left)
		for _, o := range left {
			if len(used) > 0 && !slices.Contains(used, o) && !kube.Deleting(o) && w.Ownership.HasCreated(kube.KeyOf(o)) {
				_ = c.writer.delete(ctx, o, "")
			}
		}
		return len(used) == 0, nil
	})
}

// restorePolicies gives a resource back the right to delete what it has created, if a plan has taken that away.
func (c cleaner) restorePolicies(ctx context.Context, o *kube.Object) error {
	w, key := c.watcher, kube.KeyOf(o)
	i := slices.IndexFunc(w.Scenario.Manifests, func(manifest *kube.Object) bool { return kube.KeyOf(manifest) == key })
	if w.Guard == nil || i < 0 || crossplane.DeletesExternal(o) || !crossplane.DeletesExternal(w.Scenario.Manifests[i]) {
		return nil
	}
	return c.writer.patch(ctx, o, scenario.Fields{"spec": map[string]any{"managementPolicies": []string{"*"}}})
}

func (c cleaner) awaitDeletions(ctx context.Context) {
	w, start := c.watcher, time.Now()
	isAwaited := func(o *kube.Object) bool {
		key := kube.KeyOf(o)
		mayDelete := crossplane.HasManagedFinalizer(o) || w.Leftovers.HasCreated(key) && crossplane.DeletesExternal(o)
		isFutile := c.referee != nil && c.referee.DeletionIsFutile(w.History(), key)
		return mayDelete && !isFutile && !w.Leftovers.HasGone(key) && time.Now().Before(c.deadline(o, start))
	}
	_, _ = cluster.Poll(ctx, crossplane.LongestTimeout, func() (bool, error) {
		awaited := slices.DeleteFunc(w.Resources(), func(o *kube.Object) bool { return !isAwaited(o) })
		w.Cluster.SetDeleting(w.Ownership.Run, len(awaited))
		isCreating := slices.ContainsFunc(awaited, func(o *kube.Object) bool { return w.Leftovers.IsCreating(kube.KeyOf(o)) })
		// A provider can keep its finalizer long after it has deleted the external resource.
		if len(awaited) > 0 && !isCreating && w.Cluster.Plane != nil && c.externals.ListsAll() {
			left, err := c.externals.List(ctx)
			return err == nil && len(left) == 0, nil
		}
		return len(awaited) == 0, nil
	})
}

// deadline is when a clean-up that has begun at start gives up on a resource. One that shows no error
// is merely slow, unless its cloud is an emulator, which takes minutes only if it will never be done.
func (c cleaner) deadline(o *kube.Object, start time.Time) time.Time {
	where := c.watcher.Cluster
	soonest := start.Add(c.limit)
	failure := crossplane.FailureOf(o)
	if where.Cloud != nil || failure != crossplane.NoFailure && failure != crossplane.StillRunning {
		return soonest
	}
	limit := crossplane.LocalTimeout
	if where.RealCloud || where.Plane == nil || c.watcher.Leftovers.IsCreating(kube.KeyOf(o)) {
		limit = crossplane.UptestTimeout
	}
	deleted := start
	if kube.Deleting(o) {
		deleted = o.GetDeletionTimestamp().Time
	}
	if end := deleted.Add(cmp.Or(crossplane.Timeout(o), limit)); end.After(soonest) {
		return end
	}
	return soonest
}

// removeObjects removes the run's objects from the cluster.
func (c cleaner) removeObjects(ctx context.Context) error {
	w := c.watcher
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute+w.Patience)
	defer cancel()
	// Controllers made these, so they may lack the label.
	unlabelled := w.Matching(func(o *kube.Object) bool {
		role := w.RoleOf(o)
		return (w.Cluster.Backend.Holds(o) || role == crossplane.ConfigUsage || cluster.IsResource(role)) &&
			o.GetLabels()[names.RunLabel] == ""
	})
	keepNamespaces := w.Cluster.Plane != nil && !w.Scenario.HasFixedNames()
	return w.Cluster.RemoveRun(ctx, w.Ownership, w.Kinds(), unlabelled, keepNamespaces)
}
