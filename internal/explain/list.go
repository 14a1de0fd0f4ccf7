package explain

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/provider-repro/provider-repro/internal/kube"
)

const concurrency = 32

// listAll fills the views from one namespace, or from all but those to skip.
func (c *cluster) listAll(ctx context.Context, namespace string, skip map[string]bool) error {
	// The kinds that a sweep has left are the long lists, so they start first.
	var remaining strings.Builder
	for _, v := range c.views {
		remaining.WriteString(kube.ConditionOf(v.namespace, "NamespaceContentRemaining").Message)
	}
	var first, rest []kind
	for _, k := range c.kinds {
		switch {
		case !k.namespaced || k.name == "Event":
		case strings.Contains(remaining.String(), " "+k.Resource+"."+k.Group+" "):
			first = append(first, k)
		default:
			rest = append(rest, k)
		}
	}
	var lists errgroup.Group
	lists.SetLimit(concurrency)
	for _, k := range slices.Concat(first, rest) {
		lists.Go(func() error {
			if err := c.listKind(ctx, k, namespace, skip); err != nil {
				c.cannot("list", k, err)
			}
			return ctx.Err()
		})
	}
	return lists.Wait()
}

// listKind lists a kind's metadata, and then whole objects where they are Crossplane's.
func (c *cluster) listKind(ctx context.Context, k kind, namespace string, skip map[string]bool) error {
	// The API server works as long for metadata as for whole objects.
	if namespace != "" && c.managed[k] {
		return c.listWhole(ctx, k, namespace)
	}
	byNamespace, err := c.listMetadata(ctx, k, namespace, skip)
	if err != nil {
		return err
	}
	for name, objects := range byNamespace {
		if k.Group == "" || !slices.ContainsFunc(objects, object.isCrossplanes) {
			c.add(name, objects)
		} else if err := c.listWhole(ctx, k, name); err != nil {
			return err
		}
	}
	return nil
}

func (c *cluster) listMetadata(ctx context.Context, k kind, namespace string, skip map[string]bool) (map[string][]object, error) {
	byNamespace := map[string][]object{}
	for options := (metav1.ListOptions{Limit: 2000}); ; {
		page, err := c.meta.Resource(k.GroupVersionResource).Namespace(namespace).List(ctx, options)
		if err != nil {
			return nil, err
		}
		for _, m := range page.Items {
			if skip[m.Namespace] {
				continue
			}
			m.ManagedFields = nil
			fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&m)
			if err != nil {
				return nil, err
			}
			byNamespace[m.Namespace] = append(byNamespace[m.Namespace], object{&kube.Object{Object: fields}, k})
		}
		if options.Continue = page.Continue; options.Continue == "" {
			return byNamespace, nil
		}
	}
}

// listWhole parses the answer once, where the dynamic client takes several passes.
func (c *cluster) listWhole(ctx context.Context, k kind, namespace string) error {
	result := c.raw.Get().AbsPath("/apis", k.Group, k.Version).Namespace(namespace).Resource(k.Resource).Do(ctx)
	if err := result.Error(); err != nil {
		return err
	}
	body, _ := result.Raw()
	var list struct {
		Items []map[string]any `json:"items"`
	}
	if err := json.Unmarshal(body, &list); err != nil {
		return err
	}
	var objects []object
	for _, fields := range list.Items {
		objects = append(objects, object{&kube.Object{Object: fields}, k})
	}
	c.add(namespace, objects)
	return nil
}

func (c *cluster) add(namespace string, objects []object) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.views[namespace] == nil {
		c.views[namespace] = &view{name: namespace}
	}
	c.views[namespace].objects = append(c.views[namespace].objects, objects...)
}
