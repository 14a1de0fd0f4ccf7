package scenario

import (
	"fmt"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/tools/cache"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
)

type objectKey struct{ kind, namespace, name string }

func keyOf(o *kube.Object) objectKey { return objectKey{o.GetKind(), o.GetNamespace(), o.GetName()} }

// watch follows the run's objects until r.ctx ends. Steps read what it has seen,
// so a verdict rests on nothing that the timeline lacks.
func (r *Run) watch(running *sync.WaitGroup) error {
	var informers []cache.SharedIndexInformer
	for _, gvk := range append(kindsOf(r.manifests), names.Usage, kube.Event) {
		mapping, err := r.cluster.Client.RESTMapper().RESTMapping(gvk.GroupKind(), gvk.Version)
		if err != nil {
			return err
		}
		namespace, selector := "", names.RunLabel+"="+r.Name
		if gvk == names.Usage || gvk == kube.Event {
			namespace, selector = r.Name, "" // Upstream makes these, without our label.
		}
		informer := dynamicinformer.NewFilteredDynamicInformer(r.cluster.dynamic, mapping.Resource, namespace, 0, nil,
			func(o *metav1.ListOptions) { o.LabelSelector = selector }).Informer()
		if _, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
			AddFunc:    func(o any) { r.record(o, true) },
			UpdateFunc: func(_, o any) { r.record(o, true) },
			DeleteFunc: func(o any) { r.record(o, false) },
		}); err != nil {
			return err
		}
		running.Go(func() { informer.RunWithContext(r.ctx) })
		informers = append(informers, informer)
	}
	if r.cluster.Audit != nil {
		running.Go(r.followAudit)
	}
	return r.until("the watches to start", func() bool {
		return !slices.ContainsFunc(informers, func(i cache.SharedIndexInformer) bool { return !i.HasSynced() })
	})
}

func (r *Run) record(obj any, exists bool) {
	if missed, ok := obj.(cache.DeletedFinalStateUnknown); ok {
		obj = missed.Obj
	}
	o, _ := obj.(*kube.Object)
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.objects[keyOf(o)]
	if exists {
		r.objects[keyOf(o)] = o
	} else {
		delete(r.objects, keyOf(o))
	}
	if o.GroupVersionKind() == kube.Event {
		if exists && kube.String(o, "type") == "Warning" && kube.String(o, "involvedObject", "name") == r.subject.GetName() {
			r.failures = append(r.failures, time.Now())
		}
		return
	}
	r.narrate(before, o, exists)
}

// now returns o as last seen, or nil if it does not exist.
func (r *Run) now(o *kube.Object) *kube.Object {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.objects[keyOf(o)]
}

func (r *Run) matching(match func(*kube.Object) bool) []*kube.Object {
	r.mu.Lock()
	defer r.mu.Unlock()
	var found []*kube.Object
	for _, o := range r.objects {
		if match(o) {
			found = append(found, o)
		}
	}
	return found
}

func (r *Run) all(gvk schema.GroupVersionKind) []*kube.Object {
	return r.matching(func(o *kube.Object) bool { return o.GroupVersionKind() == gvk })
}

func (r *Run) namespace() *kube.Object   { return r.now(kube.Named(kube.Namespace, "", r.Name)) }
func (r *Run) resource() *kube.Object    { return r.now(r.subject) }
func (r *Run) resources() []*kube.Object { return r.all(r.subject.GroupVersionKind()) }
func (r *Run) synced() kube.Condition    { return kube.ConditionOf(r.resource(), "Synced") }
func (r *Run) externals() []*kube.Object { return r.matching(isExternal) }

func isExternal(o *kube.Object) bool {
	return kube.String(o, "metadata", "labels", names.TypeLabel) != ""
}

// external returns the external resource that the subject points to, or nil.
func (r *Run) external() *kube.Object {
	name := kube.Annotation(r.resource(), crossplane.ExternalName)
	for _, o := range r.externals() {
		if kube.Annotation(o, names.IDAnnotation) == name {
			return o
		}
	}
	return nil
}

const tick = 50 * time.Millisecond

// until waits for a condition. Its error says how things stand instead.
func (r *Run) until(what string, done func() bool) error {
	deadline := time.After(r.options.Patience)
	for !done() {
		if failsWith(r.resource(), names.NoUsageFinalizer) {
			return skip(names.NoUsageFinalizer)
		}
		select {
		case <-r.ctx.Done():
			return r.ctx.Err()
		case <-deadline:
			return fmt.Errorf("waited %s for %s, but %s", r.options.Patience, what, r.standing())
		case <-time.After(tick):
		}
	}
	return nil
}

// holds says whether a condition stays true for the whole of d.
func (r *Run) holds(d time.Duration, condition func() bool) (bool, error) {
	end, held := time.Now().Add(d), true
	err := r.until("time to pass", func() bool {
		held = condition()
		return !held || time.Now().After(end)
	})
	return held, err
}
