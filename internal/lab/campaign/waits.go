package campaign

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// waits knows what the runs that are under way are waiting for.
type waits struct {
	mu   sync.Mutex
	runs []*waiter
}

// A waiter is one run. Its plain takes the run's name out of a text.
type waiter struct {
	resources func() []*kube.Object
	plain     func(text string) string
}

func (w *waits) add(run *waiter) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.runs = append(w.runs, run)
}

func (w *waits) remove(run *waiter) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.runs = slices.DeleteFunc(w.runs, func(other *waiter) bool { return other == run })
}

// A wait is one resource that is awaited, and how it stands.
type wait struct {
	what, state string
	isError     bool
}

func (w wait) String() string { return w.what + ": " + text.CutMiddle(w.state, 300) }

// waitFor says only what the resource itself shows.
func waitFor(o *kube.Object) (w wait, isAwaited bool) {
	if !kube.Deleting(o) && (crossplane.AsAwaited(o) || strings.HasSuffix(o.GetName(), scenario.SecondSuffix)) {
		return w, false
	}
	if crossplane.PausedByAnnotation(o) {
		return w, false
	}
	unmet := crossplane.UnmetCondition(o)
	w.what = o.GetKind() + " " + o.GetName() + " to become Ready"
	if kube.ConditionOf(o, "Ready").Status == "True" && crossplane.ErrorOf(o) == "" {
		w.what = o.GetKind() + " " + o.GetName() + " to become " + unmet
	}
	if kube.Deleting(o) {
		w.what = o.GetKind() + " " + o.GetName() + " to go"
	}
	switch message := crossplane.ErrorOf(o); {
	case message != "":
		w.state = message
		w.isError = true
	case len(kube.Conditions(o)) == 0:
		w.state = "the provider has reported nothing"
	case !kube.Deleting(o):
		w.state = kube.ConditionOf(o, unmet).String()
	case kube.ConditionOf(o, "Ready").Status == "True":
		w.state = "the provider has not yet reported its deletion"
	default:
		w.state = kube.ConditionOf(o, "Ready").String()
	}
	return w, true
}

// list has one for each resource that is awaited, with the state that most of its copies have.
// Those with an error come first.
func (w *waits) list() []wait {
	w.mu.Lock()
	defer w.mu.Unlock()
	counts := map[wait]int{}
	for _, run := range w.runs {
		for _, o := range run.resources() {
			if one, isAwaited := waitFor(o); isAwaited {
				one.what = run.plain(one.what)
				one.state = run.plain(one.state)
				counts[one]++
			}
		}
	}
	all := slices.SortedFunc(maps.Keys(counts), func(a, b wait) int {
		return cmp.Or(cmp.Compare(a.what, b.what), counts[b]-counts[a], cmp.Compare(a.state, b.state))
	})
	var failing, others []wait
	for _, one := range slices.CompactFunc(all, func(a, b wait) bool { return a.what == b.what }) {
		if one.isError {
			failing = append(failing, one)
		} else {
			others = append(others, one)
		}
	}
	return slices.Concat(failing, others)
}

// report says from time to time what is awaited. The function that it returns ends that, and
// returns what was awaited when ctx ended. A state must last to be said, but a resource's first
// error need not: a clean run gives up on an error after 20 s, so it may be seen only once.
func (w *waits) report(ctx context.Context, say func(string)) (stop func() []string) {
	const every, repeat, most = 15 * time.Second, time.Minute, 3
	reporting, cancel := context.WithCancel(ctx)
	last := make(chan []wait, 1)
	go func() {
		var said, previous string
		var saidAt time.Time
		hasFailed := map[string]bool{}
		for cluster.Sleep(reporting, every) == nil {
			all := w.list()
			isNews := said == ""
			var lines []string
			for _, one := range all[:min(len(all), most)] {
				lines = append(lines, "Waiting for "+one.String())
				isNews = isNews || one.isError && !hasFailed[one.what]
				hasFailed[one.what] = hasFailed[one.what] || one.isError
			}
			if len(all) > most {
				lines = append(lines, "Waiting for "+text.Count(len(all)-most, "more resource"))
			}
			message := strings.Join(lines, "\n")
			hasChanged := message != said && (message == previous || isNews)
			if message != "" && (hasChanged || time.Since(saidAt) > repeat) {
				said = message
				saidAt = time.Now()
				say(message)
			}
			previous = message
		}
		last <- w.list()
	}()
	return func() (lines []string) {
		cancel()
		for _, one := range <-last {
			lines = append(lines, one.String())
		}
		return lines
	}
}
