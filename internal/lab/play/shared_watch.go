package play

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

type watchKey struct {
	resource                    schema.GroupVersionResource
	namespace, selector, fields string
}

// subscribe tells record of each object that a watch shows, until ctx ends.
func (c *Cluster) subscribe(
	ctx context.Context, key watchKey, record func(o *kube.Object, exists bool),
) (synced func() bool, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f := c.watches[key]
	if f == nil {
		running, stop := context.WithCancel(context.WithoutCancel(ctx))
		f = &sharedWatch{stop: stop, SharedIndexInformer: dynamicinformer.NewFilteredDynamicInformer(c.dynamic,
			key.resource, key.namespace, 0, nil,
			func(o *metav1.ListOptions) { o.LabelSelector, o.FieldSelector = key.selector, key.fields }).Informer()}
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
		if f.users--; f.users == 0 {
			f.stop()
			delete(c.watches, key)
		}
	})
	return handler.HasSynced, nil
}

// learnSecrets has the cluster learn the values of the Secrets with a name, or of all, until ctx ends.
func (c *Cluster) learnSecrets(ctx context.Context, namespace, name string) error {
	key := watchKey{resource: kube.Secret.GroupVersion().WithResource("secrets"), namespace: namespace}
	if name != "" {
		key.fields = "metadata.name=" + name
	}
	_, err := c.subscribe(ctx, key, func(o *kube.Object, _ bool) {
		// The private control plane's own kubeconfig is worthless once that has stopped.
		if c.Plane == nil || o.GetNamespace() != crossplane.Namespace || o.GetName() != plane.KubeconfigSecret {
			c.Secrets.Learn(o)
		}
	})
	return err
}

// LearnSecrets does that for each Secret of a private control plane.
func (c *Cluster) LearnSecrets(ctx context.Context) error { return c.learnSecrets(ctx, "", "") }
