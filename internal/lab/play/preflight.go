package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	authv1 "k8s.io/api/authorization/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// lacks says why a scenario cannot be played on this cluster, or returns "".
func (c *Cluster) lacks(s scenario.Scenario) (string, error) {
	if c.Plane == nil && (s.Intercepts() || s.Restarts() || s.Needs.Older || len(s.Needs.ProviderArgs) > 0) {
		return "it needs to stand between the provider and the API server, " +
			"to kill the provider, or to set its flags, so it plays only without --kubeconfig", nil
	}
	if s.NeedsCloud() && c.Cloud == nil {
		return "it needs to stand between the provider and its cloud: add --cloud, with no --kubeconfig", nil
	}
	if s.Needs.Crossplane {
		if _, served, err := c.kindOf(crossplane.Provider); err != nil || !served {
			return "it needs Crossplane core, which this cluster lacks", err
		}
	}
	defined := map[string]bool{}
	for _, o := range s.Objects() {
		if o.GroupVersionKind() == kube.CRD || o.GetKind() == crossplane.Definition.Kind {
			defined[kube.String(o, "spec", "group")] = true
		}
	}
	for _, gvk := range kindsIn(s) {
		if _, served, err := c.kindOf(gvk); err != nil || !served && !defined[gvk.Group] {
			return fmt.Sprintf("this cluster has no kind %s in %s: check the spelling, and which provider runs",
				gvk.Kind, gvk.GroupVersion()), err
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

// permit returns the judge of a scenario's writes. Its placeholders must be filled.
func (c *Cluster) permit(s scenario.Scenario, allowed permit.Allowed) permit.Permit {
	p := permit.Permit{Allowed: allowed, Scenario: s}
	if c.Plane == nil {
		p.Kinds = func(gvk schema.GroupVersionKind) (crossplane.Role, bool) {
			k, _, _ := c.kindOf(gvk) // A kind that is not known has no role, and so is not allowed.
			return k.role, k.namespaced
		}
	}
	return p
}

// Admit says why a scenario is not to be played here, or returns nil. It changes nothing.
func (c *Cluster) Admit(ctx context.Context, s scenario.Scenario, o Options) *history.Result {
	o.Run = RunName(s)
	filled, err := s.With(o.Values)
	if err == nil {
		err = c.admit(ctx, filled, o.Allowed)
	}
	if err == nil {
		return nil
	}
	verdict, reason := verdictOf(err)
	return new(history.Unplayed(s, verdict, reason))
}

func (c *Cluster) admit(ctx context.Context, s scenario.Scenario, allowed permit.Allowed) error {
	for _, step := range s.Steps() {
		if step.Rule != "" && judge.Named(step.Rule) == nil {
			return fmt.Errorf("line %d: there is no rule %q: did you mean %s?",
				step.Line, step.Rule, text.Nearest(step.Rule, judge.Names())) //nolint:revive // It is a question.
		}
	}
	if reason, err := c.lacks(s); reason != "" || err != nil {
		return cmp.Or(err, error(ending{history.Skipped, reason}))
	}
	p := c.permit(s, allowed)
	if err := p.File(); err != nil || c.Plane != nil {
		if _, disturbs := errors.AsType[permit.Disturbance](err); disturbs {
			return ending{history.Skipped, err.Error()}
		}
		return err
	}
	for _, o := range p.MustBeNew() {
		found := &metav1.PartialObjectMetadata{}
		found.SetGroupVersionKind(o.GroupVersionKind())
		switch err := c.Client.Get(ctx, client.ObjectKeyFromObject(o), found); {
		case err == nil:
			return existsAlready(o)
		case !kerrors.IsNotFound(err) && !meta.IsNoMatchError(err):
			return fmt.Errorf("cannot tell whether %s exists already: %w", kube.KeyOf(o), err)
		}
	}
	return nil
}

func existsAlready(o *kube.Object) error {
	return fmt.Errorf("%s exists already, and a run touches only what it makes: put ${Run} in its name", kube.KeyOf(o))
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
			needed[authv1.ResourceAttributes{
				Verb: verb, Group: k.Group, Resource: k.resource.Resource, Subresource: subresource,
			}] = true
		}
	}
	for _, s := range scenarios {
		kinds := kindsIn(s)
		for _, k := range c.primaryKinds(func(k kind) bool { return slices.Contains(kinds, k.GroupVersionKind) }) {
			need(k, "", "get", "list", "watch", "create", "patch", "delete")
			if k.GroupVersionKind == kube.Namespace &&
				slices.ContainsFunc(s.Steps(), func(step scenario.Step) bool { return step.Finalize != "" }) {
				need(k, "finalize", "update")
			}
			for _, other := range c.primaryKinds(func(other kind) bool {
				return k.role == crossplane.Managed &&
					(usageOf(k, other) || c.Backend.serves(k.Group) && slices.Contains(c.Backend.Kinds, other.GroupVersionKind))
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
