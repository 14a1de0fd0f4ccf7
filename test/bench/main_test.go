// Package bench measures the figures in docs/performance.md. Each benchmark is one
// long experiment, so run it with -benchtime=1x, as `make bench` does. One that
// misses its bound fails, and still prints its figures.
package bench

import (
	"os"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/tools/cache"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

func report(b *testing.B, unit string, value float64) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(value, unit)
	b.Cleanup(func() {
		if b.Failed() {
			b.Logf("%.3f %s", value, unit)
		}
	})
}

func atMost(b *testing.B, unit string, value, bound float64) {
	b.Helper()
	if report(b, unit, value); value > bound {
		b.Errorf("%.3f %s is over the bound of %g", value, unit, bound)
	}
}

func atLeast(b *testing.B, unit string, value, bound float64) {
	b.Helper()
	if report(b, unit, value); value < bound {
		b.Errorf("%.3f %s is under the bound of %g", value, unit, bound)
	}
}

func timed(f func()) float64 {
	start := time.Now()
	f()
	return time.Since(start).Seconds()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// parallel calls f for 0 to n-1, from 32 clients.
func parallel(b *testing.B, n int, f func(i int) error) {
	b.Helper()
	var g errgroup.Group
	g.SetLimit(32)
	for i := range n {
		g.Go(func() error { return f(i) })
	}
	rig.Must(b, g.Wait())
}

// addMany creates n resources.
func addMany(b *testing.B, r *rig.Rig, tenant rig.Tenant, n int) {
	b.Helper()
	parallel(b, n, func(int) error {
		objects, err := kube.Decode([]byte(tenant.Manifest("", "", "")))
		if err != nil {
			return err
		}
		return r.Client.Create(b.Context(), objects[0])
	})
}

// follow watches every Resource, since to list them over and over would be the
// larger load. It returns a wait until n of them meet a condition.
func follow(b *testing.B, r *rig.Rig, condition func(*kube.Object) bool) (await func(n int)) {
	b.Helper()
	api, err := dynamic.NewForConfig(r.Config)
	rig.Must(b, err)
	informer := dynamicinformer.NewFilteredDynamicInformer(api,
		names.Resource.GroupVersion().WithResource("resources"), "", 0, nil, nil).Informer()
	var count atomic.Int64
	handler, err := informer.AddEventHandler(cache.FilteringResourceEventHandler{
		FilterFunc: func(o any) bool { u, ok := o.(*kube.Object); return ok && condition(u) },
		Handler: cache.ResourceEventHandlerFuncs{AddFunc: func(any) {
			count.Add(1)
		}, DeleteFunc: func(any) { count.Add(-1) }},
	})
	rig.Must(b, err)
	go informer.RunWithContext(b.Context())
	rig.Eventually(b, "the watch", handler.HasSynced)
	return func(n int) {
		b.Helper()
		rig.Eventually(b, "the resources", func() bool { return count.Load() == int64(n) })
	}
}

func exists(*kube.Object) bool { return true }

// keepBusy spins a thread for each core, until the benchmark ends.
func keepBusy(b *testing.B) {
	var done atomic.Bool
	b.Cleanup(func() { done.Store(true) })
	for range runtime.NumCPU() {
		go func() {
			for !done.Load() {
				continue
			}
		}()
	}
}
