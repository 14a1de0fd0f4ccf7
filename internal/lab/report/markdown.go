package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// markdown writes a report to paste into a GitHub issue. Since an issue holds
// 65,536 characters, it shows one run for each scenario, build and verdict.
func (r Report) markdown(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintf(&b, "## provider-repro\n\n%s\n%s", fenced("text", text.Line(r.Command())), markdownTable(r.Overview()))
	if r.Judgement != nil {
		fmt.Fprintf(&b, "\n%s", fenced("text", judgement(*r.Judgement)))
	}
	const replay = "The scenario: save it as a file, and give that to <code>repro run</code>"
	folded := func(summary, language, content string) {
		fmt.Fprintf(&b, "\n<details><summary>%s</summary>\n\n%s\n</details>\n",
			summary, fenced(language, text.Lines(content)))
	}
	shown := map[string]bool{}
	for _, run := range r.Results {
		heading := inline(title(run)) + ": " + string(run.Verdict)
		if shown[heading] {
			continue
		}
		fmt.Fprintf(&b, "\n### %s\n", heading)
		if len(run.Reports) > 0 {
			fmt.Fprintf(&b, "\nUpstream: %s\n", strings.Join(run.Reports, ", "))
		}
		folded("Timeline and evidence", "text", transcript(run))
		// Where room is short, `repro show` can print a built-in scenario.
		if run.File != "" && !shown[run.File] && (b.Len() < 45_000 || !scenario.Scenario{Source: run.File}.IsBuiltIn()) {
			folded(replay, "yaml", run.File)
		}
		shown[heading] = true
		shown[run.File] = true
	}
	shared := r.SharedNotes()
	for _, c := range r.Checks {
		if details := r.details(c, shared); details != "" {
			fmt.Fprintf(&b, "\n### %s: %s\n\n%s", c.Check, verdictOf(c), fenced("text", details))
		}
		for _, f := range c.Problems() {
			if f.Replay != "" {
				folded(f.Summary+". "+replay, "yaml", f.Faulty.File)
			}
		}
	}
	for _, s := range shared {
		fmt.Fprintf(&b, "\n### %s\n\n%s", s.Heading, fenced("text", noteLines(s.Notes)))
	}
	if s := r.Survey; s != nil {
		if s.Compared {
			fmt.Fprintf(&b, "\n%s", fenced("text", strings.Join(s.Changes(50), "\n")))
		}
		if failures := strings.TrimSpace(r.failures()); failures != "" {
			folded("The failures, by their reasons", "text", text.Cut(failures, 600_000)) // A job summary holds 1 MiB.
		}
		for _, verdict := range []judge.Verdict{judge.Unknown, judge.Skipped} {
			if reasons := s.reasons(verdict); reasons != "" {
				folded("What is "+verdict.String()+", by its reasons", "text", text.Cut(reasons, 150_000))
			}
		}
	}
	if len(r.Left) > 0 {
		folded("Left in the cloud", "text", strings.Join(r.Left, "\n"))
	}
	fmt.Fprintf(&b, "\n### Versions\n\n%s", markdownTable(r.VersionTable()))
	_, err := io.WriteString(w, b.String())
	return err
}

// ticks returns a run of backticks that s cannot close.
func ticks(s string, least int) string {
	fence := strings.Repeat("`", least)
	for strings.Contains(s, fence) {
		fence += "`"
	}
	return fence
}

func fenced(language, s string) string {
	return ticks(s, 3) + language + "\n" + strings.TrimSuffix(s, "\n") + "\n" + ticks(s, 3) + "\n"
}

var plain = regexp.MustCompile(`^[A-Za-z0-9 ,./()+-]*$`)

// inline puts in a code span anything that could be markup, a mention or a link.
func inline(s string) string {
	s = text.Line(s)
	if plain.MatchString(s) {
		return s
	}
	return ticks(s, 1) + " " + s + " " + ticks(s, 1)
}

func markdownTable(rows [][]string) string {
	var b strings.Builder
	for _, row := range slices.Insert(rows, 1, slices.Repeat([]string{"---"}, len(rows[0]))) {
		for _, cell := range row {
			fmt.Fprintf(&b, "| %s ", strings.ReplaceAll(inline(cell), "|", `\|`))
		}
		b.WriteString("|\n")
	}
	return b.String()
}
