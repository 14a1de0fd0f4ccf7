package plan

import (
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

var upgrades = []faultKind{
	{"upgraded the provider before %s", scenario.Intercept{Hold: "before"}},
	{"upgraded the provider after %s", scenario.Intercept{Hold: "after"}},
}

// upgradePlans upgrades the provider under Ready resources, and in the middle of a create and of a deletion.
func (w Planner) upgradePlans() []*Plan {
	w.Model = w.Model.withoutFields() // A new provider may well observe more, or otherwise.
	atRest := w.whenReady(Upgrade, "upgraded the provider under Ready resources")
	upgradeAtRest(atRest)
	w.delete(atRest)
	atRest.TimeToKill = w.Model.took[Creating] + answerTime

	// What comes later in a phase only ends a wait, such as that for the grace period.
	const early = 15 * time.Second
	requests := slices.Concat(w.writesToTry(), w.Model.changes)
	requests = slices.DeleteFunc(requests, func(f Fault) bool { return w.Model.sincePhase[f] > early })
	w.upgrades = true
	return append(w.under(Upgrade, upgrades, requests), atRest)
}

// RestartControl returns a plan that only restarts the older provider, where another upgrades it in a request.
func (w Planner) RestartControl(upgrade *Plan) *Plan {
	w.Model = w.Model.withoutFields()
	p := w.life(Upgrade, upgrade.Does, upgrade.Fault)
	p.ID = "control of " + upgrade.ID
	p.TimeToKill = upgrade.TimeToKill
	return p
}

func upgradeAtRest(p *Plan) {
	p.add(reconcile)
	watchAtRest(p, scenario.Steady) // This shows whether it updates at each reconcile anyway.
	p.checkpoint(scenario.Idle, 0, 0)
	p.add(scenario.Step{Upgrade: "provider"}, reconcile, reconcile)
	p.checkpoint(scenario.Upgraded, answerTime, 0)
}
