package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/explain/remedy"
	"github.com/provider-repro/provider-repro/internal/text"
)

// How much of a long list is printed. The JSON has it all.
const (
	shown       = 5
	mostHeldUp  = 3
	mostInFull  = 8
	mostInShort = 40
)

type page struct {
	strings.Builder
	now time.Time
}

func (p *page) line(format string, args ...any) {
	p.WriteString(text.Line(fmt.Sprintf(format, args...)) + "\n")
}

func (p *page) paragraph(format string, args ...any) {
	if p.Len() > 0 {
		p.line("")
	}
	p.line(format, args...)
}

func ago(now, at time.Time) string { return duration.HumanDuration(max(0, now.Sub(at))) + " ago" }

// Text returns the report for a person. The findings come first, and then what they mean for the subject.
func (r Report) Text() string {
	p := page{now: r.now}
	partial := len(r.Unread) > 0
	switch {
	case r.unhealthy:
		p.rootCauses(r, partial)
		r.Objects = nil
	case len(r.Namespaces)+len(r.Objects) > 0:
	case partial:
		p.line("No namespace is terminating. Whether another deletion is stuck cannot be told from a partial view.")
	default:
		p.line("No namespace is terminating, and no deletion of an object of Crossplane's is stuck.")
	}
	for _, n := range r.Namespaces {
		p.findings(n.Findings)
		p.paragraph("Namespace %s %s.", n.Name, n.verdict(partial))
	}
	for _, o := range r.Objects[:min(len(r.Objects), mostInFull)] {
		p.object(o, partial)
	}
	if more := len(r.Objects) - mostInFull; more > 0 {
		p.paragraph("%d more deletions are stuck, which --json lists.", more)
	}
	if r.hint != "" {
		p.paragraph("%s", r.hint)
	}
	if r.noWarnings {
		p.paragraph("An earlier release saved this file, with no Warning events and less of Crossplane's own objects. " +
			"Save it again to have those checked.")
	}
	if partial {
		p.paragraph("This view is partial:")
		p.gaps(r.gaps)
	}
	return p.String()
}

func (p *page) object(o Object, partial bool) {
	p.findings(o.Findings)
	p.paragraph("%s %s.", o.Ref, o.verdict(partial))
	if len(o.Checked) > 0 {
		p.line("  Checked: %s. Not checked: the cloud, logs, and whether the spec is what you meant.",
			strings.Join(o.Checked, "; "))
	}
	for _, doubt := range o.Doubts {
		p.line("  %s", doubt)
	}
	if o.showsTree {
		p.tree(o.Tree)
	}
	p.floor(o.Tree)
}

// tree leaves out healthy objects first, if there are too many.
func (p *page) tree(tree []Branch) {
	end := slices.IndexFunc(tree[1:], func(b Branch) bool { return b.Depth == 0 })
	if end >= 0 {
		tree = tree[:end+1]
	}
	troubled := func(b Branch) bool { return b.RootCause || b.State != "" || len(b.Conditions) > 0 }
	spare := mostInShort - len(slices.DeleteFunc(slices.Clone(tree), func(b Branch) bool { return !troubled(b) }))
	p.paragraph("SYNCED   READY    OBJECT")
	rows := 0
	for _, b := range tree {
		if !troubled(b) && b.Depth > 0 {
			spare--
		}
		if rows == mostInShort || spare < 0 && !troubled(b) && b.Depth > 0 {
			continue
		}
		rows++
		mark := ""
		if b.RootCause {
			mark = " <- root cause"
		}
		p.line("%-8s %-8s %s%s%s", cmp.Or(b.Synced, "-"), cmp.Or(b.Ready, "-"), strings.Repeat("  ", min(b.Depth, 10)),
			strings.TrimSpace(b.short()+" "+b.State), mark)
	}
	if rows < len(tree) {
		p.line("and %d more, which --json lists", len(tree)-rows)
	}
}

// floor prints each bad condition and each warning whose words are not on the page yet.
func (p *page) floor(tree []Branch) {
	printed, left := 0, 0
	for _, b := range tree {
		for _, says := range slices.Concat(b.Conditions, b.Warnings) {
			_, words, _ := strings.Cut(says, ": ")
			if printed == 3*shown {
				left++
				continue
			}
			if strings.Contains(p.String(), text.Line(cmp.Or(words, b.short()+": "+says))) {
				continue
			}
			if printed == 0 {
				p.paragraph("Other conditions that are not good, and Warning events:")
			}
			printed++
			p.line("  %s: %s", b.short(), says)
		}
	}
	if left > 0 {
		p.line("  and up to %d more, which --json lists", left)
	}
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
func (p *page) rootCauses(r Report, partial bool) {
	for i, o := range r.Objects[:min(len(r.Objects), mostInShort)] {
		if i >= shown {
			p.brief(o.Findings[0], i == shown)
			continue
		}
		for _, f := range o.Findings {
			p.rootCause(f, r.program)
		}
	}
	if more := len(r.Objects) - mostInShort; more > 0 {
		p.line("There are %d more, which --json lists.", more)
	}
	switch {
	case len(r.Objects) == 1 && len(r.Objects[0].Findings) > 1:
		p.paragraph("These have 1 root cause.")
	case len(r.Objects) == 1:
		p.paragraph("The trouble has 1 root cause.")
	case len(r.Objects) > 1:
		p.paragraph("The trouble has %d root causes. The widest comes first.", len(r.Objects))
	case partial:
		p.line("Whether anything is in trouble cannot be told from a partial view. What could be read shows none.")
	case r.noWarnings:
		p.line("No trouble was found in the conditions and the links of what was checked.")
	default:
		p.line("No trouble was found in the conditions, the events and the links of what was checked.")
	}
	p.line("Checked: %s.", cmp.Or(strings.Join(r.Checked, ", "), "no object"))
}

func (p *page) rootCause(f Finding, program []string) {
	p.heading(f)
	p.steps("Cure:", f.Remedy...)
	for _, alternative := range f.Alternatives {
		p.steps("Or instead:", alternative)
	}
	if strings.Contains(f.Summary, f.Error) { // There is none, or the heading has it already.
		p.line("  Evidence: %s", cutTo(f.Evidence[0], longestError))
	} else {
		p.line("  Evidence: %s", f.Error)
	}
	var names []string
	for _, ref := range f.HoldsUp[:min(len(f.HoldsUp), mostHeldUp)] {
		names = append(names, ref.short())
	}
	if len(f.HoldsUp) > mostHeldUp {
		p.line("  It holds up %d more, such as %s.", len(f.HoldsUp), strings.Join(names, ", "))
	} else if len(names) > 0 {
		p.line("  It holds up %d more: %s.", len(names), strings.Join(names, ", "))
	}
	p.line("  More: %s", text.Shell(slices.Concat(program, f.Objects[0].arguments())...))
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
	case has(n.Findings, cause.Warning) || has(n.Findings, cause.Failing):
		return "is Terminating, and these could yet hold it"
	case len(n.Findings) > 0:
		return "is Terminating, and may only be slow"
	default:
		return "is Terminating, and nothing is left in it"
	}
}

func (o Object) verdict(partial bool) string {
	warned := slices.ContainsFunc(o.Tree, func(b Branch) bool { return len(b.Warnings)+len(b.Conditions) > 0 })
	switch {
	case o.Deleting && has(o.Findings, cause.Stuck):
		return "is stuck in its deletion"
	case o.Deleting:
		return "is being deleted, and may only be slow"
	case has(o.Findings, cause.Failing) || has(o.Findings, cause.Stuck):
		return "is in trouble, for the reasons above"
	case has(o.Findings, cause.Waiting):
		return "is not healthy yet, and may only be slow"
	case len(o.Findings) > 0:
		return "reports no error, but see the above"
	case partial:
		return "reports no trouble itself, but whether it has any cannot be told from a partial view"
	case warned || len(o.Doubts) > 0:
		return "reports no error now. If something is wrong all the same, start with what follows"
	default:
		return "shows no trouble in what was checked"
	}
}

func (p *page) findings(findings []Finding) {
	for i, f := range findings[:min(len(findings), mostInShort)] {
		// A command is never left out.
		if i < mostInFull || slices.ContainsFunc(f.Remedy, func(s remedy.Step) bool { return s.Command != "" }) {
			p.finding(f)
		} else {
			p.brief(f, i == mostInFull)
		}
	}
	if more := len(findings) - mostInShort; more > 0 {
		p.line("There are %d more findings, which --json lists.", more)
	}
}

func (f Finding) label() string {
	label := fmt.Sprintf("%s: %s (%s)", f.Severity, f.Cause, text.Count(f.Count, "object"))
	if f.Known != "" {
		label += ", " + f.Known
	}
	return label
}

func (p *page) brief(f Finding, isFirst bool) {
	if isFirst {
		p.line("")
	}
	p.line("%s: %s. [%s]", f.Objects[0].short(), cutTo(f.Summary, 160), f.label())
}

func (p *page) heading(f Finding) {
	p.paragraph("%s: %s.", f.Objects[0].short(), strings.TrimSuffix(f.Summary, "."))
	if f.Since.IsZero() {
		p.line("  %s", f.label())
		return
	}
	since := fmt.Sprintf("  %s, since %s (%s)", f.label(), f.Since.Format(time.RFC3339), ago(p.now, f.Since))
	if len(f.Changes) > 0 {
		since += ", when " + strings.Join(f.Changes, ", and ")
	}
	p.line("%s", since)
}

func (p *page) finding(f Finding) {
	p.heading(f)
	p.steps("Cure:", f.Remedy...)
	for _, alternative := range f.Alternatives {
		p.steps("Or instead:", alternative)
	}
	if f.Error != "" && !strings.Contains(f.Summary, f.Error) {
		p.line("  Error: %s", f.Error)
	}
	p.line("  Evidence:")
	for _, e := range f.Evidence {
		p.line("    %s", e)
	}
	if len(f.Chain) > 1 {
		p.line("  Chain:")
		for i, link := range f.Chain {
			p.line("    %s%s", strings.Repeat("-> ", min(i, 1)), link)
		}
	}
	if f.Count > 1 && len(f.Leaks) < f.Count {
		p.refs("Objects:", f.Objects, func(Ref) string { return "" })
	}
	if len(f.Leaks) > 0 {
		p.refs("To remove a finalizer by force could leak:", f.Leaks, func(r Ref) string {
			return ", external name " + cmp.Or(cut(r.ExternalName), "unknown")
		})
	}
	if len(f.Reports) > 0 {
		p.line("  Upstream: %s", strings.Join(f.Reports, " "))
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
