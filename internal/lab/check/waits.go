package check

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// Waits knows what the runs that are under way are waiting for.
type Waits struct {
	mu   sync.Mutex
	runs map[*waiter]bool
}

// A waiter is one run. Its plain takes the run's name out of a text.
type waiter struct {
	resources func() []*kube.Object
	plain     func(text string) string
}

// Add follows a run until done is called.
func (w *Waits) Add(resources func() []*kube.Object, plain func(string) string) (done func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	run := &waiter{resources, plain}
	if w.runs == nil {
		w.runs = map[*waiter]bool{}
	}
	w.runs[run] = true
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.runs, run)
	}
}

// lines has one for each resource that is awaited, with the error that most of its copies have.
func (w *Waits) lines() (lines []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	counts := map[string]map[string]int{}
	for run := range w.runs {
		for _, o := range run.resources() {
			what, says := " to become Ready", cmp.Or(crossplane.ErrorOf(o), kube.ConditionOf(o, "Ready").String())
			if kube.Deleting(o) {
				what, says = " to go", cmp.Or(crossplane.ErrorOf(o), "no error, as during a creation grace period")
			} else if crossplane.AsAwaited(o) || strings.HasSuffix(o.GetName(), scenario.SecondSuffix) {
				continue
			}
			if what = run.plain(o.GetKind()+" "+o.GetName()) + what; counts[what] == nil {
				counts[what] = map[string]int{}
			}
			counts[what][run.plain(says)]++
		}
	}
	for what, errors := range counts {
		says := slices.MaxFunc(slices.Sorted(maps.Keys(errors)), func(a, b string) int { return errors[a] - errors[b] })
		lines = append(lines, fmt.Sprintf("%s: %.300s", what, says))
	}
	return slices.Sorted(slices.Values(lines))
}

// Tell says from time to time what is awaited. The function that it returns ends that, and
// returns what was awaited when ctx ended.
func (w *Waits) Tell(ctx context.Context, say func(string)) (stop func() []string) {
	const every, repeat, most = 15 * time.Second, time.Minute, 3
	telling, cancel := context.WithCancel(ctx)
	last := make(chan []string, 1)
	go func() {
		var told, before string
		var at time.Time
		for play.Sleep(telling, every) == nil {
			lines := w.lines()
			message := "Waiting for " + strings.Join(lines[:min(len(lines), most)], "\nWaiting for ")
			if len(lines) > most {
				message += "\nWaiting for " + text.Count(len(lines)-most, "more resource")
			}
			if len(lines) > 0 && (message != told && (message == before || told == "") || time.Since(at) > repeat) {
				told, at = message, time.Now()
				say(message)
			}
			before = message
		}
		last <- w.lines()
	}()
	return func() []string {
		cancel()
		return <-last
	}
}
