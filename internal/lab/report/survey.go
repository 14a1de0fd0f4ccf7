package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/survey"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A Survey is what `repro survey` has found.
type Survey struct {
	Rows []survey.Row
	// Compared says that there was an earlier survey.
	Compared bool
	// Gone are the resources that only the earlier survey had.
	Gone []survey.Row
	// Paths are the examples', as the command had them.
	Paths []string `secret:"no"`
}

func (s *Survey) rows() []survey.Row {
	if s == nil {
		return nil
	}
	return s.Rows
}

// Names returns the results that the rows have.
func (s *Survey) Names() []string {
	return slices.DeleteFunc(slices.Clone(plan.SurveyResults), func(name string) bool {
		_, found := s.Rows[0].Results[name]
		return !found
	})
}

// table counts the verdicts of each result.
func (s *Survey) table() [][]string {
	verdicts := []judge.Verdict{judge.Pass, judge.Fail, judge.Unknown, judge.Skipped}
	rows := [][]string{{"Result", "Pass", "Fail", "Unknown", "Skipped"}}
	for _, name := range s.Names() {
		counts := map[judge.Verdict]int{}
		for _, r := range s.Rows {
			counts[r.Results[name].Verdict]++
		}
		row := []string{name}
		for _, v := range verdicts {
			row = append(row, strconv.Itoa(counts[v]))
		}
		rows = append(rows, row)
	}
	return rows
}

// AloneCommand returns the command that plays one resource, with what it needs.
func (r Report) AloneCommand(row survey.Row) string {
	words := slices.Concat([]string{"repro", "survey"}, r.ReplayFlags)
	if row.File != "" && row.Kind != "" {
		words = append(words, "--resource="+row.File+":"+row.Kind+"/"+row.Name)
	}
	return text.Line(text.Shell(append(words, r.Survey.Paths...)...))
}

// failures has each reason once, with its resources, and the command that plays the first of those.
// The failures of an earlier survey are left out.
func (r Report) failures() string {
	var b strings.Builder
	for _, g := range survey.Groups(r.Survey.Rows, survey.Result.IsNewFailure) {
		fmt.Fprintf(&b, "\n%s fails: %s\n", g.Result, strings.ReplaceAll(text.Lines(g.Reason()), "\n", "\n    "))
		for i, row := range g.Rows {
			fmt.Fprintf(&b, "  %s\n", text.Line(row.String()))
			if i == 0 {
				fmt.Fprintf(&b, "    %s\n", r.AloneCommand(row))
			}
		}
	}
	return b.String()
}

// Changes says how the survey differs from the earlier one, with at most some lines of each sort.
func (s *Survey) Changes(most int) []string {
	var gone []string
	for _, row := range s.Gone {
		gone = append(gone, text.Line(row.String()+" was in the earlier survey, and has gone."))
	}
	lines := slices.Concat(
		atMost(most, s.describe(survey.Result.IsNewFailure, "got worse, and fails")),
		atMost(most, s.describe(survey.Result.IsNoLongerKnown, "passed, and is unknown now")),
		atMost(most, gone),
		atMost(most, s.describe(survey.Result.IsBetter, "got better, and passes")),
	)
	if len(lines) == 0 {
		return []string{"Nothing has got worse or better."}
	}
	return lines
}

// describe returns a sentence for each result that matches.
func (s *Survey) describe(match func(survey.Result) bool, change string) (lines []string) {
	for _, g := range survey.Groups(s.Rows, match) {
		for _, row := range g.Rows {
			lines = append(lines, text.Line(fmt.Sprintf("%s of %s %s.", g.Result, row, change)))
		}
	}
	return lines
}

func atMost(most int, lines []string) []string {
	if len(lines) <= most {
		return lines
	}
	return append(lines[:most:most], fmt.Sprintf("The same goes for %d more.", len(lines)-most))
}

// withVerdict returns the results that have a verdict by their reasons, the widest first.
func (s *Survey) withVerdict(v judge.Verdict) []survey.Group {
	return survey.Groups(s.Rows, func(r survey.Result) bool { return r.Verdict == v })
}

// reasons has each reason for a verdict once, with its resources.
func (s *Survey) reasons(v judge.Verdict) string {
	var b strings.Builder
	for _, g := range s.withVerdict(v) {
		fmt.Fprintf(&b, "%s is %s: %s\n", g.Result, v, text.Line(g.Reason()))
		for _, row := range g.Rows {
			fmt.Fprintf(&b, "  %s\n", text.Line(row.String()))
		}
	}
	return b.String()
}

// survey prints the end of `repro survey`: each failure, and then a summary that fits a screen.
func (t *terminal) survey(r Report) {
	t.pin("", "")
	t.printf("%s", r.failures())
	t.leftovers(r.Left, len(r.Left))
	t.table(r.Survey.table())
	switch groups := r.Survey.Failures(); {
	case r.Survey.Compared:
		t.printf("\n%s\n", strings.Join(r.Survey.Changes(3), "\n"))
	case len(groups) > 1:
		t.printf("\nThe failures have %d reasons, each of which is above. The widest:\n", len(groups))
		t.widest(groups, 8)
	}
	unknown := r.Survey.withVerdict(judge.Unknown)
	if len(unknown) > 0 {
		t.printf("\nSome results are unknown%s. The widest reason:\n", r.strictHint(survey.Status(r.Survey.Rows, false)))
		t.widest(unknown, 1)
	}
	if len(unknown)+len(r.Survey.withVerdict(judge.Skipped)) > 0 {
		t.printf("\n--json and --report say why each result is unknown or skipped.\n")
	}
}

// widest prints a line for each of the first groups.
func (t *terminal) widest(groups []survey.Group, most int) {
	const width = 120
	for _, g := range groups[:min(len(groups), most)] {
		start := fmt.Sprintf("%4d  %-7s  ", len(g.Rows), g.Result)
		t.printf("%s%s\n", start, text.CutMiddle(shortReason(g), width-len(start)))
	}
}

// shortReason returns a group's reason on one line. Where that has the cloud's own answer, it is only that.
func shortReason(g survey.Group) string {
	const longest = 200
	reason := g.Reason()
	if _, answer, found := strings.Cut(reason, "; the cloud answered"); found {
		reason = g.Rows[0].Kind + ": the cloud answered" + answer
	}
	return text.CutMiddle(text.Line(reason), longest)
}

// Failures returns the results that fail by their reasons, the widest first.
func (s *Survey) Failures() []survey.Group { return s.withVerdict(judge.Fail) }

// Relative returns a file's path from the folder of the examples, or from the nearest that holds each of several.
func (s *Survey) Relative(file string) string {
	if len(s.Paths) == 0 || file == "" {
		return file
	}
	file = filepath.Clean(file)
	isOutside := func(path, folder string) bool {
		relative, err := filepath.Rel(folder, path)
		return err != nil || !filepath.IsLocal(relative)
	}
	for folder := filepath.Clean(s.Paths[0]); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		holdsAll := !slices.ContainsFunc(s.Paths, func(path string) bool { return isOutside(path, folder) })
		if relative, found := strings.CutPrefix(file, folder+string(filepath.Separator)); found && holdsAll {
			return relative
		}
	}
	return file
}

// strictHint says what the unknown results do to the status, from what that is without --strict.
func (r Report) strictHint(status int) string {
	switch {
	case status == 2:
		return ", so there is no answer"
	case r.Strict:
		return ""
	}
	return ", which --strict makes an error"
}

// A KindRow is one kind's resources, for the page.
type KindRow struct {
	Group, Kind string
	Rows        []survey.Row
}

// Kinds returns the rows by their kinds.
func (s *Survey) Kinds() (kinds []KindRow) {
	group := func(row survey.Row) string { return strings.Split(row.APIVersion, "/")[0] }
	for _, row := range slices.SortedStableFunc(slices.Values(s.Rows), func(a, b survey.Row) int {
		return cmp.Or(cmp.Compare(group(a), group(b)), cmp.Compare(a.Kind, b.Kind))
	}) {
		if n := len(kinds); n == 0 || kinds[n-1].Group != group(row) || kinds[n-1].Kind != row.Kind {
			kinds = append(kinds, KindRow{Group: group(row), Kind: row.Kind})
		}
		kinds[len(kinds)-1].Rows = append(kinds[len(kinds)-1].Rows, row)
	}
	return kinds
}
