package released

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/test/rig"
)

// The objects are restored with their status and finalizers before the provider
// starts, as after an upgrade.
func TestWhatWasStoredOpensWhole(t *testing.T) {
	r := rig.With(t, "", plane.Options{Provider: runner.Ours("")})
	var resources []rig.Handle
	for _, stored := range rig.Decode(t, rig.Read(t, "testdata/stored-01f52b5.yaml")) {
		o := stored.DeepCopy()
		o.SetResourceVersion("")
		rig.Must(t, r.Client.Create(t.Context(), o))
		if o.Object["status"] = stored.Object["status"]; o.Object["status"] != nil {
			rig.Must(t, r.Client.Status().Update(t.Context(), o))
		}
		diff := cmp.Diff([]any{stored.Object["spec"], stored.Object["status"]}, []any{o.Object["spec"], o.Object["status"]})
		if diff != "" {
			t.Errorf("today's CRD changes %s %s:\n%s", o.GetKind(), o.GetName(), diff)
		}
		if kube.String(o, "status", "atProvider", "id") != "" {
			resources = append(resources, r.Handle(t, o))
		}
	}
	const backend = "kubectl -n crossplane-system get configmaps,secrets -l repro.crossplane.io/type -o yaml"
	before := r.Shell(t, backend).Want(0, "random-password-").Stdout

	rig.Must(t, r.StartProvider(t.Context(), *runner.Ours(rig.Provider(), "--debug")))
	rig.Eventually(t, "all six resources to be found up to date", func() bool {
		return strings.Count(rig.Read(t, r.Log("provider")), "External resource is up to date") >= 6
	})
	for _, resource := range resources {
		now := resource.Healthy()
		if diff := cmp.Diff(resource.Object.Object["spec"], now.Object["spec"]); diff != "" ||
			kube.String(now, "status", "atProvider", "id") != kube.String(resource.Object, "status", "atProvider", "id") {
			t.Errorf("%s is now %v:\n%s", resource.GetKind(), now, diff)
		}
	}
	if diff := cmp.Diff(before, r.Shell(t, backend).Want(0).Stdout); diff != "" || len(resources) != 6 {
		t.Errorf("want 6 resources over an unchanged backend, got %d and:\n%s", len(resources), diff)
	}
	password := r.Shell(t, "kubectl get secret example-password -o jsonpath={.data.password}").Want(0).Stdout
	if !strings.Contains(before, "result: "+password+"\n") {
		t.Error("the connection Secret does not hold the stored password")
	}
	r.Shell(t, "kubectl delete managed --all --all-namespaces --timeout=2m && "+backend).Want(0, "items: []")
}
