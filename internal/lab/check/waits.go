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
// Those with an error come first, and failing names them in that order.
func (w *Waits) lines() (lines, failing []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	counts, isError := map[string]map[string]int{}, map[string]bool{}
	for run := range w.runs {
		for _, o := range run.resources() {
			what, state := " to become Ready", kube.ConditionOf(o, "Ready").String()
			if kube.Deleting(o) {
				what, state = " to go", "no error, as during a creation grace period"
			} else if crossplane.AsAwaited(o) || strings.HasSuffix(o.GetName(), scenario.SecondSuffix) {
				continue
			}
			if what = run.plain(o.GetKind()+" "+o.GetName()) + what; counts[what] == nil {
				counts[what] = map[string]int{}
			}
			failure := crossplane.ErrorOf(o)
			says := run.plain(cmp.Or(failure, state))
			counts[what][says]++
			isError[says] = failure != ""
		}
	}
	var others []string
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		errors := counts[what]
		says := slices.MaxFunc(slices.Sorted(maps.Keys(errors)), func(a, b string) int { return errors[a] - errors[b] })
		if line := fmt.Sprintf("%s: %.300s", what, says); isError[says] {
			lines, failing = append(lines, line), append(failing, what)
		} else {
			others = append(others, line)
		}
	}
	return append(lines, others...), failing
}

// Tell says from time to time what is awaited. The function that it returns ends that, and
// returns what was awaited when ctx ended. A state must last to be told, but a resource's first
// error need not: a clean run gives up on an error after 20 s, so it may be seen only once.
func (w *Waits) Tell(ctx context.Context, say func(string)) (stop func() []string) {
	const every, repeat, most = 15 * time.Second, time.Minute, 3
	telling, cancel := context.WithCancel(ctx)
	last := make(chan []string, 1)
	go func() {
		var told, before string
		var at time.Time
		hasFailed := map[string]bool{}
		for play.Sleep(telling, every) == nil {
			lines, failing := w.lines()
			news := told == ""
			for _, what := range failing[:min(len(failing), most)] {
				news, hasFailed[what] = news || !hasFailed[what], true
			}
			message := "Waiting for " + strings.Join(lines[:min(len(lines), most)], "\nWaiting for ")
			if len(lines) > most {
				message += "\nWaiting for " + text.Count(len(lines)-most, "more resource")
			}
			if len(lines) > 0 && (message != told && (message == before || news) || time.Since(at) > repeat) {
				told, at = message, time.Now()
				say(message)
			}
			before = message
		}
		lines, _ := w.lines()
		last <- lines
	}()
	return func() []string {
		cancel()
		return <-last
	}
}
