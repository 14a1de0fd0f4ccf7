package conclusion

import (
	"cmp"
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/text"
)

// mostTries is how often a whole plan is played, if it goes wrong before it has shown anything.
const mostTries = 2

// A weigher turns the attempts of some plans into facts, findings and further tasks.
type weigher struct {
	// attempts has those of each plan by its ID, in the order of their numbers.
	attempts map[string][]*Attempt
	// nameOf names the finding that a suspect would be.
	nameOf func(*suspect) string
	// waiting has the plans whose suspects are not to be replayed yet, and explained those
	// whose symptoms have a known cause that is no fault of their check's.
	waiting   map[string]bool
	explained map[string]string

	facts    []fact
	findings []Finding
	next     []Task
}

func newWeigher(attempts []*Attempt, nameOf func(*suspect) string) *weigher {
	w := &weigher{
		attempts:  map[string][]*Attempt{},
		nameOf:    nameOf,
		waiting:   map[string]bool{},
		explained: map[string]string{},
	}
	byNumber := func(a, b *Attempt) int { return cmp.Compare(a.Number, b.Number) }
	for _, a := range slices.SortedFunc(slices.Values(attempts), byNumber) {
		w.attempts[a.Plan.ID] = append(w.attempts[a.Plan.ID], a)
	}
	return w
}

func (w *weigher) note(check string, kind factKind, resources []kube.Key, text string) {
	w.facts = append(w.facts, fact{check: check, kind: kind, resources: resources, text: text})
}

// tries returns a plan's attempts that are no replays.
func (w *weigher) tries(p *plan.Plan) []*Attempt {
	return slices.DeleteFunc(slices.Clone(w.attempts[p.ID]), func(a *Attempt) bool { return a.Replay != nil })
}

// ask adds a task, and gives it the plan's next number.
func (w *weigher) ask(task Task) {
	task.Number = len(w.attempts[task.Plan.ID]) + 1
	for _, other := range w.next {
		if other.Plan.ID == task.Plan.ID {
			task.Number++
		}
	}
	w.next = append(w.next, task)
}

// askAgain asks for a plan's second try. Plans that kill are then kept apart by their phases, since
// the provider may have given up on a request that was held for the others' sake.
func (w *weigher) askAgain(p *plan.Plan) {
	task := Task{Plan: p}
	if p.Fault.Kills() {
		task.Batch = string(p.Fault.Phase)
	}
	w.ask(task)
}

// weigh takes some plans in full. Of the unusable ones it takes only what is always wrong.
func (w *weigher) weigh(plans, unusable []*plan.Plan) {
	var suspects []*suspect
	for _, p := range plans {
		suspects = append(suspects, w.suspectsOf(p)...)
	}
	for _, p := range unusable {
		own := w.suspectsOf(p)
		suspects = append(suspects, slices.DeleteFunc(own, func(s *suspect) bool { return !s.symptom.Always })...)
	}
	answered := w.weighSuspects(suspects)
	missed, total := map[string]int{}, map[string]int{}
	for _, p := range plans {
		total[p.Check]++
		if w.weighPlan(p, answered[p.ID]) {
			missed[p.Check]++
		}
	}
	for _, check := range plan.Checks {
		w.noteMissedRepeats(check, missed[check], total[check])
	}
}

// weighPlan notes what a plan's tries have proved, or why they have not. An answered plan has ended
// with a symptom, which speaks for it. It returns true if the plan's fault had no request to meet.
func (w *weigher) weighPlan(p *plan.Plan, isAnswered bool) (missedRepeat bool) {
	tries := w.tries(p)
	about := p.Resources
	if p.Target != (kube.Key{}) {
		about = []kube.Key{p.Target}
	}
	if len(tries) == 0 {
		w.ask(Task{Plan: p})
		w.note(p.Check, gap, about, NotPlayed)
		return false
	}
	best := w.bestOf(p, tries)
	last := w.readingOf(p, tries[len(tries)-1])
	kindOfUntested := remark
	switch {
	case best != nil:
		w.noteProofs(p, best)
	case w.explained[p.ID] != "":
		w.note(p.Check, remark, about, w.explained[p.ID])
	case last.skipped != "":
		w.note(p.Check, inapplicable, about, last.skipped)
	case isAnswered:
	case len(tries) < mostTries && p.TriesInPlace != 1 && (last.untested == "" || last.mayRetry):
		w.askAgain(p)
		w.note(p.Check, gap, about, cmp.Or(last.untested, NotPlayed))
		kindOfUntested = gap
	case last.missedRepeat:
		missedRepeat = true
	default:
		w.note(p.Check, gap, about, cmp.Or(last.untested, "a plan was not seen to come to its end"))
		kindOfUntested = gap
	}
	for _, a := range w.attempts[p.ID] {
		if r := w.readingOf(p, a); r.untested != "" && !r.missedRepeat {
			w.noteUntested(p, kindOfUntested, about, r.untested)
		}
	}
	return missedRepeat
}

func (w *weigher) noteUntested(p *plan.Plan, kind factKind, about []kube.Key, why string) {
	if kind == remark {
		why = "one try did not count: " + why
	}
	w.note(p.Check, kind, about, why)
}

// readingOf returns an attempt's own, unless it has compared a field that has since been seen to vary.
func (w *weigher) readingOf(p *plan.Plan, a *Attempt) reading {
	if len(a.symptoms) == 0 {
		return a.reading
	}
	first := a.symptoms[0]
	resource := plan.Masked(a.History, first.Resource)
	if !slices.ContainsFunc(first.Fields, func(path string) bool { return !p.Expects(resource, path) }) {
		return a.reading
	}
	r := a.reading
	r.symptoms = r.symptoms[1:]
	r.untested = first.Summary + ", in a field that changes with time"
	r.mayRetry = true
	return r
}

// bestOf returns a complete try, and if it can one that has lacked no evidence.
func (w *weigher) bestOf(p *plan.Plan, tries []*Attempt) (best *Attempt) {
	for _, a := range tries {
		if w.readingOf(p, a).isComplete() && (best == nil || best.lacksEvidence() && !a.lacksEvidence()) {
			best = a
		}
	}
	return best
}

func (w *weigher) noteProofs(p *plan.Plan, a *Attempt) {
	for _, key := range p.Resources {
		own := []kube.Key{key}
		if p.Fault.HasFault() {
			w.note(p.Check, evidence, own, "the fault fired")
		}
		for _, proof := range a.proofs[key] {
			switch {
			case proof.Lacks != "":
				w.note(p.Check, gap, own, a.plain(proof.Lacks))
			case proof.Remark != "":
				w.note(p.Check, remark, own, a.plain(proof.Remark))
			case proof.Seen != "":
				w.note(p.Check, evidence, own, proof.Seen)
			}
		}
	}
}

func (w *weigher) noteMissedRepeats(check string, missed, total int) {
	if missed == 0 {
		return
	}
	kind := remark
	if 2*missed > total {
		kind = gap
	}
	w.note(check, kind, nil, "in "+text.Count(missed, "plan")+
		", the provider did not repeat a request as often as in the clean runs, so there was none to meet the fault")
}

// demand asks for a plan that only serves others, until it has a try that says something.
func (w *weigher) demand(p *plan.Plan) (isDone bool) {
	tries := w.tries(p)
	switch {
	case len(tries) == 0:
		w.ask(Task{Plan: p})
		return false
	case wantsRetry(tries):
		w.askAgain(p)
		return false
	}
	return true
}

func wantsRetry(tries []*Attempt) bool {
	last := tries[len(tries)-1]
	return len(tries) < mostTries && (last.mayRetry || last.sawProviderEnd())
}

// mention notes the symptoms of a plan that is not judged, so that none is lost.
func (w *weigher) mention(p *plan.Plan, check string, kind factKind, where string) {
	for _, a := range w.attempts[p.ID] {
		if symptoms := slices.Concat(a.alwaysWrong, a.symptoms); len(symptoms) > 0 {
			w.note(check, kind, p.Resources, where+": "+summaries(symptoms))
		}
	}
}

func kindOf(v judge.Verdict) factKind {
	switch v {
	case judge.Pass:
		return evidence
	case judge.Fail:
		return failure
	default:
		return gap
	}
}
