package report

import (
	"cmp"
	"encoding/xml"
	"io"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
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

// JUnit writes a test case for each run. One fails if its verdict is unexpected.
func (r Report) JUnit(w io.Writer) error {
	suite := junitSuite{Name: "repro", Tests: len(r.Results)}
	for _, run := range r.Results {
		c := junitCase{Name: run.Scenario, Class: cmp.Or(text.Line(run.Linked), "repro"), Seconds: run.Seconds, Out: transcript(run)}
		message := &junitMessage{string(run.Verdict) + text.Lines(outcome(run))}
		switch run.Verdict {
		case r.Expect:
		case scenario.Skipped:
			c.Skipped = message
			suite.Skipped++
		case scenario.Error:
			c.Error = message
			suite.Errors++
		default:
			c.Failure = message
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, c)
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
