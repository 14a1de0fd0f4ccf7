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

// A Cast says how an object appears on the timeline. One without a lane does not.
type Cast struct {
	Lane Lane
	Name string
	// Lead says that its conditions need no name before them.
	Lead bool
}

// Changed says that an object has appeared, changed or gone.
type Changed struct {
	Cast
	// Before is nil for a new object, and After for one that has gone.
	Before, After *kube.Object
}

func (f Changed) tell(*History) []Event {
	if f.Lane == "" {
		return nil
	}
	if f.After == nil {
		return []Event{{Lane: f.Lane, State: Gone, Object: f.Name, Text: f.Name + " is gone"}}
	}
	var known []Event
	if f.Before != nil {
		known = f.describe(f.Before)
	}
	news := slices.DeleteFunc(f.describe(f.After), func(e Event) bool { return slices.Contains(known, e) })
	for i := range news {
		news[i].Lane, news[i].State, news[i].Object = f.Lane, stateOf(f.After), f.Name
	}
	return news
}

// describe returns all that a reader would want to know of one state.
func (f Changed) describe(o *kube.Object) []Event {
	all := []Event{{Text: f.Name + " exists"}}
	add := func(text string) { all = append(all, Event{Text: text}) }
	switch spec, _ := o.Object["spec"].(map[string]any); {
	case f.Lane == LaneConfig && o.GroupVersionKind() != kube.Secret:
		all[0].Text = f.Name + " has " + cmp.Or(fields(spec), "the default settings")
		if spec["faults"] != nil {
			all[0].Mark = Fault
		}
	case f.Lane == LaneUsage && slices.Contains(o.GetFinalizers(), crossplane.ConfigUsageFinalizer):
		add(f.Name + " carries the usage finalizer")
	case f.Lane == LaneExternal && strings.Contains(kube.String(o, "data", "tags"), ":"):
		add("its tags are " + kube.String(o, "data", "tags"))
	}
	switch {
	case kube.Deleting(o) && f.Lane == LaneNamespace:
		add(f.Name + " is Terminating")
	case kube.Deleting(o) && len(o.GetFinalizers()) > 0:
		add(f.Name + " is deleted, but held by " + strings.Join(o.GetFinalizers(), " and "))
	}
	for _, c := range NotableConditions(o) {
		e := Event{Text: c.String(), Condition: kube.Condition{Type: c.Type, Status: c.Status, Reason: c.Reason}.String()}
		if !f.Lead {
			e.Text = f.Name + " says " + e.Text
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
	for _, typ := range []string{"NamespaceDeletionDiscoveryFailure", "NamespaceDeletionContentFailure", "NamespaceFinalizersRemaining"} {
		if c := kube.ConditionOf(o, typ); c.Status == "True" {
			all = append(all, kube.Condition{Type: c.Type, Status: c.Status, Message: c.Message})
		}
	}
	return all
}

func stateOf(o *kube.Object) State {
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
