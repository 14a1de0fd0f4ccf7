package cause

import (
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
)

// deadlocks returns a hold for each cycle of waits. Cycles can overlap, and one search finds
// only some of them. So it searches again without the weakest wait of each, until none is left.
func (d Diagnosis) deadlocks(waits map[*graph.Node][]Wait, roots []*graph.Node) (holds []Hold) {
	ended := map[Wait]bool{}
	var seen map[*graph.Node]bool
	onWay := map[*graph.Node]int{} // Each node of the current way, with its place in it.
	var visit func(n *graph.Node, via []Wait)
	visit = func(n *graph.Node, via []Wait) {
		i, again := onWay[n]
		if again && (d.Doomed(n) || refersOnly(via[i:])) &&
			!slices.ContainsFunc(via[i:], func(w Wait) bool { return ended[w] }) {
			cause := ReferenceCycle
			if d.Doomed(n) {
				cause = Deadlock
			}
			holds = append(holds, Hold{
				Node: n, Cause: cause, Severity: d.broken(n), About: n.String(),
				Evidence: describe(via[i:]), Via: ends(via[:i]), Cycle: slices.Clone(via[i:]),
			})
			ended[Weakest(via[i:])] = true
		}
		if seen[n] {
			return
		}
		seen[n], onWay[n] = true, len(via)
		defer delete(onWay, n)
		for _, w := range waits[n] {
			if !ended[w] {
				visit(w.To, append(via, w))
			}
		}
	}
	for found := -1; found < len(holds); {
		found, seen = len(holds), map[*graph.Node]bool{}
		for _, root := range roots {
			visit(root, nil)
		}
	}
	return holds
}

func refersOnly(cycle []Wait) bool {
	return !slices.ContainsFunc(cycle, func(w Wait) bool { return !w.From.Managed() })
}

// Weakest returns the wait at which to break a cycle: an owner's if there is one, and best of all
// an owner's wait for a Usage.
func Weakest(cycle []Wait) Wait {
	if i := slices.IndexFunc(cycle, func(w Wait) bool { return w.AsOwner && w.To.Kind.Role == crossplane.Usage }); i >= 0 {
		return cycle[i]
	}
	return cycle[max(0, slices.IndexFunc(cycle, func(w Wait) bool { return w.AsOwner }))]
}

func describe(cycle []Wait) string {
	var parts []string
	for _, w := range ends(cycle) {
		parts = append(parts, w.String())
	}
	return strings.Join(parts, "; ")
}
