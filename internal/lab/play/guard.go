package play

import (
	"context"
	"errors"
	"fmt"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/adoption"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// errExisting is the cause with which a run's steps end once a resource has found something that was there before.
var errExisting = errors.New("a run touches only what it makes")

// guard protects what was in the cloud before a plan of check or survey, or a replay of one. Only
// those expect something of their resources. Other files can mean to adopt, and have a permit for that.
func (p *player) guard(stop context.CancelCauseFunc) {
	w := p.watcher
	if w.cluster.Adopt || w.cluster.Plane == nil || len(p.scenario.Expected.Resources) == 0 {
		return
	}
	w.guard = &adoption.Guard{
		Made:         &w.cluster.made,
		InOwnAccount: p.calls.onlyOwnAccountHas,
		OnExisting: func(o *kube.Object, changed bool) {
			existing := history.Existing{
				Moment:       history.Moment{Seconds: w.seconds(), Object: kube.KeyOf(o)},
				ExternalName: externalName(o),
				Changed:      changed,
			}
			w.record(func(h *history.History) { h.Existing = append(h.Existing, existing) },
				history.Event{Lane: history.LaneRunner, Text: "releases " + existing.Object.String()})
			stop(fmt.Errorf("%w: %s", errExisting, existing))
		},
	}
}
