package cluster

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/tools/cache"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
)

// A sharedWatch serves each run that needs it.
type sharedWatch struct {
	cache.SharedIndexInformer
	users int
	stop  context.CancelFunc
}

// A WatchKey says what a watch shows. Its selectors are for labels and for fields.
type WatchKey struct {
	Resource                    schema.GroupVersionResource
	Namespace, Selector, Fields string
}

// Subscribe tells record of each object that a watch shows, until ctx ends.
func (c *Cluster) Subscribe(
	ctx context.Context, key WatchKey, record func(o *kube.Object, exists bool),
) (synced func() bool, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f := c.watches[key]
	if f == nil {
		running, stop := context.WithCancel(context.WithoutCancel(ctx))
		narrow := func(o *metav1.ListOptions) {
			o.LabelSelector = key.Selector
			o.FieldSelector = key.Fields
		}
		informer := dynamicinformer.NewFilteredDynamicInformer(c.dynamic, key.Resource, key.Namespace, 0, nil, narrow)
		f = &sharedWatch{SharedIndexInformer: informer.Informer(), stop: stop}
		c.watches[key] = f
		go f.RunWithContext(running)
	}
	tell := func(obj any, exists bool) {
		if missed, ok := obj.(cache.DeletedFinalStateUnknown); ok {
			obj = missed.Obj
		}
		record(obj.(*kube.Object), exists)
	}
	handler, err := f.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(o any) { tell(o, true) },
		UpdateFunc: func(_, o any) { tell(o, true) },
		DeleteFunc: func(o any) { tell(o, false) },
	})
	if err != nil {
		return nil, err
	}
	f.users++
	context.AfterFunc(ctx, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		_ = f.RemoveEventHandler(handler) // It fails only for another informer's handler.
		f.users--
		if f.users == 0 {
			f.stop()
			delete(c.watches, key)
		}
	})
	return handler.HasSynced, nil
}

// LearnSecret has the cluster learn the values of the Secrets with a name, or of all, until ctx ends.
func (c *Cluster) LearnSecret(ctx context.Context, namespace, name string) error {
	key := WatchKey{Resource: kube.Secret.GroupVersion().WithResource("secrets"), Namespace: namespace}
	if name != "" {
		key.Fields = "metadata.name=" + name
	}
	_, err := c.Subscribe(ctx, key, func(o *kube.Object, _ bool) {
		// The private control plane's own kubeconfig is worthless once that has stopped.
		if c.Plane == nil || o.GetNamespace() != crossplane.Namespace || o.GetName() != plane.KubeconfigSecret {
			c.Secrets.Learn(o)
		}
	})
	return err
}

// LearnSecrets does that for each Secret of a private control plane.
func (c *Cluster) LearnSecrets(ctx context.Context) error { return c.LearnSecret(ctx, "", "") }
