package conclusion

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
)

const seeds = 25

var someChecks = []string{plan.Lifecycle, plan.Settles, plan.APIErrors, plan.StaleCache}

// randomCheck plays one in which about one task in five has a trouble.
func randomCheck(t *testing.T, setup Setup, random *rand.Rand) []*Attempt {
	t.Helper()
	troubles := []trouble{
		notReady, duplicate, renamed, leak, notDeleted, restless, panics, exits, wedges, noFault, noReconcile, cloudIsDead,
	}
	return playCheck(t, setup, func(task Task) trouble {
		if random.IntN(5) > 0 || task.Plan.IsCleanRun && random.IntN(3) > 0 {
			return none
		}
		return troubles[random.IntN(len(troubles))]
	})
}

// cutAt returns an attempt as if its run had ended at some time, with no word of why.
func cutAt(a *Attempt, seconds float64) *Attempt {
	played := a.Played
	h := &played.History
	h.Checkpoints = slices.DeleteFunc(slices.Clone(h.Checkpoints), func(c history.Checkpoint) bool {
		return c.Seconds > seconds
	})
	h.Writes = slices.DeleteFunc(slices.Clone(h.Writes), func(w history.Write) bool { return w.Seconds > seconds })
	played.From = min(played.From, len(h.Checkpoints))
	played.To = min(played.To, len(h.Checkpoints))
	return NewAttempt(a.Task, played)
}

func TestAHistoryThatIsCutShortNeverPasses(t *testing.T) {
	setup := setupFor(t, someChecks...)
	whole := playCheck(t, setup, func(Task) trouble { return none })
	for i, a := range whole {
		if got := resultNamed(t, OfCheck(setup, whole).Results, a.Plan.Check); got.Verdict != judge.Pass {
			t.Fatalf("the whole check gives %+v", got)
		}
		end := a.History.Checkpoints[a.To-1].Seconds
		for seconds := 0.0; seconds < end; seconds += 1 + float64(i%3) {
			attempts := slices.Clone(whole)
			attempts[i] = cutAt(a, seconds)
			c := OfCheck(setup, attempts)
			if got := resultNamed(t, c.Results, a.Plan.Check); got.Verdict != judge.Unknown || len(c.Next) == 0 {
				t.Fatalf("when it %s, and was cut at %g s, it gives %+v", a.Plan.Does, seconds, got)
			}
		}
	}
}

func TestACheckThatIsStoppedHasNoPassForAPlanThatItHasNotPlayed(t *testing.T) {
	setup := setupFor(t, someChecks...)
	whole := playCheck(t, setup, func(Task) trouble { return none })
	for played := range whole {
		results := OfCheck(setup, whole[:played]).Results
		for _, unplayed := range whole[played:] {
			if got := resultNamed(t, results, unplayed.Plan.Check); got.Verdict != judge.Unknown {
				t.Fatalf("after %d attempts it gives %+v", played, got)
			}
		}
	}
}

func TestASurveyThatIsCutShortNeverPasses(t *testing.T) {
	stages, whole := playSurvey(t, func(Task) trouble { return none })
	for i, a := range whole {
		if a.To == a.From {
			continue
		}
		attempts := append(slices.Clone(whole[:i]), cutAt(a, a.History.Checkpoints[a.To-1].Seconds-0.5))
		results := OfSurvey(stages, attempts).Results
		for _, later := range whole[i:] {
			if got, isResult := results[later.Plan.Check]; isResult && got.Verdict != judge.Unknown {
				t.Errorf("cut where it %s, %s is %+v", a.Plan.Does, later.Plan.Check, got)
			}
		}
	}
}

func asJSON(t *testing.T, c Conclusion) string {
	t.Helper()
	b, err := json.Marshal(c.Results)
	if err != nil {
		t.Fatal(err)
	}
	for _, task := range c.Next {
		b = append(b, task.Plan.ID...)
	}
	return string(b)
}

func TestEachSymptomOfEachAttemptShowsInSomeResult(t *testing.T) {
	setup := setupFor(t, someChecks...)
	seen := map[*judge.Rule]bool{}
	for seed := range uint64(seeds) {
		attempts := randomCheck(t, setup, rand.New(rand.NewPCG(seed, 1)))
		results := asJSON(t, OfCheck(setup, attempts))
		for _, a := range attempts {
			for _, s := range judge.Symptoms(a.History) {
				seen[s.Rule] = true
				words := []string{s.Summary, s.Evidence}
				if s.Rule == judge.NotReady {
					words = append(words, "one copy became Ready and another did not")
				}
				if !slices.ContainsFunc(words, func(w string) bool { return w != "" && strings.Contains(results, w) }) {
					t.Fatalf("seed %d: when it %s, it showed %s, and the results are %s", seed, a.Plan.Does, s, results)
				}
			}
		}
	}
	if len(seen) < 8 {
		t.Errorf("the seeds have met only %d rules", len(seen))
	}
}

func TestTheOrderOfTheAttemptsChangesNothing(t *testing.T) {
	setup := setupFor(t, someChecks...)
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 2))
		attempts := randomCheck(t, setup, random)
		attempts = attempts[:len(attempts)-random.IntN(3)] // Some checks are stopped early.
		want := asJSON(t, OfCheck(setup, attempts))
		random.Shuffle(len(attempts), func(i, j int) { attempts[i], attempts[j] = attempts[j], attempts[i] })
		if got := asJSON(t, OfCheck(setup, attempts)); got != want {
			t.Fatalf("seed %d gives\n%s\nand in another order\n%s", seed, want, got)
		}
	}
}
