// Package cluster knows the place where scenarios are played: its kinds, the rights that it grants, its
// provider and its cloud, which of its objects are a run's own, and how to remove those.
package cluster

import (
	"context"
	"fmt"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/adoption"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
)

// A Cluster is where scenarios are played.
type Cluster struct {
	Config    *rest.Config
	Client    client.Client
	Discovery discovery.DiscoveryInterface
	// Plane is nil on a user's cluster.
	Plane *plane.Plane
	// Exits counts how often the provider has exited.
	Exits func(context.Context) (int, error)
	// The cloud is seen through the Inventory if there is one, and else through the Backend.
	Inventory *Inventory
	Backend   Backend
	// Cloud, if set, is where the provider's calls to its cloud go, through a proxy.
	Cloud *Cloud
	// RealCloud says that the provider may reach addresses beyond this machine.
	RealCloud bool
	// Adopt lets the plans of check and survey update and delete what was in the cloud before them.
	Adopt bool
	// RunsTerraform says that the provider runs the terraform CLI.
	RunsTerraform bool
	// Parallel is the most runs of a check or a survey at once that the user allows, or 0.
	Parallel int
	// Older says that the provider which runs is the older of two.
	Older bool
	// Secrets learns the value of each Secret that a run meets.
	Secrets *secret.Values

	// Made knows what the command's runs have created.
	Made adoption.Made

	dynamic dynamic.Interface

	mu      sync.Mutex
	kinds   map[schema.GroupVersionKind]Kind
	watches map[WatchKey]*sharedWatch
	// deleting counts, for each run that is cleaning up, the resources that it waits for.
	deleting map[string]int
}

// New returns a cluster. It sends no request.
func New(cfg *rest.Config, secrets *secret.Values) (*Cluster, error) {
	c, err := client.New(cfg, client.Options{})
	if err != nil {
		return nil, fmt.Errorf("cannot use the kubeconfig: %w", err)
	}
	bounded := rest.CopyConfig(cfg)
	bounded.Timeout = 30 * time.Second
	// The client above was made from the same config, so these cannot fail.
	return &Cluster{
		Config:    cfg,
		Client:    c,
		Secrets:   secrets,
		dynamic:   dynamic.NewForConfigOrDie(cfg),
		Discovery: discovery.NewDiscoveryClientForConfigOrDie(bounded),
		watches:   map[WatchKey]*sharedWatch{},
		deleting:  map[string]int{},
	}, nil
}

// Latency returns how long the API server takes to answer one small read, or to refuse it.
// To that it adds a part of what the cloud has lately taken, whose calls are dearer by nature.
func (c *Cluster) Latency(ctx context.Context) time.Duration {
	start := time.Now()
	_ = c.Client.Get(ctx, client.ObjectKey{Name: metav1.NamespaceDefault}, kube.Named(kube.Namespace, "", ""))
	if c.Cloud != nil {
		return time.Since(start) + time.Duration(c.Cloud.latency.Load())/4
	}
	return time.Since(start)
}

// Use installs the older provider or the newer one, unless that runs. No run may be under way.
func (c *Cluster) Use(ctx context.Context, older bool) error {
	if older == c.Older {
		return nil
	}
	c.Older = older
	if err := c.Plane.Exchange(ctx); err != nil {
		return err
	}
	return c.discover()
}

// Upgrade upgrades the older provider to the newer one. It returns the error of each CRD that stops that.
func (c *Cluster) Upgrade(ctx context.Context) (refused []string, err error) {
	refused, err = c.Plane.Upgrade(ctx)
	c.Older = len(refused) > 0
	if err != nil {
		return refused, err
	}
	return refused, c.discover()
}
