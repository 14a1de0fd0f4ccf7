package play

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const tick = 50 * time.Millisecond

// playing counts the runs. The more there are, the less often each looks at its objects.
var playing atomic.Int64

func paced(every time.Duration) time.Duration {
	return max(every, time.Duration(playing.Load())*3*time.Millisecond)
}

// Sleep waits, unless ctx ends first.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// poll says whether done became true within a limit. A slow check is made less often.
func poll(ctx context.Context, limit time.Duration, done func() (bool, error)) (bool, error) {
	return pollEvery(ctx, tick, limit, done)
}

func pollEvery(ctx context.Context, every, limit time.Duration, done func() (bool, error)) (bool, error) {
	for end, pause := time.Now().Add(limit), 5*time.Millisecond; ; pause = min(2*pause, paced(every)) {
		start := time.Now()
		if ok, err := done(); ok || err != nil || start.After(end) {
			return ok, err
		}
		if err := Sleep(ctx, max(pause, min(time.Since(start), 5*tick))); err != nil {
			return false, err
		}
	}
}

func each[T any](ctx context.Context, items []T, do func(T) error) error {
	var g errgroup.Group
	g.SetLimit(16)
	for _, item := range items {
		if ctx.Err() == nil {
			g.Go(func() error { return do(item) })
		}
	}
	return cmp.Or(g.Wait(), ctx.Err())
}
