package conclusion

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

const (
	// A check's suspect must show again in each of this many replays.
	replays = 2
	// Of the plans with one cause, this many are replayed at once, and this many in all.
	replayedAtOnce, mostReplayed = 3, 6
	// providerEnd is the cause of each suspect that has seen the provider end, whichever its check.
	providerEnd = ""
)

// A suspect is a symptom of one attempt, with the others that it probably causes.
type suspect struct {
	plan    *plan.Plan
	attempt *Attempt
	symptom judge.Symptom
	others  []judge.Symptom
	// isOfNoResource says that nothing shows which of the plan's resources has met it.
	isOfNoResource bool
}

func (w *weigher) suspectsOf(p *plan.Plan) (suspects []*suspect) {
	for _, a := range w.attempts[p.ID] {
		r := w.readingOf(p, a)
		rest := r.symptoms
		if w.explained[p.ID] != "" {
			rest = nil
		}
		var end *suspect
		for _, symptom := range r.alwaysWrong {
			if symptom.Fatal && end != nil { // A panic, and then the exit that follows from it.
				end.others = append(end.others, symptom)
				continue
			}
			s := &suspect{plan: p, attempt: a, symptom: symptom}
			if len(rest) > 0 && symptom.Checkpoint <= rest[0].Checkpoint {
				s.others = slices.Clone(rest)
				rest = nil
			}
			if symptom.Fatal {
				end = s
			}
			suspects = append(suspects, s)
		}
		if len(rest) > 0 {
			suspects = append(suspects, suspectAmong(p, a, rest))
		}
	}
	return suspects
}

// suspectAmong takes the first symptom, or in a replay the one that it was played for.
func suspectAmong(p *plan.Plan, a *Attempt, symptoms []judge.Symptom) *suspect {
	i := max(0, slices.IndexFunc(symptoms, a.replays))
	return &suspect{plan: p, attempt: a, symptom: symptoms[i], others: slices.Delete(slices.Clone(symptoms), i, i+1)}
}

func (a *Attempt) replays(s judge.Symptom) bool {
	return a.Replay != nil && a.Replay.Symptom.Rule == s.Rule
}

// resource returns the one that shows the symptom, as plans name it, or an empty key.
func (s *suspect) resource() kube.Key {
	if len(s.plan.Resources) == 1 {
		return s.plan.Resources[0]
	}
	return cmp.Or(plan.Masked(s.attempt.History, s.symptom.Resource), s.plan.Target)
}

// about returns that resource, or else each of the plan's.
func (s *suspect) about() []kube.Key {
	if slices.Contains(s.plan.Resources, s.resource()) {
		return []kube.Key{s.resource()}
	}
	return s.plan.Resources
}

// showingsNeeded is in how many attempts of its plan a symptom must show to be believed.
func (s *suspect) showingsNeeded() int {
	o := s.attempt.History.Last(scenario.Ready).Get(s.symptom.Resource)
	switch {
	case s.symptom.Always && !s.symptom.Fatal:
		return 1
	case s.plan.TriesInPlace == 0:
		return 1 + replays
	case s.symptom.Permanent || s.symptom.ShowsOnce:
		return 1
	case s.symptom.Rule == judge.NotReady && stopsAtCreatePending(o):
		return 2 // A stale cache can cause that.
	}
	return s.plan.TriesInPlace
}

func stopsAtCreatePending(o *kube.Object) bool {
	return crossplane.FailureOf(o) == crossplane.CreateIncomplete && kube.ConditionOf(o, "Ready").Status != "True"
}

// replay returns the part of the plan that has led to the symptom.
func (s *suspect) replay(name string) *plan.Replay {
	r := &plan.Replay{Finding: name, Symptom: s.symptom, Checkpoints: s.symptom.Checkpoint + 1}
	if s.attempt.GaveUp && s.symptom.Checkpoint >= s.attempt.To {
		r.Checkpoints = s.attempt.To
		r.GivesUp = true
	}
	return r
}

// A cause is the suspects that would make one finding.
type cause struct {
	key string
	// byPlan has those of each plan, with the likeliest plan first.
	byPlan [][]*suspect
}

func (w *weigher) causeOf(s *suspect) string {
	switch {
	case s.symptom.Fatal:
		return providerEnd
	case s.attempt.replays(s.symptom) && !s.attempt.Replay.Symptom.Fatal:
		return s.attempt.Replay.Finding
	}
	return w.nameOf(s)
}

func (w *weigher) groupByCause(suspects []*suspect) (causes []cause) {
	byKey := map[string][][]*suspect{}
	for _, s := range suspects {
		key := w.causeOf(s)
		groups := byKey[key]
		if i := slices.IndexFunc(groups, func(g []*suspect) bool { return g[0].plan == s.plan }); i >= 0 {
			groups[i] = append(groups[i], s)
		} else {
			byKey[key] = append(groups, []*suspect{s})
		}
	}
	slices.SortStableFunc(byKey[providerEnd], func(a, b []*suspect) int {
		return cmp.Compare(a[0].attempt.faultToEnd(), b[0].attempt.faultToEnd())
	})
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		causes = append(causes, cause{key: key, byPlan: byKey[key]})
	}
	return causes
}

// weighSuspects makes a finding or a fact of each cause. It returns the IDs of the plans that need no further try.
func (w *weigher) weighSuspects(suspects []*suspect) (answered map[string]bool) {
	answered = map[string]bool{}
	for _, c := range w.groupByCause(suspects) {
		isCleared := false
		confirmed := slices.IndexFunc(c.byPlan, func(own []*suspect) bool { return len(own) >= own[0].showingsNeeded() })
		switch {
		case confirmed >= 0:
			w.report(c, c.byPlan[confirmed], "")
		case c.key == providerEnd: // It needs no replay to be believed, but those show which plan causes it.
			w.askForReplays(c)
			w.report(c, c.byPlan[0], "It did not happen again in each replay.")
		case c.byPlan[0][0].plan.TriesInPlace > 0:
			w.noteFailedOnce(c)
		default:
			w.askForReplays(c)
			isCleared = w.noteUnconfirmed(c)
		}
		for i, own := range c.byPlan {
			s := own[len(own)-1]
			switch {
			case c.key == providerEnd: // Its likeliest causes would only disturb the other plans again.
				if i < replayedAtOnce && !math.IsInf(own[0].attempt.faultToEnd(), 1) {
					answered[s.plan.ID] = true
					w.note(s.plan.Check, gap, s.about(), "the provider ended during a plan, so that has shown nothing else")
				}
			case !isCleared && (s.symptom.Checkpoint >= s.plan.CleanCheckpoints || confirmed >= 0):
				answered[s.plan.ID] = true
			}
		}
	}
	return answered
}

// replaysFor returns those of one plan for a cause.
func (w *weigher) replaysFor(c cause, p *plan.Plan) []*Attempt {
	return slices.DeleteFunc(slices.Clone(w.attempts[p.ID]), func(a *Attempt) bool {
		if a.Replay == nil || a.Replay.Symptom.Fatal != (c.key == providerEnd) {
			return true
		}
		return c.key != providerEnd && a.Replay.Finding != c.key
	})
}

func (w *weigher) askForReplays(c cause) {
	var unreplayed []*suspect
	room := mostReplayed
	for _, own := range c.byPlan {
		switch p := own[0].plan; {
		case len(w.replaysFor(c, p)) > 0:
			room--
		case !w.waiting[p.ID]:
			unreplayed = append(unreplayed, own[0])
		}
	}
	for _, s := range unreplayed[:max(0, min(len(unreplayed), room, replayedAtOnce))] {
		task := Task{Plan: s.plan, Replay: s.replay(cmp.Or(c.key, w.nameOf(s)))}
		if c.key == providerEnd { // It may end the provider for everyone.
			task.Batch = s.plan.Does
		}
		for range replays {
			w.ask(task)
		}
	}
}

// noteUnconfirmed says what a check can say of a cause that no replay has confirmed. It is cleared only
// if each replay was seen to end right, and mere slowness can explain what was first seen.
func (w *weigher) noteUnconfirmed(c cause) (isCleared bool) {
	played, right := 0, 0
	var symptoms []judge.Symptom
	for _, own := range c.byPlan {
		for _, a := range w.replaysFor(c, own[0].plan) {
			played++
			if a.isComplete() {
				right++
			}
		}
		for _, s := range own {
			symptoms = append(append(symptoms, s.symptom), s.others...)
		}
	}
	isDesigned := !slices.ContainsFunc(symptoms, func(s judge.Symptom) bool { return s.Verdict != judge.Pass })
	mayBeSlow := !slices.ContainsFunc(symptoms, func(s judge.Symptom) bool { return !s.MayEnd() || s.Rule == judge.Leak })
	kind, outcome := gap, "did not show again in a replay"
	switch {
	case isDesigned:
		kind = remark
		outcome = "did not show in each replay"
	case played == 0:
		outcome = "was not replayed"
	case right < played:
		outcome = "was neither confirmed nor cleared by its replays"
	case mayBeSlow && played >= replays*len(c.byPlan):
		kind = remark
		isCleared = true
	}
	first := c.byPlan[0][0]
	note := fmt.Sprintf("a suspect from %s %s: %s, when it %s",
		text.Count(len(c.byPlan), "plan"), outcome, summaries(symptoms), scenario.Unmask(first.plan.Does))
	for _, own := range c.byPlan {
		for _, s := range own {
			w.facts = append(w.facts, fact{check: s.plan.Check, kind: kind, resources: s.about(), text: note, suspect: s})
		}
	}
	return isCleared
}

// noteFailedOnce is for a stage of a survey. It asks for the second try, if that is still to come.
func (w *weigher) noteFailedOnce(c cause) {
	for _, own := range c.byPlan {
		s := own[0]
		tries := w.tries(s.plan)
		if len(tries) < mostTries {
			w.askAgain(s.plan)
		}
		outcome := "it failed once, and no second try has shown that again"
		if last := tries[len(tries)-1]; last.isComplete() && last.Number > s.attempt.Number {
			outcome = "it failed, and then passed when it was tried again"
		}
		w.facts = append(w.facts,
			fact{check: s.plan.Check, kind: gap, resources: s.about(), text: outcome, suspect: s, failedOnce: true})
	}
}
