package play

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

// A recorder writes a run's history, and keeps the latest state of each of its objects.
// Steps read only that, so a verdict rests on nothing that the watches have not seen.
type recorder struct {
	start   time.Time
	onEvent func(history.Event)

	mu      sync.Mutex
	act     string
	history history.History
	objects map[kube.Key]*kube.Object
	sorted  []*kube.Object // Nil after a change.
	seen    map[types.UID]bool
}

func newRecorder(onEvent func(history.Event)) *recorder {
	return &recorder{
		start: time.Now(), onEvent: onEvent, act: scenario.Provoke, history: history.History{Version: history.Version},
		objects: map[kube.Key]*kube.Object{}, seen: map[types.UID]bool{},
	}
}

// at returns a time as seconds since the start.
func (r *recorder) at(t time.Time) float64 { return math.Round(t.Sub(r.start).Seconds()*1000) / 1000 }

func (r *recorder) seconds() float64 { return r.at(time.Now()) }

// begin names the act that what follows belongs to. After an empty one, the history is closed.
func (r *recorder) begin(act string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.act = act
}

// record lets add append to the history, and puts some lines on the timeline.
func (r *recorder) record(add func(*history.History), lines ...history.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.act == "" {
		return
	}
	if add != nil {
		add(&r.history)
	}
	for _, e := range lines {
		e.Seconds, e.Act = math.Round(r.seconds()*100)/100, r.act
		if r.history.Timeline = append(r.history.Timeline, e); r.onEvent != nil {
			r.onEvent(e)
		}
	}
}

// say tells on the timeline what repro does.
func (r *recorder) say(text string) {
	r.record(nil, history.Event{Lane: history.LaneRunner, Text: text})
}

// sofar returns the history. Its lists only grow, so it stays as it is.
func (r *recorder) sofar() history.History {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.history
}

// observe keeps an object's new state, and returns the one before. The label puts the change on the timeline.
func (r *recorder) observe(o *kube.Object, exists bool, label history.Label) (before *kube.Object) {
	r.mu.Lock()
	key, after := kube.KeyOf(o), o
	before, r.objects[key], r.sorted, r.seen[o.GetUID()] = r.objects[key], o, nil, true
	if !exists {
		delete(r.objects, key)
		after = nil
	}
	r.mu.Unlock()
	if exists || before != nil {
		r.record(nil, label.News(before, after)...)
	}
	return before
}

// now returns an object as it was last seen, or nil if it does not exist.
func (r *recorder) now(key kube.Key) *kube.Object {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.objects[key]
}

// saw says whether an object has ever been observed.
func (r *recorder) saw(uid types.UID) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.seen[uid]
}

// matching returns the objects that exist and that match, in the order of their names.
func (r *recorder) matching(match func(*kube.Object) bool) []*kube.Object {
	r.mu.Lock()
	if r.sorted == nil {
		for _, key := range slices.SortedFunc(maps.Keys(r.objects), func(a, b kube.Key) int {
			return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind))
		}) {
			r.sorted = append(r.sorted, r.objects[key])
		}
	}
	all := slices.Clone(r.sorted)
	r.mu.Unlock()
	return slices.DeleteFunc(all, func(o *kube.Object) bool { return !match(o) })
}
