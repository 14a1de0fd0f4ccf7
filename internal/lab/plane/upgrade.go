package plane

import (
	"context"
	"fmt"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// Upgrade does what Crossplane's package manager does. It stops the provider, replaces the
// CRDs, with the stored objects left as they are, and starts the other provider. Like that
// manager it tries each CRD first. If some are refused, it returns why, and changes nothing.
func (p *Plane) Upgrade(ctx context.Context) (refused []string, err error) {
	crds, err := p.crdsOf(ctx, *p.options.Other)
	for _, crd := range crds {
		if err := p.apply(ctx, client.NewDryRunClient(p.Client), crd); kerrors.IsInvalid(err) {
			refused = append(refused, err.Error())
		} else if err != nil {
			return nil, err
		}
	}
	if err != nil || len(refused) > 0 {
		return refused, err
	}
	return nil, p.swap(ctx, crds)
}

// Exchange removes the provider with its CRDs, and installs the other one. No object of its kinds may be left.
func (p *Plane) Exchange(ctx context.Context) error {
	for _, crd := range p.options.Provider.CRDs {
		if err := p.Client.Delete(ctx, kube.Named(kube.CRD, "", crd.GetName())); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	for _, crd := range p.options.Provider.CRDs {
		if err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, startTimeout, true,
			func(ctx context.Context) (bool, error) {
				err := p.Client.Get(ctx, client.ObjectKeyFromObject(crd), kube.Named(kube.CRD, "", ""))
				return kerrors.IsNotFound(err), client.IgnoreNotFound(err)
			}); err != nil {
			return fmt.Errorf("cannot remove the CRD %s: %w", crd.GetName(), err)
		}
	}
	crds, err := p.crdsOf(ctx, *p.options.Other)
	if err != nil {
		return err
	}
	return p.swap(ctx, crds)
}

func (p *Plane) swap(ctx context.Context, crds []*kube.Object) error {
	p.options.Provider, p.options.Other = p.options.Other, p.options.Provider
	next := p.options.Provider
	first := p.members(*next)[0]
	args := p.arguments(ctx, first)
	p.Provider.stopSiblings()
	// A watch of the provider that still runs must not pass for one of the next.
	p.Provider.Process().Kill()
	component := p.providerComponent(first, args, p.Provider.kubeconfig, p.Provider.Metrics)
	err := p.Provider.replace(ctx, component, func() error {
		if err := p.removeWebhooks(ctx, *p.options.Other); err != nil {
			return err
		}
		if err := p.installWebhooks(ctx, *next); err != nil {
			return err
		}
		for _, crd := range crds {
			if err := p.apply(ctx, p.Client, crd); err != nil {
				return fmt.Errorf("cannot apply the CRD %s: %w", crd.GetName(), err)
			}
		}
		return p.Client.Update(ctx,
			&rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: ProviderAccount}, Rules: ProviderRules(next.CRDs)})
	})
	if err != nil {
		return err
	}
	return p.startSiblings(ctx, *next, p.Provider)
}

// apply creates a CRD, or replaces the one of that name.
func (p *Plane) apply(ctx context.Context, c client.Client, crd *kube.Object) error {
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		current, next := kube.Named(kube.CRD, "", ""), crd.DeepCopy()
		switch err := p.Client.Get(ctx, client.ObjectKeyFromObject(crd), current); {
		case kerrors.IsNotFound(err) && c == p.Client:
			return Create(ctx, c, next)
		case kerrors.IsNotFound(err):
			return c.Create(ctx, next)
		case err != nil:
			return err
		}
		next.SetResourceVersion(current.GetResourceVersion())
		return c.Update(ctx, next)
	})
}
