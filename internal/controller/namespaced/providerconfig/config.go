// Package providerconfig sets up the config controllers of the namespaced API.
package providerconfig

import (
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/provider-repro/provider-repro/apis/namespaced/v1beta1"
	"github.com/provider-repro/provider-repro/internal/provider/wiring"
)

var (
	kind        = v1beta1.SchemeGroupVersion.WithKind("ProviderConfig")
	clusterKind = v1beta1.SchemeGroupVersion.WithKind("ClusterProviderConfig")
)

// Setup adds the controllers.
func Setup(mgr ctrl.Manager, o wiring.Options) error {
	return errors.Join(o.SetupConfig(mgr, kind), o.SetupConfig(mgr, clusterKind))
}

// SetupGated adds each controller once its CRDs are established.
func SetupGated(mgr ctrl.Manager, o wiring.Options) error {
	o.SetupConfigGated(mgr, kind)
	o.SetupConfigGated(mgr, clusterKind)
	return nil
}

// SetupWebhookWithManager has no conversion to register: there is one version.
func SetupWebhookWithManager(ctrl.Manager) error { return nil }
