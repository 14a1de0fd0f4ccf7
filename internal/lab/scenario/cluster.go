package scenario

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/names"
)

// A Cluster is where scenarios are played.
type Cluster struct {
	Config *rest.Config
	Client client.Client
	// Audit is nil on a user's cluster.
	Audit *audit.Log

	dynamic  dynamic.Interface
	provider *plane.Provider // Nil on a user's cluster.
}

// NewCluster returns a user's cluster. It sends no request.
func NewCluster(cfg *rest.Config) (*Cluster, error) {
	c, err := client.New(cfg, client.Options{})
	if err != nil {
		return nil, fmt.Errorf("cannot use the kubeconfig: %w", err)
	}
	d, err := dynamic.NewForConfig(cfg)
	return &Cluster{Config: cfg, Client: c, dynamic: d}, err
}

// PrivateCluster returns a control plane of our own, with its provider.
func PrivateCluster(p *plane.Plane, provider *plane.Provider) (*Cluster, error) {
	c, err := NewCluster(p.Config)
	if err != nil {
		return nil, err
	}
	c.Audit, c.provider = p.Audit, provider
	return c, nil
}

// Exits returns how often the provider has exited.
func (c *Cluster) Exits(ctx context.Context) (int, error) {
	if c.provider != nil {
		return c.provider.Exits(), nil
	}
	revision, err := c.revision(ctx)
	if err != nil {
		return 0, err
	}
	pods := &corev1.PodList{}
	if err := c.Client.List(ctx, pods, client.MatchingLabels{"pkg.crossplane.io/revision": revision}); err != nil {
		return 0, err
	}
	exits := 0
	for _, pod := range pods.Items {
		for _, s := range pod.Status.ContainerStatuses {
			exits += int(s.RestartCount)
			if s.State.Running == nil && (s.State.Terminated != nil || s.LastTerminationState.Terminated != nil) {
				exits++ // The kubelet has not yet restarted it.
			}
		}
	}
	return exits, nil
}

// Package returns the package that Crossplane installed the provider from.
func (c *Cluster) Package(ctx context.Context) (string, error) {
	name, err := c.revision(ctx)
	if err != nil {
		return "", err
	}
	revision := kube.Named(crossplane.ProviderRevision, "", name)
	err = c.Client.Get(ctx, client.ObjectKeyFromObject(revision), revision)
	return kube.String(revision, "spec", "image"), err
}

// revision returns the name of the ProviderRevision that controls our CRDs.
func (c *Cluster) revision(ctx context.Context) (string, error) {
	crd := kube.Named(kube.CRD, "", "providerconfigusages."+names.Usage.Group)
	if err := c.Client.Get(ctx, client.ObjectKeyFromObject(crd), crd); err != nil {
		return "", err
	}
	for _, owner := range crd.GetOwnerReferences() {
		if owner.Kind == crossplane.ProviderRevision.Kind && owner.Controller != nil && *owner.Controller {
			return owner.Name, nil
		}
	}
	return "", errors.New("the provider was not installed by Crossplane")
}
