// Package schedule decides which runs play side by side, for repro run and repro check alike.
package schedule

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Run is one scenario to play.
type Run struct {
	Scenario scenario.Scenario
	Options  play.Options
	// Wave, if set, keeps it apart from the runs that have another.
	Wave string
	// Lead is how long it takes to come to its kill. Runs that share one start so that they come to it together.
	Lead time.Duration
	// Done is told how it has ended.
	Done func(play.Outcome)
}

// Sharing says which other runs one can be played beside.
type Sharing int

// The ways to share a cluster.
const (
	Freely Sharing = iota
	// WithKills is for a run that kills the provider. One kill serves all of a wave.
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

// wave is the same for runs that may play side by side. The older provider's come first.
func (r Run) wave() string {
	return fmt.Sprint(!r.Scenario.StartsOlder(), r.Scenario.Upgrades(), r.Sharing(), r.Wave)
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

// Waves returns the runs in groups. Those of a group play side by side, and the groups one after another.
func Waves(runs []Run, limits Limits) (waves [][]Run) {
	runs = slices.SortedStableFunc(slices.Values(runs), func(a, b Run) int {
		return cmp.Or(cmp.Compare(a.wave(), b.wave()), cmp.Compare(b.Lead, a.Lead))
	})
	kills := min(cmp.Or(limits.Held, len(runs)), cmp.Or(limits.AtOnce, len(runs)))
	for _, r := range runs {
		room := map[Sharing]int{Freely: len(runs), WithKills: kills, Alone: 1}[r.Sharing()]
		last := len(waves) - 1
		if last < 0 || len(waves[last]) >= room || waves[last][0].wave() != r.wave() {
			waves, last = append(waves, nil), last+1
		}
		waves[last] = append(waves[last], r)
	}
	return waves
}

// Play plays each wave in turn. Once ctx has ended it starts no more runs.
func Play(ctx context.Context, c *play.Cluster, runs []Run, limits Limits) {
	turns := make(chan struct{}, cmp.Or(limits.AtOnce, len(runs)))
	for _, wave := range Waves(runs, limits) {
		var playing sync.WaitGroup
		if err := c.Use(ctx, wave[0].Scenario.StartsOlder()); err != nil {
			for _, r := range wave {
				r.Done(play.Outcome{Result: history.Unplayed(r.Scenario, history.Error, err.Error())})
			}
			continue
		}
		stop := NewSharedStop(len(wave), func(upgrade bool) play.Stop { return c.StopProvider(ctx, upgrade) })
		start := time.Now()
		for i, r := range wave {
			if i > 0 && limits.Apart > 0 {
				due := time.Until(start.Add(wave[0].Lead - r.Lead))
				_ = play.Sleep(ctx, max(due, Pause(limits.Apart, c.Latency(ctx))))
			}
			if turns <- struct{}{}; ctx.Err() != nil {
				break
			}
			playing.Go(func() {
				defer func() { <-turns }()
				r.Options.StopProvider, r.Options.OnEnd = stop.Await, stop.Leave
				r.Done(play.Play(ctx, c, r.Scenario, r.Options))
			})
		}
		if playing.Wait(); ctx.Err() != nil {
			return
		}
	}
}

// Pause is the time between two starts. It grows with the latency, because on a swamped server a
// sound provider misses its time limits. It has a bound, because a run that holds a write waits for
// the rest of its wave.
func Pause(least, latency time.Duration) time.Duration {
	return min(max(15*latency, least), 5*time.Second)
}
