package fault

import (
	"reflect"
	"sync"

	"github.com/crossplane/crossplane-runtime/v2/pkg/logging"
	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/provider-repro/provider-repro/apis/settings"
)

// A Resource identifies a managed resource.
type Resource struct {
	Kind schema.GroupKind
	Name types.NamespacedName
	UID  types.UID
}

// A Config is one generation of a config's faults.
type Config struct {
	UID        types.UID
	Generation int64
	Faults     settings.Faults
}

// An Injector holds what outlives a call: the counts behind times, the metrics,
// and the signal that wakes waiting calls when a config changes.
type Injector struct {
	log   logging.Logger
	exit  func(status int)
	fired *prometheus.CounterVec

	mu     sync.Mutex
	edit   chan struct{}
	counts map[resourceKey]map[Operation]*count
}

type resourceKey struct {
	kind schema.GroupKind
	name types.NamespacedName
}

type count struct {
	resource types.UID
	since    Config
	calls    int64
}

// NewInjector returns an Injector that calls exit for the outcome Crash.
func NewInjector(log logging.Logger, metrics prometheus.Registerer, exit func(status int)) *Injector {
	in := &Injector{
		log:    log,
		exit:   exit,
		edit:   make(chan struct{}),
		counts: map[resourceKey]map[Operation]*count{},
		fired: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "provider_repro_faults_total",
			Help: "Faults that have fired.",
		}, []string{"operation", "outcome", "kind"}),
	}
	metrics.MustRegister(in.fired, prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "provider_repro_fault_counters",
		Help: "Resources whose calls are being counted for a fault with times.",
	}, func() float64 {
		in.mu.Lock()
		defer in.mu.Unlock()
		return float64(len(in.counts))
	}))
	return in
}

// Edited wakes the waiting calls, and restarts the count of each fault that this
// generation of a config has changed. It may be called late, and more than once.
func (in *Injector) Edited(now Config) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for key, ops := range in.counts {
		for op, c := range ops {
			if c.since.UID == now.UID && c.since.Generation < now.Generation && !sameFault(op, c.since, now) {
				delete(ops, op)
			}
		}
		if len(ops) == 0 {
			delete(in.counts, key)
		}
	}
	close(in.edit)
	in.edit = make(chan struct{})
}

// Forget drops the counts of a resource that is gone.
func (in *Injector) Forget(kind schema.GroupKind, name types.NamespacedName) {
	in.mu.Lock()
	defer in.mu.Unlock()
	delete(in.counts, resourceKey{kind, name})
}

func (in *Injector) nextEdit() <-chan struct{} {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.edit
}

// take counts a call, and says whether the fault for op fires on it.
func (in *Injector) take(r Resource, op Operation, cfg Config) bool {
	times := op.in(cfg.Faults).Times
	if times == nil {
		return true
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	key := resourceKey{r.Kind, r.Name}
	if in.counts[key] == nil {
		in.counts[key] = map[Operation]*count{}
	}
	c := in.counts[key][op]
	if c == nil || c.resource != r.UID || c.since.UID != cfg.UID || !sameFault(op, c.since, cfg) {
		c = &count{resource: r.UID, since: cfg}
		in.counts[key][op] = c
	}
	c.calls++
	return c.calls <= *times
}

func (in *Injector) report(r Resource, op Operation, outcome settings.Outcome) {
	in.fired.WithLabelValues(string(op), string(outcome), r.Kind.Kind).Inc()
	in.log.Info("Fault fired", "operation", op, "outcome", outcome, "kind",
		r.Kind.Kind, "namespace", r.Name.Namespace, "name", r.Name.Name)
}

func sameFault(op Operation, a, b Config) bool {
	return reflect.DeepEqual(op.in(a.Faults), op.in(b.Faults))
}
