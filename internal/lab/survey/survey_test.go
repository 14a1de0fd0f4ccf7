package survey

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
)

func rowsOf(verdicts string) (rows []Row) {
	for i, v := range strings.Fields(verdicts) {
		result := Result{Verdict: judge.Verdict(v)}
		if v == "once" {
			result = result.byChance("it failed once")
		}
		rows = append(rows, Row{File: "a.yaml", Kind: "A", Name: fmt.Sprint(i), Results: map[string]Result{Ready: result}})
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

func results(t *testing.T, name, fields string) map[string]Result {
	t.Helper()
	thing := "{apiVersion: a.org/v1, kind: Thing, metadata: {name: " + name + "}, status: {conditions: ["
	var h history.History
	if err := yaml.UnmarshalStrict([]byte("{unique: [run], "+strings.NewReplacer(
		"KEY", "{group: a.org, kind: Thing, name: "+name+"}", "SILENT", thing+"]}}",
		"READY", thing+"{type: Ready, status: 'True'}, {type: Synced, status: 'True'}]}}",
		"FAILING", thing+"{type: Synced, status: 'False', message: "+name+" got Denied}]}}",
	).Replace(fields)+"}"), &h); err != nil {
		t.Fatal(err)
	}
	return resultsOf(h, kube.Named(schema.GroupVersionKind{Group: "a.org", Kind: "Thing"}, "", name))
}

func TestWhatAHistorySays(t *testing.T) {
	const stays, gone = "{name: deleted, resources: [FAILING]}", "{name: deleted}"
	const restless = "{name: idle, resources: [READY]}, {name: settled, resources: [FAILING]}"
	for _, c := range []struct {
		checkpoints, result string
		want                judge.Verdict
	}{
		{"{name: ready, resources: [READY]}", Ready, judge.Pass},
		{"{name: ready, resources: [FAILING]}", Ready, judge.Fail},
		{"{name: ready, resources: [SILENT]}", Ready, judge.Unknown},
		{"{name: ready, resources: [FAILING]}", Delete, ""},
		{restless, Settles, judge.Unknown},
		{restless + ", " + restless, Settles, judge.Fail},
		{stays + ", " + stays, Delete, judge.Fail},
		{stays + ", " + gone + ", {name: cloud-empty, cloud: {}}", Delete, judge.Unknown},
		{gone + ", {name: cloud-empty, cloud: {}}", Delete, judge.Pass},
		{gone + ", {name: cloud-empty, cloud: {externals: [a]}}", Delete, judge.Fail},
		{gone + ", {name: cloud-empty}", Delete, judge.Unknown},
	} {
		if got := results(t, "x", "checkpoints: ["+c.checkpoints+"]")[c.result]; got.Verdict != c.want ||
			got.FailedOnce != strings.HasPrefix(got.Reason, "it failed") {
			t.Errorf("%+v gives %+v", c, got)
		}
	}
}

func TestWhatLastsFailsOneResultAndIsNeverChance(t *testing.T) {
	const ready = "conditions: [{type: Ready, status: 'True'}]"
	causes := []string{
		"states: [{object: KEY, externalName: a, " + ready + "}, {seconds: 2, object: KEY, externalName: b, " + ready + "}]",
		"panics: [{seconds: 2, line: boom}]",
	}
	const (
		imported = "{name: imported, seconds: 3}, "
		idle     = "{name: idle, seconds: 3, resources: [READY]}, "
		calm     = idle + "{name: settled, seconds: 3, resources: [READY]}, "
		restless = idle + "{name: settled, seconds: 3, resources: [FAILING]}, "
		twice    = "{name: updated, seconds: 3, cloud: {externals: [a, b]}}, "
	)
	for _, c := range []struct{ checkpoints, fails string }{
		{"{name: imported, seconds: 1}, " + imported, Import},
		{imported + imported + calm, Import},
		{calm + imported, Settles},
		{restless + restless, Settles},
		{restless + calm, Settles},
		{twice + imported, Update},
	} {
		for _, cause := range causes {
			// The kind has no management policies, which must hide nothing.
			got := results(t, "x", cause+", imports: [{object: KEY, refusal: spec.managementPolicies}], "+
				"expected: {externals: 1}, checkpoints: ["+c.checkpoints+
				"{name: deleted, seconds: 4}, {name: cloud-empty, seconds: 4, cloud: {}}]")
			for _, name := range Names {
				if r := got[name]; (r.Verdict == judge.Fail) != (name == c.fails) || r.Verdict == judge.Unknown {
					t.Errorf("%s with %s gives %s %+v", c.checkpoints, cause, name, r)
				}
			}
		}
	}
}

func TestFailuresWithOneAnswerAreOneGroup(t *testing.T) {
	var rows []Row
	for name, call := range map[string]string{
		"first":  "Make, error: 'Denied: to Make vpc-1a'",
		"second": "Get, error: 'Denied: to Get vpc-2b'", "third": "Get, error: 'Denied: for good'",
	} {
		rows = append(rows, Row{Results: results(t, name,
			"calls: [{object: KEY, seconds: 1, code: 403, name: "+call+
				"}], checkpoints: [{name: ready, seconds: 2, resources: [FAILING]}]")})
	}
	groups := Groups(rows, Result.IsNewFailure)
	if len(groups) != 2 || len(groups[0].Rows) != 2 ||
		!strings.Contains(groups[1].Reason(), "answered Get with 403 Forbidden: Denied: for good") {
		t.Errorf("got %+v", groups)
	}
}
