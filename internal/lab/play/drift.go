package play

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// repro knows no cloud's API. So it pauses a resource, and has a clone of that edited or deleted: the
// provider's own code then changes the cloud, with no record of it in the first resource.

// An obstacle is why a drift could not be made. It is no error of the run's.
type obstacle string

func (o obstacle) Error() string { return string(o) }

// drift takes a step of that name.
func (p *player) drift(ctx context.Context, s scenario.Step) error {
	w, key := p.watcher, s.About[0]
	first := w.Get(key)
	if first == nil || w.Cluster.Plane == nil || w.History().FirstCreateAt(key) > w.Seconds() {
		return fmt.Errorf("%s was not seen to create anything, and a drift touches only what the run has made", key)
	}
	patch, err := s.With.Eval(ctx, p.variables.scope(ctx))
	if err != nil {
		return err
	}
	if _, err := p.permit.Patch(first, patch); len(patch) > 0 && err != nil {
		return err
	}
	if err := p.setPaused(ctx, first, true); err != nil {
		return err
	}
	w.Say(fmt.Sprintf("has the external resource of %s %sd behind its back", key, s.Drift))
	done := history.Drift{Moment: history.Moment{Seconds: w.Seconds(), Object: key}, How: s.Drift}
	err = p.makeDrift(ctx, w.Get(key), patch, &done)
	if why, isObstacle := errors.AsType[obstacle](err); isObstacle {
		done.Obstacle = string(why)
	} else if err != nil {
		return err
	}
	if s.Drift == scenario.DriftDelete && done.Obstacle == "" {
		w.Leftovers.Removed(key)
	}
	done.Cloud = p.externals.Listing(ctx)
	p.logs.CatchUp()
	done.Ended = w.Seconds()
	w.Record(func(h *history.History) { h.Drifts = append(h.Drifts, done) })
	return p.setPaused(ctx, first, false)
}

func (p *player) setPaused(ctx context.Context, o *kube.Object, isPaused bool) error {
	if !isPaused {
		return p.writer.patch(ctx, o, annotations(map[string]any{crossplane.Paused: nil}))
	}
	if err := p.writer.patch(ctx, o, annotations(map[string]any{crossplane.Paused: "true"})); err != nil {
		return err
	}
	return p.watcher.Until(ctx, kube.KeyOf(o).String()+" to say that it is paused", func() (bool, error) {
		return kube.ConditionOf(p.watcher.Get(kube.KeyOf(o)), "Synced").Reason == "ReconcilePaused", nil
	})
}

func (p *player) makeDrift(ctx context.Context, first *kube.Object, patch scenario.Fields, done *history.Drift) error {
	field, embedded := embeddedObject(first)
	switch {
	case embedded != nil && p.isInControlPlane(ctx, embedded):
		done.Direct = true
		if done.How == scenario.DriftDelete {
			return p.deleteFromControlPlane(ctx, embedded)
		}
		change := scenario.Fields(kube.FieldsAt(&kube.Object{Object: patch}, "spec", "forProvider", field))
		return p.writer.client.Patch(ctx, embedded, client.RawPatch(types.MergePatchType, change.JSON()))
	case embedded != nil && done.How == scenario.DriftChange:
		// The provider would note in that object what it has applied, which nobody else's change does.
		return obstacle("its external resource is an object in another cluster, which repro cannot write to")
	}
	clone, err := p.clone(ctx, first)
	if err != nil || clone == nil {
		return errors.Join(err, ctx.Err())
	}
	err = p.useClone(ctx, clone, patch)
	if last := p.watcher.Get(kube.KeyOf(clone)); last != nil {
		done.Second = forHistory(last)
		if dropErr := p.dropClone(ctx, last); dropErr != nil {
			return dropErr
		}
	}
	return err
}

// embeddedObject returns the Kubernetes object that a resource's status shows as its external resource, if it has one.
func embeddedObject(resource *kube.Object) (field string, o *kube.Object) {
	observed := kube.FieldsAt(resource, "status", "atProvider")
	for _, field := range slices.Sorted(maps.Keys(observed)) {
		o := &kube.Object{Object: kube.CopyFields(kube.FieldsAt(resource, "status", "atProvider", field))}
		if o.GetAPIVersion() != "" && o.GetKind() != "" && o.GetName() != "" {
			return field, o
		}
	}
	return "", nil
}

func (p *player) isInControlPlane(ctx context.Context, o *kube.Object) bool {
	live := o.DeepCopy()
	return p.writer.client.Get(ctx, client.ObjectKeyFromObject(o), live) == nil && live.GetUID() == o.GetUID()
}

func (p *player) deleteFromControlPlane(ctx context.Context, o *kube.Object) error {
	if err := p.writer.client.Delete(ctx, o, client.Preconditions{UID: new(o.GetUID())}); err != nil {
		return failed("delete", o, err)
	}
	hasGone, err := cluster.Poll(ctx, 30*time.Second, func() (bool, error) { return !p.isInControlPlane(ctx, o), nil })
	if err == nil && !hasGone {
		return obstacle("its external resource was deleted, and has stayed")
	}
	return err
}

// clone makes a second resource with the spec, the annotations and the status of the first, since providers
// keep an external resource's identity in any of those.
func (p *player) clone(ctx context.Context, first *kube.Object) (*kube.Object, error) {
	second := p.secondOf(first, crossplane.ExternalNameOf(first), scenario.Restore)
	spec := kube.FieldsAt(second, "spec")
	for _, field := range []string{"managementPolicies", "deletionPolicy"} {
		delete(spec, field)
	}
	for _, annotation := range []string{crossplane.CreatePending, crossplane.CreateSucceeded, crossplane.CreateFailed} {
		delete(kube.FieldsAt(second, "metadata", "annotations"), annotation)
	}
	if err := p.writer.create(ctx, second, 1); err != nil { // It is paused, as the first is.
		return nil, err
	}
	clone := p.watcher.Get(kube.KeyOf(second))
	status := kube.CopyFields(kube.FieldsAt(p.writer.router.Unroute(first), "status"))
	delete(status, "conditions")
	routed := p.writer.router.RoutePatch(clone, scenario.Fields{"status": status})
	patch := client.RawPatch(types.MergePatchType, routed.JSON())
	if err := p.writer.client.Status().Patch(ctx, clone.DeepCopy(), patch); err != nil {
		return nil, failed("patch", clone, err)
	}
	return clone, p.setPaused(ctx, clone, false)
}

// useClone edits it, or with no patch deletes it.
func (p *player) useClone(ctx context.Context, clone *kube.Object, patch scenario.Fields) error {
	w, key := p.watcher, kube.KeyOf(clone)
	if err := p.reconcile(ctx, clone, importLimit); err != nil {
		return err
	}
	if err := p.awaitImport(ctx, key, scenario.Restore); err != nil {
		return err
	}
	now := w.Get(key)
	switch {
	case now == nil || kube.Annotation(now, crossplane.CreatePending) != "":
		return obstacle("a second resource with the same external name has created something of its own")
	case !crossplane.AsAwaited(now):
		return obstacle("a second resource with the same external name has not become Ready: " + crossplane.ErrorOf(now))
	case len(patch) == 0:
		return p.deleteClone(ctx, now)
	}
	if err := p.writer.patch(ctx, now, patch); err != nil {
		return err
	}
	for range 3 { // One takes the edit, and the next show whether it has arrived.
		if err := p.reconcile(ctx, now, importLimit); err != nil {
			return err
		}
	}
	_, err := cluster.Poll(ctx, importLimit, func() (bool, error) { return !crossplane.IsBusy(w.Get(key)), nil })
	return err
}

// deleteClone waits no longer for one that keeps showing an error.
func (p *player) deleteClone(ctx context.Context, clone *kube.Object) error {
	const mostFailing = 15 * time.Second
	w, key := p.watcher, kube.KeyOf(clone)
	if err := p.writer.delete(ctx, clone, ""); err != nil {
		return err
	}
	lastWell := time.Now()
	_, err := cluster.Poll(ctx, crossplane.LocalTimeout, func() (bool, error) {
		if o := w.Get(key); crossplane.ErrorOf(o) == "" || crossplane.IsBusy(o) {
			lastWell = time.Now()
		}
		return w.Get(key) == nil || time.Since(lastWell) > mostFailing, nil
	})
	if now := w.Get(key); err == nil && now != nil {
		return obstacle("a second resource for it was deleted, and has stayed: " + crossplane.ErrorOf(now))
	}
	return err
}

// dropClone takes it away, and leaves the external resource alone. One that has created something must delete that.
func (p *player) dropClone(ctx context.Context, clone *kube.Object) error {
	if kube.Annotation(clone, crossplane.CreatePending) != "" {
		return p.setPaused(ctx, clone, true) // The clean-up deletes it.
	}
	if !kube.Deleting(clone) {
		if err := p.setPaused(ctx, clone, true); err != nil {
			return err
		}
	}
	if err := p.writer.patch(ctx, clone, scenario.Fields{"metadata": map[string]any{"finalizers": nil}}); err != nil {
		return err
	}
	return p.release(ctx, clone)
}
