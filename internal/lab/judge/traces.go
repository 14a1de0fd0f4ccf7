package judge

import (
	"maps"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// What the rules know of where an edit's values have been seen.

// TracesAt returns those of a resource at a checkpoint. What it has sent counts from some time on.
func TracesAt(h history.History, at history.Checkpoint, resource kube.Key, since float64) scenario.Traces {
	edit := h.Expected.Of(resource).Edit
	return tracesOf(h, edit, Reads(h, resource), observation{at.Get(resource), at.Cloud, since, at.Seconds})
}

// An observation is a resource and the cloud's listing at the end of some time.
type observation struct {
	resource *kube.Object
	cloud    *history.Listing
	from, to float64
}

func tracesOf(h history.History, edit *scenario.ExpectedEdit, reads []string, seen observation) (t scenario.Traces) {
	if seen.resource == nil {
		return t
	}
	key := kube.KeyOf(seen.resource)
	for _, c := range changeCalls(h, key, reads, seen.from, seen.to) {
		t.Sent = append(t.Sent, c.Sent...)
	}
	// Only the latest answers count, since a read that is no longer made has nothing to show.
	latest := map[string][]string{}
	for _, c := range h.CallsFor(key, h.WokenAt(key, seen.to), seen.to) {
		if !c.IsChange(reads) {
			latest[c.Name+c.Request] = c.Shown
		}
	}
	t.Held = slices.Concat(slices.Collect(maps.Values(latest))...)
	if seen.cloud != nil {
		t.Held = append(t.Held, seen.cloud.Traces...)
	}
	status := kube.Leaves(seen.resource.Object["status"], "status")
	maps.DeleteFunc(status, func(path, _ string) bool { return strings.HasPrefix(path, "status.conditions") })
	return scenario.Traces{
		Sent: withoutRun(h, t.Sent), Held: withoutRun(h, t.Held), Status: withoutRun(h, edit.TracesIn("its", status)),
	}
}

// withoutRun returns traces that can be compared between runs. An answer can be keyed by names, and then
// has those of other runs too, so where some places have the run's name only those count.
func withoutRun(h history.History, traces []string) (neutral []string) {
	const mask = "<run>"
	for _, trace := range traces {
		for _, value := range h.Unique {
			trace = strings.ReplaceAll(trace, value, mask)
		}
		neutral = append(neutral, trace)
	}
	hasRun := func(trace string) bool { return strings.Contains(trace, mask) }
	if slices.ContainsFunc(neutral, hasRun) {
		neutral = slices.DeleteFunc(neutral, func(trace string) bool { return !hasRun(trace) })
	}
	return distinct(neutral)
}

// only returns the traces of some sorts that are among these, and not among the others.
func only(these, others []string, sorts ...string) []string {
	return slices.DeleteFunc(slices.Clone(these), func(trace string) bool {
		isOfSort := slices.ContainsFunc(sorts, func(sort string) bool { return strings.HasPrefix(trace, sort) })
		return !isOfSort || slices.Contains(others, trace)
	})
}

// A difference is how a resource that was created with an edit differs from one without.
type difference struct {
	// gained are traces that only the first has, and lost those that only the second has.
	gained, lost []string
	// inCloud says that they are the cloud's own word, and not that of the status.
	inCloud bool
}

func differenceOf(before, fresh scenario.Traces) difference {
	between := func(before, fresh []string) difference {
		return difference{
			gained: only(fresh, before, scenario.NewValue, scenario.FieldName),
			lost:   only(before, fresh, scenario.OldValue, scenario.FieldName),
		}
	}
	if d := between(before.Held, fresh.Held); !d.isEmpty() {
		d.inCloud = true
		return d
	}
	return between(before.Status, fresh.Status)
}

func (d difference) isEmpty() bool { return len(d.gained)+len(d.lost) == 0 }

// lackedBy says how some traces are not yet those of the fresh resource, or returns "".
func (d difference) lackedBy(t scenario.Traces) string {
	now := t.Status
	if d.inCloud {
		now = t.Held
	}
	isThere := func(trace string) bool { return slices.Contains(now, trace) }
	if len(d.gained) > 0 && !slices.ContainsFunc(d.gained, isThere) {
		return placeOf(d.gained[0]) + " lacks it, and shows it after a fresh create"
	}
	// A cloud may keep the old value in one place, such as a history, so one that has let go of it is enough.
	if len(d.lost) > 0 && len(only(d.lost, now, "")) == 0 {
		return placeOf(d.lost[0]) + " still shows what was there before"
	}
	return ""
}

// placeOf returns a trace's place in words.
func placeOf(trace string) string {
	_, place, _ := strings.Cut(strings.TrimSpace(trace), " ")
	if strings.HasPrefix(place, history.InListing) {
		return history.InListing
	}
	if strings.HasPrefix(place, "its ") {
		return place
	}
	call, path, _ := strings.Cut(place, " ")
	if strings.HasPrefix(path, "/") { // The call's own name has a space.
		target, rest, _ := strings.Cut(path, " ")
		call += " " + target
		path = rest
	}
	return path + " in the answer to " + call
}
