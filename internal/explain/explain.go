// Package explain says why a namespace or an object is stuck or not Ready, and what to do about it.
// It only reads: package fix carries out a remedy. It knows Crossplane's conventions, and nothing of our provider.
package explain

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/client-go/rest"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/explain/remedy"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/text"
)

// Options say what to explain.
type Options struct {
	graph.Focus
	// Patience is how long a deletion may show no progress before it is stuck.
	Patience time.Duration
	// Program starts each printed command: repro explain as it was called, with its way to this cluster.
	Program []string
	// Hider hides the values of the Secrets that were met, and their parts. It may be nil.
	Hider graph.Hider
	// SecretKeys allows a read of Secrets, for the names of their keys.
	SecretKeys bool
	// Tree prints the tree of any object, and not only that of a composite or a claim.
	Tree bool
	// From has the arguments that name the input, if no cluster is read.
	From []string
	// Variables keeps the meaning of each variable from one report to the next. It may be nil.
	Variables remedy.Variables
}

// question returns the command that asks the live cluster the same question.
func (o Options) question(subject *graph.Node) []string {
	words := slices.Clone(o.Program)
	switch {
	case subject != nil:
		return append(words, refOf(subject).arguments()...)
	case o.Unhealthy && o.Namespace != "":
		return append(words, "--unhealthy", "-n", o.Namespace)
	case o.Unhealthy:
		return append(words, "--unhealthy")
	case o.Namespace != "":
		return append(words, o.Namespace)
	}
	return words
}

// A Report is the answer. Its JSON is what `repro explain --json` prints.
type Report struct {
	Cluster    string      `json:"cluster"`
	Namespaces []Namespace `json:"namespaces"`
	Objects    []Object    `json:"objects"`
	// Unread says what could not be read, and why.
	Unread []string `json:"unread"`

	// Checked counts what --unhealthy has looked at.
	Checked []string `json:"checked,omitempty"`

	gaps   []graph.Gap
	offers []remedy.Offer
	// unhealthy says that its objects are root causes.
	unhealthy bool
	// noWarnings says that its input is from a release that read no Warning events.
	noWarnings bool
	now        time.Time
	// program starts a command that asks about the same input, and hint names another question that would find more.
	program []string
	hint    string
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
	// Tree is set for the object that was asked about. If nothing is broken, Checked says what was looked at, and
	// Doubts has what is no finding, but may be why the user asks.
	Tree    []Branch `json:"tree,omitempty"`
	Checked []string `json:"checked,omitempty"`
	Doubts  []string `json:"doubts,omitempty"`

	showsTree bool
}

// Offers returns the remedies and the alternatives that can be carried out, in the order of the findings.
func (r Report) Offers() []remedy.Offer { return r.offers }

func (r Report) findings() (all []Finding) {
	for _, n := range r.Namespaces {
		all = append(all, n.Findings...)
	}
	for _, o := range r.Objects {
		all = append(all, o.Findings...)
	}
	return all
}

// Uncured counts the findings of an earlier report that had no command by default, and that this one still has.
func (r Report) Uncured(earlier Report) (count int) {
	now := r.findings()
	for _, f := range earlier.findings() {
		if slices.ContainsFunc(f.Remedy, func(s remedy.Step) bool { return s.Command != "" }) {
			continue
		}
		if slices.ContainsFunc(now, func(later Finding) bool {
			return later.Cause == f.Cause && slices.Contains(f.Objects, later.Objects[0])
		}) {
			count++
		}
	}
	return count
}

// Status returns 1 for findings, else 2 for a partial view, else 0.
func (r Report) Status() int {
	switch {
	case len(r.findings()) > 0:
		return 1
	case len(r.Unread) > 0:
		return 2
	default:
		return 0
	}
}

// Explain reads a cluster, and answers for what is in focus. It also returns what it has read.
func Explain(ctx context.Context, cfg *rest.Config, o Options) (Report, graph.Saved, error) {
	g, subject, err := graph.Read(ctx, cfg, o.Focus, o.SecretKeys)
	if err != nil {
		return Report{}, graph.Saved{}, kube.Advise(cfg.Host, err)
	}
	report, err := answer(g, subject, o, cfg.Host)
	return report, graph.Saved{
		APIVersion: graph.SavedVersion, Kind: graph.SavedKind, Revision: graph.SavedRevision,
		Cluster: cfg.Host, Focus: o.Focus, Snapshot: g.Snapshot,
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
			graph.AbsentError(fmt.Sprintf("the cluster at %s has no namespace %q, nor objects left from one: "+
				"see `kubectl get namespaces`", cluster, o.Namespace))
	}
	report := Diagnose(g, subject, o)
	report.Cluster = cluster
	return report, nil
}

// Diagnose answers from a graph: for the subject, else for the namespace in focus, else
// for every deletion that has not finished.
func Diagnose(g *graph.Graph, subject *graph.Node, o Options) Report {
	d := cause.New(g, o.Patience)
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
		Namespaces: []Namespace{}, Objects: []Object{}, Unread: []string{}, unhealthy: o.Unhealthy, now: g.Now,
		program: slices.Concat(o.Program, o.From),
	}
	remedies := remedy.New(d, o.question(subject), o.Variables)
	for _, name := range namespaces {
		start := "Namespace " + name + " is " + string(g.Phase(name))
		report.Namespaces = append(report.Namespaces,
			Namespace{name, g.Phase(name), findings(d, remedies.Cases(name, d.OfNamespace(name)), start)})
	}
	for _, n := range objects {
		holds := d.OfObject(n)
		object := Object{
			Ref: refOf(n), Deleting: g.Doomed(n), Findings: findings(d, remedies.Cases(n.GetNamespace(), holds)),
		}
		if n == subject {
			object.describe(d, n, holds, o.Tree)
		}
		report.Objects = append(report.Objects, object)
	}
	switch {
	case o.Unhealthy:
		report.Objects = rootCauses(d, remedies, o.Namespace)
		report.Checked = counts(d.Watched(o.Namespace))
	case subject == nil:
		report.hint = hint(d, o.Namespace, report.program)
	case o.Name != "" && subject.GetName() != o.Name && subject.Kind != graph.CRDs:
		report.hint = "No kind " + o.Kind + " is served, so this is about " + subject.String() + ", which should define it."
	}

	report.offers = remedies.Offers
	report.noWarnings = g.NoWarnings && (o.Unhealthy || subject != nil)

	// What is hidden outside matters only to a finding. But Crossplane's pods are a part of a whole cluster's health.
	found := report.Status() == 1
	for _, gap := range g.Gaps {
		if found || o.Unhealthy && o.Namespace == "" && gap.Kind == graph.Pods ||
			!gap.Outside &&
				(subject == nil || gap.Verb == "get" || gap.Kind.Role != "" ||
					gap.Kind == graph.Events || g.Dump) {
			report.gaps, report.Unread = append(report.gaps, gap), append(report.Unread, describe(gap))
		}
	}
	if o.Unhealthy && !found && len(report.Checked)+len(report.Unread) == 0 {
		gap := graph.Gap{Verb: "find", Kind: graph.Kind{Resource: "any object of Crossplane's"},
			Reason: "check the context and -n"}
		report.gaps, report.Unread = append(report.gaps, gap), append(report.Unread, describe(gap))
	}
	slices.Sort(report.Unread)
	return report
}

func (o *Object) describe(d cause.Diagnosis, n *graph.Node, holds []cause.Hold, tree bool) {
	o.Tree, o.showsTree = treeOf(d, n, holds), tree || n.Composes()
	if !o.Deleting && !slices.ContainsFunc(holds, func(h cause.Hold) bool { return h.Severity != cause.Warning }) {
		o.Checked, o.Doubts = checked(d, n, o.Tree), doubts(d, o.Tree)
	}
}

// counts says how many objects have been read whole of each role, and of each other kind.
func counts(nodes []*graph.Node) (all []string) {
	nodes = slices.DeleteFunc(nodes, (*graph.Node).MetadataOnly)
	sortOf := func(n *graph.Node) string {
		if n.Managed() {
			return "managed resource"
		}
		if n.Kind.Role == "" || n.Kind.Role == crossplane.Package {
			return n.Kind.Name
		}
		return string(n.Kind.Role)
	}
	for _, group := range remedy.GroupBy(nodes, sortOf) {
		all = append(all, text.Count(len(group), sortOf(group[0])))
	}
	return all
}

// hint points from a question about deletions to the one about health.
func hint(d cause.Diagnosis, namespace string, program []string) string {
	command := append(slices.Clone(program), "--unhealthy")
	if namespace != "" {
		command = append(command, "-n", namespace)
	}
	failing := slices.DeleteFunc(d.Watched(namespace), func(n *graph.Node) bool {
		return d.Doomed(n) || len(cause.BadConditions(n)) == 0
	})
	switch {
	case len(failing) > 0:
		return fmt.Sprintf("That is only about deletions. Of what is not being deleted, %d report trouble, "+
			"such as %s. Run: %s",
			len(failing), failing[0], text.Shell(command...))
	case namespace == "" || d.Phase(namespace) == graph.Active:
		return "That is only about deletions. For anything else, run: " + text.Shell(command...)
	}
	return ""
}

// rootCauses returns an object for each, with its one finding.
func rootCauses(d cause.Diagnosis, remedies *remedy.Remedies, namespace string) []Object {
	all := []Object{}
	for _, root := range d.Unhealthy(namespace) {
		// No namespace has been read whole, so none is reopened from here.
		first := root.Holds[0]
		o := Object{
			Ref: refOf(first.Node), Deleting: d.Doomed(first.Node), Findings: findings(d, remedies.Cases("-", root.Holds)),
		}
		if !slices.ContainsFunc(root.Holds, func(h cause.Hold) bool { return h.Root != first.Root }) &&
			first.Root.Name != "" {
			o.Ref = refTo(first.Root)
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
