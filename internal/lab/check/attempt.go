package check

import (
	"math"

	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// An attempt is one playing of a plan.
type attempt struct {
	*plan
	file scenario.Scenario
	play.Outcome
	// log is where the provider's log stood at its start and at its end.
	log [2]int64
	// excuse, if set, says why its symptom is no fault of its check's.
	excuse string
}

// An assessment is what one attempt says of the provider.
type assessment struct {
	// symptom, if set, makes it a suspect.
	symptom *judge.Symptom
	// untested, if set, says why it has shown nothing.
	untested string
	// skipped, if set, says why its check does not apply.
	skipped string
	// again says that it has gone wrong for a reason that is not its fault's, so it gets one more chance.
	again bool
	// spare says that it was for a repeat of a write, and that repeat did not come.
	spare bool
}

// assess reads only the history, and whether the steps could be taken.
func (a *attempt) assess() assessment {
	if len(a.History.Existing) > 0 {
		return assessment{untested: a.History.Existing[0].String()}
	}
	if a.Verdict != history.Reproduced {
		return assessment{untested: "a plan could not be played: " + a.Reason, again: true}
	}
	injection := judge.InjectionOf(a.History)
	if symptoms := judge.Symptoms(a.History); len(symptoms) > 0 {
		switch s := symptoms[0]; {
		case s.Fatal:
			return assessment{symptom: &s, again: true}
		case s.Summary == "":
			return assessment{untested: s.Evidence, again: s.Rule == judge.InventoryFailed || s.Rule == judge.LeakUnseen}
		case s.Rule == judge.NotReady && (a.fault.phase == "" || s.Checkpoint < a.prelude):
			return assessment{untested: "a copy never became Ready, with no fault: " + s.Evidence, again: a.part.model != nil}
		case s.Rule == judge.NotDeleted && a.part.model == nil && judge.MayBeSlow(a.History, s):
			return assessment{untested: "a deletion with no fault has not ended in time, and shows no error: " + s.Evidence}
		case injection != judge.GaveUp:
			return assessment{symptom: &s, again: s.Checkpoint < a.prelude}
		}
	}
	if len(a.History.Imports) > 0 && a.check == Import && judge.LacksPolicies(a.History.Imports[0]) {
		return assessment{skipped: "its kind has no management policies, and so no import"}
	}
	if injection != judge.Injected {
		return assessment{
			untested: injection.String(), again: injection != judge.NotWatched,
			spare: injection == judge.NoWrite && a.fault.Nth > 1,
		}
	}
	return assessment{}
}

// untilEnd ranks the attempts that saw the provider end: the likeliest cause met its fault just before.
func (a *attempt) untilEnd() float64 {
	fault, faulty := a.History.FirstFault()
	if exits := a.History.Exits; faulty && len(exits) > 0 && exits[0].Seconds >= fault.From {
		return exits[0].Seconds - fault.From
	}
	return math.Inf(1)
}

// A suspect is an attempt that has ended with a symptom.
type suspect struct {
	*attempt
	symptom judge.Symptom
	// replays are its plan's, up to that symptom.
	replays []*attempt
}

// count returns how many of the replays have a verdict.
func (s *suspect) count(v history.Verdict) (n int) {
	for _, r := range s.replays {
		if r.Verdict == v {
			n++
		}
	}
	return n
}

func (s *suspect) confirmed() bool { return s.count(history.Reproduced) == replays }

// unconfirmed says what a check can say of a cause that no replay has confirmed. It passes
// only if each replay was seen to end right, and mere slowness can explain what was first seen.
func unconfirmed(suspects []*suspect) (judge.Verdict, string) {
	played, right := 0, 0
	for _, s := range suspects {
		played, right = played+len(s.replays), right+s.count(history.NotReproduced)
	}
	switch symptom := suspects[0].symptom; {
	case symptom.Verdict == judge.Pass:
		return judge.Pass, "did not show in each replay"
	case played == 0:
		return judge.Unknown, "was not replayed"
	case right < played:
		return judge.Unknown, "was neither confirmed nor cleared by its replays"
	case !symptom.Slow || symptom.Rule == judge.Leak || played < replays*len(suspects):
		return judge.Unknown, "did not show again in a replay"
	}
	return judge.Pass, "did not show again in a replay"
}

// withoutRunName returns a text with the examples' own names in it.
func (a *attempt) withoutRunName(s string) string {
	for _, run := range a.History.Unique[:min(len(a.History.Unique), 1)] {
		s = examples.WithoutRun(s, run)
	}
	return s
}
