// Package providerconfig sets up the config controller of the cluster-scoped API.
package providerconfig

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/provider-repro/provider-repro/apis/cluster/v1beta1"
	"github.com/provider-repro/provider-repro/internal/provider/wiring"
)

var kind = v1beta1.SchemeGroupVersion.WithKind("ProviderConfig")

// Setup adds the controller.
func Setup(mgr ctrl.Manager, o wiring.Options) error { return o.SetupConfig(mgr, kind) }

// SetupGated adds the controller once its CRDs are established.
func SetupGated(mgr ctrl.Manager, o wiring.Options) error {
	o.SetupConfigGated(mgr, kind)
	return nil
}

// SetupWebhookWithManager has no conversion to register: there is one version.
func SetupWebhookWithManager(ctrl.Manager) error { return nil }
