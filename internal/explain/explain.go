// Package explain says why a namespace or an object is stuck or not Ready, and what to do about it.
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
	// Hider hides the values of the Secrets that were met, and their parts. It may be nil.
	Hider graph.Hider
}

// A Report is the answer. Its JSON is what `repro explain --json` prints.
type Report struct {
	Cluster    string      `json:"cluster"`
	Namespaces []Namespace `json:"namespaces"`
	Objects    []Object    `json:"objects"`
	// Unread says what could not be read, and why.
	Unread []string `json:"unread"`

	gaps []graph.Gap
	// unhealthy says that it has root causes, and fromDump that it knows only what kubectl printed.
	unhealthy, fromDump bool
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

// Explain reads a cluster, and answers for what is in focus. It also returns what it has read.
func Explain(ctx context.Context, cfg *rest.Config, o Options) (Report, graph.Saved, error) {
	g, subject, err := graph.Read(ctx, cfg, o.Focus)
	if err != nil {
		return Report{}, graph.Saved{}, kube.Advise(cfg.Host, err)
	}
	report, err := answer(g, subject, o, cfg.Host)
	return report, graph.Saved{
		APIVersion: graph.SavedVersion, Kind: graph.SavedKind, Cluster: cfg.Host, Focus: o.Focus, Snapshot: g.Snapshot,
	}, err
}

// FromFile answers from a saved file or a dump, and reads no cluster.
func FromFile(saved graph.Saved, o Options) (Report, error) {
	g, subject, err := saved.Ask(o.Focus)
	if err != nil {
		return Report{}, err
	}
	return answer(g, subject, o, saved.Cluster)
}

func answer(g *graph.Graph, subject *graph.Node, o Options, cluster string) (Report, error) {
	g.Conceal(o.Hider)
	if o.Kind != "" && (subject == nil || subject.Kind == graph.Namespaces) {
		o.Focus, subject = graph.Focus{Namespace: o.Name}, nil
	}
	if subject == nil && g.Phase(o.Namespace) == graph.Gone && len(g.In(o.Namespace)) == 0 {
		if unlisted := g.Unlisted(); len(unlisted) > 0 {
			return Report{},
				fmt.Errorf("the cluster at %s has no namespace %q, and whether one left objects behind is not known: %s",
					cluster, o.Namespace, describe(unlisted[0]))
		}
		return Report{},
			fmt.Errorf("the cluster at %s has no namespace %q, nor objects left from one: see `kubectl get namespaces`",
				cluster, o.Namespace)
	}
	report := Diagnose(g, subject, o)
	report.Cluster = cluster
	return report, nil
}

// Diagnose answers from a graph: for the subject, else for the namespace in focus, else
// for every deletion that has not finished.
func Diagnose(g *graph.Graph, subject *graph.Node, o Options) Report {
	d := cause.Diagnosis{Graph: g, Patience: o.Patience}
	var namespaces []string
	var objects []*graph.Node
	switch {
	case o.Unhealthy:
	case subject != nil:
		objects = []*graph.Node{subject}
	case o.Namespace != "":
		namespaces = []string{o.Namespace}
	default:
		namespaces, objects = g.Unfinished(), d.StuckDeletions()
		for _, h := range d.Unconvertible() {
			if h.Cause == cause.ConversionRefused && len(namespaces) == 0 {
				objects = append(objects, h.Node)
			}
		}
	}

	report := Report{
		Namespaces: []Namespace{}, Objects: []Object{}, Unread: []string{}, unhealthy: o.Unhealthy, fromDump: g.Dump,
	}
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
	if o.Unhealthy {
		report.Objects = rootCauses(d, remedies, o.Namespace)
	}

	// What is hidden outside matters only to a finding.
	found := report.Status() == 1
	for _, gap := range g.Gaps {
		if found ||
			!gap.Outside &&
				(subject == nil || gap.Verb == "get" || gap.Kind.Role != "" ||
					gap.Kind == graph.Events && subject.Managed() || g.Dump) {
			report.gaps, report.Unread = append(report.gaps, gap), append(report.Unread, describe(gap))
		}
	}
	slices.Sort(report.Unread)
	return report
}

// rootCauses returns an object for each, with its one finding.
func rootCauses(d cause.Diagnosis, remedies *remedy.Remedies, namespace string) []Object {
	all := []Object{}
	for _, root := range d.Unhealthy(namespace) {
		// No namespace has been read whole, so none is reopened from here.
		first := root.Holds[0]
		o := Object{refOf(first.Node), d.Doomed(first.Node), findings(d, remedies.Cases("-", root.Holds))}
		if !slices.ContainsFunc(root.Holds, func(h cause.Hold) bool { return h.Root != first.Root }) &&
			first.Root.Name != "" {
			o.Ref = Ref{Kind: first.Root.GroupKind().String(), Namespace: first.Root.Namespace, Name: first.Root.Name}
			o.Deleting = false
		}
		for _, n := range root.HoldsUp {
			o.Findings[0].HoldsUp = append(o.Findings[0].HoldsUp, refOf(n))
		}
		all = append(all, o)
	}
	return all
}

func describe(gap graph.Gap) string {
	where := ""
	if gap.Outside && gap.Kind.Namespaced {
		where = " in other namespaces"
	}
	return fmt.Sprintf("cannot %s %s%s: %s", gap.Verb, gap.Kind.Plural(), where, cut(gap.Reason))
}
