package fix

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

const (
	// Patience bounds each wait.
	Patience       = 5 * time.Minute
	pollInterval   = time.Second
	requestTimeout = time.Minute
	concurrency    = 16
	// mostGets is how many objects of a kind are looked up one by one, which needs no right to list.
	mostGets = 8
)

// A cluster is where a plan is carried out.
type cluster struct {
	Options
	objects   dynamic.Interface
	metadata  metadata.Interface
	discovery discovery.DiscoveryInterface
	// files has those of the user that have been read, by path.
	files map[string][]byte
	// named has the resources that are to get an external name, by their kind and that name.
	named map[kube.Key]*graph.Node
}

func connect(cfg *rest.Config, o Options) (*cluster, error) {
	cfg = rest.CopyConfig(cfg)
	cfg.Timeout = requestTimeout
	c := &cluster{Options: o, files: map[string][]byte{}, named: map[kube.Key]*graph.Node{}}
	var err error
	if c.objects, err = dynamic.NewForConfig(cfg); err != nil {
		return nil, err
	}
	if c.metadata, err = metadata.NewForConfig(cfg); err != nil {
		return nil, err
	}
	c.discovery, err = discovery.NewDiscoveryClientForConfig(cfg)
	return c, err
}

func (c *cluster) checkAll(ctx context.Context, actions []Action) error {
	for _, action := range actions {
		if err := action.check(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

func (c *cluster) applyAll(ctx context.Context, actions []Action) error {
	for _, action := range actions {
		c.Progress(action.describe().String())
		if err := action.apply(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

func (c *cluster) value(input *Input) (string, error) {
	value := c.Getenv(input.String())
	if value == "" {
		return "", fmt.Errorf("%s is not set: export it, or put %[1]s=VALUE before the command", input)
	}
	return value, nil
}

func resourceOf(k graph.Kind) schema.GroupVersionResource {
	return schema.GroupVersionResource{Group: k.Group, Version: k.Version, Resource: k.Resource}
}

// metadataOf returns a client that reads no more of an object than its metadata, even in the answer to a write.
func (c *cluster) metadataOf(k graph.Kind, namespace string) metadata.ResourceInterface {
	return c.metadata.Resource(resourceOf(k)).Namespace(k.Key(namespace, "").Namespace)
}

// sendPatch takes an object that has gone meanwhile as done.
func sendPatch[T any](ctx context.Context, c *cluster, n *graph.Node, typ types.PatchType, patch T) error {
	body, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	client := c.metadataOf(n.Kind, n.GetNamespace())
	_, err = client.Patch(ctx, n.GetName(), typ, body, metav1.PatchOptions{})
	if err == nil {
		return nil
	}
	// A write in a namespace that is gone is "not found" too, though its object is still stored.
	if _, lookup := client.Get(ctx, n.GetName(), metav1.GetOptions{}); kerrors.IsNotFound(lookup) {
		return nil
	}
	return fmt.Errorf("cannot patch %s: %w", n, err)
}

func forEach(ctx context.Context, nodes []*graph.Node, do func(context.Context, *graph.Node) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(concurrency)
	for _, n := range nodes {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return do(ctx, n)
		})
	}
	return group.Wait()
}

// remaining returns the objects that still exist with their UIDs.
func (c *cluster) remaining(ctx context.Context, nodes []*graph.Node) ([]*graph.Node, error) {
	lists := map[kube.Key][]*graph.Node{}
	for _, n := range nodes {
		key := n.Kind.Key(n.GetNamespace(), "")
		lists[key] = append(lists[key], n)
	}
	exists := map[types.UID]bool{}
	for key, siblings := range lists {
		client := c.metadataOf(siblings[0].Kind, key.Namespace)
		if len(siblings) > mostGets {
			list, err := client.List(ctx, metav1.ListOptions{})
			if err != nil {
				return nil, err
			}
			for _, item := range list.Items {
				exists[item.UID] = true
			}
			continue
		}
		for _, n := range siblings {
			now, err := client.Get(ctx, n.GetName(), metav1.GetOptions{})
			if err == nil {
				exists[now.UID] = true
			} else if !kerrors.IsNotFound(err) {
				return nil, err
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(nodes), func(n *graph.Node) bool { return !exists[n.GetUID()] }), nil
}

// awaitGone waits for some objects to go. In each round it tells meanwhile which are left.
func (c *cluster) awaitGone(
	ctx context.Context, nodes []*graph.Node, meanwhile func(round int, left []*graph.Node) error,
) error {
	deadline := time.Now().Add(Patience)
	for round := 0; ; round++ {
		left, err := c.remaining(ctx, nodes)
		if err != nil || len(left) == 0 {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("after %s, %d of them are still there, such as %s", Patience, len(left), left[0])
		}
		if len(left) < len(nodes) {
			c.Progress(fmt.Sprintf("  %d left", len(left)))
		}
		nodes = left
		if err := meanwhile(round, left); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}
