package e2e

import (
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/test/rig"
)

// These are the controls of stuck-namespace.

func TestControls(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	for _, c := range []struct {
		track, finalizer string
		strip, stuck     bool
	}{
		{track: "Unfixed", finalizer: "false", stuck: true},
		{track: "Fixed", finalizer: "false"},
		{track: "FixedUnguarded", finalizer: "false"},
		{track: "SkipWhenDeleted", finalizer: "false"},
		{track: "Stock", finalizer: "true"},
		{track: "Unfixed", finalizer: "true"},
		{track: "Fixed", finalizer: "true"},
		{track: "FixedUnguarded", finalizer: "true"},
		{track: "SkipWhenDeleted", finalizer: "true"},
		{track: "Unfixed", finalizer: "true", strip: true, stuck: true},
	} {
		name := c.track + "," + c.finalizer
		if c.strip {
			name += ",stripped"
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tenant := r.Tenant(t, rig.Resource, "{track: "+c.track+", usageFinalizer: "+c.finalizer+"}")
			resource := tenant.Add()
			resource.Healthy()
			tenant.Sweep(resource)
			if c.strip {
				resource.Usage().Patch("{metadata: {finalizers: null}}")
			}
			if !c.stuck {
				tenant.Namespace.Gone()
				resource.HasExternals(0)
				return
			}
			rig.Eventually(t, "two sweeps", func() bool {
				sweeps, err := r.Audit.Matching(func(q audit.Request) bool {
					return q.Verb == "deletecollection" && q.Object.Namespace == tenant.Name && q.Object.Resource == "resources"
				})
				rig.Must(t, err)
				return len(sweeps) >= 2
			})
			resource.Says("Synced", "False", refused)
			resource.HasExternals(1)
			tenant.Namespace.Says("NamespaceFinalizersRemaining", "True", crossplane.ManagedFinalizer)
		})
	}
}

func TestControlAnRBACRefusalStillShows(t *testing.T) {
	t.Parallel()
	r := rig.Private(t, "--max-reconcile-rate=50")
	tenant := r.Tenant(t, rig.Resource, "{track: Fixed}")
	resource := tenant.Add()
	resource.Healthy()
	role := &rbacv1.ClusterRole{}
	rig.Must(t, r.Client.Get(t.Context(), client.ObjectKey{Name: plane.ProviderAccount}, role))
	for i, rule := range role.Rules {
		if rule.Resources[0] == "providerconfigusages" {
			role.Rules[i].Verbs = []string{"get", "list", "watch", "update", "patch"}
		}
	}
	rig.Must(t, r.Client.Update(t.Context(), role))
	tenant.Sweep(resource)
	resource.Await("deleted", kube.Deleting)
	resource.Says("Synced", "False", `cannot create resource "providerconfigusages"`)
	resource.HasExternals(1)
}

func TestControlAClusterScopedResourceIsDeleted(t *testing.T) {
	t.Parallel()
	tenant := rig.Shared(t).Tenant(t, rig.Resource.ClusterScoped(), "{track: Unfixed, usageFinalizer: false}")
	resource := tenant.Add()
	resource.Healthy()
	tenant.Sweep(resource)
	resource.Delete()
	resource.Gone()
	resource.HasExternals(0)
	tenant.Namespace.Gone()
}

func TestControlAResourceThatNeverConnectedIsDeleted(t *testing.T) {
	t.Parallel()
	tenant := rig.Shared(t).Tenant(t, rig.Resource,
		"{track: Unfixed, usageFinalizer: false, faults: {connect: {outcome: Fail}}}")
	resource := tenant.Add()
	if o := resource.Says("Synced", "False", "faults.connect"); len(o.GetFinalizers()) > 0 {
		t.Fatalf("it has the finalizers %v", o.GetFinalizers())
	}
	tenant.Sweep(resource)
	tenant.Namespace.Gone()
}

// The policy draws out the moment at which the namespace is deleted and the resource is not.
func TestOnlyFixedUnguardedToleratesTheRefusalOfALiveResource(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	for track, tolerates := range map[string]bool{"Fixed": false, "SkipWhenDeleted": false, "FixedUnguarded": true} {
		t.Run(track, func(t *testing.T) {
			t.Parallel()
			tenant := r.Tenant(t, rig.Resource, "{track: "+track+"}")
			resource := tenant.Add()
			resource.Healthy()
			r.Apply(t, rig.KeepResources(tenant.Name))
			rig.Eventually(t, "the policy to take effect", func() bool {
				return r.Shell(t, "kubectl delete --dry-run=server -n "+tenant.Name+" resources.null.repro.m --all").Status != 0
			})
			tenant.Sweep(resource)
			if tolerates {
				resource.SetTag("new")
				awaitNewTag(resource)
				return
			}
			resource.PokeUntil("refused", func(o *kube.Object) bool {
				return rig.HasAll(kube.ConditionOf(o, "Synced").Message, refused)
			})
		})
	}
}
