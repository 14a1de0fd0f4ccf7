package proxy

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// ErrCloudDied is the cause with which a context of Watch ends.
var ErrCloudDied = errors.New("nothing more can be said of the provider")

// restartTime is how long a cloud may be down and still count as alive.
const restartTime = 5 * time.Second

// Watch returns a context that ends once the cloud has stopped answering.
func (c *Cloud) Watch(parent context.Context) (context.Context, context.CancelFunc) {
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

func (c *Cloud) awaitAnswer(ctx context.Context) (err error) {
	// The last error of Reach says more than that of the wait.
	_ = wait.PollUntilContextTimeout(ctx, restartTime/10, restartTime, true, func(context.Context) (bool, error) {
		err = c.Reach(ctx)
		return err == nil, nil
	})
	return err
}
