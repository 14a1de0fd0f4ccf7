package play

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	authv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// lacks says why a scenario cannot be played on this cluster, or returns "".
func (c *Cluster) lacks(s scenario.Scenario) (string, error) {
	if c.Plane == nil && (s.Intercepts() || s.Restarts() || len(s.Needs.ProviderArgs) > 0) {
		return "it needs to stand between the provider and the API server, to kill the provider, or to set its flags, so it plays only without --kubeconfig", nil
	}
	if _, served, err := c.kindOf(crossplane.Provider); err != nil || s.Needs.Crossplane && !served {
		return "it needs Crossplane core, which this cluster lacks", err
	}
	defined := map[string]bool{}
	for _, o := range s.Objects() {
		if o.GroupVersionKind() == kube.CRD || o.GetKind() == crossplane.Definition.Kind {
			defined[kube.String(o, "spec", "group")] = true
		}
	}
	for _, gvk := range kindsIn(s) {
		if _, served, err := c.kindOf(gvk); err != nil || !served && !defined[gvk.Group] {
			return fmt.Sprintf("this cluster has no kind %s in %s: check the spelling, and which provider runs", gvk.Kind, gvk.GroupVersion()), err
		}
	}
	return "", nil
}

func kindsIn(s scenario.Scenario) (kinds []schema.GroupVersionKind) {
	for _, o := range s.Objects() {
		kinds = append(kinds, o.GroupVersionKind())
	}
	for _, ref := range s.Watches {
		kinds = append(kinds, schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind))
	}
	return kinds
}

// Reach checks that a user's cluster answers.
func (c *Cluster) Reach(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 7*time.Second)
	defer cancel()
	if err := c.discovery.RESTClient().Get().AbsPath("/version").MaxRetries(0).Do(ctx).Error(); err != nil {
		return kube.Advise(c.Config.Host, err)
	}
	return kube.Advise(c.Config.Host, c.discover())
}

// CheckRights checks that a user's cluster grants every right that these scenarios need.
func (c *Cluster) CheckRights(ctx context.Context, scenarios []scenario.Scenario) error {
	needed := map[authv1.ResourceAttributes]bool{}
	need := func(k kind, subresource string, verbs ...string) {
		for _, verb := range verbs {
			needed[authv1.ResourceAttributes{Verb: verb, Group: k.Group, Resource: k.resource.Resource, Subresource: subresource}] = true
		}
	}
	for _, s := range scenarios {
		kinds := kindsIn(s)
		for _, k := range c.primaryKinds(func(k kind) bool { return slices.Contains(kinds, k.GroupVersionKind) }) {
			need(k, "", "get", "list", "watch", "create", "patch", "delete")
			if k.GroupVersionKind == kube.Namespace && slices.ContainsFunc(s.Steps(), func(step scenario.Step) bool { return step.Finalize != "" }) {
				need(k, "finalize", "update")
			}
			for _, other := range c.primaryKinds(func(other kind) bool {
				return k.role == crossplane.Managed && (usageOf(k, other) || c.Backend.serves(k.Group) && slices.Contains(c.Backend.Kinds, other.GroupVersionKind))
			}) {
				need(other, "", "list", "watch", "patch", "delete")
			}
		}
	}
	need(kind{resource: schema.GroupVersionResource{Resource: "events"}}, "", "list", "watch")
	var denied []string
	var mu sync.Mutex
	err := each(ctx, slices.Collect(maps.Keys(needed)), func(a authv1.ResourceAttributes) error {
		review := &authv1.SelfSubjectAccessReview{Spec: authv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &a}}
		err := c.Client.Create(ctx, review)
		mu.Lock()
		defer mu.Unlock()
		if !review.Status.Allowed {
			denied = append(denied, strings.TrimSuffix(fmt.Sprintf("%s %s/%s", a.Verb, schema.GroupResource{Group: a.Group, Resource: a.Resource}, a.Subresource), "/"))
		}
		return err
	})
	if err != nil || len(denied) == 0 {
		return kube.Advise(c.Config.Host, err)
	}
	slices.Sort(denied)
	const most = 6
	if len(denied) > most {
		denied = append(denied[:most], fmt.Sprintf("and %d more", len(denied)-most))
	}
	return fmt.Errorf("the cluster at %s does not let you %s: ask for these rights in all namespaces, or use another context", c.Config.Host, strings.Join(denied, ", "))
}
