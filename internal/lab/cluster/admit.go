package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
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
		if _, served, err := c.KindOf(crossplane.Provider); err != nil || !served {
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
		if _, served, err := c.KindOf(gvk); err != nil || !served && !defined[gvk.Group] {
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

// Permit returns the judge of a scenario's writes. Its placeholders must be filled.
func (c *Cluster) Permit(s scenario.Scenario, allowed permit.Allowed) permit.Permit {
	p := permit.Permit{Allowed: allowed, Scenario: s}
	if c.Plane == nil {
		p.Kinds = func(gvk schema.GroupVersionKind) (crossplane.Role, bool) {
			k, _, _ := c.KindOf(gvk) // A kind that is not known has no role, and so is not allowed.
			return k.Role, k.Namespaced
		}
	}
	return p
}

// Unplayable is the error of a scenario that cannot be played on this cluster, and so is skipped.
type Unplayable string

func (u Unplayable) Error() string { return string(u) }

// Admit says why a scenario is not to be played here, or returns nil. It changes nothing.
// The scenario's placeholders must be filled.
func (c *Cluster) Admit(ctx context.Context, s scenario.Scenario, allowed permit.Allowed) error {
	switch reason, err := c.lacks(s); {
	case err != nil:
		return err
	case reason != "":
		return Unplayable(reason)
	}
	p := c.Permit(s, allowed)
	if err := p.File(); err != nil || c.Plane != nil {
		if _, disturbs := errors.AsType[permit.Disturbance](err); disturbs {
			return Unplayable(err.Error())
		}
		return err
	}
	for _, o := range p.MustBeNew() {
		found := &metav1.PartialObjectMetadata{}
		found.SetGroupVersionKind(o.GroupVersionKind())
		switch err := c.Client.Get(ctx, client.ObjectKeyFromObject(o), found); {
		case err == nil:
			return ExistsAlready(o)
		case !kerrors.IsNotFound(err) && !meta.IsNoMatchError(err):
			return fmt.Errorf("cannot tell whether %s exists already: %w", kube.KeyOf(o), err)
		}
	}
	return nil
}

// ExistsAlready is the error of an object that a run was to make.
func ExistsAlready(o *kube.Object) error {
	return fmt.Errorf("%s exists already, and a run touches only what it makes: put ${Run} in its name", kube.KeyOf(o))
}

// Reach checks that a user's cluster answers.
func (c *Cluster) Reach(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 7*time.Second)
	defer cancel()
	if err := c.Discovery.RESTClient().Get().AbsPath("/version").MaxRetries(0).Do(ctx).Error(); err != nil {
		return kube.Advise(c.Config.Host, err)
	}
	return kube.Advise(c.Config.Host, c.discover())
}
