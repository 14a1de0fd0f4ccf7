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
)

const (
	allReady = "resources.all(r, r.healthy())"

	// quiet is how long a state must last to count as reached. It outlasts upstream's first backoff.
	quiet = 1500 * time.Millisecond
	// moment is the time that a provider gets to answer an edit.
	moment = 5 * time.Second
	// longestBackoff outlasts upstream's. No plan cuts a backoff short, since that would hide one that never ends.
	longestBackoff = 65 * time.Second
	// defaultTimeout is how long a phase of a clean run may take.
	defaultTimeout = 2 * time.Minute
)

// A fault meets one write in one phase.
type fault struct {
	phase phase
	scenario.Intercept
}

// A planner writes plans. Until the clean runs have ended, it has no model.
type planner struct {
	*examples.Examples
	model *model
	// polls says that the provider looks at each resource again within a moment.
	polls bool
}

func (w planner) newPlan(check, does string) *plan {
	p := &plan{check: check, does: does, manifests: w.Objects}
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

// limit is how long a phase may take.
func (w planner) limit(ph phase) time.Duration {
	if w.model == nil {
		return max(defaultTimeout, w.Timeout())
	}
	return min(2*w.model.took[ph]+longestBackoff, time.Hour).Round(time.Second)
}

func (w planner) life(check, does string, f fault) *plan {
	p := w.newPlan(check, does)
	p.fault = f
	w.create(p)
	if w.updates() {
		w.begin(p, update, w.edits(w.Resources())...)
		w.refresh(p)
		p.checkpoint(scenario.Updated, w.limit(update), quiet)
	}
	switch {
	case w.model == nil: // What one more reconcile changes is no part of how a resource should end.
		p.add(scenario.Step{Intercept: &scenario.Intercept{}})
		p.checkpoint(scenario.Idle, 0, 0)
		p.add(scenario.Step{Wake: "resources"})
		p.checkpoint(scenario.Steady, 0, time.Second)
	case f.phase != deletion:
		w.refresh(p)
		p.checkpoint(scenario.Steady, 2*moment, 0)
	}
	w.begin(p, deletion, scenario.Step{Say: "deletes the resources", Delete: "resources"})
	w.gone(p)
	return p
}

// refresh stands in for the poll of a provider that has no flag to shorten that.
func (w planner) refresh(p *plan) {
	if !w.polls {
		p.add(pause(moment, "false"), scenario.Step{Wake: "resources"})
	}
}

// begin takes the steps that start a phase, under the plan's fault if that is for this phase.
func (w planner) begin(p *plan, ph phase, steps ...scenario.Step) {
	f := p.fault
	if f.phase != ph {
		p.add(scenario.Step{Intercept: &scenario.Intercept{}})
		p.add(steps...)
		return
	}
	p.prelude = len(p.checkpoints())
	p.add(scenario.Step{Intercept: &f.Intercept})
	p.add(steps...)
	// A write that trails the phase has come soon after its end.
	p.add(pause((w.model.took[ph] + 2*moment).Round(time.Second), "struck > 0"))
	if f.Hold != "" {
		inFlight := pause(min(w.model.took[create], 20*time.Second).Round(100*time.Millisecond), "false")
		inFlight.Say = "holds the write while any call in flight ends"
		p.add(inFlight, scenario.Step{Restart: "provider"}, scenario.Step{Intercept: &scenario.Intercept{}})
	} else if d := f.For + f.Lag; d > 0 {
		p.add(pause(d, "false"))
	}
}

func (w planner) create(p *plan) {
	w.begin(p, create, scenario.Step{Apply: "manifests"})
	if w.model != nil {
		p.checkpoint(scenario.Ready, w.limit(create), quiet)
		return
	}
	// Examples that cannot work fail at once, and there is no need to wait long for those.
	p.add(pause(w.limit(create), allReady+" || seconds > 20 && resources.all(r, !r.is('Ready') && r.failsWith(''))"))
	p.checkpoint(scenario.Ready, moment, quiet)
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

// gone follows the deletion of the resources.
func (w planner) gone(p *plan) {
	p.checkpoint(scenario.Deleted, w.limit(deletion), 0)
	if w.deletesAll() {
		p.checkpoint(scenario.CloudEmpty, 2*moment, 0)
	}
	// If the runtime cannot release a usage at once, its config's controller does so 30 s later.
	p.checkpoint(scenario.UsagesGone, 45*time.Second, 0)
}

func (w planner) deletesAll() bool {
	return !slices.ContainsFunc(w.Resources(), func(o *kube.Object) bool { return !crossplane.DeletesExternal(o) })
}

// faults has those of each check that has any, with what each does to a write.
var faults = map[string][]struct {
	does string
	scenario.Intercept
}{
	Crash: {
		{"killed the provider before %s", scenario.Intercept{Hold: "before"}},
		{"killed the provider after %s", scenario.Intercept{Hold: "after"}},
	},
	APIErrors: {
		{"refused %s with 500, and each such write for 4 s", scenario.Intercept{Refuse: 500, For: 4 * time.Second}},
		{"refused %s with 409, and each such write for 4 s", scenario.Intercept{Refuse: 409, For: 4 * time.Second}},
		{"refused %s with 500", scenario.Intercept{Refuse: 500}},
		{"refused %s with 409", scenario.Intercept{Refuse: 409}},
		{"applied %s, and lost the reply", scenario.Intercept{LoseReply: true}},
	},
	StaleCache: {{"kept the provider's watches 3 s behind, from %s", scenario.Intercept{Lag: 3 * time.Second}}},
}

// faulty returns a plan for each write of a clean run, under each fault of a check.
func (w planner) faulty(check string) (plans []*plan) {
	for _, f := range faults[check] {
		for _, at := range w.model.writes {
			f.Verb, f.Group, f.Resource, f.Object, f.Nth = at.Verb, at.Group, at.Resource, at.Object, at.Nth
			write := fmt.Sprintf("the %s %s of %s in the %s", ordinals[at.Nth-1], at.Verb, at.Resource, at.phase)
			resource := w.resourceOf(at.Intercept)
			if len(w.Resources()) > 1 {
				write += " of " + cmp.Or(w.Given(resource).Name, strings.TrimSuffix(at.Object, "-"+examples.Run))
			}
			p := w.life(check, fmt.Sprintf(f.does, write), fault{at.phase, f.Intercept})
			p.resource, plans = resource, append(plans, p)
		}
	}
	return plans
}

// resourceOf returns the resource that a write is to, or for, if it is one.
func (w planner) resourceOf(write scenario.Intercept) (key kube.Key) {
	for _, o := range w.Resources() {
		if o.GetName() == write.Object && (key == kube.Key{} || o.GroupVersionKind().Group == write.Group) {
			key = kube.KeyOf(o)
		}
	}
	return key
}

// ordinals bound how many writes of one sort meet a fault in a phase. More are a loop's repeats.
var ordinals = []string{"first", "second", "third", "fourth", "fifth", "sixth"}
