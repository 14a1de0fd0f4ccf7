package plan

import "github.com/provider-repro/provider-repro/internal/crossplane"

// The runtime holds a deleted resource until its creation grace period has ended, however long that is.
var awaitGrace = pause(crossplane.LongestGrace, allGone+" || !("+inGrace+")")

const (
	// inGrace says that a resource is held so. The runtime then writes no status, so an error in that can be an old one.
	inGrace = "resources.exists(r, r.annotation('" + crossplane.CreatePending + "') != '' && " +
		"events.exists(e, e.reason == '" + crossplane.PendingReason + "' && " +
		"(!resources.exists(other, other.failsWith('')) || " + isLastWord + ")))"
	// isLastWord says that the event e is from the deletion of the resource r, and that no warning has followed it.
	isLastWord = "r.deleting() && e.field('involvedObject.uid') == r.field('metadata.uid') && " +
		"e.field('lastTimestamp') >= r.field('metadata.deletionTimestamp') && " +
		"!events.exists(w, w.field('type') == 'Warning' && w.field('involvedObject.uid') == r.field('metadata.uid') && " +
		"w.field('lastTimestamp') > e.field('lastTimestamp'))"
)
