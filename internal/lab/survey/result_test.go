package survey

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
)

func rowsOf(verdicts string) (rows []Row) {
	for i, v := range strings.Fields(verdicts) {
		var result Result
		result.FailedOnce = result.Verdict.UnmarshalText([]byte(v)) != nil // That is for "once".
		applied := Result{Result: conclusion.Result{Verdict: judge.Pass}}
		results := map[string]Result{plan.Applies: applied, plan.Ready: result}
		rows = append(rows, Row{File: "a.yaml", Kind: "A", Name: fmt.Sprint(i), Results: results})
	}
	return rows
}

func TestOnlyWhatHasGotWorseFails(t *testing.T) {
	for _, c := range []struct {
		earlier, now  string
		plain, strict int
	}{
		{"", "pass skipped", 0, 0}, {"", "pass unknown", 0, 2}, {"", "pass fail", 1, 1}, {"", "skipped unknown", 2, 2},
		{"pass fail", "pass fail", 0, 0}, {"fail pass", "pass fail", 1, 1}, {"pass", "pass fail", 1, 1},
		{"pass pass", "pass unknown", 0, 1}, {"pass unknown", "pass unknown", 0, 0}, {"pass skipped", "pass fail", 1, 1},
		{"pass once", "pass fail", 0, 0}, {"pass fail", "pass once", 0, 0}, {"pass unknown", "pass fail", 1, 1},
		{"pass fail", "pass unknown", 0, 2}, {"pass pass", "pass once", 0, 1}, {"", "pass once", 0, 2},
	} {
		rows := rowsOf(c.now)
		Compare(rows, rowsOf(c.earlier))
		plain, strict := Status(rows, false), Status(rows, true)
		if plain != c.plain || strict != c.strict {
			t.Errorf("%+v gives %d and %d", c, plain, strict)
		}
	}
}

func TestAnEarlierSurveyIsReadOrRefused(t *testing.T) {
	const row = `{"file":"a","kind":"A","name":"a","results":{"ready":{"verdict":"pass"}}}`
	for content, want := range map[string]int{
		row + "\n" + row: 2, "\ufeff" + row + "\r\n": 1, "": 0, row + row[:20]: 0, `{"check":"crash"}`: 0,
		strings.Replace(row, "pass", "fine", 1): 0,
	} {
		path := filepath.Join(t.TempDir(), "earlier.json")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if rows, err := ReadRows(path); len(rows) != want || (err == nil) != (want > 0) {
			t.Errorf("%q gives %d rows, and %v", content, len(rows), err)
		}
	}
}

func TestAKnownFailureToApplyIsNoAnswerForTheOthers(t *testing.T) {
	for verdicts, want := range map[string]int{"skipped": 0, "skipped unknown": 2, "skipped pass": 0} {
		rows := rowsOf(verdicts)
		rows[0].Results[plan.Applies] = Result{Result: conclusion.Result{Verdict: judge.Fail}, Before: new(judge.Fail)}
		if got := Status(rows, false); got != want {
			t.Errorf("%s gives %d", verdicts, got)
		}
	}
}
