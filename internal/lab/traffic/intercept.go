package traffic

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/lab/record"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// An Interceptor records the provider's writes to a run's objects, and puts faults in them and in its calls.
type Interceptor struct {
	watcher   *record.Watcher
	tap       *proxy.Tap
	detachTap func()
	// withChanges says to record which fields each write changes.
	withChanges bool

	mu      sync.Mutex
	current *trigger
	// steps counts the intercept steps, and counts the writes of each sort since the last.
	steps  int
	counts map[string]int
	// stored has the fields that the last successful write to each part has had.
	stored map[part]map[string]string
}

// NewInterceptor returns that of a run.
func NewInterceptor(w *record.Watcher, withChanges bool) *Interceptor {
	return &Interceptor{
		watcher:     w,
		withChanges: withChanges,
		current:     &trigger{over: make(chan struct{})},
		counts:      map[string]int{},
		stored:      map[part]map[string]string{},
	}
}

// Attach starts to record, if there is a proxy. That also keeps the provider's cache fresh.
func (i *Interceptor) Attach(p *proxy.Proxy) {
	if p == nil {
		return
	}
	i.watcher.SeesWrites.Store(true)
	i.tap = &proxy.Tap{Saw: i.screen, Owns: func(t proxy.Target) bool {
		return i.watcher.Ownership.Has(kube.Key{Kind: t.Kind, Namespace: t.Namespace, Name: t.Name}) ||
			i.watcher.Ownership.Has(kube.Key{Kind: t.OwnerKind, Namespace: t.Namespace, Name: t.Owner})
	}}
	i.detachTap = p.Attach(i.tap)
}

// EndFaults comes before the clean-up, during which the writes are still followed.
func (i *Interceptor) EndFaults() {
	i.Set(scenario.Intercept{}, false)
}

// Detach ends the recording of writes.
func (i *Interceptor) Detach() {
	if i.tap != nil {
		i.detachTap()
	}
}

// Set takes an intercept step, which ends the one before it.
func (i *Interceptor) Set(step scenario.Intercept, inCloud bool) {
	i.mu.Lock()
	defer i.mu.Unlock()
	close(i.current.over)
	if i.tap != nil {
		i.tap.EndLag()
	}
	i.current = &trigger{Intercept: step, inCloud: inCloud, over: make(chan struct{})}
	i.steps++
	i.counts = map[string]int{}
	i.watcher.Record(func(h *history.History) {
		h.Intercepts = append(h.Intercepts, history.Intercept{Seconds: i.watcher.Seconds(), Step: step})
	})
}

// Hits returns how many writes or calls have met the latest step's fault.
func (i *Interceptor) Hits() int {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.current.count()
}

// screen shows a write of a managed resource to the guard and to the ledger of leftovers, and then goes on as saw.
func (i *Interceptor) screen(write proxy.Write) (fault proxy.Fault, ended func(code int)) {
	w := i.watcher
	key := kube.Key{
		Group: write.Group, Kind: w.Cluster.KindServedAt(write.Group, write.Resource),
		Namespace: write.Namespace, Name: write.Name,
	}
	if w.KindOf(key).Role != crossplane.Managed {
		return i.saw(write)
	}
	o := &kube.Object{}
	isWhole := o.UnmarshalJSON(write.Body) == nil && write.Verb == "update"
	isStatus := strings.HasSuffix(write.Resource, "/status")
	if !isStatus && !w.Guard.AllowsWrite(key, o) {
		return proxy.Refuse{Code: http.StatusForbidden}, func(int) {}
	}
	cancelCreate := func() {}
	if isWhole && !isStatus {
		cancelCreate = w.Leftovers.Begin(o)
	}
	if isWhole {
		w.Leftovers.Saw(o)
	}
	fault, recordEnd := i.saw(write)
	return fault, func(code int) {
		if code != http.StatusOK {
			cancelCreate()
		}
		recordEnd(code)
	}
}

// saw returns the fault for a write, and the function that records how it ended.
func (i *Interceptor) saw(w proxy.Write) (fault proxy.Fault, ended func(code int)) {
	write := history.Write{
		Verb: w.Verb, Group: w.Group, Resource: w.Resource, Name: w.Name, Owner: w.Owner, OwnerKind: w.OwnerKind,
		Kind: i.watcher.Cluster.KindServedAt(w.Group, w.Resource), // The body of a patch or of a delete need not say it.
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	kind, name := write.For()
	sort := fmt.Sprint(w.Verb, " ", w.Group, " ", w.Resource, " ", kind, " ", name)
	t := i.current
	i.counts[sort]++
	write.Seconds = i.watcher.Seconds()
	write.Intercept = i.steps
	write.Nth = i.counts[sort]
	noteStored := i.describe(&write, w.Body)
	var lines []history.Event
	if !t.inCloud && cmp.Or(t.Verb, w.Verb) == w.Verb && cmp.Or(t.Group, w.Group) == w.Group &&
		cmp.Or(t.Resource, w.Resource) == w.Resource && (t.picks(write.Kind, w.Name) || t.picks(kind, name)) {
		fault = t.fault(w.Name)
	}
	if fault != nil {
		write.Fault = fault.String()
		lines = append(lines,
			history.Event{Lane: history.LaneAPI, State: history.Failing, Text: write.String(), Mark: history.Fault})
	}
	return fault, func(code int) {
		if code == http.StatusOK || code == http.StatusCreated {
			noteStored()
		}
		write.Code = code
		write.Ended = i.watcher.Seconds()
		i.watcher.Record(func(h *history.History) {
			h.Writes = append(h.Writes, write)
			h.Watched = i.tap.Watched()
		}, lines...)
	}
}

// sawCall numbers a call to the cloud, and returns its fault. The calls of an import meet none.
func (i *Interceptor) sawCall(c *history.Call) proxy.Fault {
	i.mu.Lock()
	defer i.mu.Unlock()
	sort := fmt.Sprint(c.Name, " ", c.Object.Group, " ", c.Object)
	t := i.current
	i.counts[sort]++
	c.Intercept = i.steps
	c.Nth = i.counts[sort]
	if !t.inCloud || cmp.Or(t.Call, c.Name) != c.Name || !t.picks(c.Object.Kind, c.Object.Name) ||
		i.watcher.IsSecond(c.Object) {
		return nil
	}
	return t.fault("")
}
