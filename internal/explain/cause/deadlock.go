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
	var visit func(n *graph.Node, via []Wait)
	visit = func(n *graph.Node, via []Wait) {
		i := slices.IndexFunc(via, func(w Wait) bool { return w.From == n })
		if i >= 0 && (d.Doomed(n) || n.Managed()) && !slices.ContainsFunc(via[i:], func(w Wait) bool { return ended[w] }) {
			cause := ReferenceCycle
			if d.Doomed(n) {
				cause = Deadlock
			}
			holds = append(holds, Hold{
				Node: n, Cause: cause, Severity: d.certain(n), About: n.String(),
				Evidence: describe(via[i:]), Via: via[:i], Cycle: via[i:],
			})
			ended[Weakest(via[i:])] = true
		}
		if seen[n] {
			return
		}
		seen[n] = true
		for _, w := range waits[n] {
			if !ended[w] {
				visit(w.To, append(slices.Clip(via), w))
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
	for _, w := range cycle {
		parts = append(parts, w.String())
	}
	return strings.Join(parts, "; ")
}
