package bench

import (
	"context"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

// From nothing to a controller manager that works, with the provider's CRDs.
func BenchmarkControlPlane(b *testing.B) {
	var seconds []float64
	for i := range 6 {
		var p *plane.Plane
		var err error
		s := timed(func() {
			p, err = plane.Start(b.Context(), plane.Options{Provider: runner.Ours("")})
		})
		rig.Must(b, err)
		rig.Must(b, p.Stop())
		if i > 0 { // The first may have installed the binaries.
			seconds = append(seconds, s)
		}
	}
	report(b, "median-s", median(seconds))
	atMost(b, "max-s", slices.Max(seconds), 5)
}

// The whole command, with its own control plane each time.
func BenchmarkStuckNamespace(b *testing.B) {
	var seconds []float64
	for range 20 {
		seconds = append(seconds, timed(func() { rig.Repro(b, "run", "stuck-namespace").Want(0, "stuck-namespace: reproduced") }))
	}
	report(b, "reproduced", float64(len(seconds)))
	report(b, "median-s", median(seconds))
	atMost(b, "max-s", slices.Max(seconds), 30)
}

// Five times, the last with a spinning thread for each core.
func BenchmarkAll(b *testing.B) {
	var first map[string]scenario.Verdict
	var seconds []float64
	var done atomic.Bool
	defer done.Store(true)
	for i := range 5 {
		if i == 4 {
			for range runtime.NumCPU() {
				go func() {
					for !done.Load() {
						continue
					}
				}()
			}
		}
		verdicts := map[string]scenario.Verdict{}
		seconds = append(seconds, timed(func() {
			for _, r := range rig.Repro(b, "run", "--all", "--json").Want(0).Results() {
				verdicts[r.Scenario] = r.Verdict
			}
		}))
		if i == 0 {
			first = verdicts
		}
		if diff := cmp.Diff(first, verdicts); diff != "" {
			b.Errorf("run %d differs from the first:\n%s", i+1, diff)
		}
	}
	report(b, "median-s", median(seconds[:4]))
	atMost(b, "max-s", slices.Max(seconds[:4]), 120)
	atMost(b, "busy-s", seconds[4], 120)
}

// How often a plain deletion of a namespace sticks, when no one fixes the order.
func BenchmarkPlainDelete(b *testing.B) {
	const namespaces = 50
	for name, spec := range map[string]string{"instant": "{track: Unfixed}", "delay=5s": "{track: Unfixed, faults: {delete: {delay: 5s}}}"} {
		b.Run(name, func(b *testing.B) {
			r := rig.Private(b)
			stuck := 0
			var resources []rig.Handle
			var tenants []rig.Tenant
			for i := range namespaces {
				tenants = append(tenants, r.Tenant(b, rig.Resource, spec))
				resources = append(resources, tenants[i].Add())
				resources[i].Healthy()
			}
			// They are spaced out, so that each sweep has the machine to itself.
			pace := time.NewTicker(400 * time.Millisecond)
			defer pace.Stop()
			for _, tenant := range tenants {
				<-pace.C
				tenant.Namespace.Delete()
			}
			for _, resource := range resources {
				if resource.Await("gone or stuck", func(o *kube.Object) bool { return o == nil || kube.ConditionOf(o, "Synced").Status == "False" }) != nil {
					stuck++
				}
			}
			report(b, "stuck-of-50", float64(stuck))
		})
	}
}

func BenchmarkExplain(b *testing.B) {
	const resources = 1000
	r := rig.With(b, rig.Provider(), plane.Options{Install: func(ctx context.Context, c client.Client) error {
		return scenario.NewFillers(400).Install(ctx, c)
	}})
	tenant := r.Tenant(b, rig.Resource, "{track: Unfixed}")
	ready := follow(b, r, crossplane.Healthy)
	refused := follow(b, r, func(o *kube.Object) bool { return kube.ConditionOf(o, "Synced").Status == "False" })
	addMany(b, r, tenant, resources)
	ready(resources)
	rig.Must(b, r.Client.DeleteAllOf(b.Context(), kube.Named(names.Usage, "", ""), client.InNamespace(tenant.Name)))
	tenant.Namespace.Delete()
	refused(resources)

	explain := func(words ...string) float64 {
		var seconds []float64
		for range 5 {
			seconds = append(seconds, timed(func() { rig.Repro(b, "explain", tenant.Name, "--kubeconfig", r.Kubeconfig).Want(1, words...) }))
		}
		return median(seconds)
	}
	loop := timed(func() {
		r.Shell(b, "kubectl api-resources --verbs=list --namespaced -o name | xargs -n 1 kubectl get --show-kind --ignore-not-found -n "+tenant.Name).Want(0, "r-")
	})
	ours := explain("usage-refused (1000 objects)")
	atMost(b, "explain-s", ours, 3)
	report(b, "kubectl-loop-s", loop)
	atLeast(b, "times-faster", loop/ours, 20)

	r.Apply(b, `{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.dead.example.org},
  spec: {group: dead.example.org, version: v1, groupPriorityMinimum: 100, versionPriority: 100, service: {namespace: default, name: nobody}}}`).Says("Available", "False")
	atMost(b, "with-dead-apiservice-s", explain("dead-apiservice"), 3)
}
