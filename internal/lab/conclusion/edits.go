package conclusion

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/edit"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// How many of a resource's edits are also made in a second resource, and in the cloud.
const mostBeside, mostDrifts = 3, 2

// A validEdit is one that a fresh create has shown to work, with the traces that it has left.
type validEdit struct {
	edit.Edit
	fresh scenario.Traces
}

// An editWeigher has the plans of the checks edits and drift, for one resource.
type editWeigher struct {
	*checker
	editor plan.Editor
	// own is the resource alone.
	own []kube.Key
}

// editPlans returns a group's plans of edits and drift, as far as the fresh creates have ended. It notes what has none.
func (c *checker) editPlans(g plan.Planner) (plans []*plan.Plan) {
	if !c.isAsked(plan.Edits) && !c.isAsked(plan.Drift) {
		return nil
	}
	for _, o := range g.Resources() {
		w := editWeigher{checker: c, editor: g.EditorOf(o), own: []kube.Key{kube.KeyOf(o)}}
		if crossplane.OnlyObserves(o) {
			c.noteAll([]string{plan.Edits, plan.Drift}, inapplicable, []*kube.Object{o}, "it only observes")
			continue
		}
		if c.isAsked(plan.Edits) {
			plans = append(plans, w.edits()...)
		}
		if c.isAsked(plan.Drift) {
			plans = append(plans, w.drifts()...)
		}
	}
	return plans
}

// valid returns those of some edits that work in a fresh create, once each has been tried so.
func (w editWeigher) valid(check string, edits []edit.Edit) (valid []validEdit, isDone bool) {
	isDone = true
	for _, change := range edits {
		p := w.editor.Fresh(change)
		tries := w.tries(p)
		if len(tries) == 0 || len(tries) < mostTries && w.wasDisturbed(tries[0]) {
			if !slices.ContainsFunc(w.next, func(t Task) bool { return t.Plan.ID == p.ID }) {
				p.Check = check
				w.ask(Task{Plan: p})
			}
			w.note(check, gap, w.own, NotPlayed)
			isDone = false
			continue
		}
		a := tries[len(tries)-1]
		if a.isComplete() {
			h := a.History
			valid = append(valid, validEdit{change, judge.TracesAt(h, h.Last(scenario.Idle), plan.Unmasked(h, p.Target), 0)})
			continue
		}
		w.noteInvalid(check, change, p, a)
	}
	return valid, isDone
}

// wasDisturbed says whether a fresh create has gone wrong for another reason than its value.
func (w editWeigher) wasDisturbed(a *Attempt) bool {
	h := a.History
	ready := h.Last(scenario.Ready).Get(plan.Unmasked(h, w.own[0]))
	isRefused := crossplane.ErrorOf(ready) != "" && !crossplane.WaitsForReference(ready) && !judge.MayPass(h, ready) ||
		strings.Contains(a.Unfinished, "is invalid") || strings.Contains(a.Unfinished, "denied the request")
	return !a.isComplete() && !isRefused && len(h.Existing)+len(a.Suspicions()) == 0
}

// noteInvalid takes a fresh create that has gone wrong for a bad value. No value excuses a panic.
func (w editWeigher) noteInvalid(check string, change edit.Edit, p *plan.Plan, a *Attempt) {
	p.Check = check
	if slices.ContainsFunc(a.alwaysWrong, func(s judge.Symptom) bool { return s.Rule == judge.Panic || s.Fatal }) {
		if !slices.ContainsFunc(w.controls, func(other *plan.Plan) bool { return other.ID == p.ID }) {
			w.controls = append(w.controls, p)
		}
		return
	}
	if w.wasDisturbed(a) {
		w.note(check, gap, w.own, w.named("the edit that has "+change.Does()+" was not tried, since "+a.untested))
		return
	}
	why := cmp.Or(summaries(slices.Concat(a.alwaysWrong, a.symptoms)), a.untested)
	if says := a.whyNotReady(w.editor.Resource); says != "" {
		why = says
	}
	w.note(check, remark, w.own, w.named("the edit that has "+change.Does()+
		" was not tried, since a fresh create with it does not work: "+text.CutMiddle(why, 300)))
}

// named starts a note with the resource's name, where there are several.
func (w editWeigher) named(note string) string {
	if len(w.Examples.Resources()) == 1 {
		return note
	}
	return w.nameOfExample(w.editor.Resource) + ": " + note
}

func (w editWeigher) edits() (plans []*plan.Plan) {
	e := w.editor
	w.noteUntried()
	if len(e.Edits) == 0 {
		why := "no edit can be derived from its example and its CRD"
		if !crossplane.UpdatesExternal(e.Resource) {
			why = "its policies allow no update"
		}
		w.note(plan.Edits, inapplicable, w.own, w.named(why))
		return nil
	}
	valid, isDone := w.valid(plan.Edits, e.Edits)
	beside := 0
	for _, v := range valid {
		plans = append(plans, e.Edit(v.Edit, v.fresh))
		if v.ChangesText() && !v.IsLabel && beside < mostBeside {
			beside++
			plans = append(plans, e.Beside(v.Edit, v.fresh))
		}
	}
	if isDone {
		w.wantPoint(plan.Edits, plans, "no edit was seen to arrive or to be refused")
	}
	return plans
}

func (w editWeigher) noteUntried() {
	byReason := map[string][]string{}
	for _, u := range w.editor.Untried {
		byReason[u.Why] = append(byReason[u.Why], u.Field)
	}
	const beyondLimit = "it is beyond the limit, which --all raises"
	for _, change := range w.editor.Omitted {
		if field := change.Path.String(); !slices.Contains(byReason[beyondLimit], field) {
			byReason[beyondLimit] = append(byReason[beyondLimit], field)
		}
	}
	for _, why := range slices.Sorted(maps.Keys(byReason)) {
		w.note(plan.Edits, remark, w.own, w.named("not edited, since "+why+": "+strings.Join(byReason[why], ", ")))
	}
}

func (w editWeigher) drifts() (plans []*plan.Plan) {
	e := w.editor
	if why := examples.NoImport(e.Resource); why != "" || !crossplane.DeletesExternal(e.Resource) {
		w.note(plan.Drift, inapplicable, w.own, w.named(cmp.Or(why, "its policies keep its external resource")))
		return nil
	}
	// Only a value that the spec has is the provider's to keep, and a flag may never reach the cloud.
	changes := slices.DeleteFunc(slices.Concat(e.Edits, e.Omitted), func(change edit.Edit) bool {
		return change.Action != edit.Change || change.ChangesFlag() && !w.Cloud
	})
	slices.SortStableFunc(changes, edit.PlainFirst)
	valid, isDone := w.valid(plan.Drift, changes[:min(len(changes), mostDrifts)])
	for _, v := range valid {
		plans = append(plans, e.DriftChange(v.Edit, v.fresh))
	}
	switch {
	case len(changes) == 0:
		w.note(plan.Drift, remark, w.own, w.named("its example has no value that could be changed in the cloud"))
	case isDone:
		w.wantPoint(plan.Drift, plans, "no change in the cloud could be confirmed")
	}
	deletion := e.DriftDelete()
	w.wantPoint(plan.Drift, []*plan.Plan{deletion}, "no deletion in the cloud could be confirmed")
	return append(plans, deletion)
}

// wantPoint keeps a check from passing on plans that have only seen their resources become Ready.
func (w editWeigher) wantPoint(check string, plans []*plan.Plan, lacking string) {
	for _, p := range plans {
		for _, a := range w.attempts[p.ID] {
			isThePoint := func(proof judge.Proof) bool { return proof.IsThePoint }
			if len(a.Suspicions()) > 0 || slices.ContainsFunc(a.proofs[p.Target], isThePoint) {
				return
			}
		}
		if len(w.attempts[p.ID]) == 0 {
			return // It is still to be played, and says so itself.
		}
	}
	w.note(check, gap, w.own, w.named(lacking))
}
