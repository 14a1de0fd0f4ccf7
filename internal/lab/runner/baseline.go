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
		want, right := history.NotReproduced, "the fix cures it"
		if s.Guard {
			want, right = history.Reproduced, "the guard holds"
		}
		before, after := worst(baseline, s, history.Reproduced), worst(fix, s, want)
		var says string
		list := j.Faults
		switch {
		case len(after.Leaks) > 0:
			says = "the fix leaks an external resource"
		case before.Verdict != history.Reproduced:
			says, list = fmt.Sprintf("it is %s on the baseline, so it says nothing of the fix: %s",
				before.Verdict, before.Reason), j.Gaps
		case after.Verdict == want:
			says, list = right, map[string]string{}
		case s.Guard && after.Verdict == history.NotReproduced:
			says = "the fix breaks this guard: " + after.Reason
		case after.Verdict == history.Reproduced:
			says = "the fix does not cure it"
		default:
			says, list = fmt.Sprintf("it is %s on the fix: %s", after.Verdict, after.Reason), j.Gaps
		}
		list[s.Name()] = says
		j.Lines = append(j.Lines, s.Name()+": "+says)
	}
	switch {
	case len(j.Faults) > 0:
		j.Status, j.Conclusion = NotAsExpected, fmt.Sprintf("The fix is not right: see %s.",
			strings.Join(slices.Sorted(maps.Keys(j.Faults)), ", "))
	case len(j.Gaps) > 0:
		j.Status, j.Conclusion = NoAnswer, fmt.Sprintf("There is no answer: see %s.",
			strings.Join(slices.Sorted(maps.Keys(j.Gaps)), ", "))
	default:
		j.Conclusion = "The fix cures each scenario that was named, the guards hold, and nothing leaks."
	}
	return j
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
