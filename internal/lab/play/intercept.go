package play

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A trigger decides which of the requests that match an intercept step meet its fault.
type trigger struct {
	scenario.Intercept
	// inCloud says that it is for calls to the cloud, and not for writes.
	inCloud bool

	mu            sync.Mutex
	matched, hits int
	firstHit      time.Time
	// over ends a hold. The next intercept closes it, and so does the clean-up.
	over chan struct{}
}

// fault returns the fault for the next request that matches, or nil. It is about an object of some name.
func (t *trigger) fault(name string) proxy.Fault {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.matched++; t.matched == max(t.Nth, 1) {
		t.firstHit = time.Now()
	} else if t.firstHit.IsZero() || t.Hold != "" || time.Since(t.firstHit) >= t.For {
		return nil
	}
	// A fault counts once a step can rely on it. So a hold counts when it starts.
	if t.Hold != "" {
		return proxy.Hold{Applied: t.Hold == "after", For: t.For, Holding: func() <-chan struct{} {
			t.mu.Lock()
			defer t.mu.Unlock()
			t.hits++
			return t.over
		}}
	}
	if !t.HasFault() {
		return nil
	}
	switch t.hits++; {
	case t.Refuse != 0:
		return proxy.Refuse{Code: t.Refuse}
	case t.LoseReply:
		return proxy.LoseReply{}
	case t.Only:
		return proxy.Lag{For: t.Lag, Name: name}
	}
	return proxy.Lag{For: t.Lag}
}

// picks says whether the step's kind and object, where it gives them, are those of an object.
func (t *trigger) picks(kind, name string) bool {
	return cmp.Or(t.Kind, kind) == kind && cmp.Or(t.Object, name) == name
}

func (t *trigger) count() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.hits
}

// An interceptor records the provider's writes to a run's objects, and puts faults in them and in its calls.
type interceptor struct {
	watcher   *watcher
	tap       *proxy.Tap
	detachTap func()
	// withChanges says to record which fields each write changes.
	withChanges bool

	mu      sync.Mutex
	current *trigger
	// steps counts the intercept steps, and counts the writes of each sort since the last.
	steps  int
	counts map[string]int
	// written has the fields of each object's last write.
	written map[string]map[string]string
}

// attach starts to record, if there is a proxy. That also keeps the provider's cache fresh.
func (i *interceptor) attach(p *proxy.Proxy) {
	i.current, i.counts, i.written = &trigger{over: make(chan struct{})}, map[string]int{}, map[string]map[string]string{}
	if p == nil {
		return
	}
	i.watcher.tapped.Store(true)
	i.tap = &proxy.Tap{Saw: i.screen, Owns: func(t proxy.Target) bool {
		return i.watcher.ledger.has(kube.Key{Kind: t.Kind, Namespace: t.Namespace, Name: t.Name}) ||
			i.watcher.ledger.has(kube.Key{Kind: t.OwnerKind, Namespace: t.Namespace, Name: t.Owner})
	}}
	i.detachTap = p.Attach(i.tap)
}

// endFaults comes before the clean-up, during which the writes are still followed.
func (i *interceptor) endFaults() {
	if i.current != nil {
		i.set(scenario.Intercept{}, false)
	}
}

func (i *interceptor) detach() {
	if i.tap != nil {
		i.detachTap()
	}
}

// set takes an intercept step, which ends the one before it.
func (i *interceptor) set(step scenario.Intercept, inCloud bool) {
	i.mu.Lock()
	defer i.mu.Unlock()
	close(i.current.over)
	if i.tap != nil {
		i.tap.EndLag()
	}
	i.current = &trigger{Intercept: step, inCloud: inCloud, over: make(chan struct{})}
	i.steps, i.counts = i.steps+1, map[string]int{}
	i.watcher.record(func(h *history.History) {
		h.Intercepts = append(h.Intercepts, history.Intercept{Seconds: i.watcher.seconds(), Step: step})
	})
}

// hits returns how many writes or calls have met the latest step's fault.
func (i *interceptor) hits() int {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.current == nil {
		return 0
	}
	return i.current.count()
}

// screen shows a write of a managed resource to the guard and to the ledger of leftovers, and then goes on as saw.
func (i *interceptor) screen(write proxy.Write) (fault proxy.Fault, ended func(code int)) {
	w := i.watcher
	key := kube.Key{
		Group: write.Group, Kind: w.cluster.kindAt(write.Group, write.Resource),
		Namespace: write.Namespace, Name: write.Name,
	}
	if w.kindAt(key).role != crossplane.Managed {
		return i.saw(write)
	}
	o := &kube.Object{}
	isWhole := o.UnmarshalJSON(write.Body) == nil && write.Verb == "update"
	isStatus := strings.HasSuffix(write.Resource, "/status")
	if !isStatus && !w.guard.AllowsWrite(key, o) {
		return proxy.Refuse{Code: http.StatusForbidden}, func(int) {}
	}
	cancelCreate := func() {}
	if isWhole && !isStatus {
		cancelCreate = w.leftovers.Begin(o)
	}
	if isWhole {
		w.leftovers.Saw(o)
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
func (i *interceptor) saw(w proxy.Write) (fault proxy.Fault, ended func(code int)) {
	write := history.Write{
		Verb: w.Verb, Group: w.Group, Resource: w.Resource, Name: w.Name, Owner: w.Owner, OwnerKind: w.OwnerKind,
		Kind: i.watcher.cluster.kindAt(w.Group, w.Resource), // The body of a patch or of a delete need not say it.
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	kind, name := write.For()
	sort, t := fmt.Sprint(w.Verb, " ", w.Group, " ", w.Resource, " ", kind, " ", name), i.current
	i.counts[sort]++
	write.Seconds, write.Intercept, write.Nth = i.watcher.seconds(), i.steps, i.counts[sort]
	i.describe(&write, w.Body)
	var lines []history.Event
	if !t.inCloud && cmp.Or(t.Verb, w.Verb) == w.Verb && cmp.Or(t.Group, w.Group) == w.Group &&
		cmp.Or(t.Resource, w.Resource) == w.Resource && (t.picks(write.Kind, w.Name) || t.picks(kind, name)) {
		if fault = t.fault(w.Name); fault != nil {
			write.Fault = fault.String()
			lines = append(lines,
				history.Event{Lane: history.LaneAPI, State: history.Failing, Text: write.String(), Mark: history.Fault})
		}
	}
	return fault, func(code int) {
		write.Code, write.Ended = code, i.watcher.seconds()
		i.watcher.record(func(h *history.History) {
			h.Writes = append(h.Writes, write)
			h.Watched = i.tap.Watched()
		}, lines...)
	}
}

// sawCall numbers a call to the cloud, and returns its fault. The calls of an import meet none.
func (i *interceptor) sawCall(c *history.Call) proxy.Fault {
	i.mu.Lock()
	defer i.mu.Unlock()
	sort, t := fmt.Sprint(c.Name, " ", c.Object.Group, " ", c.Object), i.current
	i.counts[sort]++
	c.Intercept, c.Nth = i.steps, i.counts[sort]
	if !t.inCloud || cmp.Or(t.Call, c.Name) != c.Name || !t.picks(c.Object.Kind, c.Object.Name) ||
		i.watcher.isSecond(c.Object) {
		return nil
	}
	return t.fault("")
}

// describe adds what a write's body shows. One that is no whole object in JSON shows nothing.
func (i *interceptor) describe(w *history.Write, body []byte) {
	o := &kube.Object{}
	if o.UnmarshalJSON(body) != nil {
		return
	}
	w.CreatePending = kube.Annotation(o, crossplane.CreatePending)
	if w.IDs = crossplane.IDs(o); externalName(o) != "" && externalName(o) != o.GetName() {
		w.IDs["external name"] = externalName(o)
	}
	if !i.withChanges {
		return
	}
	key, now := kube.KeyOf(o), kube.Leaves(o.Object, "")
	before := i.written[key.Group+key.String()]
	if stored := i.watcher.now(key); before == nil && stored != nil {
		before = kube.Leaves(stored.Object, "")
	}
	for _, path := range slices.Concat(slices.Collect(maps.Keys(now)), slices.Collect(maps.Keys(before))) {
		if part := changeable.FindString(path); part != "" && before != nil && before[path] != now[path] {
			w.Changes = append(w.Changes, part[1:])
		}
	}
	w.Changes, i.written[key.Group+key.String()] = slices.Compact(slices.Sorted(slices.Values(w.Changes))), now
}

// changeable matches the start of a path that tells a reader what a write is for.
var changeable = regexp.MustCompile(`^\.(metadata\.((annotations|labels)\..*|finalizers)|(spec|status)\.\w+)`)
