package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/check"
	"github.com/provider-repro/provider-repro/internal/text"
)

var checkColours = map[check.Verdict]string{check.Pass: green, check.Fail: red, check.Unknown: yellow}

// Checks prints the end of `repro check`.
func (t *Terminal) Checks(r Report) {
	t.Pin("", "")
	for _, c := range r.Checks {
		if len(c.Findings)+len(c.Notes) > 0 {
			t.printf("\n%s: %s\n%s", t.paint(bold, c.Check), t.paint(checkColours[c.Verdict], verdictOf(c)), r.details(c))
		}
	}
	if len(r.Left) > 0 {
		t.printf("\nThe plans have left %s:\n", text.Count(len(r.Left), "external resource"))
		t.Left(r.Left)
	}
	t.table(checkTable(r.Checks))
}

func verdictOf(c check.Result) string {
	if c.Allowed {
		return string(c.Verdict) + ", which is allowed"
	}
	return string(c.Verdict)
}

// ReplayCommand returns the command that plays a finding again.
func (r Report) ReplayCommand(f check.Finding) string {
	return text.Shell(slices.Concat([]string{"repro", "run", f.Replay}, r.ReplayFlags)...)
}

func (r Report) details(c check.Result) string {
	var b strings.Builder
	for _, f := range c.Findings {
		fmt.Fprintf(&b, "  %s.\n", f.Summary)
		for _, line := range f.Evidence {
			fmt.Fprintf(&b, "    %s\n", text.Line(line))
		}
		if f.Known != "" {
			fmt.Fprintf(&b, "    It matches the known scenario %s.\n", f.Known)
		}
		fmt.Fprintf(&b, "    Replay it with: %s\n", r.ReplayCommand(f))
	}
	for _, note := range c.Notes {
		fmt.Fprintf(&b, "  Note: %s.\n", text.Line(note))
	}
	return b.String()
}

func checkTable(results []check.Result) [][]string {
	rows := [][]string{{"Check", "Verdict", "Plans", "Findings"}}
	for _, c := range results {
		rows = append(rows, []string{c.Check, verdictOf(c), strconv.Itoa(c.Plans), strconv.Itoa(len(c.Findings))})
	}
	return rows
}
