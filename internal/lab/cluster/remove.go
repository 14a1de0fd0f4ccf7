package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/internal/text"
)

// OwnFinalizers is the annotation that lists the finalizers which a manifest came with. A clean-up may remove those.
const OwnFinalizers = names.Prefix + "own-finalizers"

// A remover removes the objects that have a label, each by its UID.
type remover struct {
	*Cluster
	selector string
	// ownership, if set, narrows them to those that one run has made.
	ownership *Ownership
	// keepNamespaces spares a private control plane the cost of their deletion.
	keepNamespaces bool
}

// Clean removes what any run has left, of any kind. It returns the names of those objects,
// and the kinds that it could not list.
func (c *Cluster) Clean(ctx context.Context) (removed, unlisted []string, err error) {
	if err := c.discover(); err != nil {
		return nil, nil, kube.Advise(c.Config.Host, err)
	}
	r := remover{Cluster: c, selector: names.RunLabel}
	var mu sync.Mutex
	var kinds []Kind
	_ = Each(ctx, c.PrimaryKinds(func(Kind) bool { return true }), func(k Kind) error {
		found, err := r.list(ctx, k, "", r.selector)
		mu.Lock()
		defer mu.Unlock()
		if err != nil {
			unlisted = append(unlisted, k.Resource.GroupResource().String())
		} else if len(found) > 0 || k.GroupVersionKind == kube.Namespace ||
			slices.Contains(c.Backend.Kinds, k.GroupVersionKind) {
			kinds = append(kinds, k) // Their removal can lead to more of the last two.
		}
		return nil
	})
	removed, err = r.run(ctx, kinds)
	return removed, slices.Sorted(slices.Values(unlisted)), kube.Advise(c.Config.Host, err)
}

// RemoveRun removes one run's objects of some kinds, and some more that controllers have made for it with no label.
func (c *Cluster) RemoveRun(
	ctx context.Context, run *Ownership, kinds []Kind, unlabelled []*kube.Object, keepNamespaces bool,
) error {
	r := remover{Cluster: c, selector: names.RunLabel + "=" + run.Run, ownership: run, keepNamespaces: keepNamespaces}
	_, labelledErr := r.run(ctx, kinds)
	unlabelledErr := Each(ctx, unlabelled, func(o *kube.Object) error {
		return r.remove(ctx, c.KnownKind(o.GroupVersionKind()), o)
	})
	return errors.Join(labelledErr, unlabelledErr)
}

// rank orders kinds, so that nothing goes while another object needs it for its own deletion.
func rank(k Kind) int {
	switch {
	case k.GroupVersionKind == kube.APIService || k.Group == "admissionregistration.k8s.io" || k.Role == crossplane.Usage:
		return 0
	case IsResource(k.Role):
		return 1
	case k.GroupVersionKind == kube.Namespace:
		return 3
	}
	return 2
}

// run goes round until it finds nothing.
func (r remover) run(ctx context.Context, kinds []Kind) ([]string, error) {
	slices.SortFunc(kinds, func(a, b Kind) int { return rank(a) - rank(b) })
	if err := r.disarm(ctx, kinds); err != nil {
		return nil, err
	}
	removed := map[string]bool{}
	for {
		var left []string
		for i, k := range kinds {
			if len(left) > 0 && rank(k) > rank(kinds[i-1]) {
				break
			}
			found, err := r.removeAll(ctx, k, "", r.selector)
			if err != nil {
				return nil, fmt.Errorf("cannot remove each %s: %w", k.Kind, err)
			}
			for _, o := range found {
				removed[kube.KeyOf(o).String()] = true
				if !r.keepNamespaces || k.GroupVersionKind != kube.Namespace {
					left = append(left, kube.KeyOf(o).String())
				}
			}
		}
		if len(left) == 0 {
			return slices.Sorted(maps.Keys(removed)), nil
		}
		if Sleep(ctx, 100*time.Millisecond) != nil {
			return nil, fmt.Errorf("cannot remove %s, and `repro explain` can say why", text.Cut(strings.Join(left, ", "), 500))
		}
	}
}

// disarm turns off the conversion webhook of a run's own CRD, whose objects could else be
// neither listed nor deleted.
func (r remover) disarm(ctx context.Context, kinds []Kind) error {
	i := slices.IndexFunc(kinds, func(k Kind) bool { return k.GroupVersionKind == kube.CRD })
	if i < 0 {
		return nil
	}
	crds, err := r.list(ctx, kinds[i], "", r.selector)
	for _, crd := range crds {
		if kube.String(crd, "spec", "conversion", "strategy") == "Webhook" {
			err = errors.Join(err,
				r.Client.Patch(ctx, crd,
					client.RawPatch(types.MergePatchType, []byte(`{"spec":{"conversion":{"strategy":"None","webhook":null}}}`))))
		}
	}
	return err
}

func (r remover) list(ctx context.Context, k Kind, namespace, selector string) (found []*kube.Object, err error) {
	list, err := r.dynamic.Resource(k.Resource).Namespace(namespace).List(ctx, metav1.ListOptions{LabelSelector: selector})
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	for i := range list.Items {
		if r.ownership == nil || r.ownership.Owns(&list.Items[i]) {
			found = append(found, &list.Items[i])
		}
	}
	return found, nil
}

func (r remover) removeAll(ctx context.Context, k Kind, namespace, selector string) ([]*kube.Object, error) {
	found, err := r.list(ctx, k, namespace, selector)
	if err != nil {
		return nil, err
	}
	return found, Each(ctx, found, func(o *kube.Object) error { return r.remove(ctx, k, o) })
}

func (r remover) remove(ctx context.Context, k Kind, o *kube.Object) error {
	api := r.dynamic.Resource(k.Resource).Namespace(o.GetNamespace())
	isNamespace := k.GroupVersionKind == kube.Namespace
	if !kube.Deleting(o) && (!isNamespace || !r.keepNamespaces) {
		err := api.Delete(ctx, o.GetName(), *metav1.NewPreconditionDeleteOptions(string(o.GetUID())))
		if err != nil && !kerrors.IsConflict(err) {
			return client.IgnoreNotFound(err)
		}
	}
	if isNamespace {
		return Each(ctx, r.PrimaryKinds(func(k Kind) bool {
			return k.Role == crossplane.ConfigUsage && k.Namespaced && r.mayForce(k)
		}), func(k Kind) error {
			_, err := r.removeAll(ctx, k, o.GetName(), "")
			return err
		})
	}
	kept := slices.DeleteFunc(o.GetFinalizers(), func(f string) bool { return r.mayForce(k) || guardsNoCloud(o, f) })
	if len(kept) == len(o.GetFinalizers()) && !crossplane.PausedByAnnotation(o) {
		return nil
	}
	metadata := map[string]any{
		"uid": o.GetUID(), "finalizers": kept, "annotations": map[string]any{crossplane.Paused: nil},
	}
	_, err := api.Patch(ctx, o.GetName(), types.MergePatchType,
		scenario.Fields{"metadata": metadata}.JSON(), metav1.PatchOptions{})
	status, ok := err.(kerrors.APIStatus)
	if ok && kerrors.IsNotFound(err) && status.Status().Details != nil && status.Status().Details.Kind == "namespaces" {
		// Nothing can be edited in a namespace that was finalized by force.
		namespace := kube.Named(kube.Namespace, "", o.GetNamespace())
		namespace.SetLabels(map[string]string{names.RunLabel: o.GetLabels()[names.RunLabel]})
		return client.IgnoreAlreadyExists(r.Client.Create(ctx, namespace))
	}
	if kerrors.IsInvalid(err) || kerrors.IsConflict(err) {
		return nil // It has changed meanwhile, and the next round looks again.
	}
	return client.IgnoreNotFound(err)
}

// mayForce says whether a provider's objects may lose their finalizers. The backend's external
// Resources carry the run's label too, so that leaks nothing. On the private control plane a
// foreign provider has had its chance, and what it left has been noted.
func (r remover) mayForce(k Kind) bool {
	isProviders := k.Role == crossplane.Managed || k.Role == crossplane.Config || k.Role == crossplane.ConfigUsage
	isCore := k.Group == "" // A provider may hold a Secret that a resource reads.
	return r.Backend.IsUsedBy(k.Group) || r.Plane != nil && (isProviders || isCore)
}

func guardsNoCloud(o *kube.Object, finalizer string) bool {
	return slices.Contains([]string{
		crossplane.CompositeFinalizer, crossplane.ClaimFinalizer, crossplane.UsageFinalizer, metav1.FinalizerDeleteDependents,
	}, finalizer) ||
		!crossplane.IsFinalizer(finalizer) &&
			slices.Contains(strings.Split(kube.Annotation(o, OwnFinalizers), ","), finalizer)
}
