package runner

import (
	"strings"
	"testing"

	s "github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func TestJudge(t *testing.T) {
	for _, c := range []struct {
		guard         bool
		before, after s.Result
		status        int
		says          string
	}{
		{false, s.Result{Verdict: s.Reproduced}, s.Result{Verdict: s.NotReproduced}, 0, "cures it"},
		{false, s.Result{Verdict: s.Reproduced}, s.Result{Verdict: s.Reproduced}, 1, "does not cure"},
		{false, s.Result{Verdict: s.Reproduced}, s.Result{Verdict: s.Error, Leaks: []string{"a"}}, 1, "leaks"},
		{false, s.Result{Verdict: s.Reproduced}, s.Result{Verdict: s.Error}, 2, "error on the fix"},
		{false, s.Result{Verdict: s.NotReproduced}, s.Result{Verdict: s.NotReproduced}, 2, "says nothing"},
		{true, s.Result{Verdict: s.Reproduced}, s.Result{Verdict: s.Reproduced}, 0, "holds"},
		{true, s.Result{Verdict: s.Reproduced}, s.Result{Verdict: s.NotReproduced}, 1, "breaks"},
	} {
		if j := Judge([]s.Scenario{{Guard: c.guard}}, []s.Result{c.before}, []s.Result{c.after}); j.Status != c.status || !strings.Contains(j.Lines[0], c.says) {
			t.Errorf("%+v: got %+v", c, j)
		}
	}
}
