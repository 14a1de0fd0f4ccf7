package wiring

import (
	"context"
	"time"

	xpevent "github.com/crossplane/crossplane-runtime/v2/pkg/event"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/providerconfig"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// configWorkers is small because no fault can hold a config's reconcile.
const configWorkers = 10

// SetupConfig adds upstream's controller for one config kind. It counts the
// usages, and holds a config that has any.
func (o Options) SetupConfig(mgr ctrl.Manager, gvk schema.GroupVersionKind) error {
	kinds := resource.ProviderConfigKinds{
		Config:    gvk,
		Usage:     gvk.GroupVersion().WithKind("ProviderConfigUsage"),
		UsageList: gvk.GroupVersion().WithKind("ProviderConfigUsageList"),
	}
	config, _ := resource.MustCreateObject(kinds.Config, mgr.GetScheme()).(client.Object)
	usage, _ := resource.MustCreateObject(kinds.Usage, mgr.GetScheme()).(client.Object)
	enqueue := &resource.EnqueueRequestForProviderConfig{}
	if _, legacy := usage.(resource.LegacyProviderConfigUsage); !legacy {
		enqueue.Kind = gvk.Kind
	}
	name := providerconfig.ControllerName(gvk.GroupKind().String())
	reconciler := providerconfig.NewReconciler(mgr, kinds,
		providerconfig.WithLogger(o.Logger.WithValues("controller", name)),
		providerconfig.WithRecorder(xpevent.NewAPIRecorder(mgr.GetEventRecorderFor(name))))
	controller, options := ctrl.NewControllerManagedBy(mgr).Named(name), o.ForControllerRuntime()
	if o.Stock {
		return controller.WithOptions(options).For(config).Watches(usage,
			&resource.EnqueueRequestForProviderConfig{}).Complete(reconciler)
	}
	options.MaxConcurrentReconciles = configWorkers
	return controller.WithOptions(options).
		For(config, builder.WithPredicates(resource.DesiredStateChanged())).
		Watches(config, batched{&handler.EnqueueRequestForObject{}}).
		Watches(usage, batched{enqueue}).
		Complete(reconciler)
}

// SetupConfigGated calls SetupConfig once the CRDs that it needs are established.
func (o Options) SetupConfigGated(mgr ctrl.Manager, gvk schema.GroupVersionKind) {
	o.Gate.Register(func() {
		if err := o.SetupConfig(mgr, gvk); err != nil {
			mgr.GetLogger().Error(err, "unable to setup reconciler", "gvk", gvk.String())
		}
	}, gvk, gvk.GroupVersion().WithKind("ProviderConfigUsage"))
}

// batched gathers creates and updates for a moment. Each reconcile of a config
// reads all its usages and writes twice, so one for each usage is quadratic.
// Deletes pass at once: the races around them are what this provider shows.
type batched struct{ handler.EventHandler }

func (b batched) Create(ctx context.Context, e event.CreateEvent, q queue) {
	b.EventHandler.Create(ctx, e, later{q})
}

func (b batched) Update(ctx context.Context, e event.UpdateEvent, q queue) {
	b.EventHandler.Update(ctx, e, later{q})
}

type later struct{ queue }

func (q later) Add(req reconcile.Request) { q.AddAfter(req, 250*time.Millisecond) }
