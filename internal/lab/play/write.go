package play

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// Each write waits until the watch has seen it, so the next step cannot read an older state.

const (
	wakeAnnotation = names.Prefix + "wake"
	// ownFinalizers lists the finalizers that a manifest came with, which a clean-up may remove.
	ownFinalizers = names.Prefix + "own-finalizers"
)

func encode(fields scenario.Fields) []byte {
	b, _ := json.Marshal(fields) // They were read from JSON.
	return b
}

func annotation(key, value string) scenario.Fields {
	return scenario.Fields{"metadata": map[string]any{"annotations": map[string]any{key: value}}}
}

func (r *Run) apply(ctx context.Context) error {
	// Namespaces and definitions come first, as others may need them.
	first := func(o *kube.Object) int {
		return slices.Index([]string{kube.Namespace.Kind, kube.CRD.Kind, crossplane.Definition.Kind}, o.GetKind())
	}
	for _, o := range slices.SortedStableFunc(slices.Values(r.scenario.Manifests), func(a, b *kube.Object) int { return min(first(b), 0) - min(first(a), 0) }) {
		if err := r.create(ctx, o); err != nil {
			return err
		}
	}
	for _, ref := range r.scenario.Watches {
		if err := r.watchMore(ctx, ref); err != nil {
			return err
		}
	}
	if subject := r.subject(); r.scenario.Scales && r.options.Resources > 1 && subject != nil {
		r.say(fmt.Sprintf("adds %d more of the resource; the timeline follows the first", r.options.Resources-1))
		i := slices.IndexFunc(r.scenario.Manifests, func(o *kube.Object) bool { return o.GetKind() == subject.GetKind() && o.GetName() == subject.GetName() })
		return r.addCopies(ctx, r.scenario.Manifests[i], r.options.Resources)
	}
	return nil
}

func (r *Run) createCopies(ctx context.Context, manifest *kube.Object, count int) error {
	if err := r.create(ctx, manifest); err != nil {
		return err
	}
	return r.addCopies(ctx, manifest, count)
}

func (r *Run) addCopies(ctx context.Context, manifest *kube.Object, total int) error {
	var copies []*kube.Object
	r.mu.Lock()
	for i := 2; i <= total; i++ {
		o := manifest.DeepCopy()
		o.SetName(fmt.Sprintf("%s-%d", o.GetName(), i))
		copies, r.copies[o.GetName()] = append(copies, o), true
	}
	r.mu.Unlock()
	return each(ctx, copies, func(o *kube.Object) error { return r.create(ctx, o) })
}

func (r *Run) create(ctx context.Context, manifest *kube.Object) error {
	k, err := r.watchKind(ctx, manifest.GroupVersionKind())
	if err != nil {
		return err
	}
	o := manifest.DeepCopy()
	if o.SetNamespace(cmp.Or(o.GetNamespace(), metav1.NamespaceDefault)); !k.namespaced {
		o.SetNamespace("")
	}
	o.SetResourceVersion("") // The manifest may have come from `kubectl get`.
	o.SetLabels(with(o.GetLabels(), names.RunLabel, r.options.Run))
	if finalizers := o.GetFinalizers(); len(finalizers) > 0 {
		o.SetAnnotations(with(o.GetAnnotations(), ownFinalizers, strings.Join(finalizers, ",")))
	}
	r.mu.Lock()
	r.made, r.names[[2]string{o.GetNamespace(), o.GetName()}] = append(r.made, kube.KeyOf(o)), true
	if k.GroupVersionKind == kube.Namespace {
		r.names[[2]string{o.GetName(), ""}] = true
	}
	r.mu.Unlock()
	if err := r.cluster.Client.Create(ctx, o, client.FieldValidation(metav1.FieldValidationStrict)); err != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.made = slices.DeleteFunc(r.made, func(key kube.Key) bool { return key == kube.KeyOf(o) })
		if !kerrors.IsAlreadyExists(err) {
			return fmt.Errorf("cannot create %s: %w", kube.KeyOf(o), err)
		}
		return fmt.Errorf("%s exists already, and a run touches only what it makes: put ${Run} in its name", kube.KeyOf(o))
	}
	return r.until(ctx, kube.KeyOf(o).String()+" to appear", func() (bool, error) { return r.history.Saw(o.GetUID()), nil })
}

func with(m map[string]string, key, value string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, m)
	all[key] = value
	return all
}

// change takes a patch, delete or finalize step on one object.
func (r *Run) change(ctx context.Context, s scenario.Step, o *kube.Object) error {
	switch {
	case s.Finalize != "":
		return r.finalize(ctx, o)
	case s.Delete != "":
		return r.delete(ctx, o, s.Cascade)
	case r.history.Now(kube.KeyOf(o)) == nil && o.GetUID() == "":
		return r.patchOutside(ctx, o, s.With)
	}
	// The label lets `repro clean` find an object that a controller made, and that a step may wedge.
	labelled := &kube.Object{Object: kube.MapStrings(s.With, func(_ []string, s string) string { return s })}
	if err := unstructured.SetNestedField(labelled.Object, r.options.Run, "metadata", "labels", names.RunLabel); err != nil {
		return fmt.Errorf("a patch may not remove the run's label: %w", err)
	}
	return r.patch(ctx, o, labelled.Object)
}

func (r *Run) patch(ctx context.Context, o *kube.Object, patch scenario.Fields) error {
	o = o.DeepCopy()
	if err := r.cluster.Client.Patch(ctx, o, client.RawPatch(types.MergePatchType, encode(patch)), client.FieldValidation(metav1.FieldValidationStrict)); kerrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return fmt.Errorf("cannot patch %s: %w", kube.KeyOf(o), err)
	}
	return r.until(ctx, "the edit to appear", func() (bool, error) {
		now := r.history.Now(kube.KeyOf(o))
		if now == nil {
			return true, nil
		}
		order, err := resourceversion.CompareResourceVersion(now.GetResourceVersion(), o.GetResourceVersion())
		return order >= 0, err
	})
}

// patchOutside edits an object that the run did not make. The clean-up undoes that.
func (r *Run) patchOutside(ctx context.Context, o *kube.Object, patch scenario.Fields) error {
	c := r.cluster.Client
	if err := c.Get(ctx, client.ObjectKeyFromObject(o), o); err != nil {
		return fmt.Errorf("cannot get %s: %w", kube.KeyOf(o), err)
	}
	before := o.DeepCopy()
	if err := c.Patch(ctx, o, client.RawPatch(types.MergePatchType, encode(patch))); err != nil {
		return fmt.Errorf("cannot patch %s: %w", kube.KeyOf(o), err)
	}
	before.SetResourceVersion(o.GetResourceVersion())
	before.SetManagedFields(o.GetManagedFields())
	r.onClean(func(ctx context.Context) error { return c.Patch(ctx, before, client.MergeFrom(o)) })
	return nil
}

func (r *Run) delete(ctx context.Context, o *kube.Object, cascade string) error {
	policy := map[string]metav1.DeletionPropagation{"foreground": metav1.DeletePropagationForeground, "orphan": metav1.DeletePropagationOrphan}[cascade]
	if err := r.cluster.Client.Delete(ctx, o.DeepCopy(), client.PropagationPolicy(cmp.Or(policy, metav1.DeletePropagationBackground))); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("cannot delete %s: %w", kube.KeyOf(o), err)
	}
	return r.until(ctx, "the deletion to appear", func() (bool, error) {
		now := r.history.Now(kube.KeyOf(o))
		return now == nil || kube.Deleting(now) || o.GetUID() != now.GetUID(), nil
	})
}

// deleteResources deletes those that the run made itself. Their controllers delete the rest.
func (r *Run) deleteResources(ctx context.Context) error {
	return each(ctx, r.resources(), func(o *kube.Object) error {
		if kube.Deleting(o) || !r.madeItself(kube.KeyOf(o)) {
			return nil
		}
		r.say("deletes " + o.GetKind() + " " + o.GetName())
		return r.delete(ctx, o, "")
	})
}

func (r *Run) finalize(ctx context.Context, namespace *kube.Object) error {
	o := namespace.DeepCopy()
	err := retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		if err := r.cluster.Client.Get(ctx, client.ObjectKeyFromObject(o), o); err != nil {
			return err
		}
		unstructured.RemoveNestedField(o.Object, "spec", "finalizers")
		return r.cluster.Client.SubResource("finalize").Update(ctx, o)
	})
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("cannot finalize namespace %s: %w", o.GetName(), err)
	}
	return r.until(ctx, "the namespace to go", func() (bool, error) { return r.history.Now(kube.KeyOf(o)) == nil, nil })
}
