package scenario

import (
	"fmt"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// Each write waits until the watch has seen it, so the next step cannot read an
// older state.

func (r *Run) create(manifest *kube.Object) error {
	o := manifest.DeepCopy()
	if err := r.cluster.Client.Create(r.ctx, o); err != nil {
		return fmt.Errorf("cannot create %s %s: %w", o.GetKind(), o.GetName(), err)
	}
	return r.until(o.GetKind()+" "+o.GetName()+" to appear", func() bool { return r.now(o) != nil })
}

func (r *Run) patch(o *kube.Object, patch string) error {
	o = o.DeepCopy()
	if err := r.cluster.Client.Patch(r.ctx, o, client.RawPatch(types.MergePatchType, []byte(patch))); err != nil {
		return fmt.Errorf("cannot patch %s %s: %w", o.GetKind(), o.GetName(), err)
	}
	return r.until("the edit to appear", func() bool { now := r.now(o); return now == nil || now.GetGeneration() >= o.GetGeneration() })
}

func (r *Run) patchAll(objects []*kube.Object, patch string) error {
	var g errgroup.Group
	g.SetLimit(16)
	for _, o := range objects {
		g.Go(func() error { return client.IgnoreNotFound(r.patch(o, patch)) })
	}
	return g.Wait()
}

func (r *Run) delete(o *kube.Object, options ...client.DeleteOption) error {
	if err := r.cluster.Client.Delete(r.ctx, o.DeepCopy(), options...); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("cannot delete %s %s: %w", o.GetKind(), o.GetName(), err)
	}
	return r.until("the deletion to appear", func() bool {
		now := r.now(o)
		return now == nil || kube.Deleting(now) || (o.GetUID() != "" && o.GetUID() != now.GetUID())
	})
}
