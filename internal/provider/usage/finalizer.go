//go:build !nousagecleaner

package usage

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	cluster "github.com/provider-repro/provider-repro/apis/cluster/v1beta1"
	namespaced "github.com/provider-repro/provider-repro/apis/namespaced/v1beta1"
	"github.com/provider-repro/provider-repro/apis/settings"
	"github.com/provider-repro/provider-repro/internal/provider/configs"
)

// FinalizerSupported says whether the linked runtime has the usage finalizer.
const FinalizerSupported = true

// WithFinalizerSwitch makes the reconciler obey each config's usageFinalizer.
func WithFinalizerSwitch(kube client.Client) managed.ReconcilerOption {
	upstream := func(mg resource.Managed) resource.ProviderConfigUsageCleaner {
		if _, ok := mg.(resource.LegacyManaged); ok {
			return resource.NewLegacyProviderConfigUsageTracker(kube, &cluster.ProviderConfigUsage{})
		}
		return resource.NewProviderConfigUsageTracker(kube, &namespaced.ProviderConfigUsage{})
	}
	return managed.WithProviderConfigUsageCleaner(resource.ProviderConfigUsageCleanerFns{
		ProtectFn: func(ctx context.Context, mg resource.Managed) error {
			cfg, err := configs.For(ctx, kube, mg)
			if err != nil {
				return err
			}
			switch spec := cfg.Settings(); {
			case ptr.Deref(spec.UsageFinalizer, spec.Track == settings.TrackStock):
				return upstream(mg).Protect(ctx, mg)
			case meta.WasDeleted(mg):
				// A deletion that began under the finalizer ends under it.
				return nil
			default:
				return upstream(mg).Untrack(ctx, mg)
			}
		},
		// Untrack sends no request for a usage without the finalizer.
		UntrackFn: func(ctx context.Context, mg resource.Managed) error { return upstream(mg).Untrack(ctx, mg) },
	})
}
