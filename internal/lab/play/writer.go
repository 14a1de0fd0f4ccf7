package play

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/names"
)

const (
	wakeAnnotation = names.Prefix + "wake"
	// ownFinalizers lists the finalizers that a manifest came with, which a clean-up may remove.
	ownFinalizers = names.Prefix + "own-finalizers"
)

// A writer makes a run's writes. Each carries its object's UID, and waits until the watch
// has seen it, so that the next step cannot read an older state.
type writer struct {
	watcher *watcher
	client  client.Client
	// router is nil unless there is a proxy before the cloud.
	router *router

	mu sync.Mutex
	// undo has the patches that put back what the run did not make.
	undo []func(context.Context) error
}

func encode(fields scenario.Fields) []byte {
	b, _ := json.Marshal(fields) // They were read from JSON.
	return b
}

func annotations(values map[string]any) scenario.Fields {
	return scenario.Fields{"metadata": map[string]any{"annotations": values}}
}

func with(m map[string]string, key, value string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, m)
	all[key] = value
	return all
}

// failed is the error of a write. The API server's words for one that is invalid can quote a Secret's values.
func failed(verb string, o *kube.Object, err error) error {
	status, ok := errors.AsType[*kerrors.StatusError](err)
	if ok && secret.Holds(o) && (kerrors.IsInvalid(err) || kerrors.IsBadRequest(err)) {
		fields := fieldInError.FindAllString(status.Error(), -1)
		return fmt.Errorf(
			"cannot %s %s: the API server finds it invalid %q, and its words are left out, since they can quote a Secret: "+
				"try it with kubectl --dry-run=server", verb, kube.KeyOf(o), fields)
	}
	return fmt.Errorf("cannot %s %s: %w", verb, kube.KeyOf(o), err)
}

var fieldInError = regexp.MustCompile(
	`unknown field "[\w.\[\]]+"|illegal base64 data|cannot unmarshal \w+|[\w.]+: (Required value|field is immutable)`)

// create makes an object, and then more of it up to a number of copies.
func (w *writer) create(ctx context.Context, manifest *kube.Object, copies int) error {
	k, err := w.watcher.watchKind(ctx, manifest.GroupVersionKind())
	if err != nil {
		return err
	}
	routed, err := w.router.route(placed(manifest, k))
	for _, o := range routed {
		if err == nil {
			err = w.post(ctx, o)
		}
	}
	if err != nil {
		return err
	}
	return w.addCopies(ctx, manifest, copies)
}

func (w *writer) post(ctx context.Context, o *kube.Object) error {
	o.SetResourceVersion("") // The manifest may have come from `kubectl get`.
	o.SetLabels(with(o.GetLabels(), names.RunLabel, w.watcher.ledger.run))
	if finalizers := o.GetFinalizers(); len(finalizers) > 0 {
		o.SetAnnotations(with(o.GetAnnotations(), ownFinalizers, strings.Join(finalizers, ",")))
	}
	if key := crossplane.ConnectionSecret(o); key.Name != "" && key.Namespace != "" {
		if err := w.watcher.cluster.learnSecrets(w.watcher.lifetime, key.Namespace, key.Name); err != nil {
			return err
		}
	}
	w.watcher.ledger.claim(kube.KeyOf(o))
	if w.watcher.roleOf(o) == crossplane.Managed && !w.watcher.isSecond(kube.KeyOf(o)) {
		w.watcher.guard.Add(o)
	}
	switch err := w.client.Create(ctx, o, client.FieldValidation(metav1.FieldValidationStrict)); {
	case kerrors.IsAlreadyExists(err):
		w.watcher.ledger.disclaim(kube.KeyOf(o))
		return existsAlready(o)
	case err != nil:
		return failed("create", o, err)
	}
	return w.watcher.until(ctx, kube.KeyOf(o).String()+" to appear",
		func() (bool, error) { return w.watcher.saw(o.GetUID()), nil })
}

func (w *writer) addCopies(ctx context.Context, manifest *kube.Object, total int) error {
	var copies []*kube.Object
	w.watcher.mu.Lock()
	for i := 2; i <= total; i++ {
		o := manifest.DeepCopy()
		o.SetName(fmt.Sprintf("%s-%d", o.GetName(), i))
		copies, w.watcher.copies[o.GetName()] = append(copies, o), true
	}
	w.watcher.mu.Unlock()
	return each(ctx, copies, func(o *kube.Object) error { return w.create(ctx, o, 1) })
}

// send sends a patch that fails on a namesake, and returns the object as that leaves it.
func (w *writer) send(ctx context.Context, o *kube.Object, patch scenario.Fields) (*kube.Object, error) {
	pinned, after := kube.CopyFields(patch), o.DeepCopy()
	err := unstructured.SetNestedField(pinned, string(o.GetUID()), "metadata", "uid")
	if err == nil {
		err = w.client.Patch(ctx, after, client.RawPatch(types.MergePatchType, encode(pinned)),
			client.FieldValidation(metav1.FieldValidationStrict))
	}
	if err != nil {
		return nil, failed("patch", o, err)
	}
	return after, nil
}

// patch edits one of the run's own objects. It adds the run's label, so that `repro clean`
// finds an object that a controller made, and that a step may wedge.
func (w *writer) patch(ctx context.Context, o *kube.Object, patch scenario.Fields) error {
	labelled := w.router.routePatch(o, patch)
	if err := unstructured.SetNestedField(labelled, w.watcher.ledger.run,
		"metadata", "labels", names.RunLabel); err != nil {
		return fmt.Errorf("a patch may not remove the run's label: %w", err)
	}
	after, err := w.send(ctx, o, labelled)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	return w.watcher.until(ctx, "the edit to appear", func() (bool, error) {
		now := w.watcher.now(kube.KeyOf(o))
		if now == nil {
			return true, nil
		}
		order, err := resourceversion.CompareResourceVersion(now.GetResourceVersion(), after.GetResourceVersion())
		return order >= 0, err
	})
}

// wake starts a reconcile, and records that it did.
func (w *writer) wake(ctx context.Context, o *kube.Object) error {
	moment := history.Moment{Seconds: w.watcher.seconds(), Object: kube.KeyOf(o)}
	w.watcher.record(func(h *history.History) { h.Wakes = append(h.Wakes, moment) })
	// A write through an older version can change the spec.
	for _, k := range w.watcher.cluster.primaryKinds(func(k kind) bool {
		return k.GroupKind() == moment.Object.GroupKind()
	}) {
		uid := o.GetUID()
		o = kube.Named(k.GroupVersionKind, o.GetNamespace(), o.GetName())
		o.SetUID(uid)
	}
	return w.patch(ctx, o, annotations(map[string]any{wakeAnnotation: fmt.Sprint(moment.Seconds)}))
}

// patchOutside edits an object that the run did not make. The clean-up undoes that.
func (w *writer) patchOutside(ctx context.Context, before *kube.Object, patch scenario.Fields) error {
	if err := w.client.Get(ctx, client.ObjectKeyFromObject(before), before); err != nil {
		return failed("get", before, err)
	}
	after, err := w.send(ctx, before, patch)
	if err != nil {
		return err
	}
	before.SetResourceVersion(after.GetResourceVersion())
	before.SetManagedFields(after.GetManagedFields())
	after.SetUID("") // So that the patch carries it.
	w.mu.Lock()
	defer w.mu.Unlock()
	w.undo = append(w.undo, func(ctx context.Context) error {
		return w.client.Patch(ctx, before, client.MergeFrom(after))
	})
	return nil
}

func (w *writer) delete(ctx context.Context, o *kube.Object, cascade string) error {
	policy := map[string]metav1.DeletionPropagation{
		"foreground": metav1.DeletePropagationForeground, "orphan": metav1.DeletePropagationOrphan,
	}[cascade]
	moment := history.Moment{Seconds: w.watcher.seconds(), Object: kube.KeyOf(o)}
	w.watcher.record(func(h *history.History) { h.Deletions = append(h.Deletions, moment) })
	err := w.client.Delete(ctx, o.DeepCopy(), client.Preconditions{UID: new(o.GetUID())},
		client.PropagationPolicy(cmp.Or(policy, metav1.DeletePropagationBackground)))
	if client.IgnoreNotFound(err) != nil && !kerrors.IsConflict(err) {
		return failed("delete", o, err)
	}
	return w.watcher.until(ctx, "the deletion to appear", func() (bool, error) {
		now := w.watcher.now(kube.KeyOf(o))
		return now == nil || kube.Deleting(now) || o.GetUID() != now.GetUID(), nil
	})
}

// deleteResources deletes those that the run made itself. Their controllers delete the rest.
func (w *writer) deleteResources(ctx context.Context) error {
	return each(ctx, w.watcher.resources(), func(o *kube.Object) error {
		if kube.Deleting(o) || !w.watcher.ledger.created(kube.KeyOf(o)) {
			return nil
		}
		w.watcher.say("deletes " + o.GetKind() + " " + o.GetName())
		return w.delete(ctx, o, "")
	})
}

// deleteUsersFirst deletes each of some objects once none of the others refers to it. Objects
// that refer to each other go together.
func (w *writer) deleteUsersFirst(ctx context.Context, objects []*kube.Object) {
	// The checkpoint that follows finds whatever this has not deleted.
	_, _ = poll(ctx, 2*time.Hour, func() (bool, error) {
		var left, free []*kube.Object
		for _, o := range objects {
			if now := w.watcher.now(kube.KeyOf(o)); now != nil && now.GetUID() == o.GetUID() {
				left = append(left, now)
			}
		}
		used := crossplane.Used(left)
		for _, o := range left {
			if !kube.Deleting(o) && !slices.Contains(used, o) {
				free = append(free, o)
			}
		}
		if len(free) == 0 && !slices.ContainsFunc(left, kube.Deleting) {
			free = left
		}
		return len(left) == 0, each(ctx, free, func(o *kube.Object) error { return w.delete(ctx, o, "") })
	})
}

func (w *writer) finalize(ctx context.Context, namespace *kube.Object) error {
	o := namespace.DeepCopy()
	err := retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		if err := w.client.Get(ctx, client.ObjectKeyFromObject(o), o); err != nil || o.GetUID() != namespace.GetUID() {
			return err
		}
		unstructured.RemoveNestedField(o.Object, "spec", "finalizers")
		return w.client.SubResource("finalize").Update(ctx, o)
	})
	if client.IgnoreNotFound(err) != nil {
		return failed("finalize", o, err)
	}
	return w.watcher.until(ctx, "the namespace to go",
		func() (bool, error) { return w.watcher.now(kube.KeyOf(o)) == nil, nil })
}
