package scenario

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
)

const noFinalizers = `{"metadata":{"finalizers":null}}`

// cleanOrder is every kind that a run can make. Resources go before their
// configs, whose removal would let a hung create go on.
var cleanOrder = slices.Concat(
	[]schema.GroupVersionKind{kube.APIService, crossplane.Configuration, crossplane.Provider.GroupVersion().WithKind("ConfigurationRevision")},
	managedKinds, configKinds,
	[]schema.GroupVersionKind{kube.ConfigMap, kube.Secret, kube.CRD, kube.Namespace},
)

// Clean removes what any run has left, and returns the names of those objects.
func (c *Cluster) Clean(ctx context.Context) ([]string, error) {
	return c.clean(ctx, names.RunLabel, cleanOrder)
}

// clean goes round until it finds nothing. It needs no working provider: external
// resources carry the label too, so removing finalizers here leaks nothing.
func (c *Cluster) clean(ctx context.Context, label string, kinds []schema.GroupVersionKind) ([]string, error) {
	selector, err := labels.Parse(label)
	if err != nil {
		return nil, err
	}
	removed := map[string]bool{}
	for {
		var left []string
		for _, gvk := range cleanOrder {
			if !slices.Contains(kinds, gvk) {
				continue
			}
			found, err := c.removeAll(ctx, gvk, client.MatchingLabelsSelector{Selector: selector})
			if err != nil {
				return nil, kube.Advise(c.Config.Host, fmt.Errorf("cannot remove each %s: %w", gvk.Kind, err))
			}
			for _, o := range found {
				name := gvk.Kind + " " + strings.TrimPrefix(o.GetNamespace()+"/"+o.GetName(), "/")
				removed[name] = true
				// No one waits for a namespace on a control plane that is about to go.
				if c.provider == nil || gvk != kube.Namespace {
					left = append(left, name)
				}
			}
		}
		if len(left) == 0 {
			return slices.Sorted(maps.Keys(removed)), nil
		}
		select {
		case <-ctx.Done():
			return nil, fmt.Errorf("cannot remove %s: %w", strings.Join(left, ", "), ctx.Err())
		case <-time.After(200 * time.Millisecond):
		}
	}
}

func (c *Cluster) removeAll(ctx context.Context, gvk schema.GroupVersionKind, which client.ListOption) ([]kube.Object, error) {
	list := kube.ListOf(gvk)
	if err := c.Client.List(ctx, list, which); err != nil {
		if meta.IsNoMatchError(err) || kerrors.IsNotFound(err) {
			return nil, nil
		}
		return nil, err
	}
	var g errgroup.Group
	g.SetLimit(16)
	for _, o := range list.Items {
		g.Go(func() error { return c.remove(ctx, o.DeepCopy()) })
	}
	return list.Items, g.Wait()
}

func (c *Cluster) remove(ctx context.Context, o *kube.Object) error {
	if !kube.Deleting(o) {
		if err := c.Client.Delete(ctx, o); err != nil && !kerrors.IsConflict(err) {
			return client.IgnoreNotFound(err)
		}
	}
	patch := noFinalizers
	switch gvk := o.GroupVersionKind(); {
	case gvk == kube.Namespace:
		_, err := c.removeAll(ctx, names.Usage, client.InNamespace(o.GetName()))
		return err
	case gvk == crossplane.Provider.GroupVersion().WithKind("ConfigurationRevision"):
		patch = unpaused // Crossplane must take it out of its lock file.
	case !strings.HasSuffix(gvk.Group, names.Usage.Group):
		return nil
	}
	run := o.GetLabels()[names.RunLabel]
	err := c.Client.Patch(ctx, o, client.RawPatch(types.MergePatchType, []byte(patch)))
	if kerrors.IsNotFound(err) && strings.HasPrefix(err.Error(), "namespaces ") && o.GetNamespace() == run {
		// Nothing can be edited in a namespace that was finalized by force.
		namespace := kube.Named(kube.Namespace, "", run)
		namespace.SetLabels(map[string]string{names.RunLabel: run})
		return client.IgnoreAlreadyExists(c.Client.Create(ctx, namespace))
	}
	return client.IgnoreNotFound(err)
}
