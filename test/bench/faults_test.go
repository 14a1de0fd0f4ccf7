package bench

import (
	"math"
	"slices"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

func awaitFired(b *testing.B, r *rig.Rig, operation string, n int) {
	b.Helper()
	rig.Eventually(b, operation+" to fire", func() bool {
		return r.Metric(b, "provider_repro_faults_total", `"`+operation+`"`) >= float64(n)
	})
}

// In an update, the delay is all that lies between the backend's read and its write.
func BenchmarkDelay(b *testing.B) {
	r := rig.Private(b)
	var errs []float64
	for _, kind := range []rig.Kind{rig.Resource, rig.ID} {
		for _, delay := range []time.Duration{100 * time.Millisecond, time.Second, 3 * time.Second} {
			resource := r.Tenant(b, kind, "{faults: {update: {delay: "+delay.String()+"}}}").Add()
			resource.Healthy()
			external := resource.HasExternals(1)[0]
			resource.Patch("{spec: {forProvider: {tags: {k: v}}}}")
			resource.Await("updated", func(o *kube.Object) bool {
				return kube.String(o, "status", "atProvider", "tags", "k") == "v"
			})
			calls, err := r.Audit.Matching(func(q audit.Request) bool {
				return q.UserAgent == names.BackendAgent && q.Object.Name == external.GetName()
			})
			rig.Must(b, err)
			write := slices.IndexFunc(calls, func(q audit.Request) bool { return q.Verb == "patch" })
			errs = append(errs, math.Abs((calls[write].Received.Sub(calls[write-1].Received)-delay).Seconds()*1000))
		}
	}
	atMost(b, "max-error-ms", slices.Max(errs), 100)
}

// From the edit to Ready: after a Hang, and from the depths of backoff.
func BenchmarkEdit(b *testing.B) {
	r := rig.Private(b)
	lift := func(tenant rig.Tenant, resource rig.Handle) float64 {
		return timed(func() {
			tenant.Config.Patch("{spec: {faults: null}}")
			resource.Healthy()
		})
	}
	var hangs []float64
	for i, kind := range rig.Kinds {
		tenant := r.Tenant(b, kind, "{faults: {create: {outcome: Hang}}}")
		resource := tenant.Add()
		awaitFired(b, r, "create", i+1)
		hangs = append(hangs, lift(tenant, resource))
	}
	atMost(b, "after-hang-max-s", slices.Max(hangs), 2)

	tenant := r.Tenant(b, rig.Resource, "{faults: {connect: {outcome: Fail}}}")
	resource := tenant.Add()
	for failures := 1; failures <= 8; failures++ { // The next retry is a minute away.
		awaitFired(b, r, "connect", failures)
		resource.Poke()
	}
	atMost(b, "in-backoff-s", lift(tenant, resource), 2)
}

func BenchmarkHungNeighbours(b *testing.B) {
	const hung = 200
	for _, operation := range []string{"connect", "observe"} {
		b.Run(operation, func(b *testing.B) {
			r := rig.Private(b)
			ready := follow(b, r, crossplane.Healthy)
			noisy, quiet := r.Tenant(b, rig.Resource, "{}"), r.Tenant(b, rig.Resource, "{}")
			addMany(b, r, noisy, hung)
			ready(hung)
			timeToReady := func() float64 {
				var seconds []float64
				for range 41 {
					seconds = append(seconds, timed(func() { quiet.Add().Healthy() }))
				}
				return median(seconds)
			}
			usual := timeToReady()
			noisy.Set("{faults: {" + operation + ": {outcome: Hang}}}")
			awaitFired(b, r, operation, hung)
			report(b, "usual-ms", usual*1000)
			atMost(b, "times-usual", timeToReady()/usual, 2)

			provider := r.Provider.Process()
			atMost(b, "sigterm-s", timed(func() { rig.Terminate(provider, time.Minute) }), 5)
		})
	}
}

func BenchmarkSIGTERMDuringAsyncHangs(b *testing.B) {
	r := rig.Private(b)
	addMany(b, r, r.Tenant(b, rig.Resource, "{faults: {create: {outcome: Hang}}}"), 200)
	awaitFired(b, r, "create", 200)
	provider := r.Provider.Process()
	atMost(b, "sigterm-s", timed(func() { rig.Terminate(provider, time.Minute) }), 5)
}

func BenchmarkChurn(b *testing.B) {
	const resources = 1000
	r := rig.Private(b, "--poll=20s") // A slow async failure waits for the poll.
	ready, left := follow(b, r, crossplane.Healthy), follow(b, r, exists)
	tenant := r.Tenant(b, rig.Resource, `{faults: {connect: {outcome: Fail, times: 1}, observe: {delay: 20ms, times: 2},
  create: {outcome: Fail, delay: 100ms, times: 1}, delete: {outcome: Fail, delay: 100ms, times: 1}}}`)
	churn := func(n int) {
		addMany(b, r, tenant, n)
		ready(n)
		if counters := r.Metric(b, "provider_repro_fault_counters"); counters < float64(n) {
			b.Fatalf("only %g resources are counted", counters)
		}
		rig.Must(b, r.Client.DeleteAllOf(b.Context(), kube.Named(names.Resource, "", ""), client.InNamespace(tenant.Name)))
		left(0)
		rig.Eventually(b, "the counters to go", func() bool { return r.Metric(b, "provider_repro_fault_counters") == 0 })
	}
	churn(1)
	before := r.Metric(b, "go_goroutines")
	churn(resources)
	// Each open HTTP connection holds a few goroutines.
	rig.Eventually(b, "the goroutines to end", func() bool { return r.Metric(b, "go_goroutines") <= before+10 })
	report(b, "goroutines-before", before)
	report(b, "goroutines-after", r.Metric(b, "go_goroutines"))
	atMost(b, "fault-counters", r.Metric(b, "provider_repro_fault_counters"), 0)
	atMost(b, "backend-objects", float64(len(r.List(b, kube.ConfigMap, client.HasLabels{names.TypeLabel}))), 0)
}
