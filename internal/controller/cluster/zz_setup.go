// SPDX-License-Identifier: Apache-2.0

package controller

import (
	ctrl "sigs.k8s.io/controller-runtime"

	resource "github.com/provider-repro/provider-repro/internal/controller/cluster/null/resource"
	providerconfig "github.com/provider-repro/provider-repro/internal/controller/cluster/providerconfig"
	id "github.com/provider-repro/provider-repro/internal/controller/cluster/random/id"
	password "github.com/provider-repro/provider-repro/internal/controller/cluster/random/password"
	pet "github.com/provider-repro/provider-repro/internal/controller/cluster/random/pet"
	"github.com/provider-repro/provider-repro/internal/provider/wiring"
)

// Setup creates all controllers with the supplied logger and adds them to
// the supplied manager.
func Setup(mgr ctrl.Manager, o wiring.Options) error {
	for _, setup := range []func(ctrl.Manager, wiring.Options) error{
		resource.Setup,
		providerconfig.Setup,
		id.Setup,
		password.Setup,
		pet.Setup,
	} {
		if err := setup(mgr, o); err != nil {
			return err
		}
	}
	return nil
}

// SetupGated creates all controllers with the supplied logger and adds them to
// the supplied manager gated.
func SetupGated(mgr ctrl.Manager, o wiring.Options) error {
	for _, setup := range []func(ctrl.Manager, wiring.Options) error{
		resource.SetupGated,
		providerconfig.SetupGated,
		id.SetupGated,
		password.SetupGated,
		pet.SetupGated,
	} {
		if err := setup(mgr, o); err != nil {
			return err
		}
	}
	return nil
}

// SetupWebhookWithManager registers conversion webhooks for all resource kinds in the group.
func SetupWebhookWithManager(mgr ctrl.Manager) error {
	for _, setup := range []func(ctrl.Manager) error{
		resource.SetupWebhookWithManager,
		providerconfig.SetupWebhookWithManager,
		id.SetupWebhookWithManager,
		password.SetupWebhookWithManager,
		pet.SetupWebhookWithManager,
	} {
		if err := setup(mgr); err != nil {
			return err
		}
	}
	return nil
}
