package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/explain/remedy"
	"github.com/provider-repro/provider-repro/internal/text"
)

// shown is how many of a long list are printed. The JSON has them all.
const shown = 10

type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) {
	p.WriteString(text.Line(fmt.Sprintf(format, args...)) + "\n")
}

func (p *page) paragraph(format string, args ...any) {
	if p.Len() > 0 {
		p.line("")
	}
	p.line(format, args...)
}

// Text returns the report for a person.
func (r Report) Text() string {
	var p page
	partial := len(r.Unread) > 0
	switch {
	case r.unhealthy:
		p.rootCauses(r.Objects, partial, r.fromDump)
		r.Objects = nil
	case len(r.Namespaces)+len(r.Objects) > 0:
	case partial:
		p.line("No namespace is terminating. Whether another deletion is stuck cannot be told from a partial view.")
	default:
		p.line("No namespace is terminating, and no deletion of a managed resource, composite, claim or config is stuck.")
	}
	for _, n := range r.Namespaces {
		p.paragraph("Namespace %s %s.", n.Name, n.verdict(partial))
		p.findings(n.Findings)
	}
	for _, o := range r.Objects[:min(len(r.Objects), shown)] {
		p.paragraph("%s %s.", o.Ref, o.verdict(partial))
		p.findings(o.Findings)
	}
	if more := len(r.Objects) - shown; more > 0 {
		p.paragraph("%d more deletions are stuck, which --json lists.", more)
	}
	if partial {
		p.paragraph("This view is partial:")
		p.gaps(r.gaps)
	}
	return p.String()
}

// gaps takes a few lines, even for a user who may read almost nothing.
func (p *page) gaps(gaps []graph.Gap) {
	// Crossplane's kinds come first, since they are the likeliest to matter.
	gaps = slices.SortedFunc(slices.Values(gaps), func(a, b graph.Gap) int {
		return cmp.Or(cmp.Compare(b.Kind.Role, a.Kind.Role), cmp.Compare(describe(a), describe(b)))
	})
	groups := remedy.GroupBy(gaps, func(g graph.Gap) string {
		if strings.Contains(g.Reason, "`kubectl get") {
			return g.Reason // Each has its own command.
		}
		return fmt.Sprint(g.Verb, g.Outside, g.Reason == graph.Forbidden)
	})
	for _, group := range groups {
		if len(group) == 1 {
			p.line("  %s", describe(group[0]))
		} else {
			p.line("  %s; the same for %s, which --json lists", describe(group[0]), text.Count(len(group)-1, "more kind"))
		}
	}
}

// rootCauses gives the widest a few lines each, and the rest one.
func (p *page) rootCauses(roots []Object, partial, fromDump bool) {
	const inFull, inShort, width = 5, 40, 200
	switch {
	case len(roots) > 0:
		p.line("The trouble has %s. The widest comes first.", text.Count(len(roots), "root cause"))
	case partial:
		p.line("Nothing that could be read is in trouble. Whether anything else is cannot be told from a partial view.")
	case fromDump:
		p.line("Nothing in the input is in trouble.")
	default:
		p.line("No managed resource, composite, claim, config or package is in trouble.")
	}
	for i, o := range roots[:min(len(roots), inShort)] {
		f := o.Findings[0]
		heading := fmt.Sprintf("%s: %s at %s, for %s", f.Severity, f.Cause, o.Ref, text.Count(f.Count, "object"))
		if len(f.HoldsUp) > 0 {
			heading += fmt.Sprintf(", and it holds up %d more, such as %s", len(f.HoldsUp), f.HoldsUp[0])
		}
		if i >= inFull {
			if i == inFull {
				p.line("")
			}
			p.line("%s", heading)
			continue
		}
		first := f.Objects[0]
		command := []string{"repro", "explain", strings.ToLower(first.Kind) + "/" + first.Name}
		if first.Namespace != "" {
			command = append(command, "-n", first.Namespace)
		}
		p.paragraph("%s", heading)
		p.line("  %s.", f.Summary)
		p.line("  %s", cutTo(f.Evidence[0], width))
		p.line("  For the remedy, run this with the same flags: %s", text.Shell(command...))
	}
	if more := len(roots) - inShort; more > 0 {
		p.line("There are %d more, which --json lists.", more)
	}
}

func has(findings []Finding, s cause.Severity) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Severity == s })
}

func (n Namespace) verdict(partial bool) string {
	switch {
	case n.Phase == graph.Gone:
		return "is gone, but has left objects behind"
	case n.Phase == graph.Unknown && len(n.Findings) > 0:
		return "cannot be read itself, but these hold it, or would"
	case len(n.Findings) == 0 && partial:
		return "is " + string(n.Phase) + ". What holds it, or would, cannot be told from a partial view"
	case slices.ContainsFunc(n.Findings, func(f Finding) bool { return f.Cause == cause.Reopened }):
		return "has been reopened, and is still to be deleted"
	case n.Phase == graph.Active && len(n.Findings) > 0:
		return "is not being deleted. If it were, these could hold it"
	case n.Phase == graph.Active:
		return "is not being deleted, and nothing that can be seen would hold it"
	case has(n.Findings, cause.Stuck):
		return "is stuck in Terminating"
	case has(n.Findings, cause.Warning):
		return "is Terminating, and these could yet hold it"
	case len(n.Findings) > 0:
		return "is Terminating, and may only be slow"
	default:
		return "is Terminating, and nothing is left in it"
	}
}

func (o Object) verdict(partial bool) string {
	switch {
	case o.Deleting && has(o.Findings, cause.Stuck):
		return "is stuck in its deletion"
	case o.Deleting:
		return "is being deleted, and may only be slow"
	case len(o.Findings) > 0:
		return "is not being deleted. These keep it from being healthy, or would hold its deletion"
	case partial:
		return "reports no trouble itself, but whether it has any cannot be told from a partial view"
	default:
		return "reports no trouble, and nothing that can be seen would hold its deletion"
	}
}

func (p *page) findings(findings []Finding) {
	for _, f := range findings {
		p.paragraph("%s: %s (%s)", f.Severity, f.Cause, text.Count(f.Count, "object"))
		p.line("  %s.", f.Summary)
		p.line("  Chain:")
		for i, link := range f.Chain {
			p.line("    %s%s", strings.Repeat("-> ", min(i, 1)), link)
		}
		p.line("  Evidence:")
		for _, e := range f.Evidence {
			p.line("    %s", e)
		}
		if f.Count > 1 && len(f.Leaks) < f.Count {
			p.refs("Objects:", f.Objects, func(Ref) string { return "" })
		}
		p.steps("Remedy:", f.Remedy...)
		for _, alternative := range f.Alternatives {
			p.steps("Or instead:", alternative)
		}
		if len(f.Leaks) > 0 {
			p.refs("To remove a finalizer by force could leak:", f.Leaks, func(r Ref) string {
				return ", external name " + cmp.Or(cut(r.ExternalName), "unknown")
			})
		}
		for _, report := range f.Reports {
			p.line("  Upstream: %s", report)
		}
	}
}

func (p *page) steps(heading string, steps ...remedy.Step) {
	p.line("  %s", heading)
	for _, step := range steps {
		p.line("    %s", step.Text)
		for line := range strings.Lines(strings.TrimSpace(step.Edit + "\n" + step.Command)) {
			p.line("      %s", strings.TrimSuffix(line, "\n"))
		}
	}
}

func (p *page) refs(heading string, refs []Ref, more func(Ref) string) {
	p.line("  %s", heading)
	for _, ref := range refs[:min(len(refs), shown)] {
		p.line("    %s%s", ref, more(ref))
	}
	if len(refs) > shown {
		p.line("    and %d more, which --json lists", len(refs)-shown)
	}
}
