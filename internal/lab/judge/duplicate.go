package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Duplicate counts the external resources. Where it cannot see them, a second create that
// shows another ID proves one.
var Duplicate = &Rule{
	Name: "duplicate", Summary: "The provider makes a duplicate", Verdict: Fail,
	Expected: "as many external resources as a clean run has", NeedsCloud: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if !slices.Contains([]scenario.Checkpoint{scenario.Ready, scenario.Updated, scenario.Settled}, at.Name) {
			return nil
		}
		s := findDuplicate(h, at)
		if s != nil && len(h.Kills) > 0 {
			s.Known = "duplicate-after-restart"
		}
		return s
	},
}

func findDuplicate(h history.History, at history.Checkpoint) *Symptom {
	if h.Expected.Externals == 0 {
		if s := secondIDInCalls(h, at); s != nil {
			return s
		}
		return secondID(h, at)
	}
	externals, _ := listed(at)
	if len(externals) <= h.Expected.Externals+len(emulatorsIDs(h, at.Seconds)) {
		return nil
	}
	return &Symptom{Evidence: fmt.Sprintf("the cloud holds %d external resources, where a clean run has %d: %s",
		len(externals), h.Expected.Externals, strings.Join(externals, ", "))}
}

func secondIDInCalls(h history.History, at history.Checkpoint) *Symptom {
	for _, want := range h.Expected.Resources {
		var ids []string
		made, byEmulator := creates(h, want, at.Seconds)
		for _, c := range made {
			if c.ID != "" {
				ids = append(ids, c.ID)
			}
		}
		if len(ids) > want.Calls.Creates {
			evidence := fmt.Sprintf("the cloud has carried out %s %d times, and has made %s",
				want.Calls.Create, len(ids), strings.Join(ids, ", "))
			if len(byEmulator) > 0 {
				evidence += "; calls with one idempotency token count as one"
			}
			return &Symptom{Resource: want.Object, Evidence: evidence}
		}
	}
	return nil
}

// secondID looks in the provider's writes, since the first ID may have been in one that was
// refused. A provider reports such a create as failed, so one that was only begun counts too.
func secondID(h history.History, at history.Checkpoint) *Symptom {
	reported := createdAgain(h, at)
	for _, want := range h.Expected.Resources {
		if want.Creates == 0 || want.Calls.ID != "" {
			continue
		}
		var began string
		key, first := want.Object, map[string]string{}
		again := slices.Contains(reported, key)
		for _, w := range h.Writes {
			if !w.IsTo(key) || w.Seconds > at.Seconds {
				continue
			}
			began = cmp.Or(began, w.CreatePending)
			again = again || cmp.Or(w.CreatePending, began) != began
			for _, path := range slices.Sorted(maps.Keys(w.IDs)) {
				first[path] = cmp.Or(first[path], w.IDs[path])
				if again && first[path] != w.IDs[path] {
					return &Symptom{Resource: key, Evidence: fmt.Sprintf(
						"the provider created twice, and its %s was first %s and then %s", path, first[path], w.IDs[path])}
				}
			}
		}
	}
	return nil
}
