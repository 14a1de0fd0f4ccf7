package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// await takes a wait or an expectation.
func (p *player) await(ctx context.Context, s scenario.Step) error {
	w := p.watcher
	scope := p.variables.scope(ctx)
	limit := cmp.Or(s.AtMost, s.Within, w.Patience)
	lasting, hasLasted := p.lasting(s.Lasting)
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
	lastLook := time.Now()
	ok, err := cluster.Poll(ctx, limit+lasting, func() (bool, error) {
		p.longestGap = max(p.longestGap, time.Since(lastLook))
		defer func() { lastLook = time.Now() }() // A slow inventory makes a look long, and that is no gap.
		met, err := eval(s.Wait + s.Expect)
		if met && since == 0 {
			since = max(w.Seconds(), 0.01)
		}
		if met || err != nil {
			return met && hasLasted(since), err
		}
		since = 0
		if s.Absent != nil {
			switch isAbsent, err := eval(cmp.Or(s.Absent.If, "true")); {
			case err != nil:
				return false, err
			case isAbsent:
				return false, p.notReproduced(ctx, *s.Absent)
			}
		}
		if s.Expect != "" {
			return false, fmt.Errorf("expected %s, but %s", awaited(s), w.Standing())
		}
		return false, nil
	})
	switch {
	case err != nil:
		return err
	case !ok && s.AtMost == 0:
		return errors.Join(fmt.Errorf("waited %s for %s, but %s", limit, awaited(s), w.Standing()), pending)
	case p.act == scenario.Signature && s.Absent != nil && p.result.Symptom == nil:
		p.symptomShows(since)
	}
	if p.result.Symptom != nil && (p.act == scenario.Signature || s.Wait != "" && !p.isCured) {
		p.result.Symptom.To = w.Seconds()
		p.isCured = p.act == scenario.Remedy
	}
	if w.Cluster.Inventory != nil && s.Wait != "" {
		_, _ = p.externals.List(ctx) // For the timeline. A step that needs the listing reports its error.
	}
	return nil
}

// tooLate is a delay in which a symptom can come and go.
const tooLate = 10 * time.Second

// notReproduced ends the run with that verdict. An absence with no condition of its own holds only if the run
// has looked in time.
func (p *player) notReproduced(ctx context.Context, absent scenario.Absent) error {
	if late := max(p.watcher.Lateness(), p.longestGap); absent.If == "" && late >= tooLate {
		return fmt.Errorf("the symptom was not seen, but changes were seen up to %.0f s late, "+
			"so it may have been missed: play it again when the machine and the cluster are less busy", late.Seconds())
	}
	reason, err := absent.Because.Eval(ctx, p.variables.shown(ctx))
	if err != nil {
		return err
	}
	return ending{verdict: history.NotReproduced, reason: reason}
}

// symptomShows starts the symptom's span. A condition can wait for retries too, so what it
// sees at some time has stood since the last change before that.
func (p *player) symptomShows(seen float64) {
	p.result.Symptom = &history.Span{To: p.watcher.Seconds()}
	for _, e := range p.watcher.History().Timeline {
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
		d = sweepInterval
		if w.Cluster.Plane != nil {
			return d, func(since float64) bool {
				// A sweep is seen while it is under way, so it gets a moment to end.
				return slices.ContainsFunc(w.History().Sweeps, func(at float64) bool { return at > since && w.Seconds()-at > 0.4 })
			}
		}
		p.missing("the namespace controller's sweeps, which need an audit log")
	}
	return d, func(since float64) bool { return d == 0 || w.Seconds()-since >= d.Seconds() }
}

func awaited(s scenario.Step) string {
	return cmp.Or(s.For, "`"+strings.Join(strings.Fields(string(s.Wait+s.Expect)), " ")+"`")
}
