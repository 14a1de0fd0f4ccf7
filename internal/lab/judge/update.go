package judge

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// What the rules know of an update.

type updateState int

const (
	updateUnseen  updateState = iota // Nothing more will show whether it has arrived.
	updatePending                    // Another reconcile would show that.
	updateArrived
	updateMissing
	updateRefused // The API server or the resource says why it does not arrive.
	notEdited
)

// An update is how an edit of a resource stands, with the evidence in words.
type update struct {
	state updateState
	words string
}

// endlessUpdates is how many reconciles that each send an update show a loop, even if no more are
// reported: the events of one object stop after 25.
const endlessUpdates = 10

// updateOf takes the status's word where that has the edited fields and is no echo. Else the provider must
// have changed the cloud, and later reconciles must have found nothing more to change.
func updateOf(h history.History, at history.Checkpoint, want scenario.ExpectedResource) update {
	key := want.Object
	stale, unshown := compareWithStatus(h, at, want)
	isShown := len(want.Update) > 0 && len(unshown) == 0
	edited, found := h.EditedAt(key, at.Seconds)
	switch {
	case len(stale) > 0:
		return update{updateMissing, contrast(stale, want.Update, Fields(h, at.Get(key)))}
	case found:
		return updateByChanges(h, key, isShown, edited, at.Seconds)
	case len(want.Update) > 0:
		return update{updateUnseen, "its spec has had those values already"}
	}
	return update{state: notEdited}
}

func updateByChanges(h history.History, key kube.Key, isShown bool, edited, now float64) update {
	sent, lastChange := countSending(h, key, edited, now)
	isQuiet := hasQuietReconcile(h, key, lastChange, now)
	_, hasFault := h.FirstFault()
	refusal, isRefused := refusedUpdate(h, key, edited, now)
	hasRested := sent > 0 && sent < endlessUpdates && isQuiet
	switch {
	case isRefused:
		return update{updateMissing, "the cloud has refused it: it answered " + refusal.Name + " with " + refusal.Answer()}
	// A status may only repeat what the last update has sent, as upjet's does until the next Observe.
	// A run with a fault need not rule that out, since the clean runs have.
	case isShown && (hasRested || hasFault):
		return update{updateArrived, "its status shows the update"}
	case sent == 0 && !isQuiet:
		return update{updatePending, "the provider was not seen to reconcile the edited resource"}
	case sent == 0 && isShown:
		return update{updateUnseen, "its status may only repeat its spec: the provider was not seen to send it"}
	case sent == 0 && hasFault && len(h.Calls) == 0: // The fault may have lost the provider's report.
		return update{updateUnseen, "its status does not show the update, and the provider has reported none"}
	case sent == 0:
		return update{updateMissing, "its status does not show the update, and the provider has changed nothing for it"}
	case hasRested:
		return update{updateArrived, "the provider has sent the update, and has then found nothing more to change"}
	case sent < repeatedUpdates:
		return update{updatePending, "no quiet reconcile was seen after the update, so the cloud may have ignored it"}
	case loops(h, key) || repeatsBefore(h, key, edited):
		return update{updateUnseen, "it updates at each reconcile anyway, so the cloud may have ignored it"}
	case wasStillChanging(h, key, edited):
		return update{updateUnseen, "it was not seen to rest before the update either, so it may update at each reconcile"}
	}
	return update{updateMissing, fmt.Sprintf("the provider has sent %s in %d reconciles, and still finds a difference",
		strings.Join(distinct(Changes(h, key, edited, now)), ", "), sent)}
}

// refusedUpdate returns the cloud's last refusal of a change in some time, unless it has carried any out.
func refusedUpdate(h history.History, key kube.Key, from, to float64) (refusal history.Call, found bool) {
	for _, c := range changeCalls(h, key, Reads(h, key), from, to) {
		if c.Succeeded() {
			return history.Call{}, false
		}
		if c.Code >= http.StatusBadRequest {
			refusal = c
			found = true
		}
	}
	return refusal, found
}

// repeatedUpdates is how many reconciles must each send an update before it counts as ignored.
const repeatedUpdates = 3

// countSending counts the reconciles that have changed the cloud in some time, and returns when the
// last change ended. That is the start of the time if there was none.
func countSending(h history.History, key kube.Key, from, to float64) (count int, lastChange float64) {
	lastChange = from
	for _, change := range changesBy(h, key, Reads(h, key), from, to) {
		if count == 0 || len(h.Reconciles(key, lastChange, change.started)) > 0 {
			count++
		}
		lastChange = max(lastChange, change.ended)
	}
	return count, lastChange
}

// hasQuietReconcile says whether a whole reconcile has come after some time. One write of the status does not
// show that, since some providers write it before a slow update too. So it needs two, with a pause
// before each, and time for the report of a change to follow the second.
func hasQuietReconcile(h history.History, key kube.Key, since, now float64) bool {
	const pause, reportDelay = 0.3, 1.0
	bursts, last := 0, since
	for _, seconds := range h.Reconciles(key, since, now-reportDelay) {
		if seconds-last > pause {
			bursts++
		}
		last = seconds
	}
	return bursts >= 2
}

// UpdateMayBeSlow says whether an update that has not arrived may still be under way: it was sent once, with no error.
func UpdateMayBeSlow(h history.History, notUpdated Symptom) bool {
	at := h.Checkpoints[notUpdated.Checkpoint]
	edited, _ := h.EditedAt(notUpdated.Resource, at.Seconds)
	sent, _ := countSending(h, notUpdated.Resource, edited, at.Seconds)
	failure := crossplane.FailureOf(at.Get(notUpdated.Resource))
	return sent == 1 && (failure == crossplane.NoFailure || failure == crossplane.StillRunning)
}

// updatesAnyway says whether a resource whose calls cannot be seen has updated at rest. What it reports
// of later updates then means nothing, and nor does its silence, since an object's events stop after 25.
func updatesAnyway(h history.History, key kube.Key, before float64) bool {
	ready, idle := h.LastBefore(scenario.Ready, before), h.LastBefore(scenario.Idle, before)
	return len(h.Calls) == 0 && len(operations(h, key, ready.Seconds, idle.Seconds)) > 1
}

// repeatsBefore says whether a resource has made one change twice before some time.
func repeatsBefore(h history.History, key kube.Key, seconds float64) bool {
	changes := Changes(h, key, 0, seconds)
	return len(distinct(changes)) < len(changes)
}

// wasStillChanging says whether a resource has gone on to change the cloud after the reconcile that created it,
// and was not seen to stop by some time.
func wasStillChanging(h history.History, key kube.Key, seconds float64) bool {
	sent, lastChange := countSending(h, key, 0, seconds)
	return sent > 1 && !hasQuietReconcile(h, key, lastChange, seconds)
}

var index = regexp.MustCompile(`\[\d+\]`)

// compareWithStatus returns the edited paths at which the status is still as it was before the edit, and those
// of which it tells nothing: it lacks the field, or has a third value, as when a cloud spells one otherwise.
func compareWithStatus(
	h history.History, at history.Checkpoint, want scenario.ExpectedResource,
) (stale, unshown []string) {
	o := at.Get(want.Object)
	now := Fields(h, o)
	before := now
	if ready := h.Last(scenario.Ready).Get(want.Object); ready != nil {
		before = Fields(h, ready)
	}
	for _, path := range slices.Sorted(maps.Keys(want.Update)) {
		switch {
		case hasInAnyOrder(now, path, want.Update[path]):
		case hasPlaceFor(now, path) && now[path] == before[path]:
			stale = append(stale, path)
		default:
			unshown = append(unshown, path)
		}
	}
	return stale, unshown
}

// hasPlaceFor says whether a status has a path, or the map or the list that it would be in.
func hasPlaceFor(fields scenario.FieldValues, path string) bool {
	parent := path[:max(0, strings.LastIndexAny(path, ".["))]
	if parent == "status.atProvider" {
		parent = path
	}
	for other := range fields {
		if other == parent || strings.HasPrefix(other, parent+".") || strings.HasPrefix(other, parent+"[") {
			return true
		}
	}
	return false
}

// hasInAnyOrder says whether a value is at a path, or at the same path in another item of a list.
func hasInAnyOrder(fields scenario.FieldValues, path, value string) bool {
	for other, got := range fields {
		if got == value && index.ReplaceAllString(other, "") == index.ReplaceAllString(path, "") {
			return true
		}
	}
	return fields[path] == value
}
