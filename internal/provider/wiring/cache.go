package wiring

import (
	"context"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// AwaitCache returns a client whose status writes return once its cache has them.
//
// Upjet asks for a reconcile right after it writes an async result. If that reads
// the older copy, its own write conflicts, and the resource sits out a backoff of
// up to a minute. That would make every delay that a user sets a matter of chance.
func AwaitCache(kube client.Client) client.Client { return awaiting{kube} }

type awaiting struct{ client.Client }

func (c awaiting) Status() client.SubResourceWriter {
	return awaitingWriter{c.Client.Status(), c.Client}
}

type awaitingWriter struct {
	client.SubResourceWriter
	cache client.Reader
}

func (w awaitingWriter) Update(ctx context.Context, obj client.Object, opts ...client.SubResourceUpdateOption) error {
	if err := w.SubResourceWriter.Update(ctx, obj, opts...); err != nil {
		return err
	}
	cached, ok := obj.DeepCopyObject().(resource.Managed)
	if !ok {
		return nil
	}
	// The write has succeeded, so a cache that lags for longer is no error.
	_ = wait.ExponentialBackoffWithContext(ctx,
		wait.Backoff{Duration: time.Millisecond, Factor: 2, Steps: 12}, func(ctx context.Context) (bool, error) {
			if err := w.cache.Get(ctx, client.ObjectKeyFromObject(obj), cached, client.UnsafeDisableDeepCopy); err != nil {
				return false, err
			}
			order, err := resourceversion.CompareResourceVersion(cached.GetResourceVersion(), obj.GetResourceVersion())
			return order >= 0, err
		})
	return nil
}
