package record

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/confine"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// PlaneLogs records what only the private control plane shows of a run: the provider's exits,
// panics and change log, and the audit log.
type PlaneLogs struct {
	watcher   *Watcher
	namespace string

	mu sync.Mutex
	// These count what has been read of each.
	requests, exits, panics, changes, refusals int
}

// NewPlaneLogs returns those of a run.
func NewPlaneLogs(w *Watcher) *PlaneLogs { return &PlaneLogs{watcher: w} }

// Follow skips what came before the run, and then reads on until the run's end.
func (l *PlaneLogs) Follow() error {
	p := l.watcher.Cluster.Plane
	l.namespace = l.watcher.NamespaceKey().Name
	requests, err := p.Audit.Requests()
	panics, panicsErr := p.Provider.Panics()
	l.requests = len(requests)
	l.panics = len(panics)
	l.exits = len(p.Provider.Exits())
	l.refusals = len(p.Network.Refusals())
	if p.Provider.Changes != nil {
		l.changes = len(p.Provider.Changes.All())
	}
	go func() {
		for cluster.Sleep(l.watcher.Lifetime, cluster.Paced(2*cluster.Tick)) == nil {
			l.CatchUp()
		}
	}()
	return errors.Join(err, panicsErr)
}

// CatchUp reads what is new. The next call reads what this one could not.
func (l *PlaneLogs) CatchUp() {
	w, p := l.watcher, l.watcher.Cluster.Plane
	if p == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	exits := p.Provider.Exits() // These come first, so that the panic behind each is read too.
	panics, _ := p.Provider.Panics()
	for _, found := range unread(panics, &l.panics) {
		resource, isNamed := l.resourceIn(found.Line)
		if found.Fatal || isNamed || w.Scenario.Mentions(found.Line) {
			seen := history.Panic{Seconds: w.Seconds(), Line: found.Line, Object: resource, Fatal: found.Fatal}
			w.Record(func(h *history.History) { h.Panics = append(h.Panics, seen) })
		}
	}
	for _, exit := range unread(exits, &l.exits) {
		w.Record(func(h *history.History) {
			if !exit.Killed {
				h.Exits = append(h.Exits, history.Exit{Seconds: w.Seconds(), Status: exit.Status, Log: exit.Log})
			}
		}, history.Event{
			Lane: history.LaneProvider, State: history.Failing, Text: "exits, and is started again", Mark: history.Restart,
		})
	}
	if p.Provider.Changes != nil {
		for _, change := range unread(p.Provider.Changes.All(), &l.changes) {
			if w.Ownership.Has(change.Resource) {
				op := history.Operation{
					Moment: history.Moment{Seconds: w.At(change.At), Object: change.Resource}, Verb: change.Operation,
				}
				w.Record(func(h *history.History) { h.Operations = append(h.Operations, op) })
			}
		}
	}
	for _, refusal := range unread(p.Network.Refusals(), &l.refusals) {
		l.recordRefusal(refusal)
	}
	requests, _ := p.Audit.Requests()
	for _, q := range unread(requests, &l.requests) {
		l.audited(q)
	}
}

// recordRefusal notes the first refusal of each address.
func (l *PlaneLogs) recordRefusal(refusal confine.Refusal) {
	call := history.RefusedCall{Seconds: l.watcher.At(refusal.At), Address: refusal.Address, Flag: refusal.Flag}
	l.watcher.Record(func(h *history.History) {
		if !slices.ContainsFunc(h.RefusedCalls, func(c history.RefusedCall) bool { return c.Address == call.Address }) {
			h.RefusedCalls = append(h.RefusedCalls, call)
		}
	})
}

// resourceIn returns the run's resource that a line of the provider's log is about.
func (l *PlaneLogs) resourceIn(line string) (resource kube.Key, found bool) {
	for _, o := range l.watcher.Resources() {
		isNamed := strings.Contains(line, `"`+o.GetName()+`"`) && strings.Contains(line, `"`+o.GetKind()+`"`)
		if isNamed && (o.GetNamespace() == "" || strings.Contains(line, `"`+o.GetNamespace()+`"`)) {
			return kube.KeyOf(o), true
		}
	}
	return kube.Key{}, false
}

func unread[T any](all []T, read *int) []T {
	if len(all) <= *read {
		return nil
	}
	defer func() { *read = len(all) }()
	return all[*read:]
}

func (l *PlaneLogs) audited(q audit.Request) {
	w := l.watcher
	switch object := q.Object; {
	case q.UserAgent == w.Cluster.Backend.Agent:
		if slices.ContainsFunc(w.Cluster.Backend.Kinds, func(k schema.GroupVersionKind) bool {
			return w.Get(kube.KeyOf(kube.Named(k, object.Namespace, object.Name))) != nil
		}) {
			w.Record(func(h *history.History) { h.BackendCalls = append(h.BackendCalls, q.Verb) })
		}
	case object.Namespace == "" || object.Namespace != l.namespace:
	case q.Verb == "deletecollection" && q.Who() == "namespace-controller" && object.Resource == "secrets":
		// Each sweep visits each kind once. One that fails is retried within milliseconds, and those repeats tell nothing.
		var lines []history.Event
		if earlier := w.History().Sweeps; len(earlier) > 0 && w.At(q.Received)-earlier[len(earlier)-1] >= 2 {
			lines = append(lines, history.Event{Lane: history.LaneNamespace, State: history.Deleting, Text: "is swept again"})
		}
		w.Record(func(h *history.History) { h.Sweeps = append(h.Sweeps, w.At(q.Received)) }, lines...)
	case q.Verb == "create" && object.Resource == "providerconfigusages" && q.Response.Code == http.StatusForbidden:
		line := history.Event{
			Lane: history.LaneAPI, State: history.Failing, Text: "403: " + q.Response.Message, Mark: history.Refusal,
		}
		if slices.Contains(w.History().Refusals, q.Response.Message) {
			line.Text = "403 again"
		}
		var lines []history.Event
		// A usage is named after its resource's UID. That of a mere copy is not shown.
		if kube.String(w.Get(w.First(cluster.IsResource)), "metadata", "uid") == object.Name || len(w.Resources()) < 2 {
			lines = append(lines, line)
		}
		w.Record(func(h *history.History) { h.Refusals = append(h.Refusals, q.Response.Message) }, lines...)
	}
}
