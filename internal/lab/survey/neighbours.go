package survey

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
)

// A resource can need its neighbour in a file with no reference to it. Under uptest that works, since a file's
// resources are all tried until the file's time is up, and are deleted only at the end.

// longestRetryGap is how long before it is given up a resource that repeats an error may have had its last try.
const longestRetryGap = 15 * time.Second

// A neighbourhood is a run's place in its files.
type neighbourhood struct {
	neighbours []*run
	// hasStarted is false while it waits for a later batch.
	hasStarted atomic.Bool
	// tried is reached when its first create has ended, and tested when only its deletion is left.
	tried, tested milestone
	// readyAt is set before tried is reached, if that create has ended well.
	readyAt time.Time
	// failedAt is when its last create has ended badly.
	failedAt time.Time
}

// A milestone is a point that a run reaches once, and that others can wait for.
type milestone struct {
	once    sync.Once
	reached chan struct{}
}

func (m *milestone) reach() { m.once.Do(func() { close(m.reached) }) }

func (p *pass) findNeighbours() {
	for _, r := range p.runs {
		r.tried.reached = make(chan struct{})
		r.tested.reached = make(chan struct{})
	}
	for _, file := range examples.ByFile(p.Subjects) {
		for _, subject := range file {
			r := p.runs[subject]
			for _, other := range file {
				if other != subject && !slices.Contains(r.neighbours, p.runs[other]) {
					r.neighbours = append(r.neighbours, p.runs[other])
				}
			}
		}
	}
}

// noteCreate records the end of a create.
func (r *run) noteCreate(isReady bool) {
	if !isReady {
		r.failedAt = time.Now()
	}
	r.tried.once.Do(func() {
		if isReady {
			r.readyAt = time.Now()
		}
		close(r.tried.reached)
	})
}

// awaitNeighbours returns once nothing but deletions is left to do in the run's files.
func (r *run) awaitNeighbours(ctx context.Context) {
	r.tested.reach()
	for _, neighbour := range r.neighbours {
		if neighbour.hasStarted.Load() {
			await(ctx, neighbour.tested.reached)
		}
	}
}

// mayHaveLackedNeighbour says whether a resource has failed to become Ready before a neighbour was there.
func (p *pass) mayHaveLackedNeighbour(ctx context.Context, r *run) bool {
	r.tried.reach()
	if len(r.existing) > 0 || r.failedAt.IsZero() || !r.life.hasOnlyFailedToBecomeReady() {
		return false
	}
	select {
	case <-r.decided:
		return false
	default:
	}
	return slices.ContainsFunc(r.neighbours, func(neighbour *run) bool {
		return p.becomesReadyAtOnce(ctx, neighbour) && neighbour.readyAt.After(r.failedAt.Add(-longestRetryGap)) &&
			!r.waitsFor(neighbour, p.runs)
	})
}

func (l *life) hasOnlyFailedToBecomeReady() bool {
	var rules []string
	for _, attempt := range l.attempts {
		rules = append(rules, attempt.Suspicions()...)
	}
	return slices.Equal(slices.Compact(rules), []string{judge.NotReady.Name})
}

// becomesReadyAtOnce waits for a run's first create. It never waits for a second one, which may be waiting for us.
func (p *pass) becomesReadyAtOnce(ctx context.Context, r *run) bool {
	if !r.hasStarted.Load() {
		return false
	}
	for _, needed := range slices.Concat(r.Needs, r.After) {
		if !p.becomesReadyAtOnce(ctx, p.runs[needed]) {
			return false
		}
	}
	await(ctx, r.tried.reached)
	return ctx.Err() == nil && !r.readyAt.IsZero()
}

// waitsFor says whether a run starts only once another has been decided.
func (r *run) waitsFor(other *run, runs map[*examples.Subject]*run) bool {
	return slices.ContainsFunc(slices.Concat(r.Needs, r.After), func(needed *examples.Subject) bool {
		return runs[needed] == other || runs[needed].waitsFor(other, runs)
	})
}
