package cluster

import (
	"context"
	"math"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"
)

// Tick is how often a run looks at its objects, while few others do.
const Tick = 50 * time.Millisecond

// runs counts those that are under way.
var runs atomic.Int64

// CountRun counts a run until done is called.
func CountRun() (done func()) {
	runs.Add(1)
	return func() { runs.Add(-1) }
}

// Paced lengthens a pause between two looks while many runs are under way, to leave the provider the processor.
func Paced(every time.Duration) time.Duration {
	return max(every, time.Duration(runs.Load())*3*time.Millisecond)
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

// Poll says whether done became true within a limit. It looks once more after that.
func Poll(ctx context.Context, limit time.Duration, done func() (bool, error)) (bool, error) {
	return PollEvery(ctx, Tick, limit, done)
}

// PollEvery is Poll for a look that costs more. Its first looks come sooner, and a slow one is made less often.
func PollEvery(ctx context.Context, every, limit time.Duration, done func() (bool, error)) (isDone bool, err error) {
	end := time.Now().Add(limit)
	backoff := wait.Backoff{Duration: 5 * time.Millisecond, Factor: 2, Steps: math.MaxInt, Cap: time.Minute}
	var took time.Duration
	var delay wait.DelayFunc = func() time.Duration { return max(min(backoff.Step(), Paced(every)), min(took, 5*Tick)) }
	err = delay.Until(ctx, true, true, func(context.Context) (bool, error) {
		start := time.Now()
		isDone, err = done()
		took = time.Since(start)
		return isDone || start.After(end), err
	})
	return isDone, err
}

// Each does something for some items, several at a time.
func Each[T any](ctx context.Context, items []T, do func(T) error) error {
	var g errgroup.Group
	g.SetLimit(16)
	for _, item := range items {
		if ctx.Err() == nil {
			g.Go(func() error { return do(item) })
		}
	}
	if err := g.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
