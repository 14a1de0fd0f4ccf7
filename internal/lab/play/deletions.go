package play

import (
	"context"
	"slices"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// The writes that delete.

func (w *writer) delete(ctx context.Context, o *kube.Object, cascade string) error {
	policy := metav1.DeletePropagationBackground
	switch cascade {
	case "foreground":
		policy = metav1.DeletePropagationForeground
	case "orphan":
		policy = metav1.DeletePropagationOrphan
	}
	moment := history.Moment{Seconds: w.watcher.Seconds(), Object: kube.KeyOf(o)}
	w.watcher.Record(func(h *history.History) { h.Deletions = append(h.Deletions, moment) })
	err := w.client.Delete(ctx, o.DeepCopy(), client.Preconditions{UID: new(o.GetUID())}, client.PropagationPolicy(policy))
	if client.IgnoreNotFound(err) != nil && !kerrors.IsConflict(err) {
		return failed("delete", o, err)
	}
	return w.watcher.Until(ctx, "the deletion to appear", func() (bool, error) {
		now := w.watcher.Get(kube.KeyOf(o))
		return now == nil || kube.Deleting(now) || o.GetUID() != now.GetUID(), nil
	})
}

// deleteResources deletes those that the run made itself. Their controllers delete the rest.
func (w *writer) deleteResources(ctx context.Context) error {
	return cluster.Each(ctx, w.watcher.Resources(), func(o *kube.Object) error {
		if kube.Deleting(o) || !w.watcher.Ownership.HasCreated(kube.KeyOf(o)) {
			return nil
		}
		w.watcher.Say("deletes " + o.GetKind() + " " + o.GetName())
		return w.delete(ctx, o, "")
	})
}

// deleteUsersFirst deletes each of some objects once none of the others refers to it. Objects
// that refer to each other go together.
func (w *writer) deleteUsersFirst(ctx context.Context, objects []*kube.Object) {
	// The checkpoint that follows finds whatever this has not deleted.
	_, _ = cluster.Poll(ctx, 2*time.Hour, func() (bool, error) {
		var left, free []*kube.Object
		for _, o := range objects {
			if now := w.watcher.Get(kube.KeyOf(o)); now != nil && now.GetUID() == o.GetUID() {
				left = append(left, now)
			}
		}
		used := crossplane.Used(left)
		for _, o := range left {
			if !kube.Deleting(o) && !slices.Contains(used, o) {
				free = append(free, o)
			}
		}
		if len(free) == 0 && !slices.ContainsFunc(left, kube.Deleting) {
			free = left
		}
		return len(left) == 0, cluster.Each(ctx, free, func(o *kube.Object) error { return w.delete(ctx, o, "") })
	})
}

func (w *writer) finalize(ctx context.Context, namespace *kube.Object) error {
	o := namespace.DeepCopy()
	err := retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		if err := w.client.Get(ctx, client.ObjectKeyFromObject(o), o); err != nil || o.GetUID() != namespace.GetUID() {
			return err
		}
		unstructured.RemoveNestedField(o.Object, "spec", "finalizers")
		return w.client.SubResource("finalize").Update(ctx, o)
	})
	if client.IgnoreNotFound(err) != nil {
		return failed("finalize", o, err)
	}
	return w.watcher.Until(ctx, "the namespace to go",
		func() (bool, error) { return w.watcher.Get(kube.KeyOf(o)) == nil, nil })
}
