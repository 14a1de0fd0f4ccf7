package play

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/equality"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/record"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/lab/traffic"
	"github.com/provider-repro/provider-repro/internal/names"
)

const wakeAnnotation = names.Prefix + "wake"

// A writer makes a run's writes. Each carries its object's UID, and waits until the watch
// has seen it, so that the next step cannot read an older state.
type writer struct {
	watcher *record.Watcher
	client  client.Client
	// router is nil unless there is a proxy before the cloud.
	router *traffic.Router

	mu sync.Mutex
	// undo has the patches that put back what the run did not make.
	undo []func(context.Context) error
}

func annotations(values map[string]any) scenario.Fields {
	return scenario.Fields{"metadata": map[string]any{"annotations": values}}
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
	k, err := w.watcher.WatchKind(ctx, manifest.GroupVersionKind())
	if err != nil {
		return err
	}
	routed, err := w.router.Route(traffic.Placed(manifest, k))
	if err != nil {
		return err
	}
	for _, o := range routed {
		if err := w.post(ctx, o); err != nil {
			return err
		}
	}
	return w.addCopies(ctx, manifest, copies)
}

func (w *writer) post(ctx context.Context, o *kube.Object) error {
	o.SetResourceVersion("") // The manifest may have come from `kubectl get`.
	o.SetLabels(kube.With(o.GetLabels(), names.RunLabel, w.watcher.Ownership.Run))
	if finalizers := o.GetFinalizers(); len(finalizers) > 0 {
		o.SetAnnotations(kube.With(o.GetAnnotations(), cluster.OwnFinalizers, strings.Join(finalizers, ",")))
	}
	if key := crossplane.ConnectionSecret(o); key.Name != "" && key.Namespace != "" {
		if err := w.watcher.Cluster.LearnSecret(w.watcher.Lifetime, key.Namespace, key.Name); err != nil {
			return err
		}
	}
	w.watcher.Ownership.Claim(kube.KeyOf(o))
	if w.watcher.RoleOf(o) == crossplane.Managed {
		w.watcher.Leftovers.Add(o)
		if !w.watcher.IsSecond(kube.KeyOf(o)) && !w.watcher.Scenario.Expected.IsBeside(kube.KeyOf(o)) {
			w.watcher.Guard.Add(o)
		}
	}
	switch err := w.client.Create(ctx, o, client.FieldValidation(metav1.FieldValidationStrict)); {
	case kerrors.IsAlreadyExists(err):
		w.watcher.Ownership.Disclaim(kube.KeyOf(o))
		return cluster.ExistsAlready(o)
	case err != nil:
		return failed("create", o, err)
	}
	return w.watcher.Until(ctx, kube.KeyOf(o).String()+" to appear",
		func() (bool, error) { return w.watcher.HasSeen(o.GetUID()), nil })
}

func (w *writer) addCopies(ctx context.Context, manifest *kube.Object, total int) error {
	var copies []*kube.Object
	for i := 2; i <= total; i++ {
		o := manifest.DeepCopy()
		o.SetName(fmt.Sprintf("%s-%d", o.GetName(), i))
		w.watcher.KeepOffTimeline(o.GetName())
		copies = append(copies, o)
	}
	return cluster.Each(ctx, copies, func(o *kube.Object) error { return w.create(ctx, o, 1) })
}

// send sends a patch that fails on a namesake, and returns the object as that leaves it.
func (w *writer) send(ctx context.Context, o *kube.Object, patch scenario.Fields) (*kube.Object, error) {
	pinned, after := kube.CopyFields(patch), o.DeepCopy()
	err := unstructured.SetNestedField(pinned, string(o.GetUID()), "metadata", "uid")
	if err == nil {
		err = w.client.Patch(ctx, after, client.RawPatch(types.MergePatchType, scenario.Fields(pinned).JSON()),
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
	labelled := w.router.RoutePatch(o, patch)
	if err := unstructured.SetNestedField(labelled, w.watcher.Ownership.Run,
		"metadata", "labels", names.RunLabel); err != nil {
		return fmt.Errorf("a patch may not remove the run's label: %w", err)
	}
	sent := history.Moment{Seconds: w.watcher.Seconds(), Object: kube.KeyOf(o)}
	after, err := w.send(ctx, o, labelled)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	_, isEdit := kube.Field(&kube.Object{Object: patch}, "spec", "forProvider")
	if isEdit && !equality.Semantic.DeepEqual(o.Object["spec"], after.Object["spec"]) {
		w.watcher.Record(func(h *history.History) { h.Edits = append(h.Edits, sent) })
	}
	return w.watcher.Until(ctx, "the edit to appear", func() (bool, error) {
		now := w.watcher.Get(kube.KeyOf(o))
		if now == nil {
			return true, nil
		}
		order, err := resourceversion.CompareResourceVersion(now.GetResourceVersion(), after.GetResourceVersion())
		return order >= 0, err
	})
}

// wake starts a reconcile, and records that it did.
func (w *writer) wake(ctx context.Context, o *kube.Object) error {
	moment := history.Moment{Seconds: w.watcher.Seconds(), Object: kube.KeyOf(o)}
	w.watcher.Record(func(h *history.History) { h.Wakes = append(h.Wakes, moment) })
	return w.patch(ctx, w.inPrimaryVersion(o), annotations(map[string]any{wakeAnnotation: fmt.Sprint(moment.Seconds)}))
}

// inPrimaryVersion returns what to patch for an annotation, since a write through an older version can change the spec.
func (w *writer) inPrimaryVersion(o *kube.Object) *kube.Object {
	own := kube.KeyOf(o).GroupKind()
	kinds := w.watcher.Cluster.PrimaryKinds(func(k cluster.Kind) bool { return k.GroupKind() == own })
	if len(kinds) == 0 {
		return o
	}
	named := kube.Named(kinds[0].GroupVersionKind, o.GetNamespace(), o.GetName())
	named.SetUID(o.GetUID())
	return named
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
