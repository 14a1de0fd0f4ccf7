package explain

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/explain/message"
	"github.com/provider-repro/provider-repro/internal/explain/remedy"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A Finding is one cause, with every object at which it was found.
type Finding struct {
	Cause    cause.Cause    `json:"cause"`
	Severity cause.Severity `json:"severity"`
	Summary  string         `json:"summary"`
	// Known is the ID of its error in the table of messages, and Error that error without its wrappers.
	Known string `json:"known,omitempty"`
	Error string `json:"error,omitempty"`
	// Since is when it began, and Changes what happened then.
	Since   time.Time `json:"since,omitzero"`
	Changes []string  `json:"changes,omitempty"`
	Count   int       `json:"count"`
	Objects []Ref     `json:"objects"`
	// HoldsUp are the other objects that wait on those. Only --unhealthy has them.
	HoldsUp []Ref `json:"holdsUp,omitempty"`
	// Chain leads from what was asked about to the cause, by way of the first object.
	Chain    []string `json:"chain"`
	Evidence []string `json:"evidence"`
	// Remedy is steps that are all to be run, in order.
	Remedy []remedy.Step `json:"remedy"`
	// Alternatives are other ways out, each in the remedy's place.
	Alternatives []remedy.Step `json:"alternatives,omitempty"`
	// Leaks are the objects whose external resources would stay if their
	// finalizers were removed by force.
	Leaks   []Ref    `json:"leaks,omitempty"`
	Reports []string `json:"reports,omitempty"`
}

// A Ref names an object.
type Ref struct {
	Kind         string `json:"kind"`
	Namespace    string `json:"namespace,omitempty"`
	Name         string `json:"name"`
	ExternalName string `json:"externalName,omitempty"`
	// Owner is the composite, or other controller, that would undo an edit.
	Owner string `json:"owner,omitempty"`

	key kube.Key
}

func (r Ref) String() string { return r.Kind + " " + strings.TrimPrefix(r.Namespace+"/"+r.Name, "/") }

// short leaves out the API group.
func (r Ref) short() string { return r.key.String() }

func refTo(key kube.Key) Ref {
	return Ref{Kind: key.GroupKind().String(), Namespace: key.Namespace, Name: key.Name, key: key}
}

// arguments name the object to repro explain.
func (r Ref) arguments() []string {
	words := []string{strings.ToLower(r.Kind) + "/" + r.Name}
	if r.Namespace != "" {
		words = append(words, "-n", r.Namespace)
	}
	return words
}

func refOf(n *graph.Node) Ref {
	r := refTo(n.Key())
	r.ExternalName = kube.Annotation(n.Object, crossplane.ExternalName)
	if owner := metav1.GetControllerOf(n); owner != nil && n.Kind.Role != crossplane.ConfigUsage {
		r.Owner = owner.Kind + " " + owner.Name
	}
	return r
}

const (
	mostEvidence    = 3
	longestEvidence = 1000
	longestError    = 400
	mostLinks       = 12
)

func findings(d cause.Diagnosis, cases []remedy.Case, start ...string) []Finding {
	all := []Finding{}
	for _, c := range cases {
		first := c.Holds[0]
		f := Finding{
			Cause: first.Cause, Severity: first.Severity, Summary: summary(first), Reports: first.Cause.Reports(),
			Error: cut(message.Innermost(first.Error)), Since: first.Since, Changes: first.Changes,
			Chain: slices.Concat(start, chain(d, first)), Remedy: c.Steps, Alternatives: c.Alternatives,
		}
		if first.Known != nil {
			f.Known = first.Known.ID
		}
		for _, same := range remedy.GroupBy(c.Holds, func(h cause.Hold) string { return h.Kind.Group + h.String() }) {
			h := same[0]
			f.Objects = append(f.Objects, refOf(h.Node))
			if h.Has(crossplane.ManagedFinalizer) && h.Severity.HoldsDeletion() &&
				(d.Doomed(h.Node) || len(h.Via) > 0 && d.Doomed(h.Via[0].From)) {
				f.Leaks = append(f.Leaks, refOf(h.Node))
			}
		}
		f.Count = len(f.Objects)
		different := remedy.GroupBy(c.Holds, func(h cause.Hold) string { return h.Evidence })
		for _, same := range different[:min(len(different), mostEvidence)] {
			f.Evidence = append(f.Evidence, same[0].String()+": "+cut(same[0].Evidence))
		}
		if more := len(different) - mostEvidence; more > 0 {
			f.Evidence = append(f.Evidence, fmt.Sprintf("(%d more lines of evidence are cut)", more))
		}
		for _, note := range first.Notes {
			f.Evidence = append(f.Evidence, cut(note))
		}
		all = append(all, f)
	}
	return all
}

// summary says what is wrong. Where the error is not known, that is the error itself.
func summary(h cause.Hold) string {
	switch {
	case h.Says != "":
		return cut(h.Says)
	case h.Error != "":
		return h.Cause.Summary() + ": " + cutTo(message.Innermost(h.Error), longestError)
	}
	return h.Cause.Summary()
}

// cut keeps both ends of a long text, since an error's cause comes last.
func cut(s string) string { return cutTo(s, longestEvidence) }

// cutTo drops IDs first, and then whole words. It lets a text run over by a quarter, so that no cut is of only a few.
func cutTo(s string, longest int) string {
	most := longest + longest/4
	if len(s) > most {
		s = message.WithoutIDs(s)
	}
	if len(s) <= most {
		return s
	}
	start, end := text.Ends(s, longest)
	count := utf8.RuneCountInString
	return fmt.Sprintf("%s (%d characters are cut) %s", start, count(s)-count(start)-count(end), end)
}

func chain(d cause.Diagnosis, h cause.Hold) []string {
	var links []string
	for _, w := range slices.Concat(h.Via, h.Cycle) {
		links = append(links, w.String())
	}
	if len(links) > mostLinks {
		links = slices.Concat(links[:mostLinks/2], []string{"(more links are cut)"}, links[len(links)-mostLinks/2:])
	}
	if h.Kind == graph.Namespaces || h.Cycle != nil {
		return links
	}
	link := h.String()
	if owner := refOf(h.Node).Owner; owner != "" && len(h.Via) == 0 {
		link += ", which belongs to " + owner + ","
	}
	switch finalizers := strings.Join(h.GetFinalizers(), " and "); {
	case h.Kind == graph.APIServices || h.Cause == cause.WebhookDown || h.Cause == cause.ConversionRefused:
		link += " is not served"
	case !d.Doomed(h.Node) && h.Cause != cause.OtherFinalizer &&
		h.Cause != cause.InUse && h.Condition("Ready").Status == "False":
		link += " is not Ready"
	case !d.Doomed(h.Node) && h.Severity == cause.Failing:
		link += " has the trouble"
	case finalizers == "":
		link += " is there"
	case h.Deleting():
		link += " is deleted, but held by " + finalizers
	default:
		link += " has " + finalizers
	}
	return append(append(links, link), d.Needs(h.Node)...)
}
