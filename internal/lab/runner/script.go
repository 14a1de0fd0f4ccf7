package runner

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/process"
)

// RunScript runs the user's set-up command on a private control plane. It returns the configs and the Secrets
// that the command has made.
func (s *Setup) RunScript(ctx context.Context, c *cluster.Cluster) ([]*kube.Object, error) {
	before, err := s.configsAndSecrets(ctx, c)
	if err != nil {
		return nil, err
	}
	s.Progress("Running the command of --setup")
	limited, cancel := context.WithTimeout(ctx, crossplane.UptestTimeout)
	defer cancel()
	// Scripts for uptest call kubectl by that variable.
	env := []string{"KUBECONFIG=" + c.Plane.Kubeconfig, "KUBECTL=" + cmp.Or(os.Getenv("KUBECTL"), "kubectl")}
	_, failure := process.Output(limited, "", env, "sh", "-c", s.Script)

	// The error quotes what the command has printed, which may be a Secret's value.
	if err := c.LearnSecrets(ctx); err != nil {
		return nil, err
	}
	if failure != nil {
		return nil, fmt.Errorf("the command of --setup must succeed: %w", failure)
	}
	if err := useInventory(ctx, c, s.Inventory, c.Plane.Kubeconfig); err != nil {
		return nil, err
	}
	after, err := s.configsAndSecrets(ctx, c)
	return slices.DeleteFunc(after, func(o *kube.Object) bool {
		return slices.ContainsFunc(before, func(old *kube.Object) bool { return old.GetUID() == o.GetUID() })
	}), err
}

func (s *Setup) configsAndSecrets(ctx context.Context, c *cluster.Cluster) (all []*kube.Object, err error) {
	crds := s.ProviderCRDs()
	if c.Older {
		crds = s.OlderCRDs()
	}
	kinds := []schema.GroupVersionKind{kube.Secret}
	for _, crd := range crds {
		if crossplane.RoleOfCRD(crd) == crossplane.Config {
			kinds = append(kinds, crossplane.KindOf(crd).WithVersion(crossplane.Versions(crd, "storage")[0]))
		}
	}
	for _, kind := range kinds {
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(kind)
		if err := c.Client.List(ctx, list); err != nil {
			return nil, fmt.Errorf("cannot list what --setup makes: %w", err)
		}
		for i := range list.Items {
			all = append(all, &list.Items[i])
		}
	}
	return all, nil
}
