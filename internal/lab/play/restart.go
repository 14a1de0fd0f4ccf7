package play

import (
	"context"
	"sync"

	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// A Barrier lets runs share a provider that each of them wants to kill. It kills the
// provider only when each run is waiting for that, or has ended.
type Barrier struct {
	kill func()

	mu               sync.Mutex
	playing, waiting int
	killed           chan struct{}
}

// NewBarrier returns a barrier for exactly this many runs.
func (c *Cluster) NewBarrier(runs int) *Barrier {
	return &Barrier{kill: func() { c.Plane.Provider.Process().Kill() }, playing: runs, killed: make(chan struct{})}
}

func (b *Barrier) arrive() (killed <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.waiting++
	defer b.fire()
	return b.killed
}

func (b *Barrier) leave() {
	if b != nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.playing--
		b.fire()
	}
}

func (b *Barrier) fire() {
	if b.waiting > 0 && b.waiting >= b.playing {
		b.kill()
		close(b.killed)
		b.waiting, b.killed = 0, make(chan struct{})
	}
}

func (r *Run) restart(ctx context.Context) error {
	barrier, provider := r.options.Restarts, r.cluster.Plane.Provider
	if barrier == nil {
		barrier = r.cluster.NewBarrier(1)
	}
	old := provider.Process()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-barrier.arrive():
	}
	r.history.Add(history.Said{Text: "kills the provider"})
	return r.until(ctx, "the provider to be started again", func() (bool, error) { return provider.Process() != old, nil })
}
