package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestEachCallFailsAndHangsUntilTheFaultIsLifted(t *testing.T) {
	t.Parallel()
	for _, outcome := range []string{"Fail", "Hang"} {
		t.Run(outcome, func(t *testing.T) {
			t.Parallel()
			forEachKind(t, func(t *testing.T, kind rig.Kind) {
				r := rig.Shared(t)
				tenant := r.Tenant(t, kind, "{}")
				var resource rig.Handle
				// under starts a call under the fault, checks what has not happened, and lifts it.
				under := func(operation string, start, check func()) {
					fault := "outcome: Hang"
					if outcome == "Fail" {
						fault = "outcome: Fail, error: AccessDenied, message: no-" + operation
					}
					tenant.Set("{faults: {" + operation + ": {" + fault + "}}}")
					start()
					resource.AwaitFirings(operation, 1)
					if outcome == "Fail" {
						resource.Says("Synced", "False", "AccessDenied: no-"+operation)
					}
					check()
					if r.Metric(t, "provider_repro_faults_total", `operation="`+operation,
						`outcome="`+outcome, `kind="`+kind.GVK.Kind) == 0 {
						t.Errorf("%s is not in the metric", operation)
					}
					tenant.Set("{faults: null}")
				}
				under("create", func() { resource = tenant.Add() }, func() { resource.HasExternals(0) })
				resource.Healthy()
				for _, operation := range []string{"connect", "observe"} {
					under(operation, func() {}, func() { resource.HasExternals(1) })
					resource.Healthy()
				}
				if kind.HasTags() {
					under("update", func() { resource.SetTag("new") }, func() {
						if tags := kube.String(resource.HasExternals(1)[0].Object, "data", "tags"); strings.Contains(tags, "new") {
							t.Errorf("the tags are %s already", tags)
						}
					})
					awaitNewTag(resource)
				}
				under("delete", resource.Delete, func() { resource.HasExternals(1) })
				resource.Gone()
				resource.HasExternals(0)
			})
		})
	}
}

// One edit both ends each create and wakes its resource, so the create stores its ID while upjet
// connects. Without wiring.Handover about one in twelve loses it. The Secret makes Connect longer.
func TestLiftingAHungCreateMakesNoDuplicate(t *testing.T) {
	t.Parallel()
	r := rig.Private(t, "--max-reconcile-rate=1000")
	tenant := r.Tenant(t, rig.Resource, "{faults: {create: {outcome: Hang}}}")
	r.Apply(t,
		"{apiVersion: v1, kind: Secret, metadata: {name: input, namespace: "+tenant.Name+"}, stringData: {key: value}}")
	var resources []rig.Handle
	for range 50 {
		resources = append(resources, tenant.AddWith("", "", "payloadSecretRef: {name: input, key: key}"))
	}
	for _, resource := range resources {
		resource.AwaitFirings("create", 1)
	}
	tenant.Set("{faults: null}")
	for _, resource := range resources {
		resource.Healthy()
		resource.HasExternals(1)
	}
}

func TestTimesCountsForEachResource(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.ID, "{faults: {connect: {outcome: Fail, times: 2}}}")
	for _, resource := range []rig.Handle{tenant.Add(), tenant.Add()} {
		resource.Healthy()
		if n := resource.Firings("connect"); n != 2 {
			t.Errorf("it fired %d times, want 2", n)
		}
	}
	if r.Metric(t, "crossplane_managed_resource_first_time_to_readiness_seconds") == 0 {
		t.Error("the usual managed resource metrics are missing")
	}
}

// What stock upjet makes of some faults, as docs/provider.md tells it.
func TestWhatUpjetMakesOfAFault(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	for name, test := range map[string]func(*testing.T, rig.Tenant){
		"an ignored delete leaks": func(_ *testing.T, tenant rig.Tenant) {
			tenant.Set("{faults: {delete: {outcome: Ignore}}}")
			resource := tenant.Add()
			resource.Healthy()
			resource.Delete()
			resource.Gone()
			resource.HasExternals(1)
		},
		"an ignored create is made again": func(_ *testing.T, tenant rig.Tenant) {
			tenant.Set("{faults: {create: {outcome: Ignore, times: 1}}}")
			resource := tenant.Add()
			resource.Healthy()
			resource.HasExternals(1)
		},
		"an ignored update is tried again": func(_ *testing.T, tenant rig.Tenant) {
			tenant.Set("{faults: {update: {outcome: Ignore, times: 1}}}")
			resource := tenant.Add()
			resource.Healthy()
			resource.SetTag("new")
			resource.AwaitFirings("update", 1)
			resource.Poke()
			awaitNewTag(resource)
		},
		"NotFound makes a duplicate": func(t *testing.T, tenant rig.Tenant) {
			resource := tenant.Add()
			resource.Healthy()
			tenant.Set("{faults: {observe: {outcome: NotFound}}}")
			rig.Eventually(t, "a duplicate", func() bool { return len(resource.Externals()) > 1 })
			tenant.Set("{faults: null}")
		},
		"a create that fails after it applied is adopted": func(_ *testing.T, tenant rig.Tenant) {
			tenant.Set("{faults: {create: {outcome: Fail, when: AfterApply}}}")
			resource := tenant.Add()
			resource.Healthy()
			resource.HasExternals(1)
		},
		"observe does not fire before there is an ID": func(_ *testing.T, tenant rig.Tenant) {
			tenant.Set("{faults: {observe: {outcome: Fail}}}")
			resource := tenant.Add()
			resource.Says("Synced", "observe failed")
			resource.HasExternals(1)
		},
	} {
		for _, kind := range []rig.Kind{rig.Resource, rig.ID} {
			t.Run(name+"/"+kind.GVK.Kind, func(t *testing.T) {
				t.Parallel()
				test(t, r.Tenant(t, kind, "{}"))
			})
		}
	}
}

func TestObserveDoesNotFireDuringAnAsyncOperation(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Resource, "{faults: {update: {outcome: Hang}}}")
	resource := tenant.Add()
	resource.Healthy()
	resource.SetTag("new")
	resource.AwaitFirings("update", 1)
	tenant.Set("{faults: {observe: {outcome: Fail}}}")
	reconcileAgain(resource)
	if resource.Healthy(); resource.Firings("observe") > 0 {
		t.Fatal("observe fired")
	}
	tenant.Set("{faults: {update: null}}")
	resource.Says("Synced", "observe failed")
}

func TestASlowAsyncFailureSaysSyncedDuringItsRetry(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Resource, "{}")
	resource := tenant.Add()
	resource.Healthy()
	// It takes a reconcile during a retry, and only the backoffs that are shorter than the delay give one.
	tenant.Set("{faults: {update: {outcome: Fail, delay: 20s}}}")
	resource.SetTag("new")
	resource.AwaitFirings("update", 2)
	resource.Await("Synced, though its last update failed", func(o *kube.Object) bool {
		return crossplane.Healthy(o) && kube.ConditionOf(o, "LastAsyncOperation").Status == "False"
	})
}

// reconcileAgain returns once a reconcile has overwritten Synced.
func reconcileAgain(resource rig.Handle) {
	resource.Patch("{metadata: {annotations: {" + crossplane.Paused + ": 'true'}}}")
	resource.Says("Synced", "ReconcilePaused")
	resource.Patch("{metadata: {annotations: {" + crossplane.Paused + ": null}}}")
	resource.Await("reconciled", func(o *kube.Object) bool {
		return kube.ConditionOf(o, "Synced").Reason != "ReconcilePaused"
	})
}

func TestAMessageStaysText(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	quoted, err := json.Marshal(rig.Hostile)
	rig.Must(t, err)
	message := strings.ReplaceAll(string(quoted), "\u009b", `\u009b`) // YAML takes no raw control character.

	for _, operation := range []string{"connect", "create"} {
		for _, kind := range []rig.Kind{rig.Resource, rig.ID} {
			r.Tenant(t, kind, "{faults: {"+operation+": {outcome: Fail, message: "+message+"}}}").
				Add().Says("Synced", rig.Hostile)
		}
	}
	// It must not wait for events. The shared provider sends them one at a time, and can be over a minute behind.
	s := rig.Edited(t, "quota-exceeded", "error: QuotaExceeded", "error: QuotaExceeded, message: "+message,
		"retryPauses.exists(pause, pause >= duration('1.9s'))", "true")
	result := play.Play(t.Context(), r.Cluster(t), s, play.Options{})
	if result.Verdict != history.Reproduced || !strings.Contains(result.Evidence[0], rig.Hostile) {
		t.Errorf("it is %s (%s), on the evidence %q", result.Verdict, result.Reason, result.Evidence)
	}

	log := rig.Read(t, r.Log("provider"))
	if !strings.Contains(log, "second line") || strings.ContainsAny(log, "\x1b\a\r\u009b\u202e") {
		t.Error("the log lacks the message, or has its control characters")
	}
	for line := range strings.Lines(log) {
		if strings.Contains(line, "second line") && strings.HasSuffix(line, "\n") && !json.Valid([]byte(line)) {
			t.Errorf("the message broke a line of the log: %s", line)
		}
	}
}
