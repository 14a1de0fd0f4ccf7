package conclusion

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
)

func hasSymptom(h history.History) bool { return len(judge.Latest(h)) > 0 }

func TestWithNoAttemptEachCheckIsUnknown(t *testing.T) {
	c := OfCheck(setupFor(t, plan.Lifecycle, plan.Crash, plan.Conversion), nil)
	if len(c.Results) != 3 || len(c.Next) != CleanRuns {
		t.Fatalf("got %+v", c)
	}
	for _, r := range c.Results {
		if r.Verdict != judge.Unknown || r.Resources[0].Verdict != judge.Unknown || len(r.Notes) == 0 {
			t.Errorf("got %+v", r)
		}
	}
}

func TestWhatOnePlansAttemptsSay(t *testing.T) {
	for name, c := range map[string]struct {
		// troubles are those of the plan's tasks, in turn. Later ones have none.
		troubles []trouble
		want     judge.Verdict
		words    string
	}{
		"a pass names its evidence":         {nil, judge.Pass, "the fault fired"},
		"two replays confirm":               {[]trouble{duplicate, duplicate, duplicate}, judge.Fail, "errors-duplicate"},
		"one replay does not":               {[]trouble{duplicate, duplicate}, judge.Unknown, "neither confirmed"},
		"a duplicate is never chance":       {[]trouble{duplicate}, judge.Unknown, "did not show again"},
		"nor is a leak":                     {[]trouble{leak}, judge.Unknown, "did not show again"},
		"nor is a rename":                   {[]trouble{renamed}, judge.Unknown, "The external name changes"},
		"slowness is cleared by replays":    {[]trouble{notReady}, judge.Pass, "did not show again"},
		"but its end must then be seen":     {[]trouble{notReady, none, none, noFault}, judge.Unknown, "did not come"},
		"a replay with no fault is no cure": {[]trouble{notReady, noFault, noFault}, judge.Unknown, "neither confirmed"},
		"a leak that becomes a panic":       {[]trouble{leak, panics, panics}, judge.Fail, "api-errors-panic"},
		"a panic needs no replay":           {[]trouble{panics}, judge.Fail, "boom"},
		"nor does an exit":                  {[]trouble{exits}, judge.Fail, "did not happen again"},
		"a fault that misses once":          {[]trouble{noFault}, judge.Pass, "one try did not count"},
		"a fault that never fires":          {[]trouble{noFault, noFault}, judge.Unknown, "did not come"},
		"a dead cloud is not blamed":        {slices.Repeat([]trouble{cloudIsDead}, 4), judge.Unknown, "did not answer"},
		"a failed write excuses a stop":     {slices.Repeat([]trouble{wedges}, 3), judge.Pass, "create-pending"},
	} {
		t.Run(name, func(t *testing.T) {
			setup := setupFor(t, plan.APIErrors)
			attempts := playCheck(t, setup, func(task Task) trouble {
				if !isTarget(task) || task.Number > len(c.troubles) {
					return none
				}
				return c.troubles[task.Number-1]
			})
			got := resultNamed(t, OfCheck(setup, attempts).Results, plan.APIErrors)
			if got.Verdict != c.want || got.Resources[0].Verdict != c.want || !strings.Contains(fmt.Sprint(got), c.words) {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestWhatEachRunsTroubleSays(t *testing.T) {
	for _, c := range []struct {
		trouble trouble
		// want has the verdicts of lifecycle, settles and stale-cache.
		want, words string
	}{
		{none, "pass pass pass", "a later reconcile changed nothing"},
		{notReady, "unknown unknown unknown", "never became Ready"},
		{cloudIsDead, "unknown unknown unknown", "never became Ready"},
		{noCreate, "unknown unknown unknown", "Ready with no create"},
		{noReconcile, "pass unknown pass", "not seen to reconcile"},
		{restless, "pass fail pass", "settles-restless"},
		{leak, "fail unknown unknown", "nothing to compare with"},
		{panics, "fail unknown unknown", "lifecycle-panic"},
	} {
		setup := setupFor(t, plan.Lifecycle, plan.Settles, plan.StaleCache)
		results := OfCheck(setup, playCheck(t, setup, func(Task) trouble { return c.trouble })).Results
		got := fmt.Sprint(results[0].Verdict, results[1].Verdict, results[2].Verdict)
		if got != c.want || !strings.Contains(fmt.Sprint(results), c.words) {
			t.Errorf("%q gives %s: %+v", c.trouble, got, results)
		}
	}
}

func TestAPlanThatSawTheProviderEndDoesNotPass(t *testing.T) {
	setup := setupFor(t, plan.APIErrors, plan.StaleCache)
	attempts := playCheck(t, setup, func(task Task) trouble {
		if isTarget(task) || task.Plan.Fault.Lag > 0 {
			return exits
		}
		return none
	})
	for _, got := range OfCheck(setup, attempts).Results {
		if got.Verdict == judge.Pass {
			t.Errorf("got %+v", got)
		}
	}
}

func TestALaggingCacheDoesNotExcuseAStop(t *testing.T) {
	setup := setupFor(t, plan.StaleCache)
	attempts := playCheck(t, setup, func(task Task) trouble {
		if task.Plan.Fault.Lag > 0 {
			return wedges
		}
		return none
	})
	if got := OfCheck(setup, attempts).Results[0]; got.Verdict != judge.Fail {
		t.Errorf("got %+v", got)
	}
}

func TestASymptomOfACheckThatWasNotAskedForShows(t *testing.T) {
	setup := setupFor(t, plan.Settles)
	attempts := playCheck(t, setup, func(task Task) trouble {
		if task.Plan.IsCleanRun && task.Number == 1 && strings.Contains(task.Plan.ID, "0001") {
			return renamed
		}
		return none
	})
	if got := resultNamed(t, OfCheck(setup, attempts).Results, plan.Lifecycle); got.Verdict != judge.Unknown {
		t.Errorf("got %+v", got)
	}
}

func TestAPanicThatNoRunHasSeenIsAFinding(t *testing.T) {
	setup := setupFor(t, plan.Settles)
	attempts := playCheck(t, setup, func(Task) trouble { return none })
	setup.Provider.Panics = []history.Panic{{Line: "boom"}}
	got := OfCheck(setup, attempts).Results[0]
	if got.Verdict != judge.Fail || got.Findings[0].Name != "settles-panic" {
		t.Fatalf("got %+v", got)
	}
	origin := got.Findings[0].TakeOrigin()
	if _, err := origin.Plan.ReplayFile(*origin.Replay, nil); err != nil {
		t.Error(err)
	}
}

func TestStatus(t *testing.T) {
	failing := Check{Check: plan.Crash, Verdict: judge.Fail, Findings: []Finding{
		{Name: "crash-create-pending", Verdict: judge.Pass, Known: "create-pending"},
		{Name: "crash-duplicate-after-restart", Verdict: judge.Fail, Known: "duplicate-after-restart"},
		{Name: "crash-leak.vpc", Verdict: judge.Fail},
	}}
	withGap := failing
	withGap.hasGap = true
	partly := []Check{{Verdict: judge.Pass}, {Verdict: judge.Unknown}}
	for _, c := range []struct {
		results []Check
		allow   string
		strict  bool
		want    int
	}{
		{partly, "", false, 0}, {partly, "", true, 2},
		{[]Check{{Verdict: judge.Pass}, {Verdict: judge.Skipped}}, "", true, 0},
		{[]Check{{Verdict: judge.Skipped}, {Verdict: judge.Unknown}}, "", false, 2},
		{append(partly, failing), "", true, 1},
		{[]Check{failing}, "create-pending duplicate-after-restart", false, 1},
		{[]Check{failing}, "crash-leak", false, 1},
		{[]Check{failing}, "crash-leak.role duplicate-after-restart", false, 1},
		{[]Check{failing}, "crash-leak.vpc duplicate-after-restart", false, 0},
		{[]Check{failing}, "crash-leak crash-duplicate-after-restart", false, 0},
		{[]Check{failing}, plan.Crash, true, 0}, {[]Check{withGap}, plan.Crash, true, 2},
	} {
		Allow(c.results, strings.Fields(c.allow))
		if Status(c.results, c.strict) != c.want {
			t.Errorf("%+v: want status %d", c, c.want)
		}
	}
}
