package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A resource's life has three phases. A clean run is a life with no fault.

type phase string

const (
	create   phase = "create"
	update   phase = "update"
	deletion phase = "deletion"
	// rest is the time between those, when the provider only reads.
	rest phase = "rest"
)

const (
	allReady = "resources.all(r, r.healthy())"
	allGone  = "size(resources) == 0"
	inGrace  = "!resources.exists(r, r.failsWith('')) && events.exists(e, e.reason == '" + crossplane.PendingReason + "')"

	// An operation that is still running is no error, though upjet shows it as one.
	keepsFailing = "resources.exists(r, r.failsWith('') && !r.failsWith('is still running'))"

	// quiet is how long a state must last to count as reached. It outlasts upstream's first backoff.
	quiet = 1500 * time.Millisecond
	// moment is the time that a provider gets to answer an edit.
	moment = 5 * time.Second
	// longestBackoff outlasts upstream's. No plan cuts a backoff short, since that would hide one that never ends.
	longestBackoff = 65 * time.Second
	// longestGrace outlasts each creation grace period that is known.
	longestGrace = 10 * time.Minute
	// reconcileLimit is how long a reconcile may take to be seen, even just after the provider's start.
	reconcileLimit = 45 * time.Second
)

// A planner writes plans. Until the clean runs have ended, it has no model.
type planner struct {
	*examples.Examples
	model *model
	// polls says that the provider looks at each resource again within a moment.
	polls bool
	// cloud says that there is a proxy before the cloud, and inventory that there is one of those.
	cloud, inventory bool
	// realCloud says that the provider may reach beyond this machine.
	realCloud bool
	// older says that plans start on the older provider, and upgrades that they upgrade it in place of a kill.
	older, upgrades bool
	surveying       bool
}

func (w planner) newPlan(check, does string) *plan {
	p := &plan{check: check, does: does, manifests: w.Objects, needs: scenario.Needs{Cloud: w.cloud, Older: w.older}}
	if p.expected = w.wanted(); w.model != nil {
		p.expected = w.model.Expected
	}
	p.add(scenario.Step{WakeWhilePending: 4 * time.Second})
	return p
}

// wanted is what can be expected before any clean run: the resources, and their updates.
func (w planner) wanted() (e scenario.Expected) {
	for _, o := range w.Resources() {
		update := scenario.FieldValues(kube.Leaves(examples.Update(o), "status.atProvider"))
		maps.DeleteFunc(update, func(_, value string) bool { return scenario.Unmask(value) != value })
		e.Resources = append(e.Resources, scenario.ExpectedResource{Object: kube.KeyOf(o), Update: update})
	}
	return e
}

func (w planner) updates() bool { return len(w.edits(w.Resources())) > 0 }

// limit is how long a phase may take. That of a clean run is what uptest would allow. Behind
// --cloud it is less, since an emulator that takes minutes will never be done.
func (w planner) limit(ph phase) (limit time.Duration) {
	if w.model != nil {
		return min(2*w.model.took[ph]+longestBackoff, time.Hour).Round(time.Second)
	}
	for _, o := range w.Resources() {
		fallback := crossplane.LocalTimeout
		if !w.cloud && (w.realCloud || ph == create && !w.surveying) {
			fallback = crossplane.UptestTimeout
		}
		limit = max(limit, cmp.Or(crossplane.Timeout(o), fallback))
	}
	return limit
}

func (w planner) cleanRun() *plan {
	check := Lifecycle
	if w.older {
		check = Upgrade
	}
	return w.life(check, "created, updated and deleted the resources, with no fault", fault{})
}

func (w planner) life(check, does string, f fault) *plan {
	p := w.newPlan(check, does)
	p.fault = f
	w.create(p)
	if w.updates() && !w.older {
		w.begin(p, update, w.edits(w.Resources())...)
		w.refresh(p)
		p.checkpoint(scenario.Updated, w.limit(update), quiet)
	}
	if f.afterGrace {
		grace := w.model.took[create] + w.model.took[update] + w.model.took[deletion]
		p.add(pause(grace.Round(time.Second)+moment, fmt.Sprintf("seconds > %.0f", grace.Seconds())))
	}
	switch {
	case w.model == nil: // What one more reconcile changes is no part of how a resource should end.
		p.add(scenario.Step{Intercept: &scenario.Intercept{}})
		p.checkpoint(scenario.Idle, 0, 0)
		p.add(w.reconcile()[0])
		if p.checkpoint(scenario.Steady, 0, time.Second); w.cloud {
			w.probe(p)
		}
	case f.phase == rest:
		w.begin(p, rest, scenario.Step{Wake: "resources"})
		p.checkpoint(scenario.Ready, longestBackoff, quiet)
	case f.phase != deletion:
		w.refresh(p)
		p.checkpoint(scenario.Steady, 2*moment, 0)
	}
	w.delete(p)
	return p
}

// refresh stands in for the poll of a provider that has no flag to shorten that.
func (w planner) refresh(p *plan) {
	if !w.polls {
		p.add(pause(moment, "false"), scenario.Step{Wake: "resources"})
	}
}

// reconcile has the provider look at each resource once. Where the end of that can be seen, it waits for it.
func (w planner) reconcile() []scenario.Step {
	if w.cloud || w.older || w.surveying {
		return []scenario.Step{{Wake: "resources", AtMost: reconcileLimit}}
	}
	return []scenario.Step{{Wake: "resources"}, pause(3*time.Second, "false")}
}

// begin takes the steps that start a phase, under the plan's fault if that is for this phase.
func (w planner) begin(p *plan, ph phase, steps ...scenario.Step) {
	f, intercept := p.fault, scenario.Step{Intercept: &scenario.Intercept{}}
	if f.phase != ph {
		p.add(append([]scenario.Step{intercept}, steps...)...)
		return
	}
	if p.prelude = len(p.checkpoints()); f.Call != "" {
		p.add(scenario.Step{InterceptCloud: &f.Intercept})
	} else {
		p.add(scenario.Step{Intercept: &f.Intercept})
	}
	// A request that trails the phase has come soon after its end.
	p.add(append(steps, pause((w.model.took[ph]*5/4+2*moment).Round(time.Second), "struck > 0"))...)
	switch {
	case f.kills():
		inFlight := pause(min(w.model.took[create], 20*time.Second).Round(100*time.Millisecond), "false")
		inFlight.Say = "holds the request while any other in flight ends"
		stop := scenario.Step{Restart: "provider"}
		if w.upgrades {
			stop = scenario.Step{Upgrade: "provider"}
		}
		p.add(inFlight, stop, intercept)
	case f.Hold != "":
		p.add(pause(f.For+moment, "struck == 0 || calls.exists(c, c.contains('held'))"))
	case f.For+f.Lag > 0:
		p.add(pause(f.For+f.Lag, "false"))
	}
}

func (w planner) create(p *plan) {
	w.begin(p, create, scenario.Step{Apply: "manifests"})
	if w.model != nil {
		p.checkpoint(scenario.Ready, w.limit(create), quiet)
		return
	}
	// Examples that cannot work repeat an error, and there is no need to wait long for those.
	answer := pause(w.limit(create), fmt.Sprintf("%s || seconds > %.0f", answered, w.limit(create).Seconds()))
	retry := pause(10*time.Second, allReady)
	p.add(answer, retry, answer, retry, answer) // The last is for one whose error has just ended.
	if w.cloud || w.surveying {
		// An update that follows the create is a part of it.
		p.add(scenario.Step{Wake: "resources.filter(r, r.healthy())", AtMost: reconcileLimit})
	}
	p.checkpoint(scenario.Ready, moment, quiet)
}

// probe has the provider's own Observe look for each resource's external resources.
func (w planner) probe(p *plan) {
	step := scenario.Step{Import: scenario.Observe}
	for _, o := range w.Resources() {
		if key := kube.KeyOf(o); examples.NoImport(o) == "" && (w.model == nil || w.model.Of(key).Calls.Imports) {
			step.About = append(step.About, key)
		}
	}
	if len(step.About) > 0 {
		p.add(step)
	}
}

// edits returns the steps that make uptest's updates.
func (w planner) edits(resources []*kube.Object) (steps []scenario.Step) {
	for _, o := range resources {
		if fields := examples.Update(o); fields != nil {
			escaped := kube.MapStrings(fields, func(_ []string, s string) string { return strings.ReplaceAll(s, "${", "$${") })
			steps = append(steps,
				scenario.Step{Patch: selector(o), With: scenario.Fields{"spec": map[string]any{"forProvider": escaped}}})
		}
	}
	return steps
}

func (w planner) delete(p *plan) {
	w.begin(p, deletion, scenario.Step{
		Say: "deletes the resources", Delete: "resources", UsersFirst: w.cloud && len(w.Resources()) > 1,
	})
	w.gone(p)
}

// gone follows the deletion of the resources.
func (w planner) gone(p *plan) {
	if w.model == nil {
		// One that shows an error has no more time on a real cloud than on this machine.
		short := min(w.limit(deletion), crossplane.LocalTimeout)
		p.add(pause(short, allGone))
		if long := w.limit(deletion) - short; long > 0 {
			p.add(pause(long, allGone+" || "+keepsFailing))
		}
		// The runtime holds a deleted resource until its creation grace period has ended, however long that is.
		p.add(pause(longestGrace, allGone+" || !("+inGrace+")"))
		p.checkpoint(scenario.Deleted, moment, 0)
	} else {
		p.checkpoint(scenario.Deleted, w.limit(deletion), 0)
	}
	if w.deletesAll() {
		if w.cloud && !w.inventory {
			w.probe(p)
		}
		p.checkpoint(scenario.CloudEmpty, 2*moment, 0)
	}
	// If the runtime cannot release a usage at once, its config's controller does so 30 s later.
	p.checkpoint(scenario.UsagesGone, 45*time.Second, 0)
}

func (w planner) deletesAll() bool {
	return !slices.ContainsFunc(w.Resources(), func(o *kube.Object) bool { return !crossplane.DeletesExternal(o) })
}
