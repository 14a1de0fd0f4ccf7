package plane

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
)

func (p *Plane) install(ctx context.Context) error {
	var all errgroup.Group
	if p.options.Core != nil {
		all.Go(func() error { return p.installCore(ctx) })
	}
	if p.options.Provider != nil {
		all.Go(func() error { return p.InstallProvider(ctx, *p.options.Provider) })
	}
	if err := all.Wait(); err != nil || p.options.Install == nil {
		return err
	}
	return p.options.Install(ctx, p.Client)
}

// ReadCRDs returns the CRDs in the YAML files of a folder, and of those below it.
func ReadCRDs(dir fs.FS) ([]*kube.Object, error) {
	var crds []*kube.Object
	err := fs.WalkDir(dir, ".", func(name string, _ fs.DirEntry, err error) error {
		if ext := path.Ext(name); err != nil || (ext != ".yaml" && ext != ".yml") {
			return err
		}
		stream, err := fs.ReadFile(dir, name)
		if err != nil {
			return err
		}
		objects, err := kube.Decode(stream)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		crds = append(crds,
			slices.DeleteFunc(objects, func(o *kube.Object) bool { return o.GroupVersionKind() != kube.CRD })...)
		return nil
	})
	if err == nil && len(crds) == 0 {
		return nil, errors.New("no YAML file there holds a CustomResourceDefinition")
	}
	return crds, err
}

// Create creates objects in order, but CRDs first and side by side. It returns
// once the CRDs are established.
func Create(ctx context.Context, c client.Client, objects ...*kube.Object) error {
	var crds errgroup.Group
	crds.SetLimit(16)
	var others []*kube.Object
	for _, o := range objects {
		if o.GetKind() != "CustomResourceDefinition" {
			others = append(others, o)
			continue
		}
		if ctx.Err() != nil {
			break
		}
		crds.Go(func() error {
			if err := c.Create(ctx, o); err != nil {
				return fmt.Errorf("cannot create CRD %s: %w", o.GetName(), err)
			}
			return wait.PollUntilContextTimeout(ctx, 50*time.Millisecond,
				startTimeout, false, func(ctx context.Context) (bool, error) {
					err := c.Get(ctx, client.ObjectKeyFromObject(o), o)
					return kube.ConditionOf(o, "Established").Status == "True", err
				})
		})
	}
	if err := cmp.Or(crds.Wait(), ctx.Err()); err != nil {
		return err
	}
	for _, o := range others {
		if err := c.Create(ctx, o); err != nil {
			return fmt.Errorf("cannot create %s %s: %w", o.GetKind(), o.GetName(), err)
		}
	}
	return nil
}
