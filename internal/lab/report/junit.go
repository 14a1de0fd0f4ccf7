package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jstemmer/go-junit-report/v2/junit"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/survey"
	"github.com/provider-repro/provider-repro/internal/text"
)

// junit writes a test case for each run, check or result of a survey. For a fix there is one for each scenario.
func (r Report) junit(w io.Writer) error {
	suite := junit.Testsuite{Name: "repro"}
	var seconds float64
	for i, run := range r.Results {
		seconds += run.Seconds
		isSameScenario := func(other history.Result) bool { return other.Scenario == run.Scenario }
		if r.Judgement == nil || !slices.ContainsFunc(r.Results[i+1:], isSameScenario) {
			suite.AddTestcase(r.runCase(run))
		}
	}
	for _, c := range r.Checks {
		seconds += c.Seconds
		suite.AddTestcase(r.checkCase(c))
	}
	for _, row := range r.Survey.rows() {
		for _, name := range r.Survey.Names() {
			suite.AddTestcase(r.surveyCase(row, name))
		}
	}
	suite.Time = junitTime(seconds)
	var suites junit.Testsuites
	suites.AddSuite(suite)
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	return suites.WriteXML(w)
}

func junitTime(seconds float64) string { return fmt.Sprintf("%.3f", seconds) }

func junitResult(message string) *junit.Result { return &junit.Result{Message: text.Lines(message)} }

func junitOutput(lines string) *junit.Output { return &junit.Output{Data: text.Lines(lines)} }

// runCase fails if the verdict is not the expected one, or if the fix is at fault.
func (r Report) runCase(run history.Result) junit.Testcase {
	c := junit.Testcase{
		Name:      run.Scenario,
		Classname: cmp.Or(text.Line(run.Linked), "repro"),
		Time:      junitTime(run.Seconds),
		SystemOut: junitOutput(transcript(run)),
	}
	if r.Judgement != nil {
		if fault := r.Judgement.Faults[run.Scenario]; fault != "" {
			c.Failure = junitResult(fault)
		} else if gap := r.Judgement.Gaps[run.Scenario]; gap != "" {
			c.Error = junitResult(gap)
		}
		return c
	}
	result := junitResult(string(run.Verdict) + outcome(run))
	switch {
	case run.Verdict == history.Error:
		c.Error = result
	case run.Verdict == history.Skipped:
		c.Skipped = result
	case run.Verdict != r.Expect:
		c.Failure = result
	}
	return c
}

func (r Report) checkCase(check conclusion.Check) junit.Testcase {
	c := junit.Testcase{
		Name:      check.Check,
		Classname: "repro check",
		Time:      junitTime(check.Seconds),
		SystemOut: junitOutput(r.details(check, nil)),
	}
	words := []string{verdictOf(check)}
	for _, f := range check.Problems() {
		words = append(words, f.Summary)
	}
	withNotes := junitResult(strings.Join(slices.Concat(words, check.Notes), "; "))
	switch {
	case check.Verdict == judge.Fail && !check.Allowed:
		c.Failure = junitResult(strings.Join(words, "; "))
	case r.Strict && check.CannotTell():
		c.Error = withNotes
	case check.Verdict != judge.Pass:
		c.Skipped = withNotes
	}
	return c
}

func (r Report) surveyCase(row survey.Row, name string) junit.Testcase {
	c := junit.Testcase{Name: name, Classname: text.Line(row.String())}
	result := row.Results[name]
	if result.Verdict == judge.Fail {
		c.SystemOut = junitOutput(r.AloneCommand(row))
	}
	message := junitResult(result.Verdict.String() + ": " + result.Reason)
	switch {
	case result.IsNewFailure():
		c.Failure = message
	case r.Strict && result.IsNewUnknown():
		c.Error = message
	case result.Verdict != judge.Pass:
		c.Skipped = message
	}
	return c
}
