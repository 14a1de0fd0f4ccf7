// Package usage holds the variants of Track, and the usage finalizer's switch.
package usage

import (
	"context"
	"fmt"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	cluster "github.com/provider-repro/provider-repro/apis/cluster/v1beta1"
	namespaced "github.com/provider-repro/provider-repro/apis/namespaced/v1beta1"
	"github.com/provider-repro/provider-repro/apis/settings"
	"github.com/provider-repro/provider-repro/internal/provider/configs"
)

// Track records that mg uses its config, in the way that mode asks for.
func Track(ctx context.Context, kube client.Client, mg resource.Managed, mode settings.Track) error {
	if mode == settings.TrackSkipWhenDeleted && meta.WasDeleted(mg) {
		return nil
	}
	err := upstreamTrack(ctx, kube, mg)

	// This is the fix. A terminating namespace refuses every create, so a swept
	// usage can never come back, and to insist on it blocks the deletion for good.
	if kerrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		if mode == settings.TrackFixedUnguarded || (mode == settings.TrackFixed && meta.WasDeleted(mg)) {
			return nil
		}
	}
	return err
}

func upstreamTrack(ctx context.Context, kube client.Client, mg resource.Managed) error {
	switch mg := mg.(type) {
	case resource.LegacyManaged:
		return resource.NewLegacyProviderConfigUsageTracker(kube, &cluster.ProviderConfigUsage{}).Track(ctx, mg)
	case resource.ModernManaged:
		return resource.NewProviderConfigUsageTracker(kube, &namespaced.ProviderConfigUsage{}).Track(ctx, mg)
	default:
		return fmt.Errorf("%T is neither cluster-scoped nor namespaced", mg)
	}
}

// IsSwitched says whether mg's config asks for another usage finalizer than upstream's. A config
// that cannot be read asks for nothing, and Connect reports it.
func IsSwitched(ctx context.Context, kube client.Reader, mg resource.Managed) bool {
	cfg, err := configs.For(ctx, kube, mg)
	return err == nil && (cfg.Settings().Track != settings.TrackStock || cfg.Settings().UsageFinalizer != nil)
}
