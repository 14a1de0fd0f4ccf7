// Package schedule decides which runs play side by side, for repro run and repro check alike.
package schedule

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Run is one scenario to play.
type Run struct {
	Scenario scenario.Scenario
	Options  play.Options
	// Batch, if set, keeps it apart from the runs that have another.
	Batch string
	// TimeToKill is how long it takes to come to its kill. Runs that share one are started to come to it together.
	TimeToKill time.Duration
	// Done is told how it has ended.
	Done func(play.Outcome)
}

// Sharing says which other runs one can be played beside.
type Sharing int

// The ways to share a cluster.
const (
	Freely Sharing = iota
	// WithKills is for a run that kills the provider. One kill serves all of a batch.
	WithKills
	Alone
)

// Sharing returns the run's own.
func (r Run) Sharing() Sharing {
	switch s := r.Scenario; {
	// Rates are the whole cluster's, so a run that measures them needs it alone.
	case s.Needs.WholeCluster != "" || s.HasFixedNames() || r.Options.Rates:
		return Alone
	case s.Restarts():
		return WithKills
	}
	return Freely
}

// batch is the same for runs that may play side by side. The older provider's come first.
func (r Run) batch() string {
	return fmt.Sprint(!r.Scenario.StartsOlder(), r.Scenario.Upgrades(), r.Sharing(), r.Batch)
}

// Limits bound what is played at once. With the zero value there are none.
type Limits struct {
	// AtOnce is the most runs at any time.
	AtOnce int
	// Held is the most that can wait for one kill. Each holds a write, which takes one of the provider's workers.
	Held int
	// Apart, if set, is the least pause between two starts. It grows with the API server's latency.
	Apart time.Duration
}

// Batches returns the runs in groups. Those of a group play side by side, and the groups one after another.
func Batches(runs []Run, limits Limits) (batches [][]Run) {
	runs = slices.SortedStableFunc(slices.Values(runs), func(a, b Run) int {
		return cmp.Or(cmp.Compare(a.batch(), b.batch()), cmp.Compare(b.TimeToKill, a.TimeToKill))
	})
	kills := min(cmp.Or(limits.Held, len(runs)), cmp.Or(limits.AtOnce, len(runs)))
	for _, r := range runs {
		room := len(runs)
		switch r.Sharing() {
		case WithKills:
			room = kills
		case Alone:
			room = 1
		}
		last := len(batches) - 1
		if last < 0 || len(batches[last]) >= room || batches[last][0].batch() != r.batch() {
			batches = append(batches, nil)
			last++
		}
		batches[last] = append(batches[last], r)
	}
	return batches
}

// Play plays each batch in turn. Once ctx has ended it starts no more runs.
func Play(ctx context.Context, c *cluster.Cluster, runs []Run, limits Limits) {
	turns := make(chan struct{}, cmp.Or(limits.AtOnce, len(runs)))
	for _, batch := range Batches(runs, limits) {
		var playing sync.WaitGroup
		if err := c.Use(ctx, batch[0].Scenario.StartsOlder()); err != nil {
			for _, r := range batch {
				r.Done(play.Outcome{Result: history.Unplayed(r.Scenario, history.Error, err.Error())})
			}
			continue
		}
		stop := NewSharedStop(len(batch), func(upgrade bool) cluster.Stop { return c.StopProvider(ctx, upgrade) })
		start := time.Now()
		for i, r := range batch {
			if i > 0 && limits.Apart > 0 {
				due := time.Until(start.Add(batch[0].TimeToKill - r.TimeToKill))
				_ = cluster.Sleep(ctx, max(due, Pause(limits.Apart, c.Latency(ctx))))
			}
			turns <- struct{}{}
			if ctx.Err() != nil {
				break
			}
			playing.Go(func() {
				defer func() { <-turns }()
				r.Options.StopProvider = stop.Await
				r.Options.OnEnd = stop.Leave
				r.Done(play.Play(ctx, c, r.Scenario, r.Options))
			})
		}
		playing.Wait()
		if ctx.Err() != nil {
			return
		}
	}
}

// Pause is the time between two starts. It grows with the latency, because on a swamped server a
// sound provider misses its time limits. It has a bound, because a run that holds a write waits for
// the rest of its batch.
func Pause(least, latency time.Duration) time.Duration {
	return min(max(15*latency, least), 5*time.Second)
}
