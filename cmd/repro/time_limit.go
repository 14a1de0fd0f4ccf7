package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

var errTimeLimit = errors.New("the time limit has passed")

// withTimeLimit ends a command's work at --time-limit, as the first Ctrl-C would.
func (f *exampleFlags) withTimeLimit(run command) command {
	return func(ctx context.Context) (int, error) {
		if f.timeLimit.Duration == 0 {
			return run(ctx)
		}
		// A deadline would look to each wait as if its own time had run out, which can be a symptom.
		ctx, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		timer := time.AfterFunc(f.timeLimit.Duration, func() {
			cancel(errTimeLimit)
			out.Say(fmt.Sprintf("The time limit of %s has passed, so what has not been tried is unknown.", f.timeLimit))
		})
		defer timer.Stop()
		status, err := run(ctx)
		if errors.Is(err, context.Canceled) && errors.Is(context.Cause(ctx), errTimeLimit) {
			err = errors.New("nothing was played within --time-limit")
		}
		return status, err
	}
}

// A timeLimit is the value of its flag. It is zero only if that is not given.
type timeLimit struct{ time.Duration }

func (l *timeLimit) Set(text string) (err error) {
	if l.Duration, err = time.ParseDuration(text); err != nil || l.Duration <= 0 {
		return fmt.Errorf("--time-limit must be a duration such as 20m, not %q", text)
	}
	return nil
}
