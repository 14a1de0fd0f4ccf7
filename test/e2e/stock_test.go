package e2e

import (
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestStockWiringAddsNothing(t *testing.T) {
	t.Parallel()
	r := rig.Private(t, "--stock-wiring")
	tenant := r.Tenant(t, rig.Password, "{}")
	resource := tenant.AddWith("", "writeConnectionSecretToRef: {name: out}", "")
	resource.Healthy()
	resource.Poke()
	resource.Usage().Await("protected by upstream's own cleaner",
		func(o *kube.Object) bool { return o != nil && len(o.GetFinalizers()) == 1 })
	workers := r.Metric(t, "controller_runtime_max_concurrent_reconciles", "random.repro.m", "password")
	if workers != 10 {
		t.Errorf("it has %g workers", workers)
	}
	watches, err := r.Audit.Matching(func(q audit.Request) bool {
		return q.User.Name == plane.ProviderUser && q.Verb == "watch" && q.Object.Resource == "secrets"
	})
	if err != nil || len(watches) == 0 {
		t.Errorf("it caches no Secrets: %v", err)
	}
}
