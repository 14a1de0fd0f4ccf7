package conclusion

import (
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A Finding is one cause that is believed.
type Finding struct {
	// Name stays the same from one check to the next.
	Name    string `json:"name" secret:"no"`
	Summary string `json:"summary" secret:"no"`
	// Verdict is pass for behaviour that upstream has designed.
	Verdict  judge.Verdict `json:"verdict"`
	Evidence []string      `json:"evidence"`
	// Replay, History and Log are the paths of its scenario file, its history and the provider's log.
	// They are empty if it was found with no run, as from the CRDs alone.
	Replay  string `json:"replay" secret:"no"`
	History string `json:"history" secret:"no"`
	Log     string `json:"log" secret:"no"`
	// Account is the value of ${Account} in the run that shows it.
	Account string `json:"account,omitempty" secret:"no"`
	// Known is the scenario in the catalogue that it matches.
	Known string `json:"known,omitempty" secret:"no"`

	// Clean and Faulty are for a report to draw.
	Clean, Faulty history.Result `json:"-"`

	check  string
	origin Origin
}

// An Origin is where a finding comes from. It is empty for one that needed no run.
type Origin struct {
	Attempt *Attempt
	Plan    *plan.Plan
	Replay  *plan.Replay
}

// TakeOrigin returns the finding's, and lets go of it, so that a report holds no whole history.
func (f *Finding) TakeOrigin() Origin {
	origin := f.origin
	f.origin = Origin{}
	return origin
}

// report makes a finding of a cause, from the suspects of the plan that shows it best.
func (w *weigher) report(c cause, best []*suspect, doubt string) {
	first := best[0]
	name := w.nameOf(first)
	if c.key != providerEnd {
		name = c.key
	}
	// A replay is what a user gets, so its evidence comes first.
	shown := best[max(0, slices.IndexFunc(best, func(s *suspect) bool { return s.attempt.Replay != nil }))]
	symptom := shown.symptom
	f := Finding{
		Name:    name,
		Summary: symptom.Summary,
		Verdict: symptom.Verdict,
		Known:   first.symptom.Known,
		Account: shown.attempt.History.Account,
		Evidence: []string{
			"Done: it " + scenario.Unmask(first.plan.Does) + ".",
			"Expected: " + symptom.Expected + ".",
			"Happened: " + strings.TrimSuffix(shown.attempt.plain(symptom.Evidence), ".") + ".",
		},
		check:  first.plan.Check,
		origin: Origin{Attempt: shown.attempt, Plan: first.plan, Replay: first.replay(name)},
	}
	if doubt != "" {
		f.Evidence = append(f.Evidence, doubt)
	} else if len(c.byPlan) > 1 && c.key != providerEnd {
		f.Evidence = append(f.Evidence, fmt.Sprintf("%d plans ended this way.", len(c.byPlan)))
	}
	for _, own := range c.byPlan {
		p := own[0].plan
		line := "It also showed when it " + scenario.Unmask(p.Does) + "."
		if p.Does != first.plan.Does && p.Field != "" && !slices.Contains(f.Evidence, line) {
			f.Evidence = append(f.Evidence, line)
		}
	}
	if others := w.noteFinding(c, first); len(others) > 0 {
		f.Evidence = append(f.Evidence, "Seen with it: "+summaries(others)+".")
	}
	f.Evidence = append(f.Evidence, shown.attempt.aroundFault()...)
	w.findings = append(w.findings, f)
}

// noteFinding notes a fact for each of a cause's suspects, and returns the other symptoms that they have.
func (w *weigher) noteFinding(c cause, first *suspect) (others []judge.Symptom) {
	for _, s := range slices.Concat(c.byPlan...) {
		for _, other := range append([]judge.Symptom{s.symptom}, s.others...) {
			if other.Rule != first.symptom.Rule {
				others = append(others, other)
			}
		}
		if c.key == providerEnd && s.plan != first.plan {
			continue // It has only been disturbed.
		}
		f := fact{check: s.plan.Check, kind: kindOf(s.symptom.Verdict), resources: s.about(), suspect: s}
		f.text = s.symptom.Summary
		if s.isOfNoResource {
			f.resources = []kube.Key{{}} // The check fails, and no resource does.
			w.note(s.plan.Check, gap, s.about(), "the provider has panicked or ended, and it is not known for which resource")
		}
		w.facts = append(w.facts, f)
		// Upstream's design does not cover whatever else has gone wrong.
		if s.symptom.Verdict == judge.Pass && len(s.others) > 0 {
			w.note(s.plan.Check, gap, s.about(), "beside a designed stop, a plan has shown: "+summaries(s.others))
		}
	}
	return others
}

// aroundFault returns the writes and the calls before and after the first that met the fault. It leaves out good reads.
func (a *Attempt) aroundFault() (lines []string) {
	const writesBefore, writesAfter, callsBefore, mostCalls = 3, 4, 2, 8
	h := a.History
	writes := slices.DeleteFunc(slices.Clone(h.Writes), history.Write.IsToConfig)
	if i := slices.IndexFunc(writes, func(w history.Write) bool { return w.Fault != "" }); i >= 0 {
		for _, w := range writes[max(0, i-writesBefore):min(len(writes), i+1+writesAfter)] {
			lines = append(lines, a.plain(fmt.Sprintf("Write at %+.2f s: %s", w.Seconds-writes[i].Seconds, w)))
		}
	}
	calls := slices.DeleteFunc(slices.Clone(h.Calls), func(c history.Call) bool {
		isGoodRead := c.Fault == "" && c.Succeeded() && !c.IsChange(judge.Reads(h, c.Object))
		return isGoodRead || strings.HasSuffix(c.Object.Name, scenario.SecondSuffix)
	})
	calls = slices.CompactFunc(calls, func(a, b history.Call) bool { return a.String() == b.String() })
	// The last calls tell most of a symptom that needed no fault.
	from := len(calls) - mostCalls
	fault, hasFault := h.FirstFault()
	if hasFault {
		from = slices.IndexFunc(calls, func(c history.Call) bool { return c.Seconds >= fault.From }) - callsBefore
	}
	from = max(0, from)
	for _, c := range calls[from:min(len(calls), from+mostCalls)] {
		lines = append(lines, a.plain(fmt.Sprintf("Call at %+.2f s: %s", c.Seconds-fault.From, text.Cut(c.String(), 400))))
	}
	return lines
}
