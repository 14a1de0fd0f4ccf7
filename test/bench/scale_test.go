package bench

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

// A load is what it cost the provider to make some resources Ready.
type load struct {
	seconds, peakMiB float64
	tenant           rig.Tenant
	// writes are the provider's and the backend's successful ones.
	writes []audit.Request
}

func apply(b *testing.B, r *rig.Rig, n int) load {
	b.Helper()
	// For 5 s the API server slows the creation of a new kind's objects.
	for warm, slow := r.Tenant(b, rig.Resource, "{}"), true; slow; {
		objects := rig.Decode(b, warm.Manifest("", "", ""))
		slow = timed(func() { rig.Must(b, r.Client.Create(b.Context(), objects[0], client.DryRunAll)) }) > 1
	}
	l := load{tenant: r.Tenant(b, rig.Resource, "{}")}
	ready, start := follow(b, r, crossplane.Healthy), time.Now()
	l.seconds = timed(func() {
		addMany(b, r, l.tenant, n)
		ready(n)
	})
	end := time.Now()
	peak := regexp.MustCompile(`VmHWM:\s+(\d+) kB`).
		FindStringSubmatch(rig.Read(b, fmt.Sprintf("/proc/%d/status", r.Provider.Process().PID())))
	kib, err := strconv.ParseFloat(peak[1], 64)
	rig.Must(b, err)
	l.peakMiB = kib / 1024
	l.writes, err = r.Audit.Matching(func(q audit.Request) bool {
		return strings.HasPrefix(q.UserAgent, names.ProviderAgent) && q.Received.After(start) && q.Received.Before(end) &&
			q.Response.Code < 300 && slices.Contains([]string{"create", "update", "patch"}, q.Verb)
	})
	rig.Must(b, err)
	return l
}

// replay makes the same writes from a bare client: for each resource its create,
// and then the provider's, by kind and verb, as often as the provider made them.
func replay(b *testing.B, r *rig.Rig, l load, n int) float64 {
	b.Helper()
	model := r.List(b, names.Resource, client.InNamespace(l.tenant.Name), client.Limit(1))[0]
	models := map[string]*kube.Object{
		"resources": model.Object, "providerconfigusages": model.Usage().Now(), "configmaps": model.HasExternals(1)[0].Object,
		"events": r.List(b, kube.Event, client.InNamespace(l.tenant.Name), client.Limit(1))[0].Object,
	}
	counts := map[[3]string]int{{"create", "resources", ""}: n}
	for _, q := range l.writes {
		if models[q.Object.Resource] != nil {
			counts[[3]string{q.Verb, q.Object.Resource, q.Object.Subresource}]++
		}
	}
	b.Logf("writes: %v", counts)
	namespace := r.Tenant(b, rig.Resource, "{}").Name
	ready := follow(b, r, func(o *kube.Object) bool { return o.GetNamespace() == namespace })

	// The provider is stopped, so that it does not answer these.
	pid := r.Provider.Process().PID()
	rig.Must(b, syscall.Kill(pid, syscall.SIGSTOP))
	defer func() { rig.Must(b, syscall.Kill(pid, syscall.SIGCONT)) }()
	return timed(func() {
		parallel(b, n, func(i int) error {
			share := func(key ...string) int { return counts[[3]string(key)]*(i+1)/n - counts[[3]string(key)]*i/n }
			for resource, model := range models {
				var o *kube.Object
				for j := range max(1, share("create", resource, "")) {
					o = model.DeepCopy()
					delete(o.Object, "metadata")
					o.SetNamespace(namespace)
					o.SetName(fmt.Sprintf("bare-%d-%d", i, j))
					o.SetAnnotations(model.GetAnnotations())
					if resource == "events" {
						_ = unstructured.SetNestedField(o.Object, namespace, "involvedObject", "namespace")
					}
					if err := r.Client.Create(b.Context(), o); err != nil {
						return err
					}
				}
				for j := range share("update", resource, "") {
					o.SetLabels(map[string]string{"write": strconv.Itoa(j)})
					if err := r.Client.Update(b.Context(), o); err != nil {
						return err
					}
				}
				for j := range share("patch", resource, "") {
					if err := r.Client.Patch(b.Context(), o,
						client.RawPatch(types.MergePatchType,
							fmt.Appendf(nil, `{"metadata":{"labels":{"patch":"%d"}}}`, j))); err != nil {
						return err
					}
				}
				for j := range share("update", resource, "status") {
					o.Object["status"] = model.DeepCopy().Object["status"]
					_ = unstructured.SetNestedField(o.Object, strconv.Itoa(j), "status", "atProvider", "id")
					if err := r.Client.Status().Update(b.Context(), o); err != nil {
						return err
					}
				}
			}
			return nil
		})
		ready(n)
	})
}

// terraformCPU returns the CPU seconds of one apply and destroy, plug-ins included.
func terraformCPU(b *testing.B) float64 {
	b.Helper()
	terraform := rig.Terraform(b, `resource "null_resource" "a" {}`)
	children := func() float64 {
		var u syscall.Rusage
		rig.Must(b, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &u))
		return time.Duration(u.Utime.Nano() + u.Stime.Nano()).Seconds()
	}
	var seconds []float64
	for range 5 {
		before := children()
		terraform("apply", "-auto-approve").Want(0)
		terraform("destroy", "-auto-approve").Want(0)
		seconds = append(seconds, children()-before)
	}
	return median(seconds)
}

func BenchmarkScale(b *testing.B) {
	var small load
	b.Run("100", func(b *testing.B) {
		small = apply(b, rig.Private(b), 100)
		report(b, "s", small.seconds)
		report(b, "peak-MiB", small.peakMiB)
	})
	b.Run("1000", func(b *testing.B) {
		const n = 1000
		r := rig.Private(b)
		l := apply(b, r, n)
		report(b, "s", l.seconds)
		report(b, "writes/resource", float64(len(l.writes))/n)
		atMost(b, "peak-MiB", l.peakMiB, 150)
		if small.seconds > 0 {
			atMost(b, "times-100's-time", l.seconds/small.seconds, 10)
			atMost(b, "times-100's-memory", l.peakMiB/small.peakMiB, 10)
		}
		cached, err := r.Audit.Matching(func(q audit.Request) bool {
			return q.Who() == plane.ProviderAccount && (q.Verb == "list" || q.Verb == "watch") &&
				(q.Object.Resource == "secrets" || q.Object.Resource == "configmaps")
		})
		rig.Must(b, err)
		atMost(b, "secret-or-configmap-lists", float64(len(cached)), 0)

		bare := replay(b, r, l, n)
		report(b, "bare-s", bare)
		atLeast(b, "of-bare-rate", bare/l.seconds, 0.5)
	})
	b.Run("CPU", func(b *testing.B) {
		const n = 1000
		r := rig.Private(b)
		before := r.Metric(b, "process_cpu_seconds_total")
		l, left := apply(b, r, n), follow(b, r, exists)
		rig.Must(b, r.Client.DeleteAllOf(b.Context(), kube.Named(names.Resource, "", ""), client.InNamespace(l.tenant.Name)))
		left(0)
		ours, theirs := (r.Metric(b, "process_cpu_seconds_total")-before)/n, terraformCPU(b)
		report(b, "ms/resource", ours*1000)
		report(b, "terraform-ms", theirs*1000)
		atLeast(b, "times-less", theirs/ours, 20)
	})
}

func BenchmarkManyStuckNamespaces(b *testing.B) {
	const n = 100
	r := rig.Private(b)
	tenant := r.Tenant(b, rig.Resource, "{track: Unfixed}")
	var namespaces, resources []rig.Handle
	for i := range n {
		name := fmt.Sprint("stuck-", i)
		namespaces = append(namespaces, r.Apply(b, "{apiVersion: v1, kind: Namespace, metadata: {name: "+name+"}}"))
		resources = append(resources,
			r.Apply(b, strings.Replace(tenant.Manifest("", "", ""), "namespace: '"+tenant.Name+"'", "namespace: "+name, 1)))
	}
	follow(b, r, crossplane.Healthy)(n)
	for i := range n {
		namespaces[i].Delete()
		resources[i].Usage().Delete()
	}
	follow(b, r, func(o *kube.Object) bool { return kube.ConditionOf(o, "Synced").Status == "False" })(n)
	left := follow(b, r, exists)
	freed := timed(func() {
		tenant.Config.Patch("{spec: {track: Fixed}}")
		left(0)
	})
	report(b, "resources-gone-s", freed)
	report(b, "namespaces-gone-s", freed+timed(func() {
		for _, namespace := range namespaces {
			namespace.Gone()
		}
	}))
	atMost(b, "backend-objects", float64(len(r.List(b, kube.ConfigMap, client.HasLabels{names.TypeLabel}))), 0)
}
