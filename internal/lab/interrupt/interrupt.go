// Package interrupt gives Ctrl-C two stages. The first ends a command's work, and the second its clean-up.
package interrupt

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

type (
	cleanUpKey struct{}
	workKey    struct{}
)

// Notify returns a context that ends at the first signal, or when stop is called. A third signal ends the process.
func Notify(parent context.Context) (work context.Context, stop context.CancelFunc) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	work, stop, stopCleanUp := stages(parent)
	go func() {
		<-signals
		stop()
		<-signals
		stopCleanUp()
		signal.Stop(signals)
	}()
	return work, stop
}

func stages(parent context.Context) (work context.Context, stopWork, stopCleanUp context.CancelFunc) {
	cleanUp, stopCleanUp := context.WithCancel(parent)
	work, stopWork = context.WithCancel(context.WithValue(cleanUp, cleanUpKey{}, cleanUp))
	return context.WithValue(work, workKey{}, work), stopWork, stopCleanUp
}

// CleanUp returns the context for cleaning up after some work. It outlives that work, and ends at the second signal.
func CleanUp(work context.Context) context.Context {
	if cleanUp, ok := work.Value(cleanUpKey{}).(context.Context); ok {
		return cleanUp
	}
	return context.WithoutCancel(work)
}

// HowToStopCleanUp says what the user must press. Work can also end with no signal, as at a time limit.
func HowToStopCleanUp(ctx context.Context) string {
	if work, ok := ctx.Value(workKey{}).(context.Context); ok && work.Err() == nil {
		return "Press Ctrl-C twice"
	}
	return "Press Ctrl-C again"
}
