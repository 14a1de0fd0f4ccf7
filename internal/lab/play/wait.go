package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

const (
	tick = 50 * time.Millisecond
	// sweepInterval is longer than the namespace controller's pause between sweeps.
	sweepInterval = 10 * time.Second
)

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// poll says whether done became true within a limit. A slow check is made less often.
func poll(ctx context.Context, limit time.Duration, done func() (bool, error)) (bool, error) {
	for end, pause := time.Now().Add(limit), 5*time.Millisecond; ; pause = min(2*pause, tick) {
		start := time.Now()
		if ok, err := done(); ok || err != nil || start.After(end) {
			return ok, err
		}
		if err := sleep(ctx, max(pause, min(time.Since(start), 5*tick))); err != nil {
			return false, err
		}
	}
}

// until waits for something. Its error says how things stand instead.
func (r *Run) until(ctx context.Context, what string, done func() (bool, error)) error {
	ok, err := poll(ctx, r.options.Patience, done)
	if !ok && err == nil {
		return fmt.Errorf("waited %s for %s, but %s", r.options.Patience, what, r.standing())
	}
	return err
}

// await takes a wait or an expectation.
func (r *Run) await(ctx context.Context, s scenario.Step) error {
	scope, limit := r.scope(ctx), cmp.Or(s.AtMost, s.Within, r.options.Patience)
	lasting, lasted := r.lasting(s.Lasting)
	var since float64
	var pending error // A field that is missing now may yet appear.
	eval := func(c scenario.Condition) (bool, error) {
		met, err := c.Eval(ctx, scope)
		if _, ours := errors.AsType[scopeError](err); err == nil || ours || s.Expect != "" || errors.Is(err, scenario.ErrTooCostly) {
			return met, err
		}
		pending = err
		return false, nil
	}
	ok, err := poll(ctx, limit+lasting, func() (bool, error) {
		met, err := eval(s.Wait + s.Expect)
		if met && since == 0 {
			since = max(r.history.Seconds(), 0.01)
		}
		if met || err != nil {
			return met && lasted(since), err
		}
		if since = 0; s.Absent != nil {
			if absent, err := eval(cmp.Or(s.Absent.If, "true")); absent || err != nil {
				reason, textErr := s.Absent.Because.Eval(ctx, scope)
				return false, cmp.Or(err, textErr, error(ending{scenario.NotReproduced, reason}))
			}
		}
		if s.Expect != "" {
			return false, fmt.Errorf("expected %s, but %s", awaited(s), r.standing())
		}
		return false, nil
	})
	switch {
	case err != nil:
		return err
	case !ok && s.AtMost == 0:
		return errors.Join(fmt.Errorf("waited %s for %s, but %s", limit, awaited(s), r.standing()), pending)
	case r.act == scenario.Signature && s.Absent != nil && r.result.Symptom == nil:
		// A condition can wait for retries too. What it then sees has stood since the last change.
		r.result.Symptom = &scenario.Span{}
		for _, e := range r.history.Timeline() {
			if e.Seconds <= since && (e.Object != "" || e.Lane == history.LaneRunner) {
				r.result.Symptom.From = e.Seconds
			}
		}
	}
	if r.result.Symptom != nil && (r.act == scenario.Signature || s.Wait != "" && !r.cured) {
		r.result.Symptom.To, r.cured = r.history.Seconds(), r.act == scenario.Remedy
	}
	if r.cluster.Inventory != nil && s.Wait != "" {
		_, err = r.externals(ctx) // For the timeline.
	}
	return err
}

// lasting returns about how long a condition must hold, and a check that it has since some time.
func (r *Run) lasting(value string) (time.Duration, func(since float64) bool) {
	d, _ := time.ParseDuration(value)
	if value == scenario.Sweep {
		if d = sweepInterval; r.cluster.Plane != nil {
			var from float64
			var before int
			return d, func(since float64) bool {
				if since != from {
					from, before = since, len(history.All[history.Swept](r.history))
				}
				// A sweep is seen while it is under way, so it gets a moment to end.
				sweeps := history.All[history.Swept](r.history)
				return len(sweeps) > before && time.Since(sweeps[before].At) > 300*time.Millisecond
			}
		}
		r.missing("the namespace controller's sweeps, which need an audit log")
	}
	return d, func(since float64) bool { return d == 0 || r.history.Seconds()-since >= d.Seconds() }
}

// standing says how things stand, for a wait that has run out.
func (r *Run) standing() string {
	var parts []string
	resources := r.resources()
	for _, o := range append([]*kube.Object{r.namespace()}, resources[:min(len(resources), 3)]...) {
		if o != nil {
			parts = append(parts, fmt.Sprintf("%s %s says %v", o.GetKind(), o.GetName(), history.NotableConditions(o)))
		}
	}
	if !r.foreign.Load() || r.cluster.Inventory != nil {
		parts = append(parts, "the cloud holds "+text.Count(len(r.history.Objects(r.isExternal)), "external resource"))
	}
	return cmp.Or(strings.Join(parts, "; "), "the run has no resource")
}
