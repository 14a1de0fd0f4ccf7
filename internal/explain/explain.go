// Package explain says why a namespace is stuck. It only gets and lists. It knows
// Crossplane's conventions, and nothing of this provider.
package explain

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/client-go/rest"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// Options say what to explain.
type Options struct {
	// Namespace is the one to explain. Empty means each that is terminating, or
	// that is gone and has left objects behind.
	Namespace string
	// Patience is how long a deletion may show no progress before it is stuck.
	Patience time.Duration
	// Kubectl starts each printed command: kubectl and its way to this cluster.
	Kubectl []string
}

// A Report is the answer. Its JSON is what `repro explain --json` prints.
type Report struct {
	Cluster    string      `json:"cluster"`
	Namespaces []Namespace `json:"namespaces"`
	// Unread says what could not be read, and why.
	Unread []string `json:"unread"`
}

// A Namespace is one namespace's findings.
type Namespace struct {
	Name     string    `json:"name"`
	Phase    Phase     `json:"phase"`
	Findings []Finding `json:"findings"`
}

// A Phase is where a namespace is in its life.
type Phase string

// The phases.
const (
	Active      Phase = "Active"
	Terminating Phase = "Terminating"
	Gone        Phase = "Gone"
)

// A Finding is one cause, with every object that it holds.
type Finding struct {
	Cause    Cause    `json:"cause"`
	Severity Severity `json:"severity"`
	Summary  string   `json:"summary"`
	Count    int      `json:"count"`
	Objects  []Ref    `json:"objects"`
	// Chain leads from the namespace to the cause, by way of the first object.
	Chain    []string `json:"chain"`
	Evidence []string `json:"evidence"`
	Remedy   []Step   `json:"remedy"`
	// Leaks are the objects whose external resources would stay if their
	// finalizers were removed by force.
	Leaks   []Ref    `json:"leaks,omitempty"`
	Reports []string `json:"reports,omitempty"`
}

// A Ref names an object.
type Ref struct {
	Kind         string `json:"kind"`
	Name         string `json:"name"`
	ExternalName string `json:"externalName,omitempty"`
	// Owner is the composite, or other controller, that would undo an edit.
	Owner string `json:"owner,omitempty"`
}

// A Step is part of a remedy. Not each is a command.
type Step struct {
	Text    string `json:"text"`
	Command string `json:"command,omitempty"`
}

// A Severity says what a finding means for the namespace.
type Severity string

// The severities.
const (
	Stuck   Severity = "stuck"   // It holds the deletion until someone acts.
	Waiting Severity = "waiting" // It holds the deletion for now, and may end by itself.
	Warning Severity = "warning" // It would hold a deletion.
)

// Status returns 1 for findings, else 2 for a partial view, else 0.
func (r Report) Status() int {
	switch {
	case slices.ContainsFunc(r.Namespaces, func(n Namespace) bool { return len(n.Findings) > 0 }):
		return 1
	case len(r.Unread) > 0:
		return 2
	default:
		return 0
	}
}

// Explain reads a cluster, and says what holds its namespaces.
func Explain(ctx context.Context, cfg *rest.Config, o Options) (Report, error) {
	c, err := read(ctx, cfg, o.Namespace)
	if err != nil {
		return Report{}, kube.Advise(cfg.Host, err)
	}
	if v := c.views[o.Namespace]; v != nil && v.phase() == Gone && len(v.objects) == 0 {
		if len(c.unread) > 0 {
			return Report{}, fmt.Errorf("the cluster at %s has no namespace %q, and whether one left objects behind is not known: %s", cfg.Host, o.Namespace, c.unread[0])
		}
		return Report{}, fmt.Errorf("the cluster at %s has no namespace %q, nor objects left from one: see `kubectl get namespaces`", cfg.Host, o.Namespace)
	}
	report := Report{Cluster: cfg.Host, Namespaces: []Namespace{}}
	for _, name := range slices.Sorted(maps.Keys(c.views)) {
		d := &diagnosis{view: c.views[name], cluster: c, options: o, now: time.Now()}
		report.Namespaces = append(report.Namespaces, Namespace{Name: name, Phase: d.phase(), Findings: d.findings(ctx)})
	}
	report.Unread = append([]string{}, c.unread...)
	slices.Sort(report.Unread)
	return report, ctx.Err()
}
