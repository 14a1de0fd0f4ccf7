package bench

import (
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/test/rig"
)

// The whole command, with its own control plane each time.
func BenchmarkStuckNamespace(b *testing.B) {
	var seconds []float64
	for range 20 {
		seconds = append(seconds,
			timed(func() { rig.Repro(b, "run", "stuck-namespace").Want(0, "stuck-namespace: reproduced") }))
	}
	report(b, "reproduced", float64(len(seconds)))
	report(b, "median-s", median(seconds))
	atMost(b, "max-s", slices.Max(seconds), 22)
}

// Five times, the last with a spinning thread for each core.
func BenchmarkAll(b *testing.B) {
	var first map[string]history.Verdict
	var seconds []float64
	for i := range 5 {
		if i == 4 {
			keepBusy(b)
		}
		verdicts := map[string]history.Verdict{}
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

// From the command's start until a composite could be made, and then each scenario that is about core.
func BenchmarkCrossplane(b *testing.B) {
	if !rig.Isolated(b) {
		return
	}
	var seconds []float64
	for range 5 {
		var p *rig.Process
		seconds = append(seconds, timed(func() { p, _, _ = rig.Up(b, nil, "--crossplane") }))
		rig.Must(b, syscall.Kill(p.PID(), syscall.SIGINT))
		<-p.Done()
	}
	report(b, "median-ready-s", median(seconds))
	atMost(b, "max-ready-s", slices.Max(seconds), 10)
	atMost(b, "six-scenarios-s", timed(func() {
		rig.Repro(b, "run", "--crossplane", "paused-claim", "claim-hides-failing-delete",
			"composite-stuck-namespace", "usage-deadlock", "usage-holds-namespace", "conversion-webhook-down").Want(0)
	}), 120)
}

// How often a plain deletion of a namespace sticks, when no one fixes the order.
func BenchmarkPlainDelete(b *testing.B) {
	const namespaces = 50
	for name, spec := range map[string]string{
		"instant": "{track: Unfixed}", "delay=5s": "{track: Unfixed, faults: {delete: {delay: 5s}}}",
	} {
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
				if resource.Await("gone or stuck", func(o *kube.Object) bool {
					return o == nil || kube.ConditionOf(o, "Synced").Status == "False"
				}) != nil {
					stuck++
				}
			}
			report(b, "stuck-of-50", float64(stuck))
		})
	}
}
