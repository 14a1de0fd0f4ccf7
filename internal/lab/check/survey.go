package check

import (
	"fmt"
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// SurveyPlan returns the clean run of a survey's one resource, with the steps of the checks
// settles and import in it. What may fail by chance is tried twice. With older, it returns the
// run of the check upgrade instead. Either ends with the checkpoint steady, and then the deletion.
func SurveyPlan(e *examples.Examples, c *play.Cluster, older bool) (scenario.Scenario, error) {
	w := planner{Examples: e, cloud: c.Cloud != nil, realCloud: c.RealCloud, older: older, surveying: true}
	p, resource := w.newPlan("survey", ""), e.Resources()[0]
	if w.create(p); older {
		w.upgradeAtRest(p)
	} else {
		w.importAndSettle(p, resource)
		if w.updates() {
			p.add(append(w.edits(w.Resources()), slices.Repeat(w.reconcile(), 2)...)...)
			p.try("", 2, func(p *plan) {
				p.add(w.reconcile()...)
				p.checkpoint(scenario.Updated, w.limit(update)/4, quiet)
			})
		}
	}
	p.checkpoint(scenario.Steady, 0, 0)
	overdue := fmt.Sprintf("seconds > saved.deleted + %.1f", w.limit(deletion).Seconds())
	p.add(save("deleted", "seconds"), scenario.Step{Delete: "resources"})
	for range 2 { // One that repeats an error is not waited for.
		p.add(pause(w.limit(deletion), allGone+" || "+keepsFailing+" || "+overdue), pause(moment, allGone))
	}
	p.add(pause(longestGrace, allGone+" || !("+inGrace+")"))
	p.try("", 2, func(p *plan) {
		p.add(w.reconcile()...)
		p.checkpoint(scenario.Deleted, moment, 0)
	})
	if w.deletesAll() {
		p.try(allGone, 2, func(p *plan) {
			if !older {
				w.probe(p)
			}
			p.checkpoint(scenario.CloudEmpty, moment, 0)
		})
	}
	return p.whole(nil)
}

// importAndSettle takes its second tries after the restart. By then each failed example has gone, and so
// cannot disturb this one. An import that has failed is followed by no other, which could only make a duplicate.
func (w planner) importAndSettle(p *plan, resource *kube.Object) {
	wanted := fmt.Sprint(examples.NoImport(resource) == "")
	imports := func(condition scenario.Condition, as scenario.Import, tries int) {
		p.try(condition, tries, func(p *plan) {
			p.add(scenario.Step{Import: as, About: []kube.Key{kube.KeyOf(resource)}})
			p.checkpoint(scenario.Imported, 0, 0)
			p.add(save("imports", noSymptom))
		})
	}
	const goesOn, again = "saved.imports == true", "saved.imports == true && saved.failed == true"
	p.add(save("imports", wanted))
	imports(goesOn, scenario.Observe, 1)
	p.add(w.reconcile()...)
	w.watchAtRest(p, scenario.Settled)
	p.add(save("settles", noSymptom))
	imports(goesOn, scenario.Manage, 1)

	w.restartAtRest(p)
	p.add(save("failed", "saved.imports == false"), save("imports", wanted))
	imports(again, scenario.Observe, 1)
	imports(again, scenario.Manage, 1)
	imports(goesOn, scenario.Restore, 2)
	p.try("saved.settles == false", 1, func(p *plan) { w.watchAtRest(p, scenario.Settled) })
}

const noSymptom = "size(symptoms) == 0"

// try adds some steps that are taken under a condition, until they end with no symptom.
func (p *plan) try(condition scenario.Condition, tries int, add func(*plan)) {
	inner := &plan{}
	add(inner)
	p.add(scenario.Step{If: condition, Repeat: tries, Until: noSymptom, Steps: inner.steps})
}

func save(name, expression string) scenario.Step {
	return scenario.Step{Save: map[string]scenario.Expression{name: scenario.Expression(expression)}}
}
