package conclusion

import (
	"fmt"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
)

// playSurvey loops as a survey does for one resource.
func playSurvey(t *testing.T, troubleOf func(Task) trouble) (stages *plan.Survey, attempts []*Attempt) {
	t.Helper()
	stages = plan.Planner{Examples: setupFor(t).Examples}.Survey(false)
	file, err := stages.File()
	if err != nil {
		t.Fatal(err)
	}
	var s *simulation
	for range 30 {
		task := OfSurvey(stages, attempts).Next
		if task == nil {
			return stages, attempts
		}
		if task.Plan == stages.Create {
			s = newSimulation("", file, kube.KeyOf(stages.Example))
		}
		s.trouble = troubleOf(*task)
		if task.Plan != stages.Create {
			s.now++
			s.breakDown()
		}
		from := len(s.h.Checkpoints)
		steps := stages.RangeOf(task.Plan, task.IsRetryInPlace())
		s.take(file.Provoke[steps.From:steps.To], func(history.History) bool { return false })
		played := Played{History: s.h, From: from, To: len(s.h.Checkpoints), EndsRun: task.Plan == stages.GiveUp}
		attempts = append(attempts, NewAttempt(*task, played))
	}
	t.Fatal("the survey does not end")
	return nil, nil
}

func TestWhatASurveysAttemptsSay(t *testing.T) {
	for name, c := range map[string]struct {
		// The stages of this result have this trouble, in their first tries or in each.
		result  string
		trouble trouble
		once    bool
		// want has the verdicts of ready, settles, import and delete.
		want, words string
	}{
		"all is well":                   {"", none, false, "pass pass pass pass", "a second resource became Ready"},
		"an error fails ready":          {plan.Ready, notReady, false, "fail skipped skipped skipped", "says denied"},
		"a dead cloud does not":         {plan.Ready, cloudIsDead, false, "unknown skipped skipped skipped", "not answer"},
		"nor does one stop":             {plan.Ready, wedges, true, "unknown pass pass pass", "passed when it was tried"},
		"but two do":                    {plan.Ready, wedges, false, "fail skipped skipped skipped", "cannot determine"},
		"Ready with no create":          {plan.Ready, noCreate, false, "unknown unknown unknown unknown", "no create"},
		"a loop":                        {plan.Settles, restless, false, "pass fail pass pass", "keeps changing"},
		"a change that shows once":      {plan.Settles, restless, true, "pass unknown pass pass", "passed when"},
		"no reconcile":                  {plan.Settles, noReconcile, false, "pass unknown pass pass", "not seen"},
		"a panic is never chance":       {plan.Settles, panics, true, "pass fail pass pass", "boom"},
		"nor is a rename":               {plan.Settles, renamed, true, "pass fail pass pass", "name changed"},
		"nor is what a first try mends": {plan.Import, importWrites, true, "pass pass fail pass", "went on to: update"},
		"an import that fails":          {plan.Import, notImported, false, "pass pass fail pass", "does not exist"},
		"a deletion that fails":         {plan.Delete, notDeleted, false, "pass pass pass fail", "says denied"},
		"a leak":                        {plan.Delete, leak, false, "pass pass pass fail", "still holds first"},
	} {
		t.Run(name, func(t *testing.T) {
			stages, attempts := playSurvey(t, func(task Task) trouble {
				if task.Plan.Check != c.result || c.once && task.Number > 1 {
					return none
				}
				return c.trouble
			})
			r := OfSurvey(stages, attempts).Results
			got := fmt.Sprint(r[plan.Ready].Verdict, r[plan.Settles].Verdict, r[plan.Import].Verdict, r[plan.Delete].Verdict)
			if got != c.want || !strings.Contains(fmt.Sprint(r), c.words) {
				t.Errorf("got %s: %+v", got, r)
			}
			for _, result := range r {
				if result.FailedOnce != strings.HasPrefix(result.Reason, "it failed") {
					t.Errorf("got %+v", result)
				}
			}
		})
	}
}

func TestAProviderIsNotBlamedForANameThatTheSurveyHasPicked(t *testing.T) {
	for name, c := range map[string]struct {
		hasLostName bool
		trouble     trouble
		want        judge.Verdict
		words       string
	}{
		"it finds nothing under its own name": {false, findsNothing, judge.Fail, "does not exist"},
		"it finds nothing under another":      {true, findsNothing, judge.Unknown, "survey its file alone"},
		"another error is still a failure":    {true, notReady, judge.Fail, "denied"},
	} {
		stages, attempts := playSurvey(t, func(Task) trouble { return c.trouble })
		stages.HasLostName = c.hasLostName
		got := OfSurvey(stages, attempts).Results[plan.Ready]
		if got.Verdict != c.want || !strings.Contains(got.Reason, c.words) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestADeletionIsJudgedEvenIfTheResourceWasNeverReady(t *testing.T) {
	stages, attempts := playSurvey(t, func(task Task) trouble {
		if task.Plan.Check == plan.Delete {
			return panics
		}
		return notReady
	})
	if got := OfSurvey(stages, attempts).Results[plan.Delete]; got.Verdict != judge.Fail {
		t.Errorf("got %+v", got)
	}
}

func TestFailuresWithOneAnswerHaveOneCause(t *testing.T) {
	causeOf := func(call, answer string) string {
		stages, attempts := playSurvey(t, func(Task) trouble { return notReady })
		played := attempts[0].Played
		moment := history.Moment{Seconds: 1, Object: kube.KeyOf(stages.Example)}
		played.History.Calls = []history.Call{{Moment: moment, Name: call, Code: 403, Error: "denied: " + answer}}
		return OfSurvey(stages, []*Attempt{NewAttempt(attempts[0].Task, played)}).Results[plan.Ready].Cause
	}
	first := causeOf("Make", "to Make vpc-1a")
	if first != causeOf("Get", "to Get vpc-2b") || first == causeOf("Get", "for good") {
		t.Errorf("the first cause is %q", first)
	}
}
