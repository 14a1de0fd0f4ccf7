package report

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/jstemmer/go-junit-report/v2/junit"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdown "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/survey"
)

const hostile = "100%s \"q\"\n```\n</details><script>alert(1)</script> | @someone \x1b[2J\u202e世界"

func sample() Report {
	run := history.Result{
		Scenario: "a", Linked: hostile, Verdict: history.Error, Reason: hostile, Seconds: 10,
		Evidence: []string{hostile}, Versions: map[string]string{"upjet": hostile},
		Rates: []history.Rate{{User: hostile}},
		Timeline: []history.Event{
			{Seconds: 1, Act: "provoke", Lane: history.LaneUsage, Object: hostile, State: history.Present, Text: hostile},
			{Seconds: 4, Act: "remedy", Lane: history.LaneUsage, Object: hostile, State: history.Gone},
		},
	}
	return Report{Args: []string{hostile}, Expect: history.Reproduced, Results: []history.Result{
		run, {Scenario: "a", Verdict: history.Reproduced}, {Scenario: "a", Verdict: history.NotReproduced},
		{Scenario: "a", Verdict: history.Reproduced}, {Scenario: "b", Verdict: history.Skipped},
	}}
}

func render(t *testing.T, format func(Report, io.Writer) error) string {
	t.Helper()
	var b strings.Builder
	if err := format(sample(), &b); err != nil {
		t.Fatal(err)
	}
	if s := b.String(); strings.ContainsAny(s, "\x1b\u202e") ||
		!strings.Contains(s, "100%s") || !strings.Contains(s, "世界") {
		t.Errorf("the text is lost, or its control characters are not:\n%s", s)
	}
	return b.String()
}

func TestTerminal(t *testing.T) {
	render(t, func(r Report, w io.Writer) error {
		screen := &terminal{out: w}
		screen.run(r.Results[0], true)
		screen.end(r)
		return nil
	})
	var b strings.Builder
	(&terminal{out: &b, colour: true}).verdict(sample().Results[1])
	if b.String() != "\na: \x1b[32mreproduced\x1b[0m\n" {
		t.Errorf("got %q", b.String())
	}
}

func TestSummary(t *testing.T) {
	want := [][]string{
		{"Scenario", hostile, "Verdict"}, {"a", "error", "reproduced 2/3, not-reproduced 1/3"}, {"b", "", "skipped"},
	}
	if diff := cmp.Diff(want, summary(sample().Results)); diff != "" {
		t.Error(diff)
	}
}

func TestJUnit(t *testing.T) {
	var got junit.Testsuites
	if err := xml.Unmarshal([]byte(render(t, Report.junit)), &got); err != nil {
		t.Fatal(err)
	}
	s := got.Suites[0]
	if s.Tests != 5 || s.Failures != 1 || s.Errors != 1 || s.Skipped != 1 || s.Testcases[2].Failure == nil {
		t.Errorf("got %+v", s)
	}
}

func TestJUnitAgreesWithTheStatusOfASurvey(t *testing.T) {
	verdicts := []judge.Verdict{judge.Pass, judge.Fail, judge.Unknown, judge.Skipped}
	var results []survey.Result
	for _, before := range []*judge.Verdict{nil, &verdicts[0], &verdicts[1], &verdicts[2], &verdicts[3]} {
		for _, now := range verdicts {
			results = append(results, survey.Result{Result: conclusion.Result{Verdict: now}, Before: before})
		}
		results = append(results, survey.Result{Result: conclusion.Result{FailedOnce: true}, Before: before})
	}
	for _, result := range results {
		for _, strict := range []bool{false, true} {
			passed := survey.Result{Result: conclusion.Result{Verdict: judge.Pass}}
			cells := map[string]survey.Result{plan.Ready: passed, plan.Delete: result}
			rows := []survey.Row{{Results: cells}}
			var b strings.Builder
			if err := (Report{Strict: strict, Survey: &Survey{Rows: rows}}).junit(&b); err != nil {
				t.Fatal(err)
			}
			if green := strings.Contains(b.String(), `failures="0" errors="0"`); green != (survey.Status(rows, strict) == 0) {
				t.Errorf("%+v with strict %t gives:\n%s", result, strict, b.String())
			}
		}
	}
}

func TestAComparisonNamesAResourceThatHasGone(t *testing.T) {
	twice := survey.Row{File: "a.yaml", Kind: "Role", Name: "twice"}
	earlier := []survey.Row{twice, twice, {File: "./b.yaml", Kind: "Role", Name: "kept"}, {File: "mended.yaml"}}
	rows := []survey.Row{twice, {File: "b.yaml", Kind: "Role", Name: "kept"}}
	s := Survey{Rows: rows, Gone: survey.Gone(rows, earlier)}
	want := []string{"Role/twice in a.yaml was in the earlier survey, and has gone."}
	if diff := cmp.Diff(want, s.Changes(3)); diff != "" {
		t.Error(diff)
	}
}

func TestAnUnknownCheckIsNeverAPassedCase(t *testing.T) {
	for strict, want := range map[bool]string{
		false: `<skipped message="unknown; it is blind">`, true: `<error message="unknown; it is blind">`,
	} {
		var b strings.Builder
		r := Report{
			Strict: strict,
			Checks: []conclusion.Check{{Verdict: judge.Unknown, Notes: []string{"it is blind"}}, {Verdict: judge.Pass}},
		}
		if err := r.junit(&b); err != nil || !strings.Contains(b.String(), want) {
			t.Errorf("%v:\n%s", err, b.String())
		}
		(&terminal{out: &b}).end(r)
		lines := strings.Split(strings.TrimSpace(b.String()), "\n")
		if !strings.HasPrefix(lines[len(lines)-1], "1 of 2 checks could not tell") {
			t.Errorf("the last line is %s", lines[len(lines)-1])
		}
	}
}

func elements(t *testing.T, page string) map[string]int {
	t.Helper()
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for n := range root.Descendants() {
		if n.Type == html.ElementNode {
			counts[n.Data]++
		}
	}
	return counts
}

func TestHTML(t *testing.T) {
	page := render(t, Report.html)
	if got := elements(t, page); got["script"] > 0 || got["svg"] == 0 {
		t.Errorf("want a chart and no script, got %v:\n%s", got, page)
	}
}

func TestChartShowsADuplicate(t *testing.T) {
	c := chartOf(
		history.Result{Seconds: 10, Summary: "two exist", Symptom: &history.Span{From: 6, To: 8}, Timeline: []history.Event{
			{Seconds: 0, Lane: history.LaneResource, Object: "ID a", State: history.Present, Text: "ID a is created"},
			{Seconds: 1, Lane: history.LaneResource, Object: "ID a", Condition: "Ready=False/Creating"},
			{Seconds: 2, Lane: history.LaneExternal, Object: "first", State: history.Present, Text: "first exists"},
			{Seconds: 3, Lane: history.LaneRunner, Mark: history.Restart},
			{Seconds: 6, Lane: history.LaneExternal, Object: "second", State: history.Present, Text: "second exists"},
			{Seconds: 7, Lane: history.LaneResource, Object: "ID a", Condition: "Ready=True/Available"},
			{Seconds: 8, Lane: history.LaneExternal, Object: "second", State: history.Gone},
		}}, 10)
	second := func(x float64) float64 { return math.Round((x - left) / (right - left) * 11) }
	var got []string
	for _, l := range c.Lanes {
		for _, span := range l.Spans {
			got = append(got, fmt.Sprint(l.Name, " ", span.Class, " ", second(span.X), "-", second(span.X+span.Width)))
		}
	}
	for _, f := range c.Flags {
		got = append(got, fmt.Sprint(f.Label, " ", second(f.X)))
	}
	got = append(got, fmt.Sprint(c.Symptom.Label, " ", second(c.Symptom.X), "-", second(c.Symptom.X+c.Symptom.Width)))
	want := []string{
		"ID a present 0-11", "Ready false 1-7", "Ready true 7-11",
		"cloud: first present 2-11", "cloud: second present 6-8", "cloud: second gone 8-11",
		"↻ the provider restarts 3", "symptom: two exist 6-8",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got\n%s", diff)
	}
}

func TestMarkdown(t *testing.T) {
	var page strings.Builder
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdown.WithUnsafe()))
	if err := parser.Convert([]byte(render(t, Report.markdown)), &page); err != nil {
		t.Fatal(err)
	}
	got := elements(t, page.String())
	if got["script"] > 0 || got["table"] != 2 || got["th"] != 6 || got["details"] != 4 || got["pre"] != 5 {
		t.Errorf("a user's text became markup: %v\n%s", got, page.String())
	}
}

// formats returns a report as a terminal, Markdown and HTML have it.
func formats(t *testing.T, r Report) []string {
	t.Helper()
	var screen, markdown, page strings.Builder
	(&terminal{out: &screen}).end(r)
	if err := errors.Join(r.markdown(&markdown), r.html(&page)); err != nil {
		t.Fatal(err)
	}
	return []string{screen.String(), markdown.String(), page.String()}
}

func TestWhatIsSharedIsSaidOnce(t *testing.T) {
	const missing = "the Secret is missing"
	r := Report{Left: []string{"a", "b"}, Checks: []conclusion.Check{
		{Check: plan.Settles, Notes: []string{missing}}, {Check: plan.Crash, Notes: []string{"its own", missing}},
	}}
	for _, got := range formats(t, r) {
		for _, words := range []string{missing, "its own", "For settles, crash", "eft in the cloud"} {
			if strings.Count(got, words) != 1 {
				t.Errorf("want %q once in:\n%s", words, got)
			}
		}
	}
}

func TestAStopThatPassesIsNoFinding(t *testing.T) {
	stop := conclusion.Finding{Name: "crash-create-pending", Summary: "It stops", Verdict: judge.Pass}
	r := Report{Checks: []conclusion.Check{{Check: plan.Crash, Verdict: judge.Pass, Findings: []conclusion.Finding{stop}}}}
	if count := r.Overview()[1][3]; count != "0" {
		t.Errorf("it counts %s findings", count)
	}
	for _, got := range formats(t, r) {
		if strings.Contains(got, stop.Name) || !strings.Contains(got, "It stops. That passes.") {
			t.Error(got)
		}
	}
}

func TestASurveyLeadsWithItsFailures(t *testing.T) {
	reason := strings.Repeat("unbroken ", 30) + hostile
	failed := map[string]survey.Result{plan.Ready: {Result: conclusion.Result{Verdict: judge.Fail, Reason: reason}}}
	all := formats(t, Report{Survey: &Survey{Paths: []string{"/src/examples"}, Rows: []survey.Row{
		{File: "/src/examples/iam/a.yaml", Kind: "Role", Name: "a", Results: failed},
		{File: "/src/examples/iam/b.yaml", Kind: "Role", Name: "b", Results: failed},
	}}})
	screen, page := all[0], all[2]
	if strings.Count(screen, "ready fails") != 1 || strings.Contains(screen, "The widest") {
		t.Errorf("the only reason is not said once:\n%s", screen)
	}
	lead, _, _ := strings.Cut(page, "Each resource")
	if got := elements(t, lead); got["details"] != 1 || got["script"] > 0 || !strings.Contains(lead, ">iam/b.yaml<") {
		t.Error(page)
	}
}

func TestASurveySaysWhyItHasNoAnswer(t *testing.T) {
	down := "it could not reach its cloud: " + strings.Repeat("unbroken ", 30) + "connection refused"
	all := formats(t, Report{Survey: &Survey{Rows: []survey.Row{{
		File: "a.yaml", Kind: "Role", Name: "a", Results: map[string]survey.Result{
			plan.Ready:  {Result: conclusion.Result{Verdict: judge.Unknown, Reason: down}},
			plan.Update: {Result: conclusion.Result{Verdict: judge.Skipped, Reason: "it is not Ready"}},
		},
	}}}})
	for _, words := range []string{"so there is no answer", " unbroken … unbroken ", "connection refused\n"} {
		if screen := all[0]; !strings.Contains(screen, words) {
			t.Errorf("want %q in:\n%s", words, screen)
		}
	}
	for _, file := range all[1:] {
		if !strings.Contains(file, down) || !strings.Contains(file, "it is not Ready") {
			t.Errorf("a reason is missing from:\n%s", file)
		}
	}
}

func TestPathsAreRelativeToTheExamples(t *testing.T) {
	for _, tc := range []struct{ paths, file, want string }{
		{"/src/examples/", "/src/examples/iam/a.yaml", "iam/a.yaml"},
		{"./examples/iam examples/sqs", "examples/iam/a.yaml", "iam/a.yaml"},
		{"../examples/a.yaml", "../examples/a.yaml", "a.yaml"},
		{"a b", "a/c.yaml", "a/c.yaml"},
		{".", "iam/a.yaml", "iam/a.yaml"},
		{"examples", "", ""},
	} {
		if got := (&Survey{Paths: strings.Fields(tc.paths)}).Relative(tc.file); got != tc.want {
			t.Errorf("%+v gives %q", tc, got)
		}
	}
}
