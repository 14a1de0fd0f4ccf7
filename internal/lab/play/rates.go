package play

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/names"
)

// sweepInterval is longer than the namespace controller's pause between sweeps.
const sweepInterval = 10 * time.Second

// measureRates counts the whole cluster's requests. While the namespace is stuck it counts
// from sweep to sweep, since requests come in bursts.
func measureRates(ctx context.Context, w *watcher, phase string) (rates []history.Rate, evidence string, err error) {
	from, to, err := ratesSpan(ctx, w)
	if err != nil {
		return nil, "", err
	}
	requests, err := w.cluster.Plane.Audit.Matching(func(q audit.Request) bool {
		at := w.at(q.Received)
		return at >= from && at < to && q.UserAgent != names.RunnerAgent && q.UserAgent != w.cluster.Backend.Agent
	})
	counts := map[history.Rate]int{}
	for _, q := range requests {
		counts[history.Rate{Phase: phase, User: q.Who(), Verb: q.Verb}]++
	}
	for rate, n := range counts {
		rate.Requests, rate.PerSecond = n, math.Round(float64(n)/(to-from)*100)/100
		rates = append(rates, rate)
	}
	slices.SortFunc(rates, func(a, b history.Rate) int {
		return cmp.Or(b.Requests-a.Requests, cmp.Compare(a.User, b.User), cmp.Compare(a.Verb, b.Verb))
	})
	return rates, fmt.Sprintf("%s: %.1f requests a second, over %.0f s",
		phase, float64(len(requests))/(to-from), to-from), err
}

func ratesSpan(ctx context.Context, w *watcher) (from, to float64, err error) {
	const periods = 3
	if !kube.Deleting(w.now(w.namespaceKey())) {
		w.say(fmt.Sprintf("measures the request rates for %s", sweepInterval))
		from, err = w.seconds(), Sleep(ctx, sweepInterval)
		return from, w.seconds(), err
	}
	w.say(fmt.Sprintf("measures the request rates over %d sweeps", periods))
	first := max(len(w.sofar().Sweeps), 1) - 1
	for i := first; i <= first+periods; i++ {
		err := w.until(ctx, "a further sweep", func() (bool, error) { return len(w.sofar().Sweeps) > i, nil })
		if err != nil {
			return 0, 0, err
		}
	}
	return w.sofar().Sweeps[first], w.sofar().Sweeps[first+periods], nil
}
