package history

import (
	"math"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// RunName returns the value of ${Run}, or "" if the run has not started.
func (h History) RunName() string {
	if len(h.Unique) == 0 {
		return ""
	}
	return h.Unique[0]
}

// Last returns the last checkpoint of a name, which is empty if there is none.
func (h History) Last(name scenario.Checkpoint) Checkpoint {
	for _, c := range slices.Backward(h.Checkpoints) {
		if c.Name == name {
			return c
		}
	}
	return Checkpoint{}
}

// LastBefore returns the last checkpoint of a name by some time, which is empty if there is none.
func (h History) LastBefore(name scenario.Checkpoint, by float64) Checkpoint {
	for _, c := range slices.Backward(h.Checkpoints) {
		if c.Name == name && c.Seconds <= by {
			return c
		}
	}
	return Checkpoint{}
}

// WokenAt returns when repro last started a reconcile of a resource, by some time, or 0.
func (h History) WokenAt(resource kube.Key, by float64) float64 {
	for _, wake := range slices.Backward(h.Wakes) {
		if wake.Object == resource && wake.Seconds <= by {
			return wake.Seconds
		}
	}
	return 0
}

// Get returns an object as it was at a checkpoint, or nil.
func (c Checkpoint) Get(key kube.Key) *kube.Object {
	all := slices.Concat(c.Resources, c.Usages, c.Others)
	if i := slices.IndexFunc(all, func(o *kube.Object) bool { return kube.KeyOf(o) == key }); i >= 0 {
		return all[i]
	}
	return nil
}

// Count returns how many operations with a verb the provider had reported of a resource by some time.
func (h History) Count(verb string, resource kube.Key, by float64) (n int) {
	for _, op := range h.Operations {
		if op.Verb == verb && op.Object == resource && op.Seconds <= by {
			n++
		}
	}
	return n
}

// FirstFault returns when the first write or call that met a fault came, and when it ended.
func (h History) FirstFault() (first Span, found bool) {
	note := func(fault string, from, to float64) {
		if fault != "" && (!found || from < first.From) {
			first = Span{From: from, To: to}
			found = true
		}
	}
	for _, w := range h.Writes {
		note(w.Fault, w.Seconds, w.Ended)
	}
	for _, c := range h.Calls {
		note(c.Fault, c.Seconds, c.Ended)
	}
	return first, found
}

// LastFault returns when the last fault ended, or -1 if there has been none.
func (h History) LastFault() float64 {
	last := -1.0
	for _, w := range h.Writes {
		if w.Fault != "" {
			last = max(last, w.Ended)
		}
	}
	for _, c := range h.Calls {
		if c.Fault != "" {
			last = max(last, c.Ended)
		}
	}
	return last
}

// LastSeenAtWork returns when the provider last wrote to a resource or called the cloud for it, by some time, or 0.
func (h History) LastSeenAtWork(resource kube.Key, by float64) (last float64) {
	for _, w := range h.Writes {
		if w.IsTo(resource) && w.Seconds <= by {
			last = max(last, w.Seconds)
		}
	}
	for _, c := range h.CallsFor(resource, last, by) {
		last = max(last, c.Seconds)
	}
	return last
}

// Until returns the history with no checkpoint after the one that has this index.
func (h History) Until(checkpoint int) History {
	h.Checkpoints = h.Checkpoints[:checkpoint+1]
	return h
}

// A Rename is a change of an external name, once its resource had been Ready.
type Rename struct {
	Moment
	From, To string
}

func (r Rename) String() string { return r.Object.Name + " from " + r.From + " to " + r.To }

// Renames returns each of those.
func (h History) Renames() (all []Rename) {
	settled := map[kube.Key]string{}
	for _, s := range h.States {
		ready := slices.ContainsFunc(s.Conditions,
			func(c kube.Condition) bool { return c.Type == "Ready" && c.Status == "True" })
		if old := settled[s.Object]; old != "" && old != s.ExternalName {
			all = append(all, Rename{Moment: s.Moment, From: old, To: s.ExternalName})
			delete(settled, s.Object)
		} else if ready {
			settled[s.Object] = s.ExternalName
		}
	}
	return all
}

// Reconciles returns when the provider ended a reconcile of a resource, after one time and by another.
// The runtime ends each with a write of the status, even if that has not changed.
func (h History) Reconciles(resource kube.Key, from, to float64) (ends []float64) {
	for _, w := range h.Writes {
		if w.IsTo(resource) && strings.HasSuffix(w.Resource, "/status") && w.Seconds > from && w.Seconds <= to {
			ends = append(ends, w.Seconds)
		}
	}
	return ends
}

// DeletedAt returns when repro deleted a resource, or infinity.
func (h History) DeletedAt(resource kube.Key) float64 {
	for _, deletion := range h.Deletions {
		if deletion.Object == resource {
			return deletion.Seconds
		}
	}
	return math.Inf(1)
}

// EditedAt returns when repro last changed a resource's spec.forProvider, by some time.
func (h History) EditedAt(resource kube.Key, by float64) (seconds float64, found bool) {
	for _, edit := range slices.Backward(h.Edits) {
		if edit.Object == resource && edit.Seconds <= by {
			return edit.Seconds, true
		}
	}
	return 0, false
}

// FirstCreateAt returns when the provider announced a resource's first create, or infinity.
func (h History) FirstCreateAt(resource kube.Key) float64 {
	for _, w := range h.Writes {
		if w.IsTo(resource) && w.CreatePending != "" {
			return w.Seconds
		}
	}
	return math.Inf(1)
}
