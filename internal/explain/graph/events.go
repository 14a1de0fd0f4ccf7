package graph

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// The reasons of the events by which the runtime reports a change in the cloud.
const (
	Created = "CreatedExternalResource"
	Updated = "UpdatedExternalResource"
)

// An Event is one that Kubernetes has recorded, with its repetitions.
type Event struct {
	Warning         bool
	Reason, Message string
	Count           int
	First, Last     time.Time
}

func eventOf(o *kube.Object) Event {
	first := cmp.Or(timeAt(o, "firstTimestamp"), timeAt(o, "eventTime"), timeAt(o, "metadata", "creationTimestamp"))
	last := cmp.Or(timeAt(o, "series", "lastObservedTime"), timeAt(o, "lastTimestamp"), first)
	return Event{
		Warning: kube.String(o, "type") == "Warning",
		Reason:  kube.String(o, "reason"),
		Message: kube.String(o, "message"),
		Count:   int(max(1, kube.Int(o, "count"), kube.Int(o, "series", "count"))),
		First:   cmp.Or(first, last),
		Last:    last,
	}
}

// involved returns the node that an event is about, or nil. An event of an earlier namesake is about none.
func (g *Graph) involved(event *kube.Object) *Node {
	field := func(name string) string { return kube.String(event, "involvedObject", name) }
	uid := types.UID(field("uid"))
	if n := g.byUID[uid]; n != nil {
		return n
	}
	kind := schema.FromAPIVersionAndKind(field("apiVersion"), field("kind")).GroupKind()
	n := g.Get(g.kinds[kind].Key(field("namespace"), field("name")))
	if n == nil || uid != "" && n.GetUID() != "" {
		return nil
	}
	return n
}

// WarningsOf returns the Warning events of a node, the latest first.
func (g *Graph) WarningsOf(n *Node) (warnings []Event) {
	for _, o := range g.events[n] {
		if e := eventOf(o); e.Warning {
			warnings = append(warnings, e)
		}
	}
	slices.SortStableFunc(warnings, func(a, b Event) int { return b.Last.Compare(a.Last) })
	return warnings
}

// Repeated sums up a node's events with one reason.
func (g *Graph) Repeated(n *Node, reason string) (sum Event) {
	for _, o := range g.events[n] {
		e := eventOf(o)
		if e.Reason != reason {
			continue
		}
		sum.Count += e.Count
		if sum.First.IsZero() || e.First.Before(sum.First) {
			sum.First = e.First
		}
		if e.Last.After(sum.Last) {
			sum.Last = e.Last
		}
	}
	return sum
}

// SeesEventsOf says whether a node's events have been read. Those of a cluster-scoped object are in default.
func (g *Graph) SeesEventsOf(n *Node) bool {
	if g.Dump {
		return slices.ContainsFunc(g.Kinds, func(k Kind) bool { return k.Name == Events.Name })
	}
	return g.IsListed(Events, cmp.Or(n.GetNamespace(), "default"))
}

// timeAt returns the time in a field, or the zero time.
func timeAt(o *kube.Object, path ...string) time.Time { return ParseTime(kube.String(o, path...)) }

// ParseTime returns the time that a field's text gives, or the zero time.
func ParseTime(text string) time.Time {
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		return time.Time{}
	}
	return at.UTC()
}

// LastEdit returns when a field manager of the spec or the data last wrote, or else when the object was made.
func (n *Node) LastEdit() time.Time {
	last, _ := n.LastEditor()
	return last
}

// LastEditor is LastEdit, with that field manager if it is known.
func (n *Node) LastEditor() (last time.Time, manager string) {
	last, manager = kube.LastWrite(n.Object)
	if created := n.GetCreationTimestamp().Time; !last.After(created) {
		return created, ""
	}
	return last, manager
}
