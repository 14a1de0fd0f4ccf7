package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// mostIdleWrites is how often a few reconciles may write to a resource that they leave as it is.
const mostIdleWrites = 20

// KeepsChanging finds an update loop.
var KeepsChanging = &Rule{
	Name: "restless", Summary: "A Ready resource keeps changing", Verdict: Fail,
	Expected: "a reconcile of a Ready resource changes nothing",
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.Settled {
			return nil
		}
		idle := h.Last(scenario.Idle)
		for _, before := range idle.Resources {
			key, writes := kube.KeyOf(before), 0
			for _, w := range h.Writes {
				kind, name := w.For()
				if name == key.Name && cmp.Or(kind, key.Kind) == key.Kind && w.Seconds > idle.Seconds && w.Seconds <= at.Seconds {
					writes++
				}
			}
			now, changes := cmp.Or(at.Get(key), &kube.Object{}), Changes(h, key, idle.Seconds, at.Seconds)
			if len(changes) == 0 {
				changes = endlessUpdatesBy(h, key, at.Seconds)
			}
			if len(changes) > 0 || writes > mostIdleWrites ||
				now.GetGeneration() != before.GetGeneration() || !crossplane.AsAwaited(now) {
				did := text.Count(writes, "write") + " and " + text.Count(len(changes), "change") + " to the cloud"
				if len(changes) > 0 {
					did += " (" + strings.Join(distinct(changes), ", ") + ")"
				}
				if now.GetGeneration() != before.GetGeneration() {
					did += fmt.Sprintf(", and the generation went from %d to %d", before.GetGeneration(), now.GetGeneration())
				}
				did += "." + unconfirmed(at, now, changes)
				return &Symptom{Resource: key, Evidence: "since it was Ready, the provider has made " + did + " " + says(now)}
			}
		}
		return nil
	},
}

// endlessUpdatesBy returns the updates that a resource has reported with no edit, if they are so many that its
// events may have stopped since.
func endlessUpdatesBy(h history.History, key kube.Key, by float64) []string {
	updates := slices.DeleteFunc(operations(h, key, 0, by), func(verb string) bool { return verb != "update" })
	if _, isEdited := h.EditedAt(key, by); isEdited || len(h.Calls) > 0 || len(updates) < endlessUpdates {
		return nil
	}
	return updates
}

// unconfirmed names the fields that may drive a loop: those of the spec that the status shows
// otherwise, and those of a repeated call whose values the cloud's replies lack.
func unconfirmed(at history.Checkpoint, o *kube.Object, calls []string) (words string) {
	if fields := crossplane.Drift(o); len(fields) > 0 && len(calls) > 0 {
		words = " The status differs from the spec in " + strings.Join(fields, ", ") + "."
	}
	for _, call := range distinct(calls) {
		if fields := at.Exchange(kube.KeyOf(o), call).Unconfirmed; len(fields) > 0 {
			words += fmt.Sprintf(" %s sends %s, whose values no read has shown.",
				call, strings.Join(fields[:min(len(fields), 8)], ", "))
		}
	}
	return words
}
