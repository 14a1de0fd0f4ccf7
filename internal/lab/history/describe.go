package history

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Label says how an object appears on the timeline. One without a lane does not.
type Label struct {
	Lane Lane
	Name string
	// Main says that its conditions need no name before them.
	Main bool
}

// News returns the lines of the timeline for a change of an object, without their time and
// act. A new object has no state before, and one that has gone has none after.
func (l Label) News(before, after *kube.Object) []Event {
	if l.Lane == "" {
		return nil
	}
	if after == nil {
		return []Event{{Lane: l.Lane, State: Gone, Object: l.Name, Text: l.Name + " is gone"}}
	}
	var known []Event
	if before != nil {
		known = l.describe(before)
	}
	news := slices.DeleteFunc(l.describe(after), func(e Event) bool { return slices.Contains(known, e) })
	for i := range news {
		news[i].Lane = l.Lane
		news[i].State = standingOf(after)
		news[i].Object = l.Name
	}
	return news
}

// describe returns all that a reader would want to know of one state.
func (l Label) describe(o *kube.Object) []Event {
	all := []Event{{Text: l.Name + " exists"}}
	add := func(text string) { all = append(all, Event{Text: text}) }
	switch spec, _ := o.Object["spec"].(map[string]any); {
	case l.Lane == LaneConfig && o.GroupVersionKind() != kube.Secret:
		all[0].Text = l.Name + " has " + cmp.Or(fields(spec), "the default settings")
		if spec["faults"] != nil {
			all[0].Mark = Fault
		}
	case l.Lane == LaneUsage && slices.Contains(o.GetFinalizers(), crossplane.ConfigUsageFinalizer):
		add(l.Name + " carries the usage finalizer")
	case l.Lane == LaneExternal && strings.Contains(kube.String(o, "data", "tags"), ":"):
		add("its tags are " + kube.String(o, "data", "tags"))
	}
	switch {
	case kube.Deleting(o) && l.Lane == LaneNamespace:
		add(l.Name + " is Terminating")
	case kube.Deleting(o) && len(o.GetFinalizers()) > 0:
		add(l.Name + " is deleted, but held by " + strings.Join(o.GetFinalizers(), " and "))
	}
	for _, c := range NotableConditions(o) {
		e := Event{Text: c.String(), Condition: kube.Condition{Type: c.Type, Status: c.Status, Reason: c.Reason}.String()}
		if !l.Main {
			e.Text = l.Name + " says " + e.Text
		}
		all = append(all, e)
	}
	return all
}

// NotableConditions returns the conditions of o that a reader would look at.
func NotableConditions(o *kube.Object) []kube.Condition {
	var all []kube.Condition
	for _, typ := range []string{"Ready", "Synced", "AsyncOperation", "Available", "Installed", "Healthy"} {
		if c := kube.ConditionOf(o, typ); c.Status != "Unknown" {
			all = append(all, c)
		}
	}
	for _, typ := range []string{
		"NamespaceDeletionDiscoveryFailure", "NamespaceDeletionContentFailure", "NamespaceFinalizersRemaining",
	} {
		if c := kube.ConditionOf(o, typ); c.Status == "True" {
			all = append(all, kube.Condition{Type: c.Type, Status: c.Status, Message: c.Message})
		}
	}
	return all
}

func standingOf(o *kube.Object) Standing {
	switch {
	case kube.ConditionOf(o, "Synced").Reason == "ReconcileError" || kube.ConditionOf(o, "Available").Status == "False":
		return Failing
	case kube.Deleting(o):
		return Deleting
	default:
		return Present
	}
}

// fields returns a config's spec as compact YAML, without the settings that are Stock.
func fields(m map[string]any) string {
	var set []string
	for _, name := range slices.Sorted(maps.Keys(m)) {
		value := fmt.Sprint(m[name])
		if inner, ok := m[name].(map[string]any); ok {
			value = "{" + fields(inner) + "}"
		}
		if value != "Stock" && value != "{}" {
			set = append(set, name+": "+value)
		}
	}
	return strings.Join(set, ", ")
}
