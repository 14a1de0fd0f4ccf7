package commands

import (
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/test/rig"
)

// The scenarios that need Crossplane core have their controls played in test/real and test/xpkg.
func TestACuredBugIsNotReproduced(t *testing.T) {
	t.Parallel()
	rig.TakeAllTurns(t)
	args := []string{"run", "--json", "--expect=not-reproduced"}
	for _, s := range scenario.All() {
		if cured := rig.Cured(t, s); !s.Needs.Crossplane {
			args = append(args, cured)
		}
	}
	out := rig.Repro(t, args...)
	for _, r := range out.Results() {
		if r.Verdict != history.NotReproduced {
			t.Errorf("the control of %s is %s: %s\n%v", r.Scenario, r.Verdict, r.Reason, r.Timeline)
		}
	}
	out.Want(0)
}

func TestAStuckNamespaceShowsItsCost(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	result := rig.Repro(t, "run", "stuck-namespace", "--resources=5",
		"--filler-crds=20", "--json", "--expect=not-reproduced").Want(1).Results()[0]
	requests := map[string]int{}
	for _, r := range result.Rates {
		requests[r.Phase+" "+r.User+" "+r.Verb] = r.Requests
	}
	if requests["while stuck namespace-controller deletecollection"] < 3*20 ||
		requests["while stuck provider-repro create"] < 5 ||
		requests["after the remedy namespace-controller deletecollection"] > 0 {
		t.Errorf("want three sweeps of each filler, a refusal for each resource, and then calm: %v", requests)
	}
}
