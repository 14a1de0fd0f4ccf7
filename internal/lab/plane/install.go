package plane

import (
	"context"
	_ "embed"
	"fmt"
	"io/fs"
	"time"

	"golang.org/x/sync/errgroup"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	repro "github.com/provider-repro/provider-repro"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// The names in provider.yaml.
const (
	ProviderNamespace = "crossplane-system"
	ProviderAccount   = "provider-repro"
)

//go:embed provider.yaml
var providerManifests []byte

// InstallProvider does what Crossplane does for a provider package, short of the
// Deployment: the CRDs, a service account, and its rights.
func InstallProvider(ctx context.Context, c client.Client) error {
	files, err := fs.Glob(repro.Source, "package/crds/*.yaml")
	if err != nil {
		return err
	}
	stream := providerManifests
	for _, name := range files {
		crd, err := repro.Source.ReadFile(name)
		if err != nil {
			return err
		}
		stream = fmt.Appendf(nil, "%s\n---\n%s", stream, crd)
	}
	objects, err := kube.Decode(stream)
	if err != nil {
		return err
	}
	return Create(ctx, c, objects...)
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
		crds.Go(func() error {
			if err := c.Create(ctx, o); err != nil {
				return fmt.Errorf("cannot create CRD %s: %w", o.GetName(), err)
			}
			return wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, startTimeout, false, func(ctx context.Context) (bool, error) {
				err := c.Get(ctx, client.ObjectKeyFromObject(o), o)
				return kube.ConditionOf(o, "Established").Status == "True", err
			})
		})
	}
	if err := crds.Wait(); err != nil {
		return err
	}
	for _, o := range others {
		if err := c.Create(ctx, o); err != nil {
			return fmt.Errorf("cannot create %s %s: %w", o.GetKind(), o.GetName(), err)
		}
	}
	return nil
}

// AccountKubeconfig writes a kubeconfig for a service account, and returns its path.
func (p *Plane) AccountKubeconfig(ctx context.Context, namespace, name string) (string, error) {
	const year = 365 * 24 * 60 * 60
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(year))}}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	if err := p.Client.SubResource("token").Create(ctx, account, request); err != nil {
		return "", fmt.Errorf("cannot get a token for service account %s: %w", name, err)
	}
	path := p.dir.File(namespace + "." + name + ".kubeconfig")
	return path, p.writeKubeconfig(path, request.Status.Token)
}
