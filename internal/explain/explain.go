// Package explain says why a namespace or an object is stuck, and what to do about it.
// It only reads. It knows Crossplane's conventions, and nothing of our provider.
package explain

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/client-go/rest"

	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/explain/remedy"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// Options say what to explain.
type Options struct {
	graph.Focus
	// Patience is how long a deletion may show no progress before it is stuck.
	Patience time.Duration
	// Kubectl starts each printed command: kubectl and its way to this cluster.
	Kubectl []string
}

// A Report is the answer. Its JSON is what `repro explain --json` prints.
type Report struct {
	Cluster    string      `json:"cluster"`
	Namespaces []Namespace `json:"namespaces"`
	Objects    []Object    `json:"objects"`
	// Unread says what could not be read, and why.
	Unread []string `json:"unread"`

	gaps []graph.Gap
}

// A Namespace is one namespace's findings.
type Namespace struct {
	Name     string      `json:"name"`
	Phase    graph.Phase `json:"phase"`
	Findings []Finding   `json:"findings"`
}

// An Object is one object's findings.
type Object struct {
	Ref
	// Deleting says whether its deletion has been asked for, or that of its namespace.
	Deleting bool      `json:"deleting"`
	Findings []Finding `json:"findings"`
}

// Status returns 1 for findings, else 2 for a partial view, else 0.
func (r Report) Status() int {
	switch {
	case slices.ContainsFunc(r.Namespaces, func(n Namespace) bool { return len(n.Findings) > 0 }),
		slices.ContainsFunc(r.Objects, func(o Object) bool { return len(o.Findings) > 0 }):
		return 1
	case len(r.Unread) > 0:
		return 2
	default:
		return 0
	}
}

// Explain reads a cluster, and answers for what is in focus.
func Explain(ctx context.Context, cfg *rest.Config, o Options) (Report, error) {
	g, subject, err := graph.Read(ctx, cfg, o.Focus)
	if err != nil {
		return Report{}, kube.Advise(cfg.Host, err)
	}
	if o.Kind != "" && (subject == nil || subject.Kind == graph.Namespaces) {
		o.Focus, subject = graph.Focus{Namespace: o.Name}, nil
	}
	if subject == nil && g.Phase(o.Namespace) == graph.Gone && len(g.In(o.Namespace)) == 0 {
		if unlisted := g.Unlisted(); len(unlisted) > 0 {
			return Report{},
				fmt.Errorf("the cluster at %s has no namespace %q, and whether one left objects behind is not known: %s",
					cfg.Host, o.Namespace, describe(unlisted[0]))
		}
		return Report{},
			fmt.Errorf("the cluster at %s has no namespace %q, nor objects left from one: see `kubectl get namespaces`",
				cfg.Host, o.Namespace)
	}
	report := Diagnose(g, subject, o)
	report.Cluster = cfg.Host
	return report, nil
}

// Diagnose answers from a graph: for the subject, else for the namespace in focus, else
// for every deletion that has not finished.
func Diagnose(g *graph.Graph, subject *graph.Node, o Options) Report {
	d := cause.Diagnosis{Graph: g, Patience: o.Patience}
	var namespaces []string
	var objects []*graph.Node
	switch {
	case subject != nil:
		objects = []*graph.Node{subject}
	case o.Namespace != "":
		namespaces = []string{o.Namespace}
	default:
		namespaces, objects = g.Unfinished(), d.StuckDeletions()
	}

	report := Report{Namespaces: []Namespace{}, Objects: []Object{}, Unread: []string{}}
	remedies := remedy.New(d, o.Kubectl)
	for _, name := range namespaces {
		start := "Namespace " + name + " is " + string(g.Phase(name))
		report.Namespaces = append(report.Namespaces,
			Namespace{name, g.Phase(name), findings(d, remedies.Cases(name, d.OfNamespace(name)), start)})
	}
	for _, n := range objects {
		report.Objects = append(report.Objects,
			Object{refOf(n), g.Doomed(n), findings(d, remedies.Cases(n.GetNamespace(), d.OfObject(n)))})
	}

	// What is hidden outside matters only to a finding.
	found := report.Status() == 1
	for _, gap := range g.Gaps {
		if found || !gap.Outside && (subject == nil || gap.Verb == "get" || gap.Kind.Role != "") {
			report.gaps, report.Unread = append(report.gaps, gap), append(report.Unread, describe(gap))
		}
	}
	slices.Sort(report.Unread)
	return report
}

func describe(gap graph.Gap) string {
	where := ""
	if gap.Outside && gap.Kind.Namespaced {
		where = " in other namespaces"
	}
	return fmt.Sprintf("cannot %s %s%s: %s", gap.Verb, gap.Kind.Plural(), where, cut(gap.Reason))
}
