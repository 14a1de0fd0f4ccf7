package check

import (
	"fmt"
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// SurveyPlan returns the clean run of a survey's one resource, with the steps of the checks
// settles and import in it. What may fail by chance is tried twice. With older, it returns the
// run of the check upgrade instead. Either ends with the checkpoint steady, and then the deletion.
func SurveyPlan(e *examples.Examples, cloud, older bool) (scenario.Scenario, error) {
	w := planner{Examples: e, cloud: cloud, older: older, surveying: true}
	p, resource := w.newPlan("survey", ""), e.Resources()[0]
	twice := func(condition scenario.Condition, add func(*plan)) {
		inner := &plan{}
		add(inner)
		p.add(scenario.Step{If: condition, Repeat: 2, Until: "size(symptoms) == 0", Steps: inner.steps})
	}
	// An import that has failed is followed by no other, which could only make a duplicate.
	p.add(scenario.Step{
		Save: map[string]scenario.Expression{"imports": scenario.Expression(fmt.Sprint(!examples.NoImport(resource)))},
	})
	imports := func(as scenario.Import) {
		twice("saved.imports == true", func(p *plan) {
			p.add(scenario.Step{Import: as, About: []kube.Key{kube.KeyOf(resource)}})
			p.checkpoint(scenario.Imported, 0, 0)
		})
		p.add(scenario.Step{Save: map[string]scenario.Expression{"imports": "saved.imports == true && size(symptoms) == 0"}})
	}
	if w.create(p); older {
		w.upgradeAtRest(p)
	} else {
		imports(scenario.Observe)
		p.add(w.reconcile()...)
		w.watchAtRest(p, scenario.Settled)
		p.add(scenario.Step{Save: map[string]scenario.Expression{"restless": "size(symptoms) > 0"}})
		imports(scenario.Manage)
		p.add(scenario.Step{Restart: "provider"})
		imports(scenario.Restore)
		// By now each failed example has gone, so none can disturb this second try.
		again := &plan{}
		w.watchAtRest(again, scenario.Settled)
		p.add(scenario.Step{If: "saved.restless == true", Repeat: 1, Steps: again.steps})
		if w.updates() {
			p.add(append(w.edits(w.Resources()), slices.Repeat(w.reconcile(), 2)...)...)
			twice("", func(p *plan) {
				p.add(w.reconcile()...)
				p.checkpoint(scenario.Updated, w.limit(update)/4, quiet)
			})
		}
	}
	p.checkpoint(scenario.Steady, 0, 0)
	const failing = "resource.failsWith('')"
	overdue := fmt.Sprintf("seconds > saved.deleted + %.1f", w.limit(deletion).Seconds())
	p.add(scenario.Step{Save: map[string]scenario.Expression{"deleted": "seconds"}}, scenario.Step{Delete: "resources"})
	for range 2 { // One that repeats an error is not waited for.
		p.add(pause(w.limit(deletion), allGone+" || "+failing+" || "+overdue), pause(moment, allGone))
	}
	p.add(pause(longestGrace, allGone+" || !("+inGrace+")"))
	twice("", func(p *plan) {
		p.add(w.reconcile()...)
		p.checkpoint(scenario.Deleted, moment, 0)
	})
	if w.deletesAll() {
		twice(allGone, func(p *plan) {
			if !older {
				w.probe(p)
			}
			p.checkpoint(scenario.CloudEmpty, moment, 0)
		})
	}
	return p.whole(nil)
}
