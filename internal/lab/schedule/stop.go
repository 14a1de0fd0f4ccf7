package schedule

import (
	"context"
	"slices"
	"sync"

	"github.com/provider-repro/provider-repro/internal/lab/cluster"
)

// A SharedStop lets runs share a provider that each of them wants to kill or to upgrade. It
// does that only when each run is waiting for it, or has ended.
type SharedStop struct {
	stop func(upgrade bool) cluster.Stop

	mu      sync.Mutex
	playing int
	upgrade bool
	waiting []chan cluster.Stop
}

// NewSharedStop returns one for a number of runs.
func NewSharedStop(runs int, stop func(upgrade bool) cluster.Stop) *SharedStop {
	return &SharedStop{stop: stop, playing: runs}
}

// Await returns once the provider has been stopped.
func (s *SharedStop) Await(ctx context.Context, upgrade bool) cluster.Stop {
	stopped := make(chan cluster.Stop, 1)
	s.change(func() {
		s.waiting = append(s.waiting, stopped)
		s.upgrade = upgrade
	})
	select {
	case <-ctx.Done():
		s.change(func() {
			s.waiting = slices.DeleteFunc(s.waiting, func(c chan cluster.Stop) bool { return c == stopped })
		})
		return cluster.Stop{Err: ctx.Err()}
	case stop := <-stopped:
		return stop
	}
}

// Leave says that a run has ended.
func (s *SharedStop) Leave() { s.change(func() { s.playing-- }) }

func (s *SharedStop) change(apply func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply()
	if len(s.waiting) == 0 || len(s.waiting) < s.playing {
		return
	}
	stop := s.stop(s.upgrade)
	for _, stopped := range s.waiting {
		stopped <- stop
	}
	s.waiting = nil
}
