package judge

import (
	"fmt"
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// stormCreates is how many creates for one resource make a storm. Fewer do in a run that has had no fault
// at all, if they were seen to succeed, since a creation grace period can keep them 30 s apart.
const stormCreates, stormCreatesWithNoFault = 10, 3

// Storm finds a provider that creates for one resource again and again, while no fault is active.
// Creates that the cloud refuses are retries, and do not count.
var Storm = &Rule{
	Name: "storm", Summary: "The provider creates again and again", Expected: "one create for one resource", Verdict: Fail,
	Always: true, Permanent: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		calm, isOver := faultsEnd(h)
		if !isOver {
			return nil
		}
		for _, want := range h.Expected.Resources {
			announced := countAnnounced(h, want.Object, calm, at.Seconds)
			count := min(announced, countMade(h, want.Object, calm, at.Seconds))
			isUndisturbed := h.LastFault() < 0 && len(h.Kills) == 0
			seen := min(announced, countSeenMade(h, want.Object, calm, at.Seconds))
			if len(h.Calls) == 0 && !hasFailedSinceCreate(h, want.Object) {
				seen = max(seen, min(announced, h.Count("create", want.Object, at.Seconds)))
				count = max(count, seen)
			}
			if count >= stormCreates || isUndisturbed && seen >= stormCreatesWithNoFault {
				evidence := fmt.Sprintf("with no fault active, %d of its creates for one resource have succeeded", count)
				return &Symptom{Resource: want.Object, Evidence: evidence, StopsRun: true}
			}
		}
		return nil
	},
}

// hasFailedSinceCreate says whether a create that was reported as done may have failed, as an asynchronous one can.
func hasFailedSinceCreate(h history.History, resource kube.Key) bool {
	first := h.FirstCreateAt(resource)
	isFailure := func(c kube.Condition) bool {
		return c.Status == "False" && (c.Type == "Synced" || c.Type == "LastAsyncOperation")
	}
	reported := slices.IndexFunc(h.Operations, func(op history.Operation) bool { return op.Object == resource })
	if reported >= 0 { // An earlier error, such as that of a reference, stays until the create has ended.
		first = max(first, h.Operations[reported].Seconds)
	}
	return slices.ContainsFunc(h.States, func(s history.State) bool {
		return s.Object == resource && s.Seconds > first && slices.ContainsFunc(s.Conditions, isFailure)
	})
}

// faultsEnd returns when the last fault ended, or 0 if there has been none. A hold is recorded only when it ends.
func faultsEnd(h history.History) (seconds float64, isOver bool) {
	last := h.LastFault()
	for _, i := range h.Intercepts {
		if i.Step.Hold != "" && last < i.Seconds {
			return 0, false
		}
		if i.Step.HasFault() && last >= 0 {
			seconds = max(seconds, last+i.Step.Lag.Seconds())
		}
	}
	return seconds, true
}

// countAnnounced counts the creates that the runtime has begun. It notes their times to the second.
func countAnnounced(h history.History, resource kube.Key, from, to float64) int {
	var times []string
	for _, w := range h.Writes {
		if w.IsTo(resource) && w.CreatePending != "" && w.Seconds > from && w.Seconds <= to {
			times = append(times, w.CreatePending)
		}
	}
	return len(distinct(times))
}

// countSeenMade counts those that the cloud was seen to carry out.
func countSeenMade(h history.History, resource kube.Key, from, to float64) int {
	calls := slices.DeleteFunc(createCalls(h, resource, to), func(c history.Call) bool { return c.Seconds <= from })
	made := slices.DeleteFunc(madeInBackend(h, resource, to), func(seconds float64) bool { return seconds <= from })
	return max(len(calls), len(made))
}

// countMade counts those that have made something, by whichever source shows most.
func countMade(h history.History, resource kube.Key, from, to float64) int {
	count := countSeenMade(h, resource, from, to)
	idsByPath := map[string][]string{}
	for _, w := range h.Writes {
		if !w.IsTo(resource) || w.Seconds <= from || w.Seconds > to {
			continue
		}
		for path, id := range w.IDs {
			idsByPath[path] = append(idsByPath[path], id)
		}
	}
	// The last error of a create that keeps failing can have an ID too, such as that of the request.
	if slices.ContainsFunc(h.Warnings, func(m history.Moment) bool { return m.Object == resource && m.Seconds > from }) {
		return max(count, len(distinct(idsByPath[history.ExternalNameID])))
	}
	for _, ids := range idsByPath {
		count = max(count, len(distinct(ids)))
	}
	return max(count, h.Count("create", resource, to)-h.Count("create", resource, from))
}
