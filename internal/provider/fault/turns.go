package fault

import "context"

// Turns lets only a few calls work at once, however many wait on a fault. There is
// a worker for each call that may hang. If all those sent requests together, the
// API server would refuse some, and its watches would lag by many seconds.
type Turns chan struct{}

type turnKey struct{}

// Take waits for a turn. A fault that waits under the returned context gives the
// turn up meanwhile.
func (t Turns) Take(ctx context.Context) (_ context.Context, release func()) {
	t <- struct{}{}
	return context.WithValue(ctx, turnKey{}, t), func() { <-t }
}

// standAside gives up the turn of ctx, if it has one, until resume.
func standAside(ctx context.Context) (resume func()) {
	t, ok := ctx.Value(turnKey{}).(Turns)
	if !ok {
		return func() {}
	}
	<-t
	return func() { t <- struct{}{} }
}
