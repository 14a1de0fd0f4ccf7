package proxy

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
)

// ErrCloudDied is the cause with which a context of Watch ends.
var ErrCloudDied = errors.New("nothing more can be said of the provider")

// restartTime is how long a cloud may be down and still count as alive.
const restartTime = 5 * time.Second

// Watch returns a context that ends once the cloud has stopped answering.
func (c *Forwarder) Watch(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-c.unanswered:
			}
			if err := c.awaitAnswer(ctx); err != nil {
				cancel(fmt.Errorf("%w, so %w", err, ErrCloudDied))
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}

// awaitAnswer counts its tries, and not their time, so that a cloud which is merely swamped gets much longer.
func (c *Forwarder) awaitAnswer(ctx context.Context) error {
	const tries = 10
	backoff := wait.Backoff{Duration: restartTime / tries, Steps: tries}
	return retry.OnError(backoff, func(error) bool { return ctx.Err() == nil }, func() error { return c.Reach(ctx) })
}
