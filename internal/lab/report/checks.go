package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/text"
)

var checkColours = map[judge.Verdict]string{judge.Pass: green, judge.Fail: red, judge.Unknown: yellow}

// checks prints the end of `repro check`.
func (t *terminal) checks(r Report) {
	t.pin("", "")
	shared := r.SharedNotes()
	for _, c := range r.Checks {
		if details := r.details(c, shared); details != "" {
			t.printf("\n%s: %s\n%s", t.paint(bold, c.Check), t.paint(checkColours[c.Verdict], verdictOf(c)), details)
		}
	}
	for _, s := range shared {
		t.printf("\n%s\n%s", t.paint(bold, s.Heading), noteLines(s.Notes))
	}
	// A cloud that gives each run an account is an emulator, whose leftovers are many and cost nothing.
	most := len(r.Left)
	if slices.ContainsFunc(r.ReplayFlags, func(f string) bool { return strings.Contains(f, "${Account}") }) {
		most = min(most, 10)
	}
	t.leftovers(r.Left, most)
	t.table(checkTable(r.Checks))
	unknown := slices.DeleteFunc(slices.Clone(r.Checks), func(c conclusion.Check) bool { return !c.CannotTell() })
	if len(unknown) > 0 {
		t.printf("\n%d of %s could not tell%s.\n",
			len(unknown), text.Count(len(r.Checks), "check"), r.strictHint(conclusion.Status(r.Checks, false)))
	}
}

func verdictOf(c conclusion.Check) string {
	if c.Allowed {
		return c.Verdict.String() + ", which is allowed"
	}
	return c.Verdict.String()
}

// ReplayCommand returns the command that plays a finding again.
func (r Report) ReplayCommand(f conclusion.Finding) string {
	words := append([]string{"repro", "run", f.Replay}, r.ReplayFlags...)
	if secret.HasReferences(f.Faulty.File) || slices.ContainsFunc(r.ReplayFlags, secret.HasReferences) {
		words = append(words, r.secretsFlags...)
	}
	return text.Shell(words...)
}

// details says all that is known of a check, but for the notes that are said elsewhere.
func (r Report) details(c conclusion.Check, shared []SharedNotes) string {
	var b strings.Builder
	for _, f := range c.Problems() {
		fmt.Fprintf(&b, "  %s: %s.\n", f.Name, f.Summary)
		for _, line := range f.Evidence {
			fmt.Fprintf(&b, "    %s\n", strings.ReplaceAll(text.Lines(line), "\n", "\n      "))
		}
		if f.Known != "" {
			fmt.Fprintf(&b, "    It matches the known scenario %s.\n", f.Known)
		}
		if f.Account != "" {
			fmt.Fprintf(&b, "    That run's account is %s.\n", f.Account)
		}
		if f.Replay == "" {
			continue
		}
		fmt.Fprintf(&b, "    Replay it with: %s\n", r.ReplayCommand(f))
		fmt.Fprintf(&b, "    Its history and the provider's log are in %s and %s.\n",
			text.Shell(f.History), text.Shell(f.Log))
	}
	if seen := seenIn(c); seen != "" {
		fmt.Fprintf(&b, "  %s\n", text.Line(seen))
	}
	for _, f := range c.Stops() {
		fmt.Fprintf(&b, "  %s\n", text.Line(r.StopLine(f)))
	}
	b.WriteString(noteLines(ownNotes(c, shared)))
	for _, own := range c.Resources {
		differs := func(other conclusion.ResourceResult) bool { return other.Verdict != own.Verdict }
		if slices.ContainsFunc(c.Resources, differs) {
			verdict := own.Verdict.String()
			if own.Verdict == judge.Skipped && !slices.Contains(c.Notes, own.Reason) {
				verdict += ", since " + own.Reason
			}
			fmt.Fprintf(&b, "  %s: %s\n", text.Line(own.String()), text.Line(verdict))
		}
	}
	return b.String()
}

// StopLine tells of a stop that passes.
func (r Report) StopLine(f conclusion.Finding) string {
	line := f.Summary + ". That passes."
	if f.Replay != "" {
		line += " See it with: " + r.ReplayCommand(f)
	}
	return line
}

// WorstFirst returns the checks, with those that fail before those that cannot tell, and then the others.
func (r Report) WorstFirst() []conclusion.Check {
	order := []judge.Verdict{judge.Fail, judge.Unknown, judge.Pass, judge.Skipped}
	return slices.SortedStableFunc(slices.Values(r.Checks), func(a, b conclusion.Check) int {
		return slices.Index(order, a.Verdict) - slices.Index(order, b.Verdict)
	})
}

// seenIn says what a check's pass rests on.
func seenIn(c conclusion.Check) string {
	if c.Verdict != judge.Pass {
		return ""
	}
	return "Seen: " + strings.Join(c.Evidence, "; ") + "."
}

func checkTable(results []conclusion.Check) [][]string {
	rows := [][]string{{"Check", "Verdict", "Plans", "Findings"}}
	for _, c := range results {
		rows = append(rows, []string{c.Check, verdictOf(c), strconv.Itoa(c.Plans), strconv.Itoa(len(c.Problems()))})
	}
	return rows
}
