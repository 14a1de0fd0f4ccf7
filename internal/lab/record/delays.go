package record

import (
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// delays has the range of the times from a write, by the API server's clock, until a watch has shown it.
type delays struct {
	shortest, longest time.Duration
	isMeasured        bool
}

// measure takes a change that a watch shows now. An object that is seen for the first time may have any age.
func (d *delays) measure(before, after *kube.Object) {
	written := lastWrite(after)
	if before == nil || !written.After(lastWrite(before)) {
		return
	}
	delay := time.Since(written)
	if !d.isMeasured {
		*d = delays{shortest: delay, longest: delay, isMeasured: true}
	}
	d.shortest = min(d.shortest, delay)
	d.longest = max(d.longest, delay)
}

// lastWrite returns the latest time in an object's managed fields, which is cut to the second.
func lastWrite(o *kube.Object) time.Time {
	var last time.Time
	for _, entry := range kube.Maps(o, "metadata", "managedFields") {
		if at, err := time.Parse(time.RFC3339, kube.String(entry, "time")); err == nil && at.After(last) {
			last = at
		}
	}
	return last
}

// Lateness returns the longest that a watch has taken to show a write, to within a second.
func (w *Watcher) Lateness() time.Duration {
	w.Recorder.mu.Lock()
	defer w.Recorder.mu.Unlock()
	if w.Cluster.Plane != nil {
		return w.delays.longest
	}
	// Another machine's clock may be off, and the shortest delay tells by how much.
	return w.delays.longest - w.delays.shortest
}
