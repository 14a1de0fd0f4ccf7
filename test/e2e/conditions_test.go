package e2e

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

// syncedHistory returns each reason that Synced has had, from one version of a
// resource to another. A watch replays every write, so it misses no flicker.
func syncedHistory(t *testing.T, r *rig.Rig, from, to *kube.Object) []string {
	t.Helper()
	api, err := dynamic.NewForConfig(r.Config)
	rig.Must(t, err)
	w, err := api.Resource(names.Resource.GroupVersion().WithResource("resources")).Namespace(from.GetNamespace()).
		Watch(t.Context(), metav1.ListOptions{ResourceVersion: from.GetResourceVersion(), TimeoutSeconds: new(int64(60))})
	rig.Must(t, err)
	defer w.Stop()
	reasons := []string{kube.ConditionOf(from, "Synced").Reason}
	for version := from.GetResourceVersion(); version != to.GetResourceVersion(); {
		o, ok := (<-w.ResultChan()).Object.(*kube.Object)
		if !ok {
			t.Fatal("the watch ended early")
		}
		version, reasons = o.GetResourceVersion(), append(reasons, kube.ConditionOf(o, "Synced").Reason)
	}
	return slices.Compact(reasons)
}

func TestAsyncCondition(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	for toggle, want := range map[string]struct {
		operation string
		history   []string
	}{
		"Stock":            {"Unknown", []string{"ReconcileSuccess"}},
		"AsyncOperation":   {"False/Ongoing", []string{"ReconcileSuccess"}},
		"ReconcilePending": {"False/Ongoing", []string{"ReconcileSuccess", "ReconcilePending", "ReconcileSuccess"}},
	} {
		t.Run(toggle, func(t *testing.T) {
			t.Parallel()
			tenant := r.Tenant(t, rig.Resource,
				"{asyncCondition: "+toggle+", faults: {connect: {delay: 1ms}, update: {outcome: Hang}}}")
			resource := tenant.Add()
			from := resource.Healthy()
			resource.SetTag("new")
			resource.AwaitFirings("update", 1)
			resource.Says("AsyncOperation", want.operation)
			for range 3 {
				connects := resource.Firings("connect")
				resource.Poke()
				resource.AwaitFirings("connect", connects+1)
			}
			// A delay, unlike no fault, would log a second Update.
			tenant.Set("{faults: {update: {outcome: Succeed, delay: 1ms}}}")
			to := resource.Await("updated", func(o *kube.Object) bool {
				return crossplane.Healthy(o) && kube.String(o, "status", "atProvider", "tags", "k") == "new" &&
					kube.ConditionOf(o, "AsyncOperation").Status != "False"
			})
			if diff := cmp.Diff(want.history, syncedHistory(t, r, from, to)); diff != "" {
				t.Errorf("Synced went otherwise: -want +got\n%s", diff)
			}
			if n := resource.Firings("update"); n != 2 {
				t.Errorf("update fired %d times, want 2: one call, under each of two faults", n)
			}
		})
	}
}

func TestReconcilePendingHidesNoError(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Resource, "{asyncCondition: ReconcilePending, faults: {update: {outcome: Hang}}}")
	resource := tenant.Add()
	resource.Healthy()
	resource.SetTag("new")
	resource.Says("Synced", "ReconcilePending")

	tenant.Set("{faults: {connect: {outcome: Fail, error: NetworkTimeout}}}")
	resource.Says("Synced", "ReconcileError", "NetworkTimeout")
	tenant.Set("{faults: {connect: null}}")
	resource.Says("Synced", "ReconcilePending")

	tenant.Set("{faults: {update: {outcome: Fail, error: AccessDenied, delay: 3s}}}")
	from := resource.Says("Synced", "ReconcileError", "AccessDenied")
	resource.PokeUntil("retried", func(o *kube.Object) bool {
		return kube.ConditionOf(o, "AsyncOperation").Reason == "Ongoing"
	})
	if got := syncedHistory(t, r, from, resource.Says("AsyncOperation", "Finished")); len(got) != 1 {
		t.Errorf("over the retries Synced went %v", got)
	}
	tenant.Set("{faults: null}")
	awaitNewTag(resource)
	resource.Healthy()
}

func TestPausedMessage(t *testing.T) {
	t.Parallel()
	tenant := rig.Shared(t).Tenant(t, rig.ID.ClusterScoped(), "{}")
	resource := tenant.AddWith("annotations: {"+crossplane.Paused+": 'true'}", "", "")
	silent := func(o *kube.Object) bool {
		return kube.ConditionOf(o, "Synced").String() == "Synced=False/ReconcilePaused"
	}
	resource.Await("paused in silence", silent)
	tenant.Set("{pausedMessage: Explicit}")
	resource.Says("Synced", "ReconcilePaused", crossplane.Paused, "Deletion waits")
	tenant.Set("{pausedMessage: Stock}")
	resource.Await("paused in silence", silent)
}
