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
	if before == nil {
		return
	}
	earlier, _ := kube.LastWrite(before)
	written, _ := kube.LastWrite(after)
	if !written.After(earlier) {
		return
	}
	delay := time.Since(written)
	if !d.isMeasured {
		*d = delays{shortest: delay, longest: delay, isMeasured: true}
	}
	d.shortest = min(d.shortest, delay)
	d.longest = max(d.longest, delay)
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
