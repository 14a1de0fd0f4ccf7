package plan

import (
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/edit"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// The plans of the checks edits and drift. Each edit is first tried in a fresh create, which shows that its
// value is valid, that it names nothing which exists, and where it should be seen.

// UsualEdits is how many edits of one resource are tried. There are few where each reconcile is dear,
// and more with --all.
const UsualEdits, fewEdits, mostEdits = 12, 3, 100

// An Editor makes the plans that are about one resource. Its runs have only that one and those that it needs.
type Editor struct {
	Planner
	// Resource is the one, as its runs have it.
	Resource *kube.Object
	// Edits are those to try. Untried are the fields that have none, and Omitted the edits beyond the limit.
	Edits, Omitted []edit.Edit
	Untried        []edit.Untried
}

// EditorOf returns that of one of the resources.
func (w Planner) EditorOf(resource *kube.Object) Editor {
	e := Editor{Planner: w}
	e.Examples, e.Resource = w.Around(resource)
	e.Model = w.Model.only(keysOf(e.Resources()))
	all, untried := e.EditsOf(e.Resource)
	limit := UsualEdits
	switch {
	case w.All:
		limit = mostEdits
	case w.Economizes():
		limit = fewEdits
	}
	limit = min(limit, len(all))
	e.Edits = all[:limit]
	e.Omitted = all[limit:]
	e.Untried = untried
	return e
}

// about starts a plan that is about the resource.
func (e Editor) about(check, name, does string) *Plan {
	p := e.newPlan(check, does)
	p.Target = kube.KeyOf(e.Resource)
	p.Resources = []kube.Key{p.Target}
	p.ID = check + " " + p.Target.Group + " " + p.Target.String() + " " + name
	return p
}

// expect makes a plan look for the traces of an edit.
func (p *Plan) expect(resource kube.Key, change edit.Edit, fresh *scenario.Traces) *scenario.ExpectedEdit {
	expected := &scenario.ExpectedEdit{Field: change.Field(), Name: change.Name(), IsLabel: change.IsLabel, Fresh: fresh}
	expected.Old, expected.New = change.Values()
	p.expected.Resources = slices.Clone(p.expected.Resources)
	for i := range p.expected.Resources {
		if p.expected.Resources[i].Object == resource {
			p.expected.Resources[i].Edit = expected
		}
	}
	p.Field = change.Path[0].Field
	return expected
}

// untilIdle creates the resources, and lets the provider fill in what it will.
func (e Editor) untilIdle(p *Plan) {
	e.create(p)
	p.CleanCheckpoints = p.Checkpoints(false)
	p.add(reconcile, reconcile)
	p.checkpoint(scenario.Idle, 0, 0)
}

// Fresh returns the plan that creates the resource with an edit. It ends soon if the cloud refuses that.
func (e Editor) Fresh(change edit.Edit) *Plan {
	p := e.about(Edits, "fresh "+change.Does(), "created the resource as if it had "+change.Does())
	p.ID = strings.TrimPrefix(p.ID, Edits) // The check drift shares it.
	p.manifests = e.Replacing(e.Resource, change.AppliedTo(e.Resource)).Objects
	p.expect(p.Target, change, nil)
	p.add(scenario.Step{Apply: "manifests"})
	own := string(selector(e.Resource))
	refused := own + ".failsWith('create failed') || " + own + ".failsWith('observe failed')"
	p.add(pause(e.limit(Creating), allReady+" || "+refused), pause(answerTime, allReady))
	p.checkpoint(scenario.Ready, 0, 0)
	p.add(reconcile, reconcile)
	p.checkpoint(scenario.Idle, 0, 0)
	// A value that keeps even this one from going whole is no fault of an edit's.
	p.add(e.deleteStep(), pause(e.limit(Deleting), allGone+" || "+own+".failsWith('delete failed')"))
	p.add(pause(answerTime, allGone), awaitGrace)
	p.checkpoint(scenario.Deleted, 0, 0)
	if e.DeletesAll() {
		if e.Cloud && !e.Inventory {
			e.lookForExternals(p)
		}
		p.checkpoint(scenario.CloudEmpty, 2*answerTime, 0)
	}
	return p
}

// Edit returns the plan that makes an edit of a Ready resource, and then deletes that.
func (e Editor) Edit(change edit.Edit, fresh scenario.Traces) *Plan {
	p := e.about(Edits, change.Does(), change.Does()+" with the patch "+string(patchOf(change.Patch()).JSON()))
	p.expect(p.Target, change, &fresh)
	e.untilIdle(p)
	// Without a listing of the cloud, only the provider's own Observe can find what a deletion has left.
	looks := !e.Model.isListed && e.DeletesAll() && e.canImport()
	observe := scenario.Step{Import: scenario.Observe, About: p.Resources}
	if looks && !e.Cloud {
		p.add(observe)
	}
	if !change.IsPlain { // With another identity it finds nothing, and would wait for its creation grace period to end.
		p.add(scenario.Step{Backdate: selector(e.Resource)})
	}
	makeEdit(p, e.Resource, change)
	p.checkpoint(scenario.Edited, 3*answerTime, quiet)
	e.begin(p, Deleting, e.deleteStep())
	goneOrFailing := pause(e.limit(Deleting), allGone+" || "+keepsFailing)
	p.add(goneOrFailing, pause(4*answerTime, allGone), goneOrFailing, awaitGrace) // It has had no fault to get over.
	p.checkpoint(scenario.Deleted, 0, 0)
	if e.Cloud && !e.Inventory {
		e.lookForExternals(p)
	} else if looks {
		p.add(observe)
	}
	if looks {
		p.add(scenario.Step{Import: scenario.Original, About: p.Resources})
	}
	if e.DeletesAll() {
		p.checkpoint(scenario.CloudEmpty, 2*answerTime, 0)
	}
	return p
}

func (e Editor) canImport() bool {
	return examples.NoImport(e.Resource) == "" && (!e.Cloud || e.Model.Of(kube.KeyOf(e.Resource)).Calls.Imports)
}

func makeEdit(p *Plan, resource *kube.Object, change edit.Edit) {
	p.add(scenario.Step{Patch: selector(resource), With: patchOf(change.Patch()), Optional: true})
	p.add(reconcile, reconcile, reconcile) // One takes the edit, and the next two show whether it has arrived.
	p.add(pause(time.Minute, "!resources.exists(r, r.failsWith('is still running'))"))
}

// patchOf returns the patch of a resource for that of its parameters.
func patchOf(parameters map[string]any) scenario.Fields {
	escaped := kube.MapStrings(parameters, func(_ []string, s string) string { return strings.ReplaceAll(s, "${", "$${") })
	return scenario.Fields{"spec": map[string]any{"forProvider": escaped}}
}

// Beside returns the plan that creates a resource with an edit beside a Ready one without.
func (e Editor) Beside(change edit.Edit, fresh scenario.Traces) *Plan {
	p := e.about(Edits, "beside "+change.Does(), "created a second resource, with another "+change.Field()+
		", once the first was Ready")
	second := e.Examples.Beside(change.AppliedTo(e.Resource))
	p.expect(p.Target, change, &fresh).Beside = kube.KeyOf(second)
	e.untilIdle(p)
	p.add(scenario.Step{Create: second.Object})
	own := string(selector(second))
	p.add(pause(e.limit(Creating), own+".healthy() || "+own+".failsWith('')"), reconcile)
	p.checkpoint(scenario.Beside, 0, 0)
	return p
}

// DriftChange returns the plan that makes an edit in the cloud, behind the provider's back.
func (e Editor) DriftChange(change edit.Edit, fresh scenario.Traces) *Plan {
	p := e.about(Drift, change.Does(), change.Does()+" in the cloud, and not in the resource")
	p.expect(p.Target, change, &fresh)
	e.untilIdle(p)
	p.add(scenario.Step{Drift: scenario.DriftChange, About: p.Resources, With: patchOf(change.Patch())})
	p.add(reconcile, reconcile, reconcile)
	p.checkpoint(scenario.Repaired, 3*answerTime, quiet)
	return p
}

// DriftDelete returns the plan that deletes the external resource behind the provider's back.
func (e Editor) DriftDelete() *Plan {
	p := e.about(Drift, "deletion", "deleted the external resource in the cloud, and not the resource")
	e.untilIdle(p)
	p.add(scenario.Step{Backdate: selector(e.Resource)}) // Until then the runtime takes nothing for gone.
	p.add(scenario.Step{Drift: scenario.DriftDelete, About: p.Resources})
	p.add(reconcile, reconcile, reconcile)
	p.checkpoint(scenario.Repaired, e.limit(Creating), quiet)
	return p
}
