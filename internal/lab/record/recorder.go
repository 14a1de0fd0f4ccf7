// Package record writes a run's history: from the watches of its objects, from the logs of a private
// control plane, and from listings of the cloud. It changes nothing.
package record

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Recorder writes a run's history, and keeps the latest state of each of its objects.
// Steps read only that, so a verdict rests on nothing that the watches have not seen.
type Recorder struct {
	start   time.Time
	onEvent func(history.Event)

	mu      sync.Mutex
	act     string
	history history.History
	objects map[kube.Key]*kube.Object
	sorted  []*kube.Object // Nil after a change.
	seen    map[types.UID]bool
	delays  delays
}

func newRecorder(onEvent func(history.Event)) *Recorder {
	return &Recorder{
		start: time.Now(), onEvent: onEvent, act: scenario.Provoke, history: history.History{Version: history.Version},
		objects: map[kube.Key]*kube.Object{}, seen: map[types.UID]bool{},
	}
}

// At returns a time as seconds since the start.
func (r *Recorder) At(t time.Time) float64 { return math.Round(t.Sub(r.start).Seconds()*1000) / 1000 }

// Seconds returns the time since the start.
func (r *Recorder) Seconds() float64 { return r.At(time.Now()) }

// Begin names the act that what follows belongs to. After an empty one, the timeline is closed.
func (r *Recorder) Begin(act string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.act = act
}

// Record lets add append to the history, and puts some lines on the timeline.
func (r *Recorder) Record(add func(*history.History), lines ...history.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if add != nil {
		add(&r.history)
	}
	if r.act == "" {
		return
	}
	for _, e := range lines {
		e.Seconds = math.Round(r.Seconds()*100) / 100
		e.Act = r.act
		r.history.Timeline = append(r.history.Timeline, e)
		if r.onEvent != nil {
			r.onEvent(e)
		}
	}
}

// Say tells on the timeline what repro does.
func (r *Recorder) Say(text string) {
	r.Record(nil, history.Event{Lane: history.LaneRunner, Text: text})
}

// History returns the history. Its lists only grow, so it stays as it is.
func (r *Recorder) History() history.History {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.history
}

// Observe keeps an object's new state, and returns the one before. The label puts the change on the timeline.
func (r *Recorder) Observe(o *kube.Object, exists bool, label history.Label) (before *kube.Object) {
	r.mu.Lock()
	key, after := kube.KeyOf(o), o
	before = r.objects[key]
	r.objects[key] = o
	r.sorted = nil
	r.seen[o.GetUID()] = true
	r.delays.measure(before, o)
	if !exists {
		delete(r.objects, key)
		after = nil
	}
	r.mu.Unlock()
	if exists || before != nil {
		r.Record(nil, label.News(before, after)...)
	}
	return before
}

// Get returns an object as it was last seen, or nil if it does not exist.
func (r *Recorder) Get(key kube.Key) *kube.Object {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.objects[key]
}

// HasSeen says whether an object has ever been observed.
func (r *Recorder) HasSeen(uid types.UID) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.seen[uid]
}

// Matching returns the objects that exist and that match, in the order of their names.
func (r *Recorder) Matching(match func(*kube.Object) bool) []*kube.Object {
	r.mu.Lock()
	if r.sorted == nil {
		for _, key := range slices.SortedFunc(maps.Keys(r.objects), byName) {
			r.sorted = append(r.sorted, r.objects[key])
		}
	}
	all := slices.Clone(r.sorted)
	r.mu.Unlock()
	return slices.DeleteFunc(all, func(o *kube.Object) bool { return !match(o) })
}

func byName(a, b kube.Key) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind))
}
