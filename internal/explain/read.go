package explain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"github.com/provider-repro/provider-repro/internal/kube"
)

const (
	firstTimeout   = 7 * time.Second
	requestTimeout = 30 * time.Second
)

var (
	namespaces  = kind{schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}, "Namespace", false}
	secrets     = kind{schema.GroupVersionResource{Version: "v1", Resource: "secrets"}, "Secret", true}
	apiServices = kind{kube.APIService.GroupVersion().WithResource("apiservices"), "APIService", false}
)

// A kind is a resource type in its preferred version.
type kind struct {
	schema.GroupVersionResource
	name       string
	namespaced bool
}

func (k kind) groupKind() schema.GroupKind { return schema.GroupKind{Group: k.Group, Kind: k.name} }

// An object has metadata alone, unless it is one of Crossplane's.
type object struct {
	*kube.Object
	kind kind
}

// A view is one namespace and all that is in it.
type view struct {
	name      string
	namespace *kube.Object // Nil if it is gone.
	objects   []object
}

func (v *view) phase() Phase {
	switch {
	case v.namespace == nil:
		return Gone
	case kube.Deleting(v.namespace):
		return Terminating
	default:
		return Active
	}
}

// A cluster is what has been read, and the means to get a little more.
type cluster struct {
	whole dynamic.Interface
	meta  metadata.Interface
	raw   rest.Interface

	kinds   []kind
	managed map[kind]bool         // Those in Crossplane's category of that name.
	dead    []schema.GroupVersion // Those that discovery fails on.
	views   map[string]*view
	got     map[string]lookup

	mu       sync.Mutex
	unread   []string
	unlisted map[schema.GroupKind]bool
}

func read(ctx context.Context, cfg *rest.Config, namespace string) (*cluster, error) {
	cfg = rest.CopyConfig(cfg)
	cfg.Timeout = requestTimeout
	c := &cluster{managed: map[kind]bool{}, views: map[string]*view{}, got: map[string]lookup{}, unlisted: map[schema.GroupKind]bool{}}
	api, err := discovery.NewDiscoveryClientForConfig(cfg)
	if err != nil {
		return nil, err
	}
	c.raw = api.RESTClient()
	if c.whole, err = dynamic.NewForConfig(cfg); err != nil {
		return nil, err
	}
	if c.meta, err = metadata.NewForConfig(cfg); err != nil {
		return nil, err
	}
	active, err := c.readNamespaces(ctx, namespace)
	if err != nil {
		return nil, err
	}
	if err := c.discover(api); err != nil {
		return nil, err
	}
	if err := c.listAll(ctx, namespace, active); err != nil {
		return nil, err
	}
	for name, v := range c.views {
		// A namespace that was made during the lists is not gone.
		if namespace == "" && v.namespace == nil && !c.get(ctx, namespaces, "", name).missing {
			delete(c.views, name)
		}
		slices.SortFunc(v.objects, func(a, b object) int {
			return cmp.Or(cmp.Compare(a.kind.String(), b.kind.String()), cmp.Compare(a.GetName(), b.GetName()))
		})
	}
	return c, nil
}

// readNamespaces starts a view of each namespace of interest, and returns the others.
func (c *cluster) readNamespaces(ctx context.Context, name string) (map[string]bool, error) {
	ctx, cancel := context.WithTimeout(ctx, firstTimeout)
	defer cancel()
	api := c.whole.Resource(namespaces.GroupVersionResource)
	if name != "" {
		o, err := api.Get(ctx, name, metav1.GetOptions{})
		if kerrors.IsNotFound(err) {
			o, err = nil, nil
		}
		c.views[name] = &view{name: name, namespace: o}
		return nil, err
	}
	list, err := api.List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	active := map[string]bool{}
	for _, o := range list.Items {
		if kube.Deleting(&o) {
			c.views[o.GetName()] = &view{name: o.GetName(), namespace: &o}
		} else {
			active[o.GetName()] = true
		}
	}
	return active, nil
}

// discover takes two requests. The API server marks a dead group as stale, so
// none of them waits for one.
func (c *cluster) discover(api discovery.DiscoveryInterface) error {
	lists, err := discovery.ServerPreferredResources(api)
	if failed, ok := errors.AsType[*discovery.ErrGroupDiscoveryFailed](err); ok {
		c.dead = slices.SortedFunc(maps.Keys(failed.Groups), func(a, b schema.GroupVersion) int { return cmp.Compare(a.String(), b.String()) })
	} else if err != nil {
		return fmt.Errorf("cannot discover the cluster's kinds: %w", err)
	}
	for _, list := range discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "delete"}}, lists) {
		gv, err := schema.ParseGroupVersion(list.GroupVersion)
		if err != nil {
			return err
		}
		for _, r := range list.APIResources {
			k := kind{gv.WithResource(r.Name), r.Kind, r.Namespaced}
			c.kinds, c.managed[k] = append(c.kinds, k), k.Group != "" && slices.Contains(r.Categories, "managed")
		}
	}
	return nil
}

// A lookup is an object, or the knowledge that it is missing, or neither.
type lookup struct {
	object  *kube.Object
	missing bool
}

// get reads one object, once. Of a Secret it asks for the metadata alone.
func (c *cluster) get(ctx context.Context, k kind, namespace, name string) lookup {
	key := k.String() + "/" + namespace + "/" + name
	if l, ok := c.got[key]; ok {
		return l
	}
	var l lookup
	var err error
	if k == secrets {
		_, err = c.meta.Resource(k.GroupVersionResource).Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
	} else {
		l.object, err = c.whole.Resource(k.GroupVersionResource).Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
	}
	if l.missing = kerrors.IsNotFound(err); err != nil && !l.missing {
		c.cannot("get", k, err)
	}
	c.got[key] = l
	return l
}

func (c *cluster) cannot(verb string, k kind, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if kerrors.IsForbidden(err) {
		err = errors.New("forbidden")
	}
	if line := fmt.Sprintf("cannot %s %s: %v", verb, k.GroupResource(), err); !slices.Contains(c.unread, line) {
		c.unread = append(c.unread, line)
	}
	c.unlisted[k.groupKind()] = true
}
