package cause

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
)

// A Diagnosis applies the rules to one graph.
type Diagnosis struct {
	*graph.Graph
	// Patience is how long a deletion may show no progress before it is stuck.
	Patience time.Duration
}

// A finding is what a rule says of one object: its own causes, and whom it waits for.
type finding struct {
	holds []Hold
	waits []Wait
}

func held(cause Cause, severity Severity, about, evidence string) finding {
	return finding{holds: []Hold{{Cause: cause, Severity: severity, About: about, Evidence: evidence}}}
}

func waitsFor(to *graph.Node, why string) finding { return finding{waits: []Wait{{To: to, Why: why}}} }

func (f *finding) add(other finding) {
	f.holds, f.waits = append(f.holds, other.holds...), append(f.waits, other.waits...)
}

func (f *finding) empty() bool { return len(f.holds)+len(f.waits) == 0 }

// walk follows a rule's waits from some roots, and returns the holds on the way. It
// visits each object once. A wait that leads back onto its own path is a deadlock.
func (d Diagnosis) walk(rule func(*graph.Node) finding, roots ...*graph.Node) []Hold {
	var holds []Hold
	seen := map[*graph.Node]bool{}
	var visit func(n *graph.Node, via []Wait)
	visit = func(n *graph.Node, via []Wait) {
		if i := slices.IndexFunc(via, func(w Wait) bool { return w.From == n }); i >= 0 && d.Doomed(n) {
			holds = append(holds, Hold{Node: n, Cause: Deadlock, Severity: Stuck, About: n.String(), Evidence: describe(via[i:]), Via: via[:i], Cycle: via[i:]})
		}
		if seen[n] {
			return
		}
		seen[n] = true
		f := rule(n)
		for _, h := range f.holds {
			h.Node, h.Via = n, via
			if h.Severity == Warning && len(via) > 0 && d.Doomed(via[0].From) {
				h.Severity = Stuck // A deletion waits for n, though n's own has not begun.
			}
			holds = append(holds, h)
		}
		for _, w := range f.waits {
			w.From = n
			visit(w.To, append(slices.Clip(via), w))
		}
	}
	for _, root := range roots {
		visit(root, nil)
	}
	return holds
}

func describe(cycle []Wait) string {
	var parts []string
	for _, w := range cycle {
		parts = append(parts, w.String())
	}
	return strings.Join(parts, "; ")
}

func (w Wait) String() string { return fmt.Sprintf("%s %s %s", w.From, w.Why, w.To) }

// overdue says whether n was deleted longer ago than a controller needs to answer.
func (d Diagnosis) overdue(n *graph.Node) bool {
	return n.Deleting() && d.Now.Sub(n.GetDeletionTimestamp().Time) >= d.Patience
}

// byAge is the severity of something that may only be slow.
func (d Diagnosis) byAge(n *graph.Node) Severity {
	switch {
	case d.overdue(n):
		return Stuck
	case d.Doomed(n):
		return Waiting
	default:
		return Warning
	}
}

// certain is the severity of something that never ends by itself.
func (d Diagnosis) certain(n *graph.Node) Severity {
	if d.Doomed(n) {
		return Stuck
	}
	return Warning
}

func (d Diagnosis) deletedAgo(n *graph.Node) string {
	return fmt.Sprintf("it was deleted %s ago", max(0, d.Now.Sub(n.GetDeletionTimestamp().Time)).Round(time.Second))
}
