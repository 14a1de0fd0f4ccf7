package wiring

import (
	"context"
	"fmt"

	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/provider-repro/provider-repro/internal/provider/configs"
)

type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

const configIndex = "config"

// ConfigEdits wakes the resources of one kind, and their waiting calls, when
// their config is created, edited or deleted. Upstream waits for the poll.
func (o Options) ConfigEdits(mgr ctrl.Manager, kind resource.Managed, list resource.ManagedList) source.Source {
	wake := func(ctx context.Context, obj client.Object, q queue) {
		cfg, _ := obj.(configs.Config)
		if o.Faults.Edited(configs.Faults(cfg)); o.Stock {
			return // A call that waits is the cloud's, and ends all the same.
		}
		users, _ := list.DeepCopyObject().(resource.ManagedList)
		if err := mgr.GetClient().List(ctx, users, client.MatchingFields{configIndex: indexKey(cfg)},
			client.UnsafeDisableDeepCopy); err != nil {
			o.Logger.Info("Cannot list the resources of a changed config", "config", cfg.GetName(), "error", err)
			return
		}
		for _, mg := range users.GetItems() {
			req := reconcile.Request{NamespacedName: client.ObjectKeyFromObject(mg)}
			// The backoff belongs to the old config. Kept, it would delay the
			// reconcile that follows a successful create or delete.
			q.Forget(req)
			q.Add(req)
		}
	}
	events := handler.Funcs{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, q queue) {
			// At start-up every resource is reconciled anyway.
			if !e.IsInInitialList {
				wake(ctx, e.Object, q)
			}
		},
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, q queue) { wake(ctx, e.ObjectNew, q) },
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, q queue) { wake(ctx, e.Object, q) },
	}

	return source.Func(func(ctx context.Context, q queue) error {
		if err := mgr.GetFieldIndexer().IndexField(ctx, kind, configIndex, indexByConfig); err != nil {
			return fmt.Errorf("cannot index %T by config: %w", kind, err)
		}
		for _, cfg := range configs.Kinds(kind) {
			s := source.Kind[client.Object](mgr.GetCache(), cfg, events, predicate.GenerationChangedPredicate{})
			if err := s.Start(ctx, q); err != nil {
				return fmt.Errorf("cannot watch %T: %w", cfg, err)
			}
			if err := s.WaitForSync(ctx); err != nil {
				return fmt.Errorf("cannot watch %T: %w", cfg, err)
			}
		}
		return nil
	})
}

func indexByConfig(obj client.Object) []string {
	mg, _ := obj.(resource.Managed)
	cfg, err := configs.Ref(mg)
	if err != nil {
		return nil
	}
	return []string{indexKey(cfg)}
}

// indexKey needs no kind: of a resource's two, only one has a namespace.
func indexKey(cfg configs.Config) string {
	return client.ObjectKeyFromObject(cfg).String()
}
