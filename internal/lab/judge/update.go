package judge

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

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

// updateOf takes the status's word where that has the edited fields. Where it does not, the provider must
// have changed the cloud, and a later reconcile must have found nothing more to change.
func updateOf(h history.History, at history.Checkpoint, want scenario.ExpectedResource) update {
	key := want.Object
	now := Fields(h, at.Get(key))
	stale, unshown := compareWithStatus(h, at, want)
	switch {
	case len(stale) > 0:
		return update{updateMissing, contrast(stale, want.Update, now)}
	case len(want.Update) > 0 && len(unshown) == 0:
		return update{updateArrived, "its status shows the update"}
	}
	edited, found := h.EditedAt(key, at.Seconds)
	if !found {
		return update{state: notEdited}
	}
	return updateByChanges(h, key, edited, at.Seconds)
}

func updateByChanges(h history.History, key kube.Key, edited, now float64) update {
	ends := h.Reconciles(key, edited, now)
	changing, quiet := 0, 0
	for i, end := range ends {
		// An event is sent just before the status is written, and can be seen just after.
		from, to := edited, end+eventDelay
		if i > 0 {
			from = ends[i-1] + eventDelay
		}
		if i == len(ends)-1 {
			to = now
		}
		switch {
		case len(Changes(h, key, from, to)) > 0:
			changing++
			quiet = 0
		case i > 0 && end-ends[i-1] > eventDelay && now-end > eventDelay:
			quiet++
		}
	}
	changes := distinct(Changes(h, key, edited, now))
	_, hasFault := h.FirstFault()
	switch {
	case len(changes) == 0 && quiet == 0:
		return update{updatePending, "the provider was not seen to reconcile the edited resource"}
	case len(changes) == 0 && hasFault && len(h.Calls) == 0: // The fault may have lost the provider's report.
		return update{updateUnseen, "its status does not show the update, and the provider has reported none"}
	case len(changes) == 0:
		return update{updateMissing, "its status does not show the update, and the provider has changed nothing for it"}
	case quiet > 0 && changing < endlessUpdates:
		return update{updateArrived, "the provider has sent the update, and has then found nothing more to change"}
	case changing < 2:
		return update{updatePending, "no reconcile was seen after the update, so the cloud may have ignored it"}
	case loops(h, key) || repeatsBefore(h, key, edited):
		return update{updateUnseen, "its status does not show the update, and it updates at each reconcile anyway"}
	}
	return update{updateMissing, fmt.Sprintf("the provider has sent %s in %d reconciles, and still finds a difference",
		strings.Join(changes, ", "), changing)}
}

// eventDelay is how long an event may trail the write that ends its reconcile.
const eventDelay = 0.3

// repeatsBefore says whether a resource has made one change twice before some time.
func repeatsBefore(h history.History, key kube.Key, seconds float64) bool {
	changes := Changes(h, key, 0, seconds)
	return len(distinct(changes)) < len(changes)
}

var (
	topField = regexp.MustCompile(`^(?:status\.atProvider\.)?([^.\[]*)`)
	index    = regexp.MustCompile(`\[\d+\]`)
)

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
		_, hasField := kube.FieldsAt(o, "status", "atProvider")[topField.FindStringSubmatch(path)[1]]
		switch {
		case hasInAnyOrder(now, path, want.Update[path]):
		case hasField && now[path] == before[path]:
			stale = append(stale, path)
		default:
			unshown = append(unshown, path)
		}
	}
	return stale, unshown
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
