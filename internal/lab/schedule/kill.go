package schedule

import (
	"context"
	"sync"
	"time"
)

// A sharedKill lets runs share a provider that each of them wants to kill. It kills the
// provider only when each run is waiting for that, or has ended.
type sharedKill struct {
	kill func()

	mu      sync.Mutex
	playing int
	waiting []chan time.Time
}

func newSharedKill(runs int, kill func()) *sharedKill { return &sharedKill{kill: kill, playing: runs} }

// await returns when the provider was killed.
func (k *sharedKill) await(ctx context.Context) (time.Time, error) {
	killed := make(chan time.Time, 1)
	k.change(func() { k.waiting = append(k.waiting, killed) })
	select {
	case <-ctx.Done():
		return time.Time{}, ctx.Err()
	case at := <-killed:
		return at, nil
	}
}

func (k *sharedKill) leave() { k.change(func() { k.playing-- }) }

func (k *sharedKill) change(apply func()) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if apply(); len(k.waiting) == 0 || len(k.waiting) < k.playing {
		return
	}
	at := time.Now()
	k.kill()
	for _, killed := range k.waiting {
		killed <- at
	}
	k.waiting = nil
}
