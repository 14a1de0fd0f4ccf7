package plan

import (
	"fmt"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Phase is a part of a resource's life. A clean run is a life with no fault.
type Phase string

// The phases.
const (
	Creating Phase = "create"
	Updating Phase = "update"
	Deleting Phase = "deletion"
	// Resting is the time between those, when the provider only reads.
	Resting Phase = "rest"
)

// Conditions that plans wait for.
const (
	allReady    = "resources.all(r, r.healthy())"
	allAnswered = "resources.all(r, r.healthy() || r.failsWith(''))"
	allGone     = "size(resources) == 0"
	// An operation that is still running is no error, though upjet shows it as one.
	keepsFailing = "resources.exists(r, r.failsWith('') && !r.failsWith('is still running'))"
)

const (
	// quiet is how long a state must last to count as reached. It outlasts upstream's first backoff.
	quiet = 1500 * time.Millisecond
	// answerTime is the time that a provider gets to answer an edit.
	answerTime = 5 * time.Second
	// longestBackoff outlasts upstream's. No plan cuts a backoff short, since that would hide one that never ends.
	longestBackoff = 65 * time.Second
	// reconcileLimit is how long a reconcile may take to be seen, even just after the provider's start.
	reconcileLimit = 45 * time.Second
)

// CleanRun returns one of them, by its number.
func (w Planner) CleanRun(number int) *Plan {
	check := Lifecycle
	if w.Older {
		check = Upgrade
	}
	w.Model = nil
	p := w.life(check, "created, updated and deleted the resources, with no fault", Fault{})
	p.ID = w.id("clean run", number)
	p.IsCleanRun = true
	p.giveUp = w.giveUp()
	return p
}

func (w Planner) life(check, does string, f Fault) *Plan {
	updates := w.Updates() && !w.Older
	isAfterUpdate := f.Phase == Updating || f.afterGrace
	if updates && w.Model != nil && w.Economizes() && !isAfterUpdate {
		updates = false
		w.Model = w.Model.beforeUpdate()
	}
	p := w.newPlan(check, does)
	p.Fault = f
	w.create(p)
	if updates {
		w.update(p)
	}
	if f.afterGrace {
		p.add(scenario.Step{Backdate: "resources"})
	}
	switch {
	case w.Model == nil: // What one more reconcile changes is no part of how a resource should end.
		p.add(scenario.Step{Intercept: &scenario.Intercept{}})
		p.checkpoint(scenario.Idle, 0, 0)
		p.add(reconcile)
		p.checkpoint(scenario.Steady, 0, time.Second)
		if w.Cloud {
			w.lookForExternals(p)
		}
	case f.Phase == Resting:
		w.begin(p, Resting, scenario.Step{Wake: "resources"})
		p.checkpoint(scenario.Ready, longestBackoff, quiet)
	case f.Phase != Deleting:
		w.standInForPoll(p)
		p.checkpoint(scenario.Steady, 2*answerTime, 0)
	}
	w.delete(p)
	return p
}

// reconcile has the provider look at each resource once, and waits for the end of that.
var reconcile = scenario.Step{Wake: "resources", AtMost: reconcileLimit}

// standInForPoll wakes the resources of a provider that has no flag to shorten its poll. One that runs
// Terraform looks again by itself when an operation ends, and else at a poll that each limit outlasts.
func (w Planner) standInForPoll(p *Plan) {
	if !w.Polls && !w.Terraform {
		p.add(pause(answerTime, "false"), scenario.Step{Wake: "resources"})
	}
}

// begin takes the steps that start a phase, under the plan's fault if that is for this phase.
func (w Planner) begin(p *Plan, phase Phase, steps ...scenario.Step) {
	f := p.Fault
	noFault := scenario.Step{Intercept: &scenario.Intercept{}}
	if f.Phase != phase {
		p.add(noFault)
		p.add(steps...)
		return
	}
	p.CleanCheckpoints = p.Checkpoints(false)
	if f.Call != "" {
		p.add(scenario.Step{InterceptCloud: &f.Intercept})
	} else {
		p.add(scenario.Step{Intercept: &f.Intercept})
	}
	p.add(steps...)
	// A request that trails the phase has come soon after its end.
	p.add(pause((w.Model.took[phase]*5/4 + 2*answerTime).Round(time.Second), "struck > 0"))
	switch {
	case f.Kills():
		inFlight := pause(min(w.Model.took[Creating], 20*time.Second).Round(100*time.Millisecond), "false")
		inFlight.Say = "holds the request while any other in flight ends"
		stop := scenario.Step{Restart: "provider"}
		if w.upgrades {
			stop = scenario.Step{Upgrade: "provider"}
		}
		p.add(inFlight, stop, noFault)
	case f.Hold != "":
		p.add(pause(f.For+answerTime, "struck == 0 || calls.exists(c, c.contains('held'))"))
	case f.For+f.Lag > 0:
		p.add(pause(f.For+f.Lag, "false"))
	}
}

func (w Planner) create(p *Plan) {
	w.begin(p, Creating, scenario.Step{Apply: "manifests"})
	limit := w.limit(Creating)
	if w.Model != nil {
		p.checkpoint(scenario.Ready, limit, quiet)
		return
	}
	// Examples that cannot work repeat an error, and there is no need to wait long for those.
	answer := pause(limit, fmt.Sprintf("%s || seconds > %.0f", allAnswered, limit.Seconds()))
	retry := pause(10*time.Second, allReady)
	p.add(answer, retry, answer, retry, answer) // The last is for one whose error has just ended.
	if w.Cloud || w.surveying {
		// An update that follows the create is a part of it.
		p.add(scenario.Step{Wake: "resources.filter(r, r.healthy())", AtMost: reconcileLimit})
	}
	p.checkpoint(scenario.Ready, answerTime, quiet)
}

func (w Planner) update(p *Plan) {
	w.begin(p, Updating, edits(w.Resources())...)
	// One reconcile takes the update, and the next two show whether it has arrived.
	for range 3 {
		w.standInForPoll(p)
		if phase := p.Fault.Phase; w.Terraform && phase != Creating && phase != Updating {
			p.add(reconcile) // Its poll is too far off, and there is no fault whose end a wake could hide.
		}
	}
	p.checkpoint(scenario.Updated, w.limit(Updating), quiet)
}

// edits returns the steps that make uptest's updates.
func edits(resources []*kube.Object) (steps []scenario.Step) {
	for _, o := range resources {
		fields := examples.Update(o)
		if fields == nil {
			continue
		}
		steps = append(steps, scenario.Step{Patch: selector(o), With: patchOf(fields)})
	}
	return steps
}

// lookForExternals has the provider's own Observe look for each resource's external resources.
func (w Planner) lookForExternals(p *Plan) {
	step := scenario.Step{Import: scenario.Observe}
	for _, o := range w.Resources() {
		key := kube.KeyOf(o)
		if examples.NoImport(o) == "" && (w.Model == nil || w.Model.Of(key).Calls.Imports) {
			step.About = append(step.About, key)
		}
	}
	if len(step.About) > 0 {
		p.add(step)
	}
}

func (w Planner) deleteStep() scenario.Step {
	hasUsers := len(crossplane.Used(w.Resources())) > 0
	return scenario.Step{Say: "deletes the resources", Delete: "resources", UsersFirst: hasUsers}
}

func (w Planner) delete(p *Plan) {
	w.begin(p, Deleting, w.deleteStep())
	w.awaitDeletion(p)
}

// giveUp waits only long enough to see what a deletion does. The clean-up awaits its end.
func (w Planner) giveUp() []scenario.Step {
	limit := 4 * answerTime
	if w.Cloud && w.surveying {
		limit = answerTime
	}
	return []scenario.Step{w.deleteStep(), pause(limit, allGone)}
}

func (w Planner) awaitDeletion(p *Plan) {
	limit := w.limit(Deleting)
	if w.Model == nil {
		// One that shows an error has no more time on a real cloud than on this machine.
		short := min(limit, crossplane.LocalTimeout)
		p.add(pause(short, allGone))
		if limit > short {
			p.add(pause(limit-short, allGone+" || "+keepsFailing))
		}
	} else {
		p.add(pause(limit, allGone))
	}
	p.add(awaitGrace)
	p.checkpoint(scenario.Deleted, answerTime, 0)
	if w.DeletesAll() {
		if w.Cloud && !w.Inventory {
			w.lookForExternals(p)
		}
		p.checkpoint(scenario.CloudEmpty, 2*answerTime, 0)
	}
	// If the runtime cannot release a usage at once, its config's controller does so 30 s later.
	p.checkpoint(scenario.UsagesGone, 45*time.Second, 0)
}
