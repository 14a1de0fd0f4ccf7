package plan

import (
	"slices"
	"testing"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func TestWaitsAndConcurrencyFollowThePace(t *testing.T) {
	const s = time.Second
	for name, c := range map[string]struct {
		setting Setting
		atOnce  int
		slack   time.Duration
	}{
		"a quick provider":      {Setting{Cores: 2, Pace: Pace{s / 10, 0.1}}, 0, 0},
		"a slow cloud":          {Setting{Cores: 2, Pace: Pace{7 * s, 0.9}}, 0, 7 * s},
		"Terraform, unmeasured": {Setting{Cores: 2, Terraform: true}, 6, 4 * s},
		"a small plugin":        {Setting{Cores: 2, Terraform: true, Pace: Pace{s / 2, 0.1}}, 12, s},
		"a large plugin":        {Setting{Cores: 2, Terraform: true, Pace: Pace{10 * s, 1}}, 4, 20 * s},
		"more cores":            {Setting{Cores: 8, Terraform: true, Pace: Pace{10 * s, 1}}, 16, 20 * s},
		"more than suits them":  {Setting{Cores: 2, Terraform: true, Pace: Pace{10 * s, 1}, Parallel: 8}, 4, 40 * s},
	} {
		if atOnce, slack := c.setting.ResourcesAtOnce(), c.setting.Slack(); atOnce != c.atOnce || slack != c.slack {
			t.Errorf("%s: %d at once with a slack of %s, not %d with %s", name, atOnce, slack, c.atOnce, c.slack)
		}
	}
}

func TestSlackStretchesWaitsAndFaultsThatLast(t *testing.T) {
	const slack = 5 * time.Second
	given := []scenario.Step{
		pause(time.Second, "false"), {Checkpoint: scenario.Ready, AtMost: time.Second, Lasting: "1.5s"}, {Wake: "resources"},
	}
	got := stretch(given, slack)
	if got[0].AtMost != 6*time.Second || got[1].AtMost != 21*time.Second || got[1].Lasting != "5s" || got[2].AtMost != 0 {
		t.Errorf("the steps are %+v", got)
	}
	if given[0].AtMost != time.Second {
		t.Error("the plan's own steps have changed")
	}
	lag := writeFaults[StaleCache][0].stretched(slack)
	if lag.Lag != 8*time.Second || lag.does != "kept the provider's watches 8 s behind, from %s" {
		t.Errorf("the lag is %s, and it %s", lag.Lag, lag.does)
	}
	if kill := kills[0].stretched(slack); kill.For != 0 {
		t.Error("a kill has become a hold")
	}
}

func TestAProviderThatRunsTerraformGetsFewerAndShorterPlans(t *testing.T) {
	w := Planner{Examples: family(t), Setting: Setting{Terraform: true}}
	w.Model = &Model{Expected: w.wanted(), atReady: make([]scenario.FieldValues, len(w.Resources()))}
	w.Model.Resources[0].Fields = scenario.FieldValues{"spec.kept": "a", "spec.edited": "new"}
	w.Model.atReady[0] = scenario.FieldValues{"spec.kept": "a", "spec.edited": "old"}
	for _, resource := range []string{"resources", "resources/status"} {
		for nth := 1; nth <= 2; nth++ {
			write := scenario.Intercept{Verb: "update", Resource: resource, Nth: nth}
			w.Model.writes = append(w.Model.writes, Fault{Phase: Creating, Intercept: write})
		}
	}
	for all, want := range map[bool]int{false: 3, true: 4} {
		w.All = all
		plans, _ := w.Plans(StaleCache)
		p, resource := plans[0], w.Model.Resources[0].Object
		updates := slices.ContainsFunc(p.steps, func(s scenario.Step) bool { return s.Checkpoint == scenario.Updated })
		if len(plans) != want || updates != all || p.Expects(resource, "spec.edited") != all ||
			!p.Expects(resource, "spec.kept") {
			t.Errorf("with all=%v there are %d plans, and the first is %+v", all, len(plans), p)
		}
	}
}
