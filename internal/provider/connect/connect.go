// Package connect is the provider's Connect.
package connect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	ujresource "github.com/crossplane/upjet/v2/pkg/resource"
	"github.com/crossplane/upjet/v2/pkg/terraform"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/internal/provider/backend"
	"github.com/provider-repro/provider-repro/internal/provider/configs"
	"github.com/provider-repro/provider-repro/internal/provider/fault"
	"github.com/provider-repro/provider-repro/internal/provider/usage"
)

// Setup returns the function that upjet calls at the start of each reconcile.
// Its steps are those of a real provider, in the same order.
func Setup(store backend.Store, injector *fault.Injector) terraform.SetupFn {
	return func(ctx context.Context, kube client.Client, mg resource.Managed) (terraform.Setup, error) {
		cfg, err := configs.For(ctx, kube, mg)
		if err != nil {
			return terraform.Setup{}, err
		}
		spec := cfg.Settings()
		if ptr.Deref(spec.UsageFinalizer, false) && !usage.FinalizerSupported {
			return terraform.Setup{}, errors.New(names.NoUsageFinalizer)
		}
		if err := usage.Track(ctx, kube, mg, spec.Track); err != nil {
			return terraform.Setup{}, fmt.Errorf("cannot track ProviderConfig usage: %w", err)
		}
		if err := checkCredentials(ctx, kube, cfg, time.Now()); err != nil {
			return terraform.Setup{}, fmt.Errorf("cannot extract credentials: %w", err)
		}
		// Parameters that cannot be kept must not hold up a deletion.
		if tr, ok := mg.(ujresource.Terraformed); ok && !meta.WasDeleted(mg) {
			parameters, err := tr.GetMergedParameters(true)
			if err = cmp.Or(err, checkParameters(parameters)); err != nil {
				return terraform.Setup{}, fmt.Errorf("InvalidConfiguration: %w", err)
			}
		}
		faults := target(injector, kube, mg, cfg)
		if err := faults.Call(ctx, fault.Connect, func() error { return nil }); err != nil {
			return terraform.Setup{}, err
		}
		// An async call outlives the reconcile, which goes on changing mg.
		owner := &metav1.ObjectMeta{
			Namespace: mg.GetNamespace(), Name: mg.GetName(),
			Labels: mg.GetLabels(), DeletionTimestamp: mg.GetDeletionTimestamp(),
		}
		session := backend.Session{Store: store, Faults: faults, Owner: owner.DeepCopy()}
		session.WantedPayload = func(ctx context.Context) (string, error) { return wantedPayload(ctx, kube, mg) }
		return terraform.Setup{
			Meta: session, FrameworkProvider: backend.Framework{Session: session},
			Configuration: terraform.ProviderConfiguration{},
		}, nil
	}
}

func target(injector *fault.Injector, kube client.Reader, mg resource.Managed, cfg configs.Config) fault.Target {
	return fault.Target{
		Injector: injector,
		Resource: fault.Resource{
			Kind: mg.GetObjectKind().GroupVersionKind().GroupKind(),
			Name: client.ObjectKeyFromObject(mg),
			UID:  mg.GetUID(),
		},
		Config: func(ctx context.Context) (fault.Config, error) {
			now, _ := cfg.DeepCopyObject().(configs.Config)
			if err := kube.Get(ctx, client.ObjectKeyFromObject(cfg), now); err != nil {
				return fault.Config{}, client.IgnoreNotFound(err)
			}
			return configs.Faults(now), nil
		},
	}
}
