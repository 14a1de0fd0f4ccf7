package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// Markdown writes a report to paste into a GitHub issue. Since an issue holds
// 65,536 characters, it shows one run for each scenario, build and verdict.
func (r Report) Markdown(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintf(&b, "## provider-repro\n\n%s\n%s", fenced("text", text.Line(r.Command)+"\n"), markdownTable(summary(r.Results)))
	shown, embedded := map[string]bool{}, map[string]bool{}
	for _, run := range r.Results {
		heading := inline(title(run)) + ": " + string(run.Verdict)
		if shown[heading] {
			continue
		}
		shown[heading] = true
		fmt.Fprintf(&b, "\n### %s\n\n", heading)
		if len(run.Reports) > 0 {
			fmt.Fprintf(&b, "Upstream: %s\n\n", strings.Join(run.Reports, ", "))
		}
		fmt.Fprintf(&b, "<details><summary>Timeline and evidence</summary>\n\n%s\n</details>\n", fenced("text", transcript(run)))
		// GitHub takes no more, and `repro show` prints a built-in scenario.
		if run.File != "" && !embedded[run.Scenario] && (b.Len() < 45_000 || !scenario.Scenario{Source: run.File}.IsBuiltIn()) {
			embedded[run.Scenario] = true
			fmt.Fprintf(&b, "\n<details><summary>The scenario: save it as a file, and give that to <code>repro run</code></summary>\n\n%s\n</details>\n", fenced("yaml", text.Lines(run.File)))
		}
	}
	fmt.Fprintf(&b, "\n### Versions\n\n%s", markdownTable(versionTable(r.Results)))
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
	if s = text.Line(s); plain.MatchString(s) {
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
