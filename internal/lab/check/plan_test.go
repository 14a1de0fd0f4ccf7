package check

import (
	"slices"
	"testing"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func TestAReplayEndsAtAPhaseThatDidNotEnd(t *testing.T) {
	e, err := read(t, examples)
	if err != nil {
		t.Fatal(err)
	}
	p := planner{e, &model{externals: 2}}.life(APIErrors, "refused a write", fault{create, scenario.Intercept{Refuse: 500}})
	probeOf := func(s symptom) int { return slices.IndexFunc(p.steps, func(st step) bool { return st.symptom == s }) }
	for _, c := range []struct {
		suspect, earlier symptom
		want             scenario.Verdict
	}{
		{unready, stopped, scenario.NotReproduced},
		{notUpdated, stopped, scenario.NotReproduced},
		{notUpdated, unready, scenario.Error},
		{undeleted, notUpdated, scenario.Error},
		{leaked, undeleted, scenario.Error},
		{leaked, duplicated, scenario.Reproduced}, // The create has ended, so the leak is real too.
	} {
		file, err := (&trial{plan: p, probe: probeOf(c.suspect)}).replay(nil)
		if err != nil {
			t.Fatal(err)
		}
		got := scenario.Reproduced
		if i := slices.IndexFunc(file.Provoke, func(s scenario.Step) bool { return s.Expect == "!("+p.steps[probeOf(c.earlier)].Expect+")" }); i >= 0 {
			if got = scenario.Error; file.Provoke[i].Absent != nil {
				got = scenario.NotReproduced
			}
		}
		if got != c.want {
			t.Errorf("a replay of %s that meets %s first is %s, want %s", c.suspect.name, c.earlier.name, got, c.want)
		}
	}
}

func TestPlansStartMoreSlowlyOnASlowServer(t *testing.T) {
	for latency, want := range map[time.Duration]time.Duration{
		time.Millisecond: 100 * time.Millisecond, 100 * time.Millisecond: 1500 * time.Millisecond, time.Minute: 5 * time.Second,
	} {
		if got := betweenPlans(latency); got != want {
			t.Errorf("at a latency of %s the pause is %s, want %s", latency, got, want)
		}
	}
}
