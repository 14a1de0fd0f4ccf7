package runner

import (
	"testing"

	s "github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func TestStatus(t *testing.T) {
	for _, c := range []struct {
		verdicts      []s.Verdict
		want, swapped int
	}{
		{[]s.Verdict{s.Reproduced}, 0, 1},
		{[]s.Verdict{s.NotReproduced}, 1, 0},
		{[]s.Verdict{s.NotReproduced, s.Reproduced}, 1, 1},
		{[]s.Verdict{s.Error, s.NotReproduced, s.Reproduced}, 2, 2},
		{[]s.Verdict{s.Skipped, s.Reproduced}, 0, 1},
		{[]s.Verdict{s.Skipped}, 2, 2},
		{nil, 2, 2},
	} {
		var results []s.Result
		for _, v := range c.verdicts {
			results = append(results, s.Result{Verdict: v})
		}
		if got, swapped := Status(results, s.Reproduced), Status(results, s.NotReproduced); got != c.want || swapped != c.swapped {
			t.Errorf("%v: got %d and %d, want %d and %d", c.verdicts, got, swapped, c.want, c.swapped)
		}
	}
}
