package main

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// These are the defaults of crossplane/upjet-provider-template at bd8921c. It sets no grace
// period, so the runtime's own holds.
func TestStockWiringTakesTheTemplatesDefaults(t *testing.T) {
	t.Setenv("KUBERNETES_SERVICE_HOST", "in a pod")
	want := flags{
		stock: true, sync: time.Hour, poll: 10 * time.Minute, pollStateMetric: 5 * time.Second,
		maxReconcileRate: 10, webhookPort: 9443, metricsAddress: ":8080",
		changeLogsSocket: "/var/run/changelogs/changelogs.sock", managementPolicies: true,
		secretCache: true, backendNamespace: "crossplane-system",
	}
	got, err := parseFlags([]string{"--stock-wiring"})
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(flags{})); err != nil || diff != "" {
		t.Errorf("%v: -template +ours\n%s", err, diff)
	}
	if got, _ := parseFlags([]string{
		"--stock-wiring", "--max-reconcile-rate=1000", "--creation-grace-period=1s",
	}); got.maxReconcileRate != 1000 || got.creationGracePeriod == nil {
		t.Errorf("it drops the user's own flags: %+v", got)
	}
	if got, _ := parseFlags(nil); got.maxReconcileRate != 1000 ||
		*got.creationGracePeriod != time.Second || got.secretCache {
		t.Errorf("our own defaults have changed: %+v", got)
	}
}
