package report

import (
	"cmp"
	"encoding/xml"
	"io"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/text"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Seconds float64       `xml:"time,attr"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`
	Out     string        `xml:"system-out"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
}

func (s *junitSuite) add(c junitCase, failure, trouble, skipped bool, says string) {
	switch message := (&junitMessage{text.Lines(says)}); {
	case failure:
		c.Failure, s.Failures = message, s.Failures+1
	case trouble:
		c.Error, s.Errors = message, s.Errors+1
	case skipped:
		c.Skipped, s.Skipped = message, s.Skipped+1
	}
	s.Cases, s.Tests = append(s.Cases, c), s.Tests+1
}

// junit writes a test case for each run, check or result of a survey. A run fails if its verdict is unexpected. For
// a fix there is one case for each scenario.
func (r Report) junit(w io.Writer) error {
	suite := junitSuite{Name: "repro"}
	for i, run := range r.Results {
		c := junitCase{
			Name: run.Scenario, Class: cmp.Or(text.Line(run.Linked), "repro"), Seconds: run.Seconds, Out: transcript(run),
		}
		if j := r.Judgement; j == nil {
			isError, skipped := run.Verdict == history.Error, run.Verdict == history.Skipped
			suite.add(c, run.Verdict != r.Expect && !isError && !skipped, isError, skipped, string(run.Verdict)+outcome(run))
		} else if !slices.ContainsFunc(r.Results[i+1:],
			func(later history.Result) bool { return later.Scenario == run.Scenario }) {
			suite.add(c, j.Faults[c.Name] != "", j.Gaps[c.Name] != "", false, j.Faults[c.Name]+j.Gaps[c.Name])
		}
	}
	for _, c := range r.Checks {
		says := verdictOf(c)
		for _, f := range c.Findings {
			says += "; " + f.Summary
		}
		if c.Verdict != judge.Fail || c.Allowed {
			says = strings.Join(append([]string{says}, c.Notes...), "; ")
		}
		suite.add(junitCase{Name: c.Check, Class: "repro check", Seconds: c.Seconds, Out: r.details(c)},
			c.Verdict == judge.Fail && !c.Allowed, r.Strict && c.CannotTell(), c.Verdict != judge.Pass, says)
	}
	for _, row := range r.Survey.rows() {
		for _, name := range r.Survey.Names() {
			result := row.Results[name]
			c := junitCase{Name: name, Class: text.Line(row.String())}
			if result.Verdict == judge.Fail {
				c.Out = r.AloneCommand(row)
			}
			suite.add(c, result.IsNewFailure(), r.Strict && result.IsNewUnknown(),
				result.Verdict != judge.Pass, result.Verdict.String()+": "+result.Reason)
		}
	}
	b, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(b)+"\n")
	return err
}
