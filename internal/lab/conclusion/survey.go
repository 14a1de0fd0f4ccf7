package conclusion

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A SurveyConclusion is what is known of one resource of a survey, and what to play next on it.
type SurveyConclusion struct {
	// Results has each but applies.
	Results map[string]Result
	// Next is nil once the resource's life has ended.
	Next *Task
}

// A turn is a stage's place in a life, for its first try or for its second. It is passed over unless
// the stage that it follows has ended well.
type turn struct {
	stage   *plan.Plan
	tries   int
	follows *plan.Plan
}

// turnsOf puts the second tries after the restart. By then each failed example has gone, and so cannot
// disturb this one. An import that has failed is followed by no other, which could only make a duplicate.
func turnsOf(s *plan.Survey) []turn {
	return []turn{
		{stage: s.Observe, tries: 1},
		{stage: s.Settle, tries: 1},
		{stage: s.Manage, tries: 1, follows: s.Observe},
		{stage: s.Restart, tries: 1},
		{stage: s.Observe, tries: 2},
		{stage: s.Manage, tries: 2, follows: s.Observe},
		{stage: s.Restore, tries: 2, follows: s.Manage},
		{stage: s.Settle, tries: 2},
		{stage: s.Update, tries: 2},
		{stage: s.Upgrade, tries: 1},
		{stage: s.Delete, tries: 2},
		{stage: s.LookAfterDeletion, tries: 2, follows: s.Delete},
	}
}

// OfSurvey returns the conclusion from all the attempts of one resource so far.
func OfSurvey(s *plan.Survey, attempts []*Attempt) SurveyConclusion {
	w := newWeigher(attempts, func(s *suspect) string { return s.plan.ID + " " + s.symptom.Name })
	stages := []*plan.Plan{s.Create}
	isReady := w.hasBecomeReady(s.Create)
	for _, t := range turnsOf(s) {
		isDue := isReady && t.stage != nil && (t.follows == nil || w.hasEndedWell(t.follows) || len(w.tries(t.stage)) > 0)
		if isDue && !slices.Contains(stages, t.stage) {
			stages = append(stages, t.stage)
		}
	}
	w.weigh(stages, []*plan.Plan{s.GiveUp})
	w.noteWhatDoesNotApply(s, isReady)

	conclusion := SurveyConclusion{Results: map[string]Result{}, Next: w.nextStage(s, isReady)}
	for _, name := range plan.SurveyResults[1:] {
		conclusion.Results[name] = w.surveyResult(name, s)
	}
	if update := conclusion.Results[plan.Update]; update.Verdict == judge.Pass && s.Update.Field != "" {
		update.Reason = "a derived edit has " + s.Update.Does
		conclusion.Results[plan.Update] = update
	}
	return conclusion
}

// hasBecomeReady says whether a life can go on. A symptom that does not block it is no reason to stop.
func (w *weigher) hasBecomeReady(create *plan.Plan) bool {
	tries := w.tries(create)
	if len(tries) == 0 {
		return false
	}
	last := tries[len(tries)-1]
	return last.To > 0 && !judge.Blocked(judge.Latest(last.History.Until(0)))
}

func (w *weigher) hasEndedWell(stage *plan.Plan) bool {
	tries := w.tries(stage)
	if len(tries) == 0 {
		return false
	}
	last := tries[len(tries)-1]
	hasOwnSymptom := slices.ContainsFunc(last.symptoms, func(s judge.Symptom) bool { return !s.Permanent })
	return last.untested == "" && last.skipped == "" && !hasOwnSymptom
}

func (w *weigher) nextStage(s *plan.Survey, isReady bool) *Task {
	asked := func(stage *plan.Plan, mostTries int) *Task {
		i := slices.IndexFunc(w.next, func(t Task) bool { return t.Plan == stage && t.Number <= mostTries })
		if i < 0 {
			return nil
		}
		return &w.next[i]
	}
	if !isReady {
		if task := asked(s.Create, mostTries); task != nil || len(w.tries(s.GiveUp)) > 0 {
			return task
		}
		return &Task{Plan: s.GiveUp, Number: 1}
	}
	// A late event can cast doubt on a stage at any time, but a resource that is being deleted cannot go back to it.
	hasBegunToEnd := len(w.tries(s.Delete)) > 0
	for _, t := range turnsOf(s) {
		isTooLate := hasBegunToEnd && t.stage != s.Delete && t.stage != s.LookAfterDeletion
		if task := asked(t.stage, t.tries); task != nil && !isTooLate {
			return task
		}
	}
	return nil
}

func (w *weigher) noteWhatDoesNotApply(s *plan.Survey, isReady bool) {
	skip := func(why string, results ...string) {
		for _, name := range results {
			w.note(name, inapplicable, nil, why)
		}
	}
	later := plan.SurveyResults[2:]
	tries := w.tries(s.Create)
	if !isReady {
		if len(tries) > 0 && (tries[len(tries)-1].To > 0 || len(tries[len(tries)-1].alwaysWrong) > 0) {
			skip("it has not become Ready and Synced", later...)
		}
		return
	}
	if best := w.bestOf(s.Create, tries); best != nil && best.lacksEvidence() {
		for _, name := range later {
			w.note(name, gap, nil, best.plain(best.proofs[s.Create.Resources[0]][0].Lacks))
		}
	}
	if s.Update == nil {
		skip("it has no annotation "+examples.UpdateAnnotation+", and no edit that is safe to derive", plan.Update)
	}
	if why := examples.NoImport(s.Example); why != "" {
		skip(why, plan.Import)
	}
	if !crossplane.DeletesExternal(s.Example) {
		skip("its policies keep its external resource", plan.Delete)
	}
}

// surveyResult has a failure's own words as its reason, since a survey has no findings.
func (w *weigher) surveyResult(name string, stages *plan.Survey) Result {
	example := stages.Example
	r, decisive := resultOf(w.facts, name, kube.KeyOf(example))
	for _, f := range w.facts {
		switch {
		case f.check != name:
		case f.suspect != nil:
			for _, s := range append([]judge.Symptom{f.suspect.symptom}, f.suspect.others...) {
				r.addEvidence(f.suspect.attempt.plain(s.String()))
			}
		case f.kind == remark || f.kind == gap && f.text != r.Reason && f.text != NotPlayed:
			r.addEvidence(f.text)
		}
	}
	if decisive.suspect == nil {
		return r
	}
	if stages.HasLostName && decisive.suspect.findsNothingToObserve(example) {
		return Result{
			Reason: "another example has its name, and as " + example.GetName() +
				" it finds nothing to observe: survey its file alone",
			Cause: "another example has its name",
		}
	}
	r.Reason, r.Cause = decisive.suspect.describe(example)
	if decisive.failedOnce {
		r.Reason = decisive.text + ": " + r.Reason
		r.Cause = ""
	}
	return r
}

func (r *Result) addEvidence(line string) {
	if !slices.Contains(r.Evidence, line) {
		r.Evidence = append(r.Evidence, line)
	}
}

// seenAt returns the checkpoint that shows the symptom.
func (s *suspect) seenAt() history.Checkpoint {
	h := s.attempt.History
	if s.symptom.Checkpoint < len(h.Checkpoints) {
		return h.Checkpoints[s.symptom.Checkpoint]
	}
	return h.Last(scenario.Ready)
}

func (s *suspect) findsNothingToObserve(example *kube.Object) bool {
	return s.symptom.Rule == judge.NotReady && crossplane.SaysAbsent(s.seenAt().Get(kube.KeyOf(example)))
}

// describe returns a failure's reason, and a text that is the same for failures with one cause.
func (s *suspect) describe(example *kube.Object) (reason, cause string) {
	h, key := s.attempt.History, kube.KeyOf(example)
	at := s.seenAt()
	o := cmp.Or(at.Get(key), example)
	reason = s.symptom.String()
	if s.symptom.Rule == judge.NotReady || s.symptom.Rule == judge.NotDeleted {
		reason = judge.LastError(h, o, at.Seconds)
	}
	reason = s.attempt.plain(reason)
	// One answer of the cloud's is one cause, whichever call and whichever kind of a service has met it.
	cause = key.Kind + " " + reason
	if refused, found := judge.Refusal(h, o, at.Seconds); found && s.symptom.Blocks {
		cause = key.Group + " " + strings.ReplaceAll(refused.Answer(), refused.Name, "")
	}
	return reason, particular.ReplaceAllString(strings.ReplaceAll(cause, key.Name, ""), "")
}

// particular matches the words that differ between resources with one trouble: those with a digit, but for a status.
var particular = regexp.MustCompile(`\S*(\d[^\s\d]|[^\s\d]\d|\d{4})\S*|\b\d\d?\b`)
