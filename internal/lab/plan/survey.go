package plan

import (
	"fmt"
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/edit"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Survey is the life of one resource, in stages that are played on the same copy. Each stage is a
// plan, or nil if it does not apply. On the older provider there are Upgrade and those before and after it.
type Survey struct {
	// Example is the resource.
	Example *kube.Object
	// HasLostName says that the survey has picked its name, since another example has the one that it was given.
	HasLostName bool

	Create                    *Plan
	Observe, Manage, Restore  *Plan // The imports.
	Settle, Restart, Update   *Plan
	Upgrade                   *Plan
	Delete, LookAfterDeletion *Plan
	// GiveUp deletes a resource that has not become Ready.
	GiveUp *Plan
}

// Survey returns the stages for the examples' one resource, which other resources may use.
func (w Planner) Survey(isUsed bool) *Survey {
	w.surveying = true
	w.isUsed = isUsed
	resource := w.Resources()[0]
	s := &Survey{Example: resource}

	s.Create = w.newPlan(Ready, "created the resource")
	s.Create.IsCleanRun = true
	w.create(s.Create)
	s.GiveUp = w.stage(Delete, "deleted a resource that was not Ready", w.giveUp()...)
	if w.Older {
		s.Upgrade = w.stage(Upgrade, "upgraded the provider")
		upgradeAtRest(s.Upgrade)
	} else {
		w.addStagesAtRest(s)
	}
	s.Delete = w.deleteStage()
	if w.DeletesAll() {
		s.LookAfterDeletion = w.stage(Delete, "looked for the external resource after the deletion")
		if !w.Older {
			w.lookForExternals(s.LookAfterDeletion)
		}
		s.LookAfterDeletion.checkpoint(scenario.CloudEmpty, answerTime, 0)
	}
	for i, stage := range s.Stages() {
		stage.ID = w.id("survey", i)
	}
	// The provider has tried a create again by itself, and an upgrade cannot be repeated.
	s.Create.TriesInPlace = 1
	if s.Upgrade != nil {
		s.Upgrade.TriesInPlace = 1
	}
	return s
}

func (w Planner) stage(result, does string, steps ...scenario.Step) *Plan {
	return &Plan{Check: result, Does: does, Resources: keysOf(w.Resources()), TriesInPlace: 2, steps: steps}
}

func (w Planner) addStagesAtRest(s *Survey) {
	if examples.NoImport(s.Example) == "" {
		s.Observe = w.importStage(scenario.Observe)
		s.Manage = w.importStage(scenario.Manage)
		s.Restore = w.importStage(scenario.Restore)
	}
	s.Settle = w.stage(Settles, "started two more reconciles", reconcile)
	s.Settle.retryFrom = len(s.Settle.steps)
	watchAtRest(s.Settle, scenario.Settled)

	s.Restart = w.stage(Import, "restarted the provider")
	restartAtRest(s.Restart)

	if w.Updates() {
		s.Update = w.stage(Update, "updated the resource", edits(w.Resources())...)
		s.Update.add(reconcile)
		s.Update.retryFrom = len(s.Update.steps)
		s.Update.add(reconcile, reconcile, reconcile)
		s.Update.checkpoint(scenario.Updated, w.limit(Updating)/2, quiet)
	} else if !w.RealCloud {
		w.addDerivedEdit(s)
	}
}

// addDerivedEdit tries the plainest edit, since a survey has no fresh create to show that another is safe.
func (w Planner) addDerivedEdit(s *Survey) {
	edits, _ := w.EditsOf(s.Example)
	// Any flag could lock its users out.
	edits = slices.DeleteFunc(edits, func(e edit.Edit) bool { return !e.IsPlain || w.isUsed && !e.IsLabel })
	if len(edits) == 0 {
		return
	}
	change := slices.MinFunc(edits, edit.PlainFirst)
	s.Create.expect(kube.KeyOf(s.Example), change, nil)
	s.Update = w.stage(Update, change.Does(), reconcile)
	s.Update.Field = s.Create.Field
	s.Update.checkpoint(scenario.Idle, 0, 0)
	makeEdit(s.Update, s.Example, change)
	s.Update.checkpoint(scenario.Edited, answerTime, quiet)
	// The edit must not get in the way of the deletion.
	undo := scenario.Step{Patch: selector(s.Example), With: patchOf(change.Undo()), Optional: true}
	if change.IsLabel {
		undo.If = "!" + allReady
	}
	s.Update.add(undo, scenario.Step{If: undo.If, Wake: "resources", AtMost: reconcileLimit})
	s.Update.retryFrom = slices.IndexFunc(s.Update.steps, func(step scenario.Step) bool { return step.Patch != "" })
}

func (w Planner) importStage(as scenario.Import) *Plan {
	p := w.stage(Import, "imported the external resource", scenario.Step{Import: as, About: keysOf(w.Resources())})
	p.checkpoint(scenario.Imported, 0, 0)
	return p
}

func (w Planner) deleteStage() *Plan {
	limit := w.limit(Deleting)
	overdue := fmt.Sprintf("seconds > saved.deleted + %.1f", limit.Seconds())
	p := w.stage(Delete, "deleted the resource",
		scenario.Step{Save: map[string]scenario.Expression{"deleted": "seconds"}},
		scenario.Step{Delete: "resources"})
	for range 2 { // One that repeats an error is not waited for.
		p.add(pause(limit, allGone+" || "+keepsFailing+" || "+overdue), pause(answerTime, allGone))
	}
	p.add(awaitGrace)
	p.retryFrom = len(p.steps)
	p.add(reconcile)
	p.checkpoint(scenario.Deleted, answerTime, 0)
	return p
}

// Stages returns those that apply.
func (s *Survey) Stages() []*Plan {
	all := []*Plan{
		s.Create, s.Observe, s.Settle, s.Manage, s.Restart, s.Restore, s.Update, s.Upgrade,
		s.Delete, s.LookAfterDeletion, s.GiveUp,
	}
	return slices.DeleteFunc(all, func(p *Plan) bool { return p == nil })
}

// File returns one scenario with the steps of each stage.
func (s *Survey) File() (scenario.Scenario, error) {
	var steps []scenario.Step
	for _, stage := range s.Stages() {
		steps = append(steps, stage.steps...)
	}
	return s.Create.playing(steps, nil)
}

// RangeOf returns a stage's steps in that file, for its first try or its second.
func (s *Survey) RangeOf(stage *Plan, isRetry bool) Range {
	stages := s.Stages()
	from := 0
	for _, earlier := range stages[:slices.Index(stages, stage)] {
		from += len(earlier.steps)
	}
	r := Range{From: from, To: from + len(stage.steps)}
	if isRetry {
		r.From += stage.retryFrom
	}
	return r
}
