package cause

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Diagnosis applies the rules to one graph.
type Diagnosis struct {
	*graph.Graph
	// Patience is how long a deletion may show no progress before it is stuck.
	Patience time.Duration

	// troubles remembers packageTrouble, which thousands of resources ask for.
	troubles map[graph.Kind]string
	// repeats remembers those of each Composition.
	repeats map[*graph.Node][]repeat
}

// New returns the diagnosis of a graph.
func New(g *graph.Graph, patience time.Duration) Diagnosis {
	return Diagnosis{Graph: g, Patience: patience, troubles: map[graph.Kind]string{}, repeats: map[*graph.Node][]repeat{}}
}

// A finding is what a rule says of one object: its own causes, and whom it waits for.
type finding struct {
	holds []Hold
	waits []Wait
}

func held(cause Cause, severity Severity, about, evidence string) finding {
	return finding{holds: []Hold{{Cause: cause, Severity: severity, About: about, Evidence: evidence}}}
}

// at moves a finding's one hold to a neighbour of n's, for which n waits.
func (f finding) at(n, neighbour *graph.Node, why string) finding {
	f.holds[0].Node, f.holds[0].Via = neighbour, []Wait{{From: n, To: neighbour, Why: why}}
	return f
}

// rootedIn names the object to mend, in a finding's one hold.
func (f finding) rootedIn(root kube.Key) finding {
	f.holds[0].Root = root
	return f
}

// advising says what is wrong and what cures it, in a finding's one hold.
func (f finding) advising(says, cure string) finding {
	h := f.holds[0]
	h.Says, h.Cure = says, cure
	return finding{holds: []Hold{h}}
}

// editing gives that cure its YAML.
func (f finding) editing(edit string) finding {
	f.holds[0].Edit = edit
	return f
}

// withError gives a finding's one hold another error than its object's conditions have.
func (f finding) withError(text string) finding {
	f.holds[0].Error = text
	return f
}

func waitsFor(to *graph.Node, why string) finding { return finding{waits: []Wait{{To: to, Why: why}}} }

func (f *finding) add(other finding) {
	f.holds, f.waits = append(f.holds, other.holds...), append(f.waits, other.waits...)
}

func (f finding) empty() bool { return len(f.holds)+len(f.waits) == 0 }

// walk follows a rule's waits from some roots, and returns the holds on the way. It
// asks the rule once about each object.
func (d Diagnosis) walk(rule func(*graph.Node) finding, roots ...*graph.Node) []Hold {
	return d.walkNoting(map[*graph.Node][]Wait{}, rule, roots...)
}

// walkNoting is walk, and fills in each object's waits.
func (d Diagnosis) walkNoting(
	waits map[*graph.Node][]Wait, rule func(*graph.Node) finding, roots ...*graph.Node,
) (holds []Hold) {
	var visit func(n *graph.Node, via []Wait)
	visit = func(n *graph.Node, via []Wait) {
		if _, seen := waits[n]; seen {
			return
		}
		f := rule(n)
		waits[n] = f.waits
		for _, h := range f.holds {
			// A rule may have found a cause at a neighbour, which the hold then leads to.
			h.Node, h.Via = cmp.Or(h.Node, n), slices.Concat(ends(via), h.Via)
			if !h.Severity.HoldsDeletion() && len(via) > 0 && d.Doomed(via[0].From) {
				h.Severity = Stuck // A deletion waits for n, though n's own has not begun.
			}
			h.About = cmp.Or(h.About, d.errorKey(h))
			holds = append(holds, h)
		}
		for i := range f.waits {
			f.waits[i].From = n
			visit(f.waits[i].To, append(via, f.waits[i]))
		}
	}
	for _, root := range roots {
		visit(root, nil)
	}
	return append(holds, d.deadlocks(waits, roots)...)
}

// ends copies a way. Of a very long one it keeps the start and the end, so that memory stays in step with the size.
func ends(via []Wait) []Wait {
	const most = 20
	if len(via) <= 2*most {
		return slices.Clone(via)
	}
	return slices.Concat(via[:most], via[len(via)-most:])
}

func (w Wait) String() string { return fmt.Sprintf("%s %s %s", w.From, w.Why, w.To) }

// overdue says whether n was deleted longer ago than a controller needs to answer.
func (d Diagnosis) overdue(n *graph.Node) bool {
	return n.Deleting() && d.Now.Sub(n.GetDeletionTimestamp().Time) >= d.Patience
}

// young says whether n was made too lately to be expected to be Ready.
func (d Diagnosis) young(n *graph.Node) bool {
	return d.Now.Sub(n.GetCreationTimestamp().Time) < d.Patience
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

// broken is the severity of something that keeps an object from working now, and never ends by itself.
func (d Diagnosis) broken(n *graph.Node) Severity {
	if d.Doomed(n) {
		return Stuck
	}
	return Failing
}

// certain is the severity of something that holds a deletion for ever, or would.
func (d Diagnosis) certain(n *graph.Node) Severity {
	if d.Doomed(n) {
		return Stuck
	}
	return Warning
}

func (d Diagnosis) deletedAgo(n *graph.Node) string {
	return fmt.Sprintf("it was deleted %s ago", max(0, d.Now.Sub(n.GetDeletionTimestamp().Time)).Round(time.Second))
}
