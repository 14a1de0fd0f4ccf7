package play

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// planeLogs records what only the private control plane shows of a run: the provider's exits,
// panics and change log, and the audit log.
type planeLogs struct {
	watcher   *watcher
	namespace string

	mu sync.Mutex
	// These count what has been read of each.
	requests, exits, panics, changes, refusals int
}

// follow skips what came before the run, and then reads on until the run's end.
func (l *planeLogs) follow() error {
	p := l.watcher.cluster.Plane
	l.namespace = l.watcher.namespaceKey().Name
	requests, err := p.Audit.Requests()
	panics, panicsErr := p.Provider.Panics()
	l.requests, l.panics, l.exits = len(requests), len(panics), len(p.Provider.Exits())
	l.refusals = len(p.Network.Refusals())
	if p.Provider.Changes != nil {
		l.changes = len(p.Provider.Changes.All())
	}
	go func() {
		for Sleep(l.watcher.lifetime, paced(2*tick)) == nil {
			l.catchUp()
		}
	}()
	return cmp.Or(err, panicsErr)
}

// catchUp reads what is new. The next call reads what this one could not.
func (l *planeLogs) catchUp() {
	w, p := l.watcher, l.watcher.cluster.Plane
	if p == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	exits := p.Provider.Exits() // These come first, so that the panic behind each is read too.
	panics, _ := p.Provider.Panics()
	for _, found := range unread(panics, &l.panics) {
		if found.Fatal || l.isOwn(found.Line) {
			w.record(func(h *history.History) {
				h.Panics = append(h.Panics, history.Panic{Seconds: w.seconds(), Line: found.Line, Fatal: found.Fatal})
			})
		}
	}
	for _, exit := range unread(exits, &l.exits) {
		w.record(func(h *history.History) {
			if !exit.Killed {
				h.Exits = append(h.Exits, history.Exit{Seconds: w.seconds(), Status: exit.Status, Log: exit.Log})
			}
		}, history.Event{
			Lane: history.LaneProvider, State: history.Failing, Text: "exits, and is started again", Mark: history.Restart,
		})
	}
	if p.Provider.Changes != nil {
		for _, change := range unread(p.Provider.Changes.All(), &l.changes) {
			if w.ledger.has(change.Resource) {
				op := history.Operation{
					Moment: history.Moment{Seconds: w.at(change.At), Object: change.Resource}, Verb: change.Operation,
				}
				w.record(func(h *history.History) { h.Operations = append(h.Operations, op) })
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

// isOwn says whether a line of the provider's log is about one of the run's resources.
func (l *planeLogs) isOwn(line string) bool {
	return l.watcher.scenario.Mentions(line) || slices.ContainsFunc(l.watcher.resources(), func(o *kube.Object) bool {
		return strings.Contains(line, `"`+o.GetName()+`"`) && strings.Contains(line, `"`+o.GetKind()+`"`)
	})
}

func unread[T any](all []T, read *int) []T {
	if len(all) <= *read {
		return nil
	}
	defer func() { *read = len(all) }()
	return all[*read:]
}

func (l *planeLogs) audited(q audit.Request) {
	w := l.watcher
	switch object := q.Object; {
	case q.UserAgent == w.cluster.Backend.Agent:
		if slices.ContainsFunc(w.cluster.Backend.Kinds, func(k schema.GroupVersionKind) bool {
			return w.now(kube.KeyOf(kube.Named(k, object.Namespace, object.Name))) != nil
		}) {
			w.record(func(h *history.History) { h.BackendCalls = append(h.BackendCalls, q.Verb) })
		}
	case object.Namespace == "" || object.Namespace != l.namespace:
	case q.Verb == "deletecollection" && q.Who() == "namespace-controller" && object.Resource == "secrets":
		// Each sweep visits each kind once. One that fails is retried within milliseconds, and those repeats tell nothing.
		var lines []history.Event
		if earlier := w.sofar().Sweeps; len(earlier) > 0 && w.at(q.Received)-earlier[len(earlier)-1] >= 2 {
			lines = append(lines, history.Event{Lane: history.LaneNamespace, State: history.Deleting, Text: "is swept again"})
		}
		w.record(func(h *history.History) { h.Sweeps = append(h.Sweeps, w.at(q.Received)) }, lines...)
	case q.Verb == "create" && object.Resource == "providerconfigusages" && q.Response.Code == http.StatusForbidden:
		line := history.Event{
			Lane: history.LaneAPI, State: history.Failing, Text: "403: " + q.Response.Message, Mark: history.Refusal,
		}
		if slices.Contains(w.sofar().Refusals, q.Response.Message) {
			line.Text = "403 again"
		}
		var lines []history.Event
		// A usage is named after its resource's UID. That of a mere copy is not shown.
		if kube.String(w.now(w.first(isResource)), "metadata", "uid") == object.Name || len(w.resources()) < 2 {
			lines = append(lines, line)
		}
		w.record(func(h *history.History) { h.Refusals = append(h.Refusals, q.Response.Message) }, lines...)
	}
}
