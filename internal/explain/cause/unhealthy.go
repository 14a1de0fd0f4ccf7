package cause

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A RootCause is the holds that one cure would end, and the other objects that wait on those.
type RootCause struct {
	Holds   []Hold
	HoldsUp []*graph.Node
}

// Unhealthy returns the root causes of all that is in trouble, in a namespace or with none in the
// whole cluster, the widest first.
func (d Diagnosis) Unhealthy(namespace string) (all []RootCause) {
	roots := d.Watched(namespace)
	slices.SortStableFunc(roots, func(a, b *graph.Node) int { return height(b) - height(a) })
	waits := map[*graph.Node][]Wait{}
	holds := slices.Concat(d.walkNoting(waits, d.health, roots...), d.Unconvertible())
	holds = append(holds, d.unusedCredentials(roots, holds)...)
	waiters := map[*graph.Node][]*graph.Node{}
	for _, n := range d.Nodes {
		for _, w := range waits[n] {
			waiters[w.To] = append(waiters[w.To], n)
		}
	}
	index := map[string]int{}
	for _, h := range holds {
		if h.Cause == ConnectFailing {
			h.Root, _ = d.ConfigOf(h.Node)
		}
		key := string(h.Cause) + "/" + h.About
		if _, known := index[key]; !known {
			index[key], all = len(all), append(all, RootCause{})
		}
		all[index[key]].Holds = append(all[index[key]].Holds, h)
	}
	explained := map[*graph.Node]bool{}
	for i := range all {
		if !slices.ContainsFunc(all[i].Holds, func(h Hold) bool { return h.Severity != Warning }) {
			continue // A warning holds nothing up, and explains no trouble.
		}
		all[i].HoldsUp = waitersOf(all[i].Holds, waiters)
		for _, n := range all[i].HoldsUp {
			explained[n] = true
		}
		for _, h := range all[i].Holds {
			explained[h.Node] = true
		}
	}
	// Objects that only blame each other, or that wait for a healthy one, must not add up to no trouble.
	for _, n := range roots {
		if explained[n] || len(waits[n]) == 0 || !d.ailing(n) {
			continue
		}
		own := d.walk(d.floor, n)
		if n.Deleting() {
			own = d.OfObject(n)
		}
		if len(own) > 0 {
			all = append(all, RootCause{Holds: own})
		}
	}
	slices.SortStableFunc(all, func(a, b RootCause) int { return b.width() - a.width() })
	return all
}

// Watched returns the objects that Unhealthy starts from. It leaves out what is idle or past by design.
func (d Diagnosis) Watched(namespace string) []*graph.Node {
	return slices.DeleteFunc(slices.Clone(d.Nodes), func(n *graph.Node) bool {
		switch {
		case cmp.Or(namespace, n.GetNamespace()) != n.GetNamespace():
			return true
		case n.App() != "":
			return n != d.downOf(n.App())
		case n.Kind.Role == crossplane.ConfigUsage || n.Is(graph.CompositionRevisions):
			return true
		case n.Deleting():
		case n.IsRevision():
			return !n.Active()
		case n.Is(graph.ManagedDefinitions):
			return n.Field("spec", "state") == "Inactive"
		case n.Is(graph.Operations):
			return d.ControllerOf(n) != nil
		}
		return !n.Kind.IsCrossplanes() && !n.Managed()
	})
}

func (c RootCause) width() int {
	nodes := map[*graph.Node]bool{}
	for _, h := range c.Holds {
		nodes[h.Node] = true
	}
	return len(nodes) + len(c.HoldsUp)
}

func waitersOf(holds []Hold, waiters map[*graph.Node][]*graph.Node) (found []*graph.Node) {
	seen := map[*graph.Node]bool{}
	var queue []*graph.Node
	for _, h := range holds {
		if !seen[h.Node] {
			seen[h.Node], queue = true, append(queue, waiters[h.Node]...)
		}
		if len(h.Via) > 0 { // A hold at a neighbour has no wait.
			queue = append(queue, h.Via[len(h.Via)-1].From)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if n := queue[0]; !seen[n] {
			seen[n], found, queue = true, append(found, n), append(queue, waiters[n]...)
		}
	}
	return found
}

// unusedCredentials finds the missing Secret of a config that no resource has failed on yet.
func (d Diagnosis) unusedCredentials(nodes []*graph.Node, known []Hold) (holds []Hold) {
	for _, n := range nodes {
		if n.Kind.Role != crossplane.Config || n.Deleting() {
			continue
		}
		for _, h := range d.credentials(n, Warning).holds {
			if !slices.ContainsFunc(known, func(other Hold) bool { return other.Root == h.Root }) {
				h.Node = n
				holds = append(holds, h)
			}
		}
	}
	return holds
}

var (
	// wrapping matches a part of an error that says only what was being done.
	wrapping = regexp.MustCompile(
		`(?i)^(\w+=\w+/\w+|(async )?\w+ failed|(cannot|failed to|unable to|error) .*|operation error \w+.*|\w+, ` +
			`.* error StatusCode)$`)
	// particular matches a word that differs between objects with one error: an ID, an address or a time.
	particular = regexp.MustCompile(`\S*(\d[^\s\d:,)]|[^\s\d(]\d|\d{4})\S*`)
)

// errorKey is the same for holds with one error, whichever object and whichever call has met it.
func (d Diagnosis) errorKey(h Hold) string {
	switch h.Cause {
	case NotReady, NotReconciling, AsyncRunning, AlreadyExists: // These have no error, or need a cure each.
		if d.Doomed(h.Node) {
			return ""
		}
		return h.Kind.Plural()
	case ConnectFailing, ObserveFailing, DeleteFailing, ReconcileError, WarningEvent:
	default:
		return ""
	}
	says := cmp.Or(crossplane.ErrorOf(h.Object), h.Evidence)
	if texts := d.errorsOf(h.Node); vague.MatchString(says) && len(texts) > 0 {
		says = texts[0]
	}
	// What the cloud quotes of the object's own spec is no part of the error.
	own := slices.Collect(maps.Values(kube.Leaves(kube.FieldsAt(h.Object, "spec", "forProvider"), "")))
	fields := slices.DeleteFunc(strings.Fields(says), func(word string) bool {
		return slices.Contains(own, strings.Trim(word, `"'.,()[]`)) && strings.ContainsFunc(word, unicode.IsLetter)
	})
	parts := strings.Split(strings.Join(fields, " "), ": ")
	for len(parts) > 1 && wrapping.MatchString(parts[0]) {
		parts = parts[1:]
	}
	words := strings.FieldsFunc(particular.ReplaceAllString(strings.Join(parts, " "), ""),
		func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"'/,:()[]`, r) })
	name := kube.Annotation(h.Object, crossplane.ExternalName)
	return strings.Join(slices.DeleteFunc(words, func(word string) bool {
		word = strings.TrimSuffix(word, ".")
		return word == h.GetName() || word == name || word == h.GetNamespace()
	}), " ")
}
