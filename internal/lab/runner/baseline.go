package runner

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Judgement says whether a fix cures what it should, and breaks nothing.
type Judgement struct {
	Status int
	// Faults has what is wrong with the fix, and Gaps what could not be judged, by scenario.
	Faults, Gaps map[string]string
	// Lines has one for each scenario, and Conclusion sums them up.
	Lines      []string
	Conclusion string
	// Diffstat shows what the fix changes, where that is known.
	Diffstat string
}

// WithGuards returns some scenarios, and after them each guard that is not among them.
func WithGuards(named []scenario.Scenario) []scenario.Scenario {
	return append(named, slices.DeleteFunc(scenario.All(), func(s scenario.Scenario) bool {
		return !s.Guard || slices.ContainsFunc(named, func(n scenario.Scenario) bool { return n.Name() == s.Name() })
	})...)
}

// Judge compares the runs on a fix with those on its baseline.
func Judge(scenarios []scenario.Scenario, baseline, fix []history.Result) Judgement {
	j := Judgement{Faults: map[string]string{}, Gaps: map[string]string{}}
	for _, s := range scenarios {
		sentence, isFault, isGap := judgeScenario(s, baseline, fix)
		if isFault {
			j.Faults[s.Name()] = sentence
		}
		if isGap {
			j.Gaps[s.Name()] = sentence
		}
		j.Lines = append(j.Lines, s.Name()+": "+sentence)
	}
	switch {
	case len(j.Faults) > 0:
		j.Status = NotAsExpected
		j.Conclusion = fmt.Sprintf("The fix is not right: see %s.", strings.Join(slices.Sorted(maps.Keys(j.Faults)), ", "))
	case len(j.Gaps) > 0:
		j.Status = NoAnswer
		j.Conclusion = fmt.Sprintf("There is no answer: see %s.", strings.Join(slices.Sorted(maps.Keys(j.Gaps)), ", "))
	default:
		j.Conclusion = "The fix cures each scenario that was named, the guards hold, and nothing leaks."
	}
	return j
}

// judgeScenario says what a fix does to one scenario, and whether that is wrong or cannot be judged.
func judgeScenario(s scenario.Scenario, baseline, fix []history.Result) (sentence string, isFault, isGap bool) {
	want := history.NotReproduced
	if s.Guard {
		want = history.Reproduced
	}
	before := worst(baseline, s, history.Reproduced)
	after := worst(fix, s, want)
	switch {
	case len(after.Leaks) > 0:
		return "the fix leaks an external resource", true, false
	case before.Verdict != history.Reproduced:
		sentence = fmt.Sprintf("it is %s on the baseline, so it says nothing of the fix: %s", before.Verdict, before.Reason)
		return sentence, false, true
	case after.Verdict == want && s.Guard:
		return "the guard holds", false, false
	case after.Verdict == want:
		return "the fix cures it", false, false
	case after.Verdict == history.NotReproduced:
		return "the fix breaks this guard: " + after.Reason, true, false
	case after.Verdict == history.Reproduced:
		return "the fix does not cure it", true, false
	}
	return fmt.Sprintf("it is %s on the fix: %s", after.Verdict, after.Reason), false, true
}

// worst returns the run of a scenario that is furthest from the verdict wanted.
func worst(results []history.Result, s scenario.Scenario, want history.Verdict) history.Result {
	distance := func(r history.Result) int {
		switch {
		case len(r.Leaks) > 0:
			return 3
		case r.Verdict == want:
			return 0
		case r.Verdict == history.Error || r.Verdict == history.Skipped:
			return 1
		}
		return 2
	}
	own := slices.DeleteFunc(slices.Clone(results), func(r history.Result) bool { return r.Scenario != s.Name() })
	if len(own) == 0 {
		return history.Unplayed(s, history.Skipped, "it was not played")
	}
	return slices.MaxFunc(own, func(a, b history.Result) int { return distance(a) - distance(b) })
}
