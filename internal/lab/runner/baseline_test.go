package runner

import (
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func TestJudge(t *testing.T) {
	for _, c := range []struct {
		guard         bool
		before, after history.Result
		status        int
		says          string
	}{
		{false, history.Result{Verdict: history.Reproduced}, history.Result{Verdict: history.NotReproduced}, 0, "cures it"},
		{false, history.Result{Verdict: history.Reproduced}, history.Result{Verdict: history.Reproduced}, 1, "does not cure"},
		{false, history.Result{Verdict: history.Reproduced}, history.Result{
			Verdict: history.Error, Leaks: []string{"a"},
		}, 1, "leaks"},
		{false, history.Result{Verdict: history.Reproduced}, history.Result{Verdict: history.Error}, 2, "error on the fix"},
		{false, history.Result{
			Verdict: history.NotReproduced,
		}, history.Result{Verdict: history.NotReproduced}, 2, "says nothing"},
		{true, history.Result{Verdict: history.Reproduced}, history.Result{Verdict: history.Reproduced}, 0, "holds"},
		{true, history.Result{Verdict: history.Reproduced}, history.Result{Verdict: history.NotReproduced}, 1, "breaks"},
	} {
		j := Judge([]scenario.Scenario{{Guard: c.guard}}, []history.Result{c.before}, []history.Result{c.after})
		if j.Status != c.status || !strings.Contains(j.Lines[0], c.says) {
			t.Errorf("%+v: got %+v", c, j)
		}
	}
}
