package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/text"
)

// shown is how many of a long list are printed. The JSON has them all.
const shown = 10

// Text returns the report for a person.
func (r Report) Text() string {
	var b strings.Builder
	line := func(format string, args ...any) { b.WriteString(text.Line(fmt.Sprintf(format, args...)) + "\n") }
	if len(r.Namespaces) == 0 {
		line("No namespace is terminating.")
	}
	for i, n := range r.Namespaces {
		if i > 0 {
			line("")
		}
		line("Namespace %s %s.", n.Name, n.verdict(len(r.Unread) > 0))
		for _, f := range n.Findings {
			line("")
			f.print(line)
		}
	}
	if len(r.Unread) > 0 {
		line("")
		line("This view is partial:")
		for _, s := range r.Unread {
			line("  %s", s)
		}
	}
	return b.String()
}

func (n Namespace) verdict(partial bool) string {
	is := func(s Severity) bool {
		return slices.ContainsFunc(n.Findings, func(f Finding) bool { return f.Severity == s })
	}
	switch {
	case n.Phase == Gone:
		return "is gone, but has left objects behind"
	case len(n.Findings) == 0 && partial:
		return "is " + string(n.Phase) + ". What holds it, or would, cannot be told from a partial view"
	case n.Phase == Active && len(n.Findings) > 0:
		return "is not being deleted. If it were, these could hold it"
	case n.Phase == Active:
		return "is not being deleted, and nothing would hold it"
	case is(Stuck):
		return "is stuck in Terminating"
	case is(Warning):
		return "is Terminating, and these could yet hold it"
	case len(n.Findings) > 0:
		return "is Terminating, and may only be slow"
	default:
		return "is Terminating, and nothing holds it"
	}
}

func (f Finding) print(line func(string, ...any)) {
	line("%s: %s (%s)", f.Severity, f.Cause, text.Count(f.Count, "object"))
	line("  %s.", f.Summary)
	line("  Chain:")
	for i, link := range f.Chain {
		line("    %s%s", strings.Repeat("-> ", min(i, 1)), link)
	}
	line("  Evidence:")
	for _, e := range f.Evidence {
		line("    %s", e)
	}
	list := func(heading string, refs []Ref, describe func(Ref) string) {
		line("  %s", heading)
		for _, ref := range refs[:min(len(refs), shown)] {
			line("    %s %s%s", ref.Kind, ref.Name, describe(ref))
		}
		if len(refs) > shown {
			line("    and %d more, which --json lists", len(refs)-shown)
		}
	}
	if f.Count > 1 && len(f.Leaks) < f.Count {
		list("Objects:", f.Objects, func(Ref) string { return "" })
	}
	line("  Remedy:")
	for _, step := range f.Remedy {
		line("    %s", step.Text)
		for command := range strings.Lines(step.Command) {
			line("      %s", strings.TrimSuffix(command, "\n"))
		}
	}
	if len(f.Leaks) > 0 {
		list("To remove a finalizer by force would leak:", f.Leaks, func(r Ref) string { return ", external name " + cmp.Or(r.ExternalName, "unknown") })
	}
	for _, report := range f.Reports {
		line("  Upstream: %s", report)
	}
}
