package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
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
	ready   = "resources.all(r, r.healthy())"
	pending = "resources.exists(r, r.failsWith('" + crossplane.CreateIncompleteWords + "'))"
	// says is evidence: what the resources say that are not in order.
	says = "${resources.filter(r, !r.healthy() || r.deleting()).map(r, r.kind + ' says ' + r.condition('Synced') + ' and ' + r.condition('Ready'))}"

	// quiet is how long a state must last to count as reached. It outlasts upstream's first backoff.
	quiet = 1500 * time.Millisecond
	nudge = 5 * time.Second
)

// A fault strikes one write in one phase.
type fault struct {
	phase phase
	scenario.Intercept
}

// A planner writes plans. Until the clean runs have ended, it has no model.
type planner struct {
	*Examples
	model *model
}

func (w planner) newPlan(check, does string) *plan {
	return &plan{check: check, does: does, manifests: w.objects}
}

// limit is how long a phase may take.
func (w planner) limit(ph phase) time.Duration {
	if w.model == nil {
		return w.patience
	}
	return min(2*w.model.took[ph]+25*time.Second, time.Hour).Round(time.Second)
}

func (w planner) life(check, does string, f fault) *plan {
	p := w.newPlan(check, does)
	w.create(p, f)
	if len(w.updates) > 0 {
		w.update(p, f)
	}
	if w.model == nil {
		p.add(scenario.Step{Save: map[string]scenario.Expression{"state": "objects"}})
	} else if f.phase != deletion {
		w.compare(p)
	}
	w.begin(p, deletion, f, scenario.Step{Say: "deletes the resources", Delete: "resources"})
	p.await("resources.size() == 0", 0, nudge, w.limit(deletion))
	w.end(p, deletion)
	p.probe(undeleted, "resources.size() > 0", says)
	w.nothingIsLeft(p)
	if f.phase != "" {
		p.probe(unmet, "saved.struck == 0", "the write that it was to strike did not come")
	}
	return p
}

// begin takes the steps that start a phase, under the fault if that is for this phase.
func (w planner) begin(p *plan, ph phase, f fault, steps ...scenario.Step) {
	if f.phase != ph {
		p.add(scenario.Step{Intercept: &scenario.Intercept{}})
		p.add(steps...)
		return
	}
	p.prelude = len(p.steps)
	p.add(scenario.Step{Intercept: &f.Intercept})
	p.add(steps...)
	// A write that trails the phase has come soon after its end.
	p.await("struck > 0", 0, nudge, w.model.took[ph]+2*nudge)
	p.add(scenario.Step{Save: map[string]scenario.Expression{"struck": "struck"}})
	if f.Hold != "" {
		p.phase = ph
		p.add(scenario.Step{Say: "holds the write while any call in flight ends", Wait: "false", AtMost: min(w.model.took[create], 20*time.Second).Round(100 * time.Millisecond)},
			scenario.Step{Restart: "provider"})
	} else if d := f.For + f.Lag; d > 0 {
		p.add(scenario.Step{Wait: "false", AtMost: d})
	}
}

// end notes how long a phase has taken, and looks for what fails any check.
func (w planner) end(p *plan, ph phase) {
	if w.model == nil {
		p.add(scenario.Step{Save: map[string]scenario.Expression{string(ph): "seconds"}})
	}
	p.probe(panicked, "panics.size() > 0", "its log says ${panics[0]}")
	if w.model != nil && w.model.externals > 0 && ph != deletion {
		p.probe(duplicated, fmt.Sprint("externals.size() > ", w.model.externals),
			scenario.Text(fmt.Sprintf("the cloud holds ${externals.size()} external resources, where a clean run has %d: ${externals.map(e, e.externalName())}", w.model.externals)))
	}
	p.probe(renamed, "renames.size() > 0", "the external name changed: ${renames}")
}

func (w planner) create(p *plan, f fault) {
	w.begin(p, create, f, scenario.Step{Apply: "manifests"})
	if w.model == nil {
		// Examples that cannot work fail at once, and there is no need to wait long for those.
		p.await(ready, quiet, nudge, 20*time.Second)
		p.probe(untried, "resources.all(r, !r.is('Ready') && r.failsWith(''))", "the clean run never became Ready: "+says)
	}
	p.await(ready+" || "+pending, quiet, nudge, w.limit(create))
	w.end(p, create)
	if f.phase == "" {
		p.probe(untried, "!"+ready, "the clean run never became Ready: "+says)
	} else {
		p.probe(stopped, pending, says)
		p.probe(unready, "!"+ready, says)
	}
	switch {
	case w.model == nil:
		p.add(scenario.Step{Save: map[string]scenario.Expression{"creates": creates, "externals": "externals.size()"}, Optional: true})
	case w.model.externals > 0:
		p.probe(vanished, fmt.Sprint("externals.size() < ", w.model.externals), "the resources are Ready, but the cloud holds ${externals.size()} external resources")
	case w.model.creates > 0:
		p.probe(createdAgain, fmt.Sprint(creates, " > ", w.model.creates), "the provider reported ${"+creates+"} creates")
	}
}

const creates = "operations.filter(o, o == 'create').size()"

// edits returns the steps that make uptest's updates.
func (w planner) edits(resources []*kube.Object) (steps []scenario.Step) {
	for _, o := range resources {
		if parameter := w.updates[o.GetKind()+o.GetName()]; parameter != nil {
			escaped := kube.MapStrings(parameter, func(_ []string, s string) string { return strings.ReplaceAll(s, "${", "$${") })
			steps = append(steps, scenario.Step{Patch: scenario.Expression(selector(o)), With: scenario.Fields{"spec": map[string]any{"forProvider": escaped}}})
		}
	}
	return steps
}

// update takes an update as done once status.atProvider shows it. Where a kind has no such
// field, the provider's own report must do.
func (w planner) update(p *plan, f fault) {
	done := []string{ready}
	for _, o := range w.resources() {
		values := leaves(w.updates[o.GetKind()+o.GetName()], "status.atProvider")
		for _, path := range slices.Sorted(maps.Keys(values)) {
			shown := fmt.Sprintf("%s.field(%s) == %s", selector(o), quote(path), quote(values[path]))
			if root := strings.Join(strings.Split(path, ".")[:3], "."); w.model == nil {
				done = append(done, fmt.Sprintf("(%s || %s.field(%s) == '' && 'update' in operations)", shown, selector(o), quote(root)))
			} else if w.model.fields[selector(o)][path] == values[path] {
				done = append(done, shown)
			}
		}
	}
	updated := strings.Join(done[:min(len(done), 10)], " && ")
	w.begin(p, update, f, w.edits(w.resources())...)
	limit := w.limit(update)
	if w.model == nil && w.patience == defaultPatience {
		limit /= 3
	}
	p.await(updated, quiet, time.Second, limit)
	w.end(p, update)
	p.probe(notUpdated, "!("+updated+")", "status.atProvider is ${resources.map(r, r.field('status.atProvider'))}. "+says)
}

// compare looks for the state in which the clean runs ended.
func (w planner) compare(p *plan) {
	for _, object := range slices.Sorted(maps.Keys(w.model.fields)) {
		fields := w.model.fields[object]
		for paths := range slices.Chunk(slices.Sorted(maps.Keys(fields)), 10) {
			var pairs []string
			for _, path := range paths {
				pairs = append(pairs, fmt.Sprintf("[%s, %s]", quote(path), quote(fields[path])))
			}
			wrong := fmt.Sprintf("[%s].filter(f, %s.field(f[0]) != f[1])", strings.Join(pairs, ", "), object)
			p.await(wrong+".size() == 0", 0, time.Second, nudge)
			p.probe(differs, wrong+".size() > 0", scenario.Text(fmt.Sprintf("${%s.map(f, f[0] + ' is [' + %s.field(f[0]) + '], not [' + f[1] + ']')}", wrong, object)))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(w.model.secrets)) {
		lacking := fmt.Sprintf("[%s].filter(key, !objects.ofKind('Secret').exists(s, s.metadata.name == %s && has(s.data) && key in s.data && s.data[key] != ''))", strings.Join(w.model.secrets[name], ", "), quote(name))
		p.await(lacking+".size() == 0", 0, time.Second, nudge)
		p.probe(differs, lacking+".size() > 0", scenario.Text("the connection Secret has no value for ${"+lacking+"}"))
	}
}

func (w planner) nothingIsLeft(p *plan) {
	if w.deletesAll() {
		p.add(scenario.Step{Wait: "externals.size() == 0", AtMost: 10 * time.Second, Optional: true})
		p.probe(leaked, "externals.size() > 0", "the resources are gone, and the cloud still holds ${externals.map(e, e.externalName())}")
	}
	// If the runtime cannot release a usage at once, its config's controller does so 30 s later.
	p.add(scenario.Step{Wait: "usages.size() == 0", AtMost: 45 * time.Second})
	p.probe(usageLeft, "usages.size() > 0", "the resources are gone, and a usage stays with the finalizers ${usages[0].field('metadata.finalizers')}")
}

func (w planner) deletesAll() bool {
	return !slices.ContainsFunc(w.resources(), func(o *kube.Object) bool { return !crossplane.DeletesExternal(o) })
}

// faults returns a plan for each write of a clean run, under each fault of a check.
func (w planner) faults(check string) (plans []*plan) {
	const while = 4 * time.Second
	for _, f := range map[string][]struct {
		does string
		scenario.Intercept
	}{
		Crash: {{"killed the provider before %s", scenario.Intercept{Hold: "before"}}, {"killed the provider after %s", scenario.Intercept{Hold: "after"}}},
		APIErrors: {
			{"refused %s with 500, and each such write for 4 s", scenario.Intercept{Refuse: 500, For: while}},
			{"refused %s with 409, and each such write for 4 s", scenario.Intercept{Refuse: 409, For: while}},
			{"refused %s with 500", scenario.Intercept{Refuse: 500}}, {"refused %s with 409", scenario.Intercept{Refuse: 409}},
			{"applied %s, and lost the reply", scenario.Intercept{LoseReply: true}},
		},
		StaleCache: {{"kept the provider's watches 3 s behind, from %s", scenario.Intercept{Lag: 3 * time.Second}}},
	}[check] {
		for _, at := range w.model.writes {
			f.Verb, f.Resource, f.Object, f.Nth = at.Verb, at.Resource, at.Object, at.Nth
			write := fmt.Sprintf("the %s %s of %s in the %s", ordinals[at.Nth-1], at.Verb, at.Resource, at.phase)
			if w.Resources() > 1 {
				write += " of " + strings.TrimSuffix(at.Object, "-"+run)
			}
			plans = append(plans, w.life(check, fmt.Sprintf(f.does, write), fault{at.phase, f.Intercept}))
		}
	}
	return plans
}

// ordinals bound how many writes of one sort are struck in a phase. More are a loop's repeats.
var ordinals = []string{"first", "second", "third", "fourth", "fifth", "sixth"}
