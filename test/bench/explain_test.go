package bench

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

// No provider runs here, so that the fix is all that is measured.
func BenchmarkFix(b *testing.B) {
	const resources = 5000
	r := rig.With(b, "", plane.Options{Provider: runner.Ours("")})
	tenant := r.Tenant(b, rig.Resource, "{}")
	const paused = "finalizers: [" + crossplane.ManagedFinalizer + "], annotations: {" + crossplane.Paused + ": 'true'}"
	parallel(b, resources, func(int) error {
		return r.Client.Create(b.Context(), rig.Decode(b, tenant.Manifest(paused, "", ""))[0])
	})
	odd := tenant.AddWith(paused, "managementPolicies: []", "")

	var script string
	for _, f := range r.Explained(b, tenant.Name, cause.Paused, cause.Paused) {
		if f.Count == resources {
			script = rig.Script(f.Remedy...)
		}
	}
	atMost(b, "command-bytes", float64(len(script)), 300)
	atLeast(b, "patches/s", resources/timed(func() { r.Shell(b, script).Want(0) }), 100)
	still := r.Shell(b, "kubectl get managed -n "+tenant.Name+" -o yaml | grep "+crossplane.Paused+":").Want(0).Stdout
	if strings.Count(still, "true") != 1 || kube.Annotation(odd.Now(), crossplane.Paused) != "true" {
		b.Errorf("want only the odd one still paused, got %d", strings.Count(still, "true"))
	}
}

func BenchmarkExplain(b *testing.B) {
	const resources = 1000
	r := rig.With(b, rig.Provider(), plane.Options{Install: func(ctx context.Context, c client.Client) error {
		return cluster.NewFillers(400).Install(ctx, c)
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
			seconds = append(seconds,
				timed(func() { rig.Repro(b, "explain", tenant.Name, "--kubeconfig", r.Kubeconfig).Want(1, words...) }))
		}
		return median(seconds)
	}
	loop := timed(func() {
		r.Shell(b,
			"kubectl api-resources --verbs=list --namespaced -o name | xargs -n 1 "+
				"kubectl get --show-kind --ignore-not-found -n "+tenant.Name).Want(0, "r-")
	})
	ours := explain("usage-refused (1000 objects)")
	atMost(b, "explain-s", ours, 3)
	report(b, "kubectl-loop-s", loop)
	atLeast(b, "times-faster", loop/ours, 20)

	r.Apply(b, `{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.dead.example.org},
  spec: {group: dead.example.org, version: v1, groupPriorityMinimum: 100, versionPriority: 100,
    service: {namespace: default, name: nobody}}}`).Says("Available", "False")
	atMost(b, "with-dead-apiservice-s", explain("dead-apiservice"), 3)
}

// No provider runs here. A tenth of the resources fail, in three ways, and each has a usage.
func BenchmarkUnhealthy(b *testing.B) {
	r := rig.With(b, "", plane.Options{Provider: runner.Ours(""), Install: cluster.NewFillers(400).Install})
	tenant, made := r.Tenant(b, rig.Resource, "{}"), 0
	measure := func(resources int) (seconds, mebibytes float64) {
		parallel(b, resources-made, func(i int) error {
			o := rig.Decode(b, tenant.Manifest("finalizers: ["+crossplane.ManagedFinalizer+"]", "", "tags: {a: b}"))[0]
			synced := "'True'"
			if i%10 == 0 {
				synced = "'False', message: 'create failed: " + []string{"QuotaExceeded", "AccessDenied", "Timeout"}[i/10%3] + "'"
			}
			if err := r.Client.Create(b.Context(), o); err != nil {
				return err
			}
			const rest = ", reason: Any, lastTransitionTime: '2026-01-01T00:00:00Z'}"
			o.Object["status"] = rig.Decode(b, "{kind: A, atProvider: {id: '1', tags: {a: b}}, "+
				"conditions: [{type: Ready, status: "+synced+rest+", {type: Synced, status: "+synced+rest+"]}")[0].Object
			return cmp.Or(r.Client.Status().Update(b.Context(), o), r.Client.Create(b.Context(), rig.Decode(b, fmt.Sprintf(
				"{apiVersion: %s, kind: ProviderConfigUsage, metadata: {namespace: %s, name: %s}, "+
					"providerConfigRef: {kind: ClusterProviderConfig, name: %[2]s}, resourceRef: {apiVersion: a, kind: b, name: c}}",
				names.Usage.GroupVersion(), tenant.Name, o.GetUID()))[0]))
		})
		made = resources
		var times []float64
		for range 5 {
			times = append(times, timed(func() {
				mebibytes = max(mebibytes, peak(b, r.Shell(b, withPeak("repro explain --unhealthy")).Want(1, "3 root causes")))
			}))
		}
		return median(times), mebibytes
	}
	tenth, _ := measure(500)
	seconds, mebibytes := measure(5000)
	atMost(b, "unhealthy-s", seconds, 6)
	atMost(b, "peak-MiB", mebibytes, 200)
	atMost(b, "times-a-tenth", seconds/tenth, 10)
}
