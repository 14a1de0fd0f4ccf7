// Package report shows runs: on a terminal, and as JSON, JUnit, Markdown and HTML. All of that
// leaves through an Output, which hides the values of Secrets.
package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A Report is the runs, the checks or the survey of one command.
type Report struct {
	// Args are the command line.
	Args    []string `secret:"no"`
	Expect  history.Verdict
	Results []history.Result
	// Judgement is set if the runs were to judge a fix.
	Judgement *runner.Judgement

	Checks []conclusion.Check
	Survey *Survey
	// Versions has the version of each part of the control plane. ReplayFlags give another command the same setup.
	Versions    map[string]string `secret:"no"`
	ReplayFlags []string          `secret:"no"`
	// Strict says that a check which cannot tell is an error.
	Strict bool
	// Left names what the checks have left in the cloud.
	Left []string

	// secretsFlags are those of the Output.
	secretsFlags []string
}

// Command returns the command line.
func (r Report) Command() string { return "repro " + text.Shell(r.Args...) }

// URL returns the address of a report that is named as owner/repository#number.
// GitHub redirects it if that is a pull request.
func URL(report string) string {
	return "https://github.com/" + strings.Replace(report, "#", "/issues/", 1)
}

func title(r history.Result) string {
	if r.Linked == "" {
		return r.Scenario
	}
	return r.Scenario + " with " + text.Line(r.Linked)
}

// outcome is what follows a verdict on its line.
func outcome(r history.Result) string {
	var s string
	if len(r.Timeline) > 0 {
		s = fmt.Sprintf(" in %.1f s", r.Seconds)
	}
	if r.Refusals != nil && (*r.Refusals > 0 || r.Verdict == history.NotReproduced) {
		s += ", with " + text.Count(*r.Refusals, "refusal") + " (403) in the audit log"
	}
	if r.Reason != "" {
		s += ": " + r.Reason
	}
	return s
}

// Each table starts with its headings.

// Overview returns the table that opens a report.
func (r Report) Overview() [][]string {
	if r.Checks != nil {
		return checkTable(r.Checks)
	}
	if r.Survey != nil {
		return r.Survey.table()
	}
	return summary(r.Results)
}

// VersionTable returns the table that ends a report.
func (r Report) VersionTable() [][]string {
	if r.Checks != nil || r.Survey != nil {
		return versionTable([]history.Result{{Versions: r.Versions}})
	}
	return versionTable(r.Results)
}

// summary has a row for each scenario, and a column for each build.
func summary(results []history.Result) [][]string {
	builds := distinct(results, func(r history.Result) string { return r.Linked })
	rows := [][]string{{"Scenario"}}
	for _, build := range builds {
		rows[0] = append(rows[0], cmp.Or(build, "Verdict"))
	}
	for _, name := range distinct(results, func(r history.Result) string { return r.Scenario }) {
		row := []string{name}
		for _, build := range builds {
			row = append(row, tally(slices.DeleteFunc(slices.Clone(results), func(r history.Result) bool {
				return r.Scenario != name || r.Linked != build
			})))
		}
		rows = append(rows, row)
	}
	return rows
}

func tally(runs []history.Result) string {
	if len(runs) == 1 {
		return string(runs[0].Verdict)
	}
	counts := map[history.Verdict]int{}
	for _, r := range runs {
		counts[r.Verdict]++
	}
	var parts []string
	for _, v := range distinct(runs, func(r history.Result) string { return string(r.Verdict) }) {
		parts = append(parts, fmt.Sprintf("%s %d/%d", v, counts[history.Verdict(v)], len(runs)))
	}
	return strings.Join(parts, ", ")
}

func versionTable(results []history.Result) [][]string {
	byBuild := map[string]map[string]string{}
	parts := map[string]string{}
	for _, r := range results {
		if r.Versions != nil {
			byBuild[r.Linked] = r.Versions
			maps.Copy(parts, r.Versions)
		}
	}
	builds := distinct(results, func(r history.Result) string { return r.Linked })
	rows := [][]string{{"Part"}}
	for _, build := range builds {
		rows[0] = append(rows[0], cmp.Or(build, "Version"))
	}
	for _, part := range slices.Sorted(maps.Keys(parts)) {
		row := []string{part}
		for _, build := range builds {
			row = append(row, byBuild[build][part])
		}
		rows = append(rows, row)
	}
	return rows
}

func rateTable(rates []history.Rate) [][]string {
	rows := [][]string{{"Phase", "User", "Verb", "Requests", "A second"}}
	for _, r := range rates {
		rows = append(rows, []string{r.Phase, r.User, r.Verb, strconv.Itoa(r.Requests), fmt.Sprintf("%.2f", r.PerSecond)})
	}
	return rows
}

// writeTable has each write as an intercept step would pick it.
func writeTable(writes []history.Write) [][]string {
	rows := [][]string{{"Seconds", "An intercept picks it by", "Answer", "It changes"}}
	for _, w := range writes {
		kind, name := w.For()
		picks := fmt.Sprintf("verb: %s, resource: %s, kind: %s, object: %s, nth: %d", w.Verb, w.Resource, kind, name, w.Nth)
		answer := cmp.Or(w.Fault, strconv.Itoa(w.Code))
		rows = append(rows, []string{fmt.Sprintf("%.2f", w.Seconds), picks, answer, strings.Join(w.Changes, ", ")})
	}
	return rows
}

// callTable has each call as an interceptCloud step would pick it.
func callTable(calls []history.Call) [][]string {
	rows := [][]string{{"Seconds", "An interceptCloud picks it by", "Answer"}}
	for _, c := range calls {
		picks := fmt.Sprintf("call: %q, kind: %s, object: %s, nth: %d", c.Name, c.Object.Kind, c.Object.Name, c.Nth)
		rows = append(rows, []string{fmt.Sprintf("%.2f", c.Seconds), picks, cmp.Or(c.Fault, strconv.Itoa(c.Code))})
	}
	return rows
}

func distinct(results []history.Result, key func(history.Result) string) []string {
	var keys []string
	for _, r := range results {
		if !slices.Contains(keys, key(r)) {
			keys = append(keys, key(r))
		}
	}
	return keys
}

// transcript is a run as a terminal without colour shows it.
func transcript(r history.Result) string {
	var b strings.Builder
	t := &terminal{out: &b}
	t.timeline(r)
	t.verdict(r)
	return strings.TrimLeft(b.String(), "\n")
}
