package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A Terminal prints runs for a person.
type Terminal struct {
	Out    io.Writer
	Colour bool
	// Size is set for a real terminal, on which lines can be rewritten.
	Size func() (width, height int)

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
	stateColours   = map[history.State]string{history.Deleting: yellow, history.Failing: red, history.Gone: bold, "": cyan}
	verdictColours = map[scenario.Verdict]string{scenario.Reproduced: green, scenario.NotReproduced: yellow, scenario.Error: red}
)

func (t *Terminal) paint(colour, s string) string {
	if !t.Colour || colour == "" {
		return s
	}
	return "\x1b[" + colour + "m" + s + "\x1b[0m"
}

func (t *Terminal) printf(format string, args ...any) { _, _ = fmt.Fprintf(t.Out, format, args...) }

// Event prints a line of a timeline, under its act's heading.
func (t *Terminal) Event(e history.Event) {
	if e.Act != t.act {
		t.act = e.Act
		t.printf("\n%s\n", t.paint(bold, acts[e.Act]))
	}
	t.printf("%6.1fs  %-9s  %s\n", e.Seconds, e.Lane, t.paint(stateColours[e.State], text.Line(e.Text)))
}

// Run prints a whole run, for when several are played at once.
func (t *Terminal) Run(r scenario.Result) {
	t.Aside(func() {
		delete(t.standings, r.Scenario)
		if len(r.Timeline) > 0 {
			t.printf("\n%s\n", t.paint(bold, "=== "+title(r)))
		}
		t.replay(r)
	})
}

// Left names what is still in the cloud.
func (t *Terminal) Left(left []string) {
	for _, name := range left {
		t.printf("  - left in the cloud, for you to delete: %s\n", text.Line(name))
	}
}

// replay prints a finished run as Event and Verdict would have.
func (t *Terminal) replay(r scenario.Result) {
	for _, e := range r.Timeline {
		t.Event(e)
	}
	t.Verdict(r)
}

// Verdict prints the end of a run.
func (t *Terminal) Verdict(r scenario.Result) {
	t.act = ""
	t.printf("\n")
	for _, line := range r.Evidence {
		t.printf("  - %s\n", text.Line(line))
	}
	for _, line := range r.MissingEvidence {
		t.printf("  - this evidence is missing: %s\n", text.Line(line))
	}
	t.Left(r.Left)
	if len(r.Rates) > 0 {
		t.table(rateTable(r.Rates))
		t.printf("\n")
	}
	t.printf("%s: %s%s\n", title(r), t.paint(verdictColours[r.Verdict], string(r.Verdict)), text.Lines(outcome(r)))
}

// Summary prints the table that ends several runs.
func (t *Terminal) Summary(results []scenario.Result) { t.table(summary(results)) }

// Judgement prints what --baseline concludes.
func (t *Terminal) Judgement(j runner.Judgement) { t.printf("\n%s", judgement(j)) }

func judgement(j runner.Judgement) string {
	return text.Lines(j.Diffstat+"\n\n"+strings.Join(j.Lines, "\n")+"\n\n"+j.Conclusion) + "\n"
}

func (t *Terminal) table(rows [][]string) {
	t.printf("\n")
	w := tabwriter.NewWriter(t.Out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i := range row {
			row[i] = text.Line(row[i])
		}
		_, _ = fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	_ = w.Flush()
}
