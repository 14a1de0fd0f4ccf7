package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A terminal prints runs for a person.
type terminal struct {
	out    io.Writer
	colour bool
	// size is set for a real terminal, on which lines can be rewritten.
	size func() (width, height int)

	act string
	board
}

const (
	bold   = "1"
	red    = "31"
	green  = "32"
	yellow = "33"
	cyan   = "36"
)

var (
	acts = map[string]string{
		"provoke":   "Provoke the symptom",
		"signature": "Check that it is this bug, and that it stays",
		"remedy":    "Apply the remedy",
	}
	stateColours = map[history.Standing]string{
		history.Deleting: yellow, history.Failing: red, history.Gone: bold, "": cyan,
	}
	verdictColours = map[history.Verdict]string{
		history.Reproduced: green, history.NotReproduced: yellow, history.Error: red,
	}
)

func (t *terminal) paint(colour, s string) string {
	if !t.colour || colour == "" {
		return s
	}
	return "\x1b[" + colour + "m" + s + "\x1b[0m"
}

func (t *terminal) printf(format string, args ...any) { _, _ = fmt.Fprintf(t.out, format, args...) }

// event prints a line of a timeline, under its act's heading.
func (t *terminal) event(e history.Event) {
	if e.Act != t.act {
		t.act = e.Act
		t.printf("\n%s\n", t.paint(bold, acts[e.Act]))
	}
	t.printf("%6.1fs  %-9s  %s\n", e.Seconds, e.Lane, t.paint(stateColours[e.State], text.Line(e.Text)))
}

// run prints the end of a run. With whole it prints the timeline first, for when several are played at once.
func (t *terminal) run(r history.Result, whole bool) {
	delete(t.standings, r.Scenario)
	if whole && len(r.Timeline) > 0 {
		t.printf("\n%s\n", t.paint(bold, "=== "+title(r)))
		t.timeline(r)
	}
	t.verdict(r)
}

// left names what is still in the cloud.
func (t *terminal) left(left []string) {
	for _, name := range left {
		t.printf("  - left in the cloud, for you to delete: %s\n", text.Line(name))
	}
}

// leftovers lists the first so many of what a check or a survey has left, under one heading.
func (t *terminal) leftovers(left []string, most int) {
	if len(left) == 0 {
		return
	}
	t.printf("\nThese may be left in the cloud. Check that each is this run's, and delete it (%d):\n", len(left))
	for _, name := range left[:most] {
		t.printf("  - %s\n", text.Line(name))
	}
	if len(left) > most {
		t.printf("  - and %d more, which --report lists\n", len(left)-most)
	}
}

func (t *terminal) timeline(r history.Result) {
	for _, e := range r.Timeline {
		t.event(e)
	}
}

func (t *terminal) verdict(r history.Result) {
	t.act = ""
	t.printf("\n")
	for _, line := range r.Evidence {
		t.printf("  - %s\n", text.Line(line))
	}
	for _, line := range r.MissingEvidence {
		t.printf("  - this evidence is missing: %s\n", text.Line(line))
	}
	for _, call := range r.RefusedCalls {
		t.printf("  - %s\n", text.Line(call.String()))
	}
	t.left(r.Left)
	if r.Account != "" {
		t.printf("  - the run's account is %s\n", r.Account)
	}
	for _, table := range [][][]string{rateTable(r.Rates), writeTable(r.Writes), callTable(r.Calls)} {
		if len(table) > 1 {
			t.table(table)
			t.printf("\n")
		}
	}
	t.printf("%s: %s%s\n", title(r), t.paint(verdictColours[r.Verdict], string(r.Verdict)), text.Lines(outcome(r)))
}

// end prints what sums up several runs, a fix, or the checks.
func (t *terminal) end(r Report) {
	if len(r.Results) > 1 {
		t.table(summary(r.Results))
	}
	if r.Judgement != nil {
		t.printf("\n%s", judgement(*r.Judgement))
	}
	if r.Checks != nil {
		t.checks(r)
	}
	if r.Survey != nil {
		t.survey(r)
	}
}

func judgement(j runner.Judgement) string {
	return text.Lines(j.Diffstat+"\n\n"+strings.Join(j.Lines, "\n")+"\n\n"+j.Conclusion) + "\n"
}

func (t *terminal) table(rows [][]string) {
	t.printf("\n")
	w := tabwriter.NewWriter(t.out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i := range row {
			row[i] = text.Line(row[i])
		}
		_, _ = fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	_ = w.Flush()
}
