// Package history records what happens in one run: what the runner does, how its objects
// change, and what the audit log and the proxy see. Verdicts and reports read nothing else.
package history

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Fact is something that happened.
type Fact interface {
	// tell returns its lines of the timeline, without their time and act.
	tell(h *History) []Event
}

// An Entry is a fact with its time.
type Entry[T Fact] struct {
	At   time.Time
	Fact T
}

// A History is safe for concurrent use.
type History struct {
	start   time.Time
	onEvent func(Event)

	mu       sync.Mutex
	act      string
	entries  []Entry[Fact]
	timeline []Event
	objects  map[kube.Key]*kube.Object
	sorted   []*kube.Object // Nil after a change.
	seen     map[types.UID]bool
}

// New starts a history. If onEvent is set, it is told of each line of the timeline.
func New(act string, onEvent func(Event)) *History {
	return &History{start: time.Now(), act: act, onEvent: onEvent, timeline: []Event{}, objects: map[kube.Key]*kube.Object{}, seen: map[types.UID]bool{}}
}

// Begin names the act that what follows belongs to. After an empty one, nothing more goes
// on the timeline.
func (h *History) Begin(act string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.act = act
}

// Add records a fact.
func (h *History) Add(f Fact) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.add(f)
}

func (h *History) add(f Fact) {
	if h.act == "" {
		return
	}
	for _, e := range f.tell(h) {
		e.Seconds, e.Act = h.Seconds(), h.act
		if h.timeline = append(h.timeline, e); h.onEvent != nil {
			h.onEvent(e)
		}
	}
	h.entries = append(h.entries, Entry[Fact]{time.Now(), f})
}

// Observe records an object's new state. Without a cast only its latest state is kept.
func (h *History) Observe(o *kube.Object, exists bool, as *Cast) {
	h.mu.Lock()
	defer h.mu.Unlock()
	key := kube.KeyOf(o)
	change := Changed{Before: h.objects[key], After: o}
	h.objects[key], h.sorted, h.seen[o.GetUID()] = o, nil, true
	if !exists {
		delete(h.objects, key)
		change.After = nil
	}
	if as != nil && (exists || change.Before != nil) {
		change.Cast = *as
		h.add(change)
	}
}

// Now returns an object as it was last seen, or nil if it does not exist.
func (h *History) Now(key kube.Key) *kube.Object {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.objects[key]
}

// Saw says whether an object has ever been observed.
func (h *History) Saw(uid types.UID) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.seen[uid]
}

// Objects returns the objects that exist and that match, in the order of their names.
func (h *History) Objects(match func(*kube.Object) bool) []*kube.Object {
	h.mu.Lock()
	if h.sorted == nil {
		for _, key := range slices.SortedFunc(maps.Keys(h.objects), func(a, b kube.Key) int {
			return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind))
		}) {
			h.sorted = append(h.sorted, h.objects[key])
		}
	}
	all := slices.Clone(h.sorted)
	h.mu.Unlock()
	return slices.DeleteFunc(all, func(o *kube.Object) bool { return !match(o) })
}

// All returns the facts of one type, in order.
func All[T Fact](h *History) []Entry[T] {
	h.mu.Lock()
	defer h.mu.Unlock()
	return all[T](h)
}

func all[T Fact](h *History) (found []Entry[T]) {
	for _, e := range h.entries {
		if f, ok := e.Fact.(T); ok {
			found = append(found, Entry[T]{e.At, f})
		}
	}
	return found
}

// Timeline returns the history as lines for a reader.
func (h *History) Timeline() []Event {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.timeline)
}

// Seconds returns the time since the start.
func (h *History) Seconds() float64 { return math.Round(time.Since(h.start).Seconds()*100) / 100 }
