package play

import (
	"cmp"
	"context"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// Steps read only what the watches have seen, so a verdict rests on nothing that the
// history lacks.

// served waits for a kind, which one of the run's own manifests may define.
func (r *Run) served(ctx context.Context, gvk schema.GroupVersionKind) (k kind, err error) {
	err = r.until(ctx, "the kind "+gvk.Kind+" to be served", func() (served bool, err error) {
		k, served, err = r.cluster.kindOf(gvk)
		return served, err
	})
	return k, err
}

// watchKind follows the objects of a kind that the run makes, and what comes with them.
func (r *Run) watchKind(ctx context.Context, gvk schema.GroupVersionKind) (kind, error) {
	k, err := r.served(ctx, gvk)
	if err == nil {
		err = r.watch(ctx, k, "", names.RunLabel)
	}
	if err == nil {
		err = r.watchCompanions(ctx, k)
	}
	return k, err
}

// watchMore follows a kind whose objects controllers make, without the run's label.
func (r *Run) watchMore(ctx context.Context, ref scenario.KindRef) error {
	k, err := r.served(ctx, schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind))
	if err != nil {
		return err
	}
	return cmp.Or(r.watchUnlabelled(ctx, k), r.watchCompanions(ctx, k))
}

// watchCompanions follows a resource's events, usages and external resources.
func (r *Run) watchCompanions(ctx context.Context, k kind) error {
	if !isResource(k.role) {
		return nil
	}
	backend := r.cluster.Backend
	if k.role == crossplane.Managed && !backend.serves(k.Group) {
		r.foreign.Store(true)
	}
	for _, other := range r.cluster.primaryKinds(func(other kind) bool { return other.GroupVersionKind == kube.Event || usageOf(k, other) }) {
		if err := r.watchUnlabelled(ctx, other); err != nil {
			return err
		}
	}
	if r.cluster.Inventory != nil || r.foreign.Load() {
		return nil
	}
	return each(ctx, r.cluster.primaryKinds(func(other kind) bool { return slices.Contains(backend.Kinds, other.GroupVersionKind) }),
		func(other kind) error { return r.watch(ctx, other, "", backend.TypeLabel) })
}

func usageOf(resource, other kind) bool {
	return other.role == crossplane.ConfigUsage && other.namespaced == resource.namespaced && crossplane.Serves(other.Group, resource.Group)
}

// watchUnlabelled reads no more of a user's cluster than the namespaces that the run uses.
func (r *Run) watchUnlabelled(ctx context.Context, k kind) error {
	if r.cluster.Plane != nil || !k.namespaced {
		return r.watch(ctx, k, "", "")
	}
	for key := range r.declared {
		if key.Namespace != "" || k.GroupVersionKind == kube.Event {
			if err := r.watch(ctx, k, cmp.Or(key.Namespace, metav1.NamespaceDefault), ""); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Run) watch(ctx context.Context, k kind, namespace, selector string) error {
	key := feedKey{k.resource, namespace, selector}
	r.mu.Lock()
	watched := r.feeds[key]
	r.feeds[key], r.kinds[k.GroupKind()] = true, k
	r.mu.Unlock()
	if watched {
		return nil
	}
	synced, err := r.cluster.subscribe(r.watching, key, func(o *kube.Object, exists bool) {
		// An external resource has the run's label too, but is recorded from its own feed.
		if r.isExternal(o) != (selector != "" && selector == r.cluster.Backend.TypeLabel) || !r.concerns(o) {
			return
		}
		if r.isExternal(o) {
			o = o.DeepCopy()
			o.SetAnnotations(with(o.GetAnnotations(), crossplane.ExternalName, kube.Annotation(o, r.cluster.Backend.IDAnnotation)))
		}
		r.history.Observe(o, exists, r.cast(o))
	})
	if err != nil {
		return err
	}
	return r.until(ctx, "the watch of each "+k.Kind+" to start", func() (bool, error) { return synced(), nil })
}

// principal returns the namespace and name of the object that o is there for: the
// resource of an event, a usage or an external resource, the owner of another, or o itself.
func (r *Run) principal(o *kube.Object) (namespace, name string) {
	switch owner := metav1.GetControllerOf(o); {
	case o.GroupVersionKind() == kube.Event:
		return kube.String(o, "involvedObject", "namespace"), kube.String(o, "involvedObject", "name")
	case r.isExternal(o):
		namespace, name, found := strings.Cut(kube.Annotation(o, r.cluster.Backend.OwnerAnnotation), "/")
		if !found {
			return "", namespace
		}
		return namespace, name
	case owner != nil:
		return o.GetNamespace(), owner.Name
	}
	return cmp.Or(o.GetNamespace(), kube.String(o, "spec", "claimRef", "namespace")), o.GetName()
}

// concerns says whether an object is the run's, or is there for one of the run's.
func (r *Run) concerns(o *kube.Object) bool {
	if run := kube.String(o, "metadata", "labels", names.RunLabel); run != "" {
		return run == r.options.Run
	}
	namespace, name := r.principal(o)
	return r.named(cmp.Or(namespace, kube.String(o, "metadata", "labels", crossplane.ClaimNamespaceLabel)), name)
}

// named says whether the run has set out to make this namespace, or an object of this name.
func (r *Run) named(namespace, name string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.names[[2]string{namespace, name}] || r.names[[2]string{namespace, ""}]
}

// owns says whether the run may write to an object in the history.
func (r *Run) owns(o *kube.Object) bool {
	if o.GetLabels()[names.RunLabel] == r.options.Run {
		return true
	}
	namespace, _ := r.principal(o)
	namespace = cmp.Or(namespace, o.GetLabels()[crossplane.ClaimNamespaceLabel])
	return r.madeItself(kube.KeyOf(kube.Named(kube.Namespace, "", namespace))) ||
		slices.ContainsFunc(o.GetOwnerReferences(), func(owner metav1.OwnerReference) bool { return r.history.Saw(owner.UID) })
}

func (r *Run) madeItself(key kube.Key) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Contains(r.made, key)
}

// cast says how an object appears in the history. Of a copy only the latest state is kept.
func (r *Run) cast(o *kube.Object) *history.Cast {
	_, principal := r.principal(o)
	subject, role := r.first(isResource), r.roleOf(o)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.copies[principal] {
		return nil
	}
	as := history.Cast{Name: o.GetKind() + " " + o.GetName()}
	switch gvk := o.GroupVersionKind(); {
	case r.isExternal(o):
		as.Lane, as.Name = history.LaneExternal, o.GetLabels()[r.cluster.Backend.TypeLabel]+" "+externalName(o)
	case gvk == kube.Namespace:
		as.Lane, as.Name, as.Lead = history.LaneNamespace, o.GetName(), true
	case role == crossplane.ConfigUsage && principal == subject.Name:
		as.Lane, as.Name = history.LaneUsage, "the ProviderConfigUsage"
	case role == crossplane.ConfigUsage:
		as.Lane, as.Name = history.LaneUsage, "the ProviderConfigUsage of "+principal
	case role == crossplane.Usage:
		as.Lane = history.LaneUsage
	case isResource(role) || gvk.Group == crossplane.Provider.Group:
		as.Lane, as.Lead = history.LaneResource, kube.KeyOf(o) == subject
	case role == crossplane.Config:
		as.Lane = history.LaneConfig
	case gvk == kube.Secret:
		as.Lane, as.Name = history.LaneConfig, kube.KeyOf(o).String()
	case gvk == kube.APIService:
		as.Lane = history.LaneAPI
	}
	return &as
}
