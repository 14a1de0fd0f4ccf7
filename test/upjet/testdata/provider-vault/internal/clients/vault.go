// Package clients turns a resource's config into the configuration of Terraform's provider.
package clients

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	"github.com/crossplane/upjet/v2/pkg/terraform"
	"sigs.k8s.io/controller-runtime/pkg/client"

	cluster "example.org/provider-vault/apis/cluster/v1beta1"
	namespaced "example.org/provider-vault/apis/namespaced/v1beta1"
)

// TerraformSetupBuilder returns what upjet calls at each reconcile.
func TerraformSetupBuilder(version string, plugin terraform.ProviderRequirement) terraform.SetupFn {
	return func(ctx context.Context, c client.Client, mg resource.Managed) (terraform.Setup, error) {
		setup := terraform.Setup{Version: version, Requirement: plugin}
		spec, err := useConfig(ctx, c, mg)
		if err != nil {
			return setup, fmt.Errorf("cannot resolve provider config: %w", err)
		}
		from := spec.Credentials
		data, err := resource.CommonCredentialExtractor(ctx, from.Source, c, from.CommonCredentialSelectors)
		if err != nil {
			return setup, fmt.Errorf("cannot extract credentials: %w", err)
		}
		var credentials struct{ Token string }
		if err := json.Unmarshal(data, &credentials); err != nil {
			return setup, fmt.Errorf("cannot read the credentials as JSON: %w", err)
		}
		setup.Configuration = terraform.ProviderConfiguration{
			"address": spec.Address, "token": credentials.Token, "skip_child_token": spec.SkipChildToken,
		}
		return setup, nil
	}
}

// useConfig reads a resource's config and then tracks its usage, in the template's order.
func useConfig(ctx context.Context, c client.Client, mg resource.Managed) (namespaced.ProviderConfigSpec, error) {
	switch mg := mg.(type) {
	case resource.LegacyManaged:
		var config cluster.ProviderConfig
		if err := c.Get(ctx, client.ObjectKey{Name: mg.GetProviderConfigReference().Name}, &config); err != nil {
			return namespaced.ProviderConfigSpec{}, err
		}
		spec := namespaced.ProviderConfigSpec{
			Address: config.Spec.Address, SkipChildToken: config.Spec.SkipChildToken,
			Credentials: namespaced.ProviderCredentials(config.Spec.Credentials),
		}
		return spec, resource.NewLegacyProviderConfigUsageTracker(c, &cluster.ProviderConfigUsage{}).Track(ctx, mg)
	case resource.ModernManaged:
		spec, err := namespacedConfig(ctx, c, mg)
		if err != nil {
			return spec, err
		}
		return spec, resource.NewProviderConfigUsageTracker(c, &namespaced.ProviderConfigUsage{}).Track(ctx, mg)
	}
	return namespaced.ProviderConfigSpec{}, errors.New("it is no managed resource")
}

func namespacedConfig(
	ctx context.Context, c client.Client, mg resource.ModernManaged,
) (namespaced.ProviderConfigSpec, error) {
	ref := mg.GetProviderConfigReference()
	switch ref.Kind {
	case "ClusterProviderConfig":
		var config namespaced.ClusterProviderConfig
		err := c.Get(ctx, client.ObjectKey{Name: ref.Name}, &config)
		return config.Spec, err
	case "ProviderConfig":
		var config namespaced.ProviderConfig
		err := c.Get(ctx, client.ObjectKey{Namespace: mg.GetNamespace(), Name: ref.Name}, &config)
		if secret := config.Spec.Credentials.SecretRef; secret != nil {
			secret.Namespace = mg.GetNamespace()
		}
		return config.Spec, err
	}
	return namespaced.ProviderConfigSpec{}, fmt.Errorf("there is no kind of config %q", ref.Kind)
}
