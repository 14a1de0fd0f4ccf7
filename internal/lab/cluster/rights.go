package cluster

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	authv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// CheckRights checks that a user's cluster grants every right that these scenarios need.
func (c *Cluster) CheckRights(ctx context.Context, scenarios []scenario.Scenario) error {
	return c.review(ctx, c.neededRights(scenarios))
}

func (c *Cluster) neededRights(scenarios []scenario.Scenario) []authv1.ResourceAttributes {
	needed := map[authv1.ResourceAttributes]bool{}
	need := func(k Kind, subresource string, verbs ...string) {
		for _, verb := range verbs {
			needed[authv1.ResourceAttributes{
				Verb: verb, Group: k.Group, Resource: k.Resource.Resource, Subresource: subresource,
			}] = true
		}
	}
	for _, s := range scenarios {
		kinds := kindsIn(s)
		for _, k := range c.PrimaryKinds(func(k Kind) bool { return slices.Contains(kinds, k.GroupVersionKind) }) {
			need(k, "", "get", "list", "watch", "create", "patch", "delete")
			if k.GroupVersionKind == kube.Namespace &&
				slices.ContainsFunc(s.Steps(), func(step scenario.Step) bool { return step.Finalize != "" }) {
				need(k, "finalize", "update")
			}
			for _, other := range c.PrimaryKinds(func(other Kind) bool {
				return k.Role == crossplane.Managed &&
					(UsageOf(k, other) || c.Backend.IsUsedBy(k.Group) && slices.Contains(c.Backend.Kinds, other.GroupVersionKind))
			}) {
				need(other, "", "list", "watch", "patch", "delete")
			}
		}
	}
	need(Kind{Resource: schema.GroupVersionResource{Resource: "events"}}, "", "list", "watch")
	return slices.Collect(maps.Keys(needed))
}

func (c *Cluster) review(ctx context.Context, needed []authv1.ResourceAttributes) error {
	var denied []string
	var mu sync.Mutex
	err := Each(ctx, needed, func(a authv1.ResourceAttributes) error {
		review := &authv1.SelfSubjectAccessReview{Spec: authv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &a}}
		err := c.Client.Create(ctx, review)
		mu.Lock()
		defer mu.Unlock()
		if !review.Status.Allowed {
			denied = append(denied,
				strings.TrimSuffix(fmt.Sprintf("%s %s/%s",
					a.Verb, schema.GroupResource{Group: a.Group, Resource: a.Resource}, a.Subresource), "/"))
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
	return fmt.Errorf(
		"the cluster at %s does not let you %s: ask for these rights in all namespaces, or use another context",
		c.Config.Host, strings.Join(denied, ", "))
}
