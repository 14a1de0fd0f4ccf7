// Package providerconfig counts the users of each config, with the runtime's reconciler.
package providerconfig

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/event"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/providerconfig"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	"github.com/crossplane/upjet/v2/pkg/controller"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.org/provider-vault/apis/namespaced/v1beta1"
)

var kind = v1beta1.SchemeGroupVersion.WithKind

// SetupWebhookWithManager does nothing, since a config has one version.
func SetupWebhookWithManager(ctrl.Manager) error { return nil }

// SetupGated calls Setup once the CRDs are there.
func SetupGated(mgr ctrl.Manager, o controller.Options) error {
	o.Gate.Register(func() {
		if err := Setup(mgr, o); err != nil {
			o.Logger.Info("Cannot set up the configs' controllers", "error", err)
		}
	}, kind("ProviderConfig"), kind("ClusterProviderConfig"), kind("ProviderConfigUsage"))
	return nil
}

// Setup adds a controller for each kind of config.
func Setup(mgr ctrl.Manager, o controller.Options) error {
	if err := setup(mgr, o, "ClusterProviderConfig", &v1beta1.ClusterProviderConfig{}); err != nil {
		return err
	}
	return setup(mgr, o, "ProviderConfig", &v1beta1.ProviderConfig{})
}

func setup(mgr ctrl.Manager, o controller.Options, configKind string, config client.Object) error {
	name := providerconfig.ControllerName(kind(configKind).GroupKind().String())
	kinds := resource.ProviderConfigKinds{
		Config: kind(configKind), Usage: kind("ProviderConfigUsage"), UsageList: kind("ProviderConfigUsageList"),
	}
	return ctrl.NewControllerManagedBy(mgr).Named(name).WithOptions(o.ForControllerRuntime()).For(config).
		Watches(&v1beta1.ProviderConfigUsage{}, &resource.EnqueueRequestForProviderConfig{}).
		Complete(providerconfig.NewReconciler(mgr, kinds,
			providerconfig.WithLogger(o.Logger.WithValues("controller", name)),
			providerconfig.WithRecorder(event.NewAPIRecorder(mgr.GetEventRecorderFor(name)))))
}
