package wiring

import (
	"context"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	tjcontroller "github.com/crossplane/upjet/v2/pkg/controller"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/internal/provider/fault"
	"github.com/provider-repro/provider-repro/internal/provider/usage"
)

// Options are upjet's, and ours.
type Options struct {
	tjcontroller.Options

	// Stock turns off all that we add, except what a config asks for.
	Stock bool
	// CreationGracePeriod is upstream's if it is nil.
	CreationGracePeriod *time.Duration
	Faults              *fault.Injector
	// Handover is nil under Stock.
	Handover *Handover
}

// NewReconciler returns upstream's managed reconciler, with our options.
func (o Options) NewReconciler(
	mgr ctrl.Manager, of resource.ManagedKind, opts ...managed.ReconcilerOption,
) reconcile.Reconciler {
	if o.CreationGracePeriod != nil {
		opts = append(opts, managed.WithCreationGracePeriod(*o.CreationGracePeriod))
	}
	// Upstream does not export its usage cleaner, so only a reconciler without our switch has it.
	stock := managed.NewReconciler(mgr, of, opts...)
	switched := managed.NewReconciler(mgr, of, append(opts, usage.WithFinalizerSwitch(mgr.GetClient()))...)

	// The last reconcile of a resource is the one that finds it gone. None can
	// count a call after that, so it is the place to drop the counts.
	gvk, turns := schema.GroupVersionKind(of), make(fault.Turns, names.Turns)
	return reconcile.Func(func(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
		if !o.Stock {
			var release func()
			ctx, release = turns.Take(ctx)
			defer release()
		}
		upstream := stock
		mg, _ := resource.MustCreateObject(gvk, mgr.GetScheme()).(resource.Managed)
		if mgr.GetClient().Get(ctx, req.NamespacedName, mg, client.UnsafeDisableDeepCopy) == nil &&
			usage.IsSwitched(ctx, mgr.GetClient(), mg) {
			upstream = switched
		}
		result, err := upstream.Reconcile(ctx, req)
		if kerrors.IsNotFound(mgr.GetClient().Get(ctx, req.NamespacedName, mg, client.UnsafeDisableDeepCopy)) {
			o.Faults.Forget(gvk.GroupKind(), req.NamespacedName)
		}
		return result, err
	})
}
