package play

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/adoption"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// The causes with which a run's steps end early.
var (
	errExisting = errors.New("a run touches only what it makes")
	errWrong    = errors.New("the run was stopped")
)

// playGuarded stops a plan of check or survey, or a replay of one, where going on would do harm. Only those
// expect something of their resources. Other files can mean to adopt or to panic, and have a permit for that.
func (p *player) playGuarded(ctx context.Context) error {
	c := p.watcher.Cluster
	if c.Plane == nil || len(p.scenario.Expected.Resources) == 0 {
		return p.play(ctx)
	}
	steps, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if !c.Adopt {
		p.watcher.Guard = p.newGuard(stop)
	}
	if p.options.Referee != nil {
		go p.watchForWrong(steps, stop)
	}
	err := p.play(steps)
	cause := context.Cause(steps)
	rule := slices.IndexFunc(p.scenario.Signature, func(s scenario.Step) bool { return s.Rule != "" })
	switch {
	case errors.Is(cause, errWrong) && err != nil && rule >= 0:
		return p.expectSymptom(p.scenario.Signature[rule].Rule)
	case errors.Is(cause, errWrong) && err != nil, errors.Is(cause, errExisting):
		return cause
	}
	return err
}

// newGuard protects what was in the cloud before the run.
func (p *player) newGuard(stop context.CancelCauseFunc) *adoption.Guard {
	w := p.watcher
	return &adoption.Guard{
		Made:         &w.Cluster.Made,
		InOwnAccount: p.calls.OnlyOwnAccountHas,
		OnExisting: func(o *kube.Object, changed bool) {
			existing := history.ExistingOf(o, w.Seconds(), changed)
			w.Record(func(h *history.History) { h.Existing = append(h.Existing, existing) },
				history.Event{Lane: history.LaneRunner, Text: "releases " + existing.Object.String()})
			stop(fmt.Errorf("%w: %s", errExisting, existing))
		},
	}
}

// watchForWrong asks the referee from time to time, since no checkpoint may come for minutes.
func (p *player) watchForWrong(ctx context.Context, stop context.CancelCauseFunc) {
	hasReported := map[string]bool{}
	for cluster.Sleep(ctx, 2*cluster.Paced(250*time.Millisecond)) == nil {
		symptoms, mustStop := p.options.Referee.AlwaysWrong(p.History())
		rules := slices.Sorted(maps.Keys(symptoms))
		for _, rule := range rules {
			if !hasReported[rule] && p.options.OnWrong != nil {
				p.options.OnWrong(rule, symptoms[rule])
			}
			hasReported[rule] = true
		}
		if mustStop {
			stop(fmt.Errorf("%w: %s", errWrong, symptoms[rules[0]]))
		}
	}
}
