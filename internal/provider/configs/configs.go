// Package configs finds a resource's config, whichever of the three kinds it is.
package configs

import (
	"context"
	"errors"
	"fmt"

	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	cluster "github.com/provider-repro/provider-repro/apis/cluster/v1beta1"
	namespaced "github.com/provider-repro/provider-repro/apis/namespaced/v1beta1"
	"github.com/provider-repro/provider-repro/apis/settings"
	"github.com/provider-repro/provider-repro/internal/provider/fault"
)

// A Config is a ProviderConfig of either API, or a ClusterProviderConfig.
type Config interface {
	client.Object
	Settings() *settings.Spec
}

// Kinds returns an empty config of each kind that mg can refer to.
func Kinds(mg resource.Managed) []Config {
	if _, ok := mg.(resource.LegacyManaged); ok {
		return []Config{&cluster.ProviderConfig{}}
	}
	return []Config{&namespaced.ProviderConfig{}, &namespaced.ClusterProviderConfig{}}
}

// Ref returns the config that mg refers to, with only its name filled in.
func Ref(mg resource.Managed) (Config, error) {
	var cfg Config
	switch mg := mg.(type) {
	case resource.LegacyManaged:
		if ref := mg.GetProviderConfigReference(); ref != nil {
			cfg = &cluster.ProviderConfig{}
			cfg.SetName(ref.Name)
		}
	case resource.ModernManaged:
		ref := mg.GetProviderConfigReference()
		if ref == nil {
			break
		}
		switch ref.Kind {
		case "ClusterProviderConfig":
			cfg = &namespaced.ClusterProviderConfig{}
		case "ProviderConfig":
			cfg = &namespaced.ProviderConfig{}
			cfg.SetNamespace(mg.GetNamespace())
		default:
			return nil, fmt.Errorf("spec.providerConfigRef.kind is %q: use ClusterProviderConfig or ProviderConfig", ref.Kind)
		}
		cfg.SetName(ref.Name)
	}
	if cfg == nil {
		return nil, errors.New("spec.providerConfigRef is not set")
	}
	return cfg, nil
}

// For reads mg's config. It records no usage.
func For(ctx context.Context, kube client.Reader, mg resource.Managed) (Config, error) {
	cfg, err := Ref(mg)
	if err != nil {
		return nil, err
	}
	if err := kube.Get(ctx, client.ObjectKeyFromObject(cfg), cfg); err != nil {
		return nil, fmt.Errorf("cannot get referenced ProviderConfig: %w", err)
	}
	return cfg, nil
}

// Faults returns cfg as package fault sees it.
func Faults(cfg Config) fault.Config {
	return fault.Config{UID: cfg.GetUID(), Generation: cfg.GetGeneration(), Faults: cfg.Settings().Faults}
}
