package check

import (
	"os"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
)

func family(t *testing.T) *examples.Examples {
	t.Helper()
	crds, err := plane.ReadCRDs(os.DirFS("../../../package/crds"))
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, name := range []string{"family.yaml", "id.yaml"} {
		paths = append(paths, "../../../examples/check/"+name)
	}
	folder, err := examples.Load(paths, crds, nil)
	if err != nil {
		t.Fatal(err)
	}
	e, err := folder.Copies(false)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestTheCountOfCopiesFollowsTheChecks(t *testing.T) {
	if got := Copies(family(t), []string{plan.Lifecycle}, false); got != 3*conclusion.CleanRuns {
		t.Errorf("three resources make %d copies", got)
	}
	apart := Copies(family(t), plan.UsualChecks, true)
	together := Copies(family(t), plan.UsualChecks, false)
	if apart >= together {
		t.Errorf("they make %d copies in parts, and %d together", apart, together)
	}
}

func TestTheCountOfPlansIsNearTheTruth(t *testing.T) {
	plain := kube.Named(kube.Secret, "", "a")
	for name, tc := range map[string]struct {
		check string
		want  int
	}{
		"provider-kubernetes makes 10 writes": {plan.APIErrors, 5 * 10},
		"provider-http makes 12":              {plan.Crash, 2 * 12},
		"our Resource makes 16":               {plan.StaleCache, 16},
	} {
		if got := usualPlans(tc.check, []*kube.Object{plain}, false); 4*got < 3*tc.want || 4*got > 5*tc.want {
			t.Errorf("%s, so %s has %d plans, and not about %d", name, tc.check, tc.want, got)
		}
	}
}
