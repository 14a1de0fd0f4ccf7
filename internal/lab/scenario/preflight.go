package scenario

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	authv1 "k8s.io/api/authorization/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
)

// preflightTimeout leaves time to remove the probe and still answer in 10 s.
const preflightTimeout = 7 * time.Second

// Preflight checks that a user's cluster answers, has the provider, and grants
// every right that these scenarios need. It leaves nothing behind.
func (c *Cluster) Preflight(ctx context.Context, scenarios []Scenario) error {
	ctx, cancel := context.WithTimeout(ctx, preflightTimeout)
	defer cancel()
	if err := c.Reach(ctx); err != nil {
		return err
	}
	if err := c.checkRights(ctx, scenarios); err != nil {
		return kube.Advise(c.Config.Host, err)
	}
	return kube.Advise(c.Config.Host, c.probeProvider(ctx))
}

// ErrNoProvider says that a cluster lacks our CRDs.
var ErrNoProvider = errors.New("provider-repro is not installed")

// Reach checks that the cluster answers, and has our CRDs.
func (c *Cluster) Reach(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, preflightTimeout)
	defer cancel()
	api, err := discovery.NewDiscoveryClientForConfig(c.Config)
	if err != nil {
		return err
	}
	err = api.RESTClient().Get().AbsPath("/apis", names.Usage.Group, names.Usage.Version).MaxRetries(0).Do(ctx).Error()
	if kerrors.IsNotFound(err) {
		return fmt.Errorf("%w in the cluster at %s: install it with `crossplane xpkg install provider`, or leave --kubeconfig out to play on a private control plane", ErrNoProvider, c.Config.Host)
	}
	return kube.Advise(c.Config.Host, err)
}

// A right is some verbs on a kind, in every namespace.
type right struct {
	kind        schema.GroupVersionKind
	subresource string
	verbs       []string
}

func (c *Cluster) checkRights(ctx context.Context, scenarios []Scenario) error {
	all := []string{"get", "list", "watch", "create", "patch", "delete"}
	rights := []right{
		{names.ClusterProviderConfig, "", all},
		{names.Usage, "", []string{"list", "watch", "patch", "delete", "deletecollection"}},
		{kube.Event, "", []string{"list", "watch"}},
	}
	for _, s := range scenarios {
		manifests, err := kube.Decode([]byte(s.Manifests))
		if err != nil {
			return err
		}
		for _, gvk := range kindsOf(manifests) {
			rights = append(rights, right{gvk, "", all})
		}
		rights = append(rights, s.rights...)
	}
	asked := map[authv1.ResourceAttributes]bool{}
	var denied []string
	var mu sync.Mutex
	var reviews errgroup.Group
	for _, r := range rights {
		mapping, err := c.Client.RESTMapper().RESTMapping(r.kind.GroupKind())
		if meta.IsNoMatchError(err) {
			continue // The scenario says so itself.
		}
		if err != nil {
			return err
		}
		for _, verb := range r.verbs {
			a := authv1.ResourceAttributes{Verb: verb, Group: r.kind.Group, Resource: mapping.Resource.Resource, Subresource: r.subresource}
			if asked[a] {
				continue
			}
			asked[a] = true
			reviews.Go(func() error {
				review := &authv1.SelfSubjectAccessReview{Spec: authv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &a}}
				err := c.Client.Create(ctx, review)
				mu.Lock()
				defer mu.Unlock()
				if !review.Status.Allowed {
					denied = append(denied, strings.TrimSuffix(fmt.Sprintf("%s %s/%s", verb, mapping.Resource.GroupResource(), r.subresource), "/"))
				}
				return err
			})
		}
	}
	if err := reviews.Wait(); err != nil || len(denied) == 0 {
		return err
	}
	slices.Sort(denied)
	const most = 6
	if len(denied) > most {
		denied = append(denied[:most], fmt.Sprintf("and %d more", len(denied)-most))
	}
	return fmt.Errorf("the cluster at %s does not let you %s: ask for these rights in all namespaces, or use another context", c.Config.Host, strings.Join(denied, ", "))
}

// probeProvider makes a config, and waits for the provider to put its finalizer on.
func (c *Cluster) probeProvider(ctx context.Context) (err error) {
	probe := kube.Named(names.ClusterProviderConfig, "", "probe-"+rand.String(5))
	probe.SetLabels(map[string]string{names.RunLabel: probe.GetName()})
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		err = errors.Join(err, c.remove(ctx, probe))
	}()
	if err := c.Client.Create(ctx, probe); err != nil {
		return err
	}
	err = wait.PollUntilContextCancel(ctx, tick, true, func(ctx context.Context) (bool, error) {
		err := c.Client.Get(ctx, client.ObjectKeyFromObject(probe), probe)
		return len(probe.GetFinalizers()) > 0, err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the cluster at %s has provider-repro's CRDs, but no provider reconciles them: look at `kubectl get providers` and at the provider's pod", c.Config.Host)
	}
	return err
}
