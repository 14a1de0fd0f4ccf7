package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// await takes a wait or an expectation.
func (p *player) await(ctx context.Context, s scenario.Step) error {
	w, scope, limit := p.watcher, p.variables.scope(ctx), cmp.Or(s.AtMost, s.Within, p.watcher.patience)
	lasting, lasted := p.lasting(s.Lasting)
	var since float64
	var pending error // A field that is missing now may yet appear.
	eval := func(c scenario.Condition) (bool, error) {
		met, err := c.Eval(ctx, scope)
		_, ours := errors.AsType[scopeError](err)
		if err == nil || ours || s.Expect != "" || errors.Is(err, scenario.ErrTooCostly) {
			return met, err
		}
		pending = err
		return false, nil
	}
	ok, err := poll(ctx, limit+lasting, func() (bool, error) {
		met, err := eval(s.Wait + s.Expect)
		if met && since == 0 {
			since = max(w.seconds(), 0.01)
		}
		if met || err != nil {
			return met && lasted(since), err
		}
		if since = 0; s.Absent != nil {
			if absent, err := eval(cmp.Or(s.Absent.If, "true")); absent || err != nil {
				reason, textErr := s.Absent.Because.Eval(ctx, p.variables.shown(ctx))
				return false, cmp.Or(err, textErr, error(ending{history.NotReproduced, reason}))
			}
		}
		if s.Expect != "" {
			return false, fmt.Errorf("expected %s, but %s", awaited(s), w.standing())
		}
		return false, nil
	})
	switch {
	case err != nil:
		return err
	case !ok && s.AtMost == 0:
		return errors.Join(fmt.Errorf("waited %s for %s, but %s", limit, awaited(s), w.standing()), pending)
	case p.act == scenario.Signature && s.Absent != nil && p.result.Symptom == nil:
		p.symptomShows(since)
	}
	if p.result.Symptom != nil && (p.act == scenario.Signature || s.Wait != "" && !p.cured) {
		p.result.Symptom.To, p.cured = w.seconds(), p.act == scenario.Remedy
	}
	if w.cluster.Inventory != nil && s.Wait != "" {
		_, _ = p.cloud.externals(ctx) // For the timeline. A step that needs the listing reports its error.
	}
	return nil
}

// symptomShows starts the symptom's span. A condition can wait for retries too, so what it
// sees at some time has stood since the last change before that.
func (p *player) symptomShows(seen float64) {
	p.result.Symptom = &history.Span{To: p.watcher.seconds()}
	for _, e := range p.watcher.sofar().Timeline {
		if e.Seconds <= seen+0.005 && (e.Object != "" || e.Lane == history.LaneRunner) {
			p.result.Symptom.From = e.Seconds
		}
	}
}

// lasting returns about how long a condition must hold, and a check that it has since some time.
func (p *player) lasting(value string) (time.Duration, func(since float64) bool) {
	w := p.watcher
	d, _ := time.ParseDuration(value)
	if value == scenario.Sweep {
		if d = sweepInterval; w.cluster.Plane != nil {
			return d, func(since float64) bool {
				// A sweep is seen while it is under way, so it gets a moment to end.
				return slices.ContainsFunc(w.sofar().Sweeps, func(at float64) bool { return at > since && w.seconds()-at > 0.4 })
			}
		}
		p.missing("the namespace controller's sweeps, which need an audit log")
	}
	return d, func(since float64) bool { return d == 0 || w.seconds()-since >= d.Seconds() }
}

func awaited(s scenario.Step) string {
	return cmp.Or(s.For, "`"+strings.Join(strings.Fields(string(s.Wait+s.Expect)), " ")+"`")
}
