// Package play plays scenarios through the Kubernetes API, as a user would, on any provider.
package play

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/adoption"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
)

// A Cluster is where scenarios are played.
type Cluster struct {
	Config *rest.Config
	Client client.Client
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
	// Older says that the provider which runs is the older of two.
	Older bool
	// Secrets learns the value of each Secret that a run meets.
	Secrets *secret.Values

	made adoption.Made
	// deleting counts, for each run that is cleaning up, the resources that it waits for.
	deleting sync.Map

	dynamic   dynamic.Interface
	discovery discovery.DiscoveryInterface

	mu      sync.Mutex
	kinds   map[schema.GroupVersionKind]kind
	watches map[watchKey]*sharedWatch
}

// NewCluster returns a cluster. It sends no request.
func NewCluster(cfg *rest.Config, secrets *secret.Values) (*Cluster, error) {
	c, err := client.New(cfg, client.Options{})
	if err != nil {
		return nil, fmt.Errorf("cannot use the kubeconfig: %w", err)
	}
	bounded := rest.CopyConfig(cfg)
	bounded.Timeout = 30 * time.Second
	// The client above was made from the same config, so these cannot fail.
	return &Cluster{
		Config: cfg, Client: c, Secrets: secrets, dynamic: dynamic.NewForConfigOrDie(cfg),
		discovery: discovery.NewDiscoveryClientForConfigOrDie(bounded), watches: map[watchKey]*sharedWatch{},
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
	return cmp.Or(c.Plane.Exchange(ctx), c.discover())
}

// Upgrade upgrades the older provider to the newer one. It returns the error of each CRD that stops that.
func (c *Cluster) Upgrade(ctx context.Context) (refused []string, err error) {
	refused, err = c.Plane.Upgrade(ctx)
	c.Older = len(refused) > 0
	return refused, cmp.Or(err, c.discover())
}

// A kind is a type of object that the cluster serves.
type kind struct {
	schema.GroupVersionKind
	resource   schema.GroupVersionResource
	namespaced bool
	role       crossplane.Role
	// primary says that it can be listed and deleted, and is the preferred version of those that serve it.
	primary bool
}

// isResource says whether objects of a role stand for something in the cloud.
func isResource(role crossplane.Role) bool {
	return role == crossplane.Managed || role == crossplane.Composite || role == crossplane.Claim
}

// discover reads the cluster's kinds anew. A group that does not answer is left out.
func (c *Cluster) discover() error {
	_, lists, err := c.discovery.ServerGroupsAndResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return err
	}
	// They come in no order, and a kind's preferred version must be the first.
	slices.SortFunc(lists, func(a, b *metav1.APIResourceList) int {
		return version.CompareKubeAwareVersionStrings(path.Base(b.GroupVersion), path.Base(a.GroupVersion))
	})
	kinds, seen := map[schema.GroupVersionKind]kind{}, map[schema.GroupKind]bool{}
	for _, list := range lists {
		gv, _ := schema.ParseGroupVersion(list.GroupVersion) // The server wrote it.
		for _, api := range list.APIResources {
			if gvk := gv.WithKind(api.Kind); !strings.Contains(api.Name, "/") {
				primary := !seen[gvk.GroupKind()] && slices.Contains(api.Verbs, "list") && slices.Contains(api.Verbs, "delete")
				kinds[gvk], seen[gvk.GroupKind()] = kind{
					gvk, gv.WithResource(api.Name), api.Namespaced, crossplane.RoleOf(gvk.GroupKind(), api.Categories), primary,
				}, true
			}
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.kinds = kinds
	return nil
}

// kindOf returns a kind, if the cluster serves it.
func (c *Cluster) kindOf(gvk schema.GroupVersionKind) (k kind, served bool, err error) {
	known := func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		k, served = c.kinds[gvk]
		return served
	}
	if !known() {
		err = c.discover()
		known()
	}
	return k, served, err
}

// knownKind is kindOf with no request. It is empty for a kind that was not served at the last look.
func (c *Cluster) knownKind(gvk schema.GroupVersionKind) kind {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.kinds[gvk]
}

func (c *Cluster) primaryKinds(match func(kind) bool) (found []kind) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, k := range c.kinds {
		if k.primary && match(k) {
			found = append(found, k)
		}
	}
	return found
}

// kindAt names the kind that is served at a resource, such as requests/status. It is empty if none was seen.
func (c *Cluster) kindAt(group, resource string) string {
	plural, _, _ := strings.Cut(resource, "/")
	if found := c.primaryKinds(func(k kind) bool {
		return k.Group == group && k.resource.Resource == plural
	}); len(found) > 0 {
		return found[0].Kind
	}
	return ""
}

// RoleOf returns what a kind is to Crossplane, and whether its objects have a namespace.
func (c *Cluster) RoleOf(gvk schema.GroupVersionKind) (role crossplane.Role, namespaced bool, err error) {
	k, served, err := c.kindOf(gvk)
	if err == nil && !served {
		err = fmt.Errorf("the cluster has no kind %s in %s", gvk.Kind, gvk.GroupVersion())
	}
	return k.role, k.namespaced, err
}
