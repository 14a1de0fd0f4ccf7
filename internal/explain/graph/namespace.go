package graph

import (
	"maps"
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Phase is where a namespace is in its life.
type Phase string

// The phases.
const (
	Active      Phase = "Active"
	Terminating Phase = "Terminating"
	Gone        Phase = "Gone"
	// Unknown is the phase of a namespace that the user may not get.
	Unknown Phase = "Unknown"
)

// ReopenedFrom is the annotation that marks a namespace which a remedy has made Active
// again. It holds the UID of the namespace that was terminating.
const ReopenedFrom = "repro.crossplane.io/reopened-from"

// Namespace returns a namespace's own node, or nil.
func (g *Graph) Namespace(name string) *Node { return g.Get(Namespaces.Key("", name)) }

// Phase returns a namespace's phase.
func (g *Graph) Phase(name string) Phase {
	switch n := g.Namespace(name); {
	case n.Deleting():
		return Terminating
	case n != nil || name == "":
		return Active
	case g.Missing(Namespaces.Key("", name)):
		return Gone
	default:
		return Unknown
	}
}

// Reopened says whether a namespace is Active only because a remedy has not finished.
func (g *Graph) Reopened(name string) bool {
	n := g.Namespace(name)
	return n != nil && !n.Deleting() && kube.Annotation(n.Object, ReopenedFrom) != ""
}

// Doomed says whether n's deletion has been asked for, or that of its namespace.
func (g *Graph) Doomed(n *Node) bool { return n.Deleting() || g.Phase(n.GetNamespace()) == Terminating }

// Unfinished returns the namespaces that are terminating, reopened, or gone with
// objects left behind.
func (g *Graph) Unfinished() []string {
	names := map[string]bool{}
	for name := range g.byNamespace {
		if g.Phase(name) == Gone {
			names[name] = true
		}
	}
	for _, n := range g.byList[Namespaces.Key("", "")] {
		if n.Deleting() || g.Reopened(n.GetName()) {
			names[n.GetName()] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}
