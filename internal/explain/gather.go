package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// gather makes one finding of the holds that share a cause.
func (d *diagnosis) gather(holds []hold) []Finding {
	rank := func(s Severity) int { return slices.Index([]Severity{Stuck, Waiting, Warning}, s) }
	slices.SortStableFunc(holds, func(a, b hold) int {
		// A resource makes a better example than what is merely left beside it.
		return cmp.Or(rank(a.severity)-rank(b.severity), len(b.GetFinalizers())-len(a.GetFinalizers()))
	})
	findings := []Finding{}
	for _, group := range groupBy(holds, func(h hold) string { return string(h.cause) + "/" + h.about }) {
		first, known := group[0], causes[group[0].cause]
		f := Finding{
			Cause: first.cause, Severity: first.severity, Summary: known.summary, Count: len(group),
			Chain: d.chain(first), Remedy: known.remedy(d, group), Reports: known.reports,
		}
		for _, h := range group {
			f.Objects = append(f.Objects, h.ref())
			if h.has(crossplane.ManagedFinalizer) && h.severity != Warning {
				f.Leaks = append(f.Leaks, h.ref())
			}
		}
		for _, same := range groupBy(group, func(h hold) string { return h.evidence }) {
			if len(f.Evidence) < 3 {
				f.Evidence = append(f.Evidence, same[0].String()+": "+same[0].evidence)
			}
		}
		findings = append(findings, f)
	}
	return findings
}

func (d *diagnosis) chain(h hold) []string {
	chain := []string{"Namespace " + d.name + " is " + string(d.phase())}
	if h.kind == namespaces {
		return chain
	}
	link := h.String()
	if owner := h.ref().Owner; owner != "" {
		link += ", which belongs to " + owner + ","
	}
	switch finalizers := strings.Join(h.GetFinalizers(), " and "); {
	case h.kind == apiServices:
		link += " does not answer"
	case finalizers == "":
		link += " is still there"
	case kube.Deleting(h.Object):
		link += " is deleted, but held by " + finalizers
	default:
		link += " has " + finalizers
	}
	return append(append(chain, link), h.needs.chain()...)
}

// groupBy keeps the order in which keys first appear.
func groupBy(holds []hold, key func(hold) string) [][]hold {
	var groups [][]hold
	index := map[string]int{}
	for _, h := range holds {
		i, ok := index[key(h)]
		if !ok {
			i, index[key(h)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], h)
	}
	return groups
}
