package runner

import (
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/history"
)

func TestStatus(t *testing.T) {
	for _, c := range []struct {
		verdicts      []history.Verdict
		want, swapped int
	}{
		{[]history.Verdict{history.Reproduced}, 0, 1},
		{[]history.Verdict{history.NotReproduced}, 1, 0},
		{[]history.Verdict{history.NotReproduced, history.Reproduced}, 1, 1},
		{[]history.Verdict{history.Error, history.NotReproduced, history.Reproduced}, 2, 2},
		{[]history.Verdict{history.Skipped, history.Reproduced}, 0, 1},
		{[]history.Verdict{history.Skipped}, 2, 2},
		{nil, 2, 2},
	} {
		var results []history.Result
		for _, v := range c.verdicts {
			results = append(results, history.Result{Verdict: v})
		}
		got, swapped := Status(results, history.Reproduced), Status(results, history.NotReproduced)
		if got != c.want || swapped != c.swapped {
			t.Errorf("%v: got %d and %d, want %d and %d", c.verdicts, got, swapped, c.want, c.swapped)
		}
	}
}
