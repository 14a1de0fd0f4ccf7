package bench

import (
	"context"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

// No provider runs here, so that the pasted command is all that is measured.
func BenchmarkPaste(b *testing.B) {
	const resources = 1000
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
	atMost(b, "command-bytes", float64(len(script)), 2000)
	atLeast(b, "patches/s", resources/timed(func() { r.Shell(b, script).Want(0) }), 10)
	still := r.Shell(b, "kubectl get managed -n "+tenant.Name+" -o yaml | grep "+crossplane.Paused+":").Want(0).Stdout
	if strings.Count(still, "true") != 1 || kube.Annotation(odd.Now(), crossplane.Paused) != "true" {
		b.Errorf("want only the odd one still paused, got %d", strings.Count(still, "true"))
	}
}

func BenchmarkExplain(b *testing.B) {
	const resources = 1000
	r := rig.With(b, rig.Provider(), plane.Options{Install: func(ctx context.Context, c client.Client) error {
		return play.NewFillers(400).Install(ctx, c)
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
