package cluster

import (
	"fmt"
	"path"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/discovery"

	"github.com/provider-repro/provider-repro/internal/crossplane"
)

// A Kind is a type of object that the cluster serves.
type Kind struct {
	schema.GroupVersionKind
	Resource   schema.GroupVersionResource
	Namespaced bool
	Role       crossplane.Role
	// primary says that it can be listed and deleted, and is the preferred version of those that serve it.
	primary bool
}

// IsResource says whether objects of a role stand for something in the cloud.
func IsResource(role crossplane.Role) bool {
	return role == crossplane.Managed || role == crossplane.Composite || role == crossplane.Claim
}

// discover reads the cluster's kinds anew. A group that does not answer is left out.
func (c *Cluster) discover() error {
	_, lists, err := c.Discovery.ServerGroupsAndResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return err
	}
	// They come in no order, and a kind's preferred version must be the first.
	slices.SortFunc(lists, func(a, b *metav1.APIResourceList) int {
		return version.CompareKubeAwareVersionStrings(path.Base(b.GroupVersion), path.Base(a.GroupVersion))
	})
	kinds := map[schema.GroupVersionKind]Kind{}
	seen := map[schema.GroupKind]bool{}
	for _, list := range lists {
		gv, _ := schema.ParseGroupVersion(list.GroupVersion) // The server wrote it.
		for _, api := range list.APIResources {
			if strings.Contains(api.Name, "/") {
				continue // It is a subresource.
			}
			gvk := gv.WithKind(api.Kind)
			isListed := slices.Contains(api.Verbs, "list") && slices.Contains(api.Verbs, "delete")
			kinds[gvk] = Kind{
				GroupVersionKind: gvk,
				Resource:         gv.WithResource(api.Name),
				Namespaced:       api.Namespaced,
				Role:             crossplane.RoleOf(gvk.GroupKind(), api.Categories),
				primary:          isListed && !seen[gvk.GroupKind()],
			}
			seen[gvk.GroupKind()] = true
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.kinds = kinds
	return nil
}

// KindOf returns a kind, if the cluster serves it.
func (c *Cluster) KindOf(gvk schema.GroupVersionKind) (k Kind, served bool, err error) {
	k = c.KnownKind(gvk)
	if k.Empty() {
		err = c.discover()
		k = c.KnownKind(gvk)
	}
	return k, !k.Empty(), err
}

// KnownKind is KindOf with no request. It is empty for a kind that was not served at the last look.
func (c *Cluster) KnownKind(gvk schema.GroupVersionKind) Kind {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.kinds[gvk]
}

// PrimaryKinds returns those that match, each in its preferred version.
func (c *Cluster) PrimaryKinds(match func(Kind) bool) (found []Kind) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, k := range c.kinds {
		if k.primary && match(k) {
			found = append(found, k)
		}
	}
	return found
}

// KindServedAt names the kind that is served at a resource, such as requests/status. It is empty if none was seen.
func (c *Cluster) KindServedAt(group, resource string) string {
	plural, _, _ := strings.Cut(resource, "/")
	found := c.PrimaryKinds(func(k Kind) bool { return k.Group == group && k.Resource.Resource == plural })
	if len(found) == 0 {
		return ""
	}
	return found[0].Kind
}

// RoleOf returns what a kind is to Crossplane, and whether its objects have a namespace.
func (c *Cluster) RoleOf(gvk schema.GroupVersionKind) (role crossplane.Role, namespaced bool, err error) {
	k, served, err := c.KindOf(gvk)
	if err == nil && !served {
		err = fmt.Errorf("the cluster has no kind %s in %s", gvk.Kind, gvk.GroupVersion())
	}
	return k.Role, k.Namespaced, err
}

// UsageOf says whether the objects of another kind are the ProviderConfigUsages of a kind of resource.
func UsageOf(resource, other Kind) bool {
	return other.Role == crossplane.ConfigUsage && other.Namespaced == resource.Namespaced &&
		crossplane.Serves(other.Group, resource.Group)
}
