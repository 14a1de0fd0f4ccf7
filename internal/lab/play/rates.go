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
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/record"
	"github.com/provider-repro/provider-repro/internal/names"
)

// sweepInterval is longer than the namespace controller's pause between sweeps.
const sweepInterval = 10 * time.Second

// measureRates counts the whole cluster's requests. While the namespace is stuck it counts
// from sweep to sweep, since requests come in bursts.
func measureRates(
	ctx context.Context, w *record.Watcher, phase string,
) (rates []history.Rate, evidence string, err error) {
	from, to, err := ratesSpan(ctx, w)
	if err != nil {
		return nil, "", err
	}
	requests, err := w.Cluster.Plane.Audit.Matching(func(q audit.Request) bool {
		at := w.At(q.Received)
		return at >= from && at < to && q.UserAgent != names.RunnerAgent && q.UserAgent != w.Cluster.Backend.Agent
	})
	counts := map[history.Rate]int{}
	for _, q := range requests {
		counts[history.Rate{Phase: phase, User: q.Who(), Verb: q.Verb}]++
	}
	for rate, n := range counts {
		rate.Requests = n
		rate.PerSecond = math.Round(float64(n)/(to-from)*100) / 100
		rates = append(rates, rate)
	}
	slices.SortFunc(rates, func(a, b history.Rate) int {
		return cmp.Or(b.Requests-a.Requests, cmp.Compare(a.User, b.User), cmp.Compare(a.Verb, b.Verb))
	})
	return rates, fmt.Sprintf("%s: %.1f requests a second, over %.0f s",
		phase, float64(len(requests))/(to-from), to-from), err
}

func ratesSpan(ctx context.Context, w *record.Watcher) (from, to float64, err error) {
	const periods = 3
	if !kube.Deleting(w.Get(w.NamespaceKey())) {
		w.Say(fmt.Sprintf("measures the request rates for %s", sweepInterval))
		from = w.Seconds()
		err = cluster.Sleep(ctx, sweepInterval)
		return from, w.Seconds(), err
	}
	w.Say(fmt.Sprintf("measures the request rates over %d sweeps", periods))
	first := max(len(w.History().Sweeps), 1) - 1
	for i := first; i <= first+periods; i++ {
		err := w.Until(ctx, "a further sweep", func() (bool, error) { return len(w.History().Sweeps) > i, nil })
		if err != nil {
			return 0, 0, err
		}
	}
	return w.History().Sweeps[first], w.History().Sweeps[first+periods], nil
}
