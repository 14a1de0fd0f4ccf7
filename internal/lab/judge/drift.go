package judge

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// DriftStays finds a change behind the provider's back that it does not put right.
var DriftStays = &Rule{
	Name: "drift-stays", Summary: "A change in the cloud is not put right", Verdict: Fail, Slow: true,
	Expected: "the provider changes the external resource back to what the spec says",
	find:     findUnrepaired(scenario.DriftChange),
}

// NotRemade finds an external resource that was deleted behind the provider's back, and is not made again just once.
var NotRemade = &Rule{
	Name: "not-remade", Summary: "A deleted external resource is not made again once", Verdict: Fail, Slow: true,
	Expected: "the provider creates it again, once, and the resource becomes Ready",
	find:     findUnrepaired(scenario.DriftDelete),
}

func findUnrepaired(how scenario.Drift) func(history.History, history.Checkpoint) *Symptom {
	return func(h history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.Repaired || len(h.Drifts) == 0 || h.Drifts[0].How != how {
			return nil
		}
		if u := repairOf(h, at); u.state == updateMissing {
			return &Symptom{Resource: h.Drifts[0].Object, Evidence: u.words}
		}
		return nil
	}
}

// repairOf says how the repair of a run's drift stands. One that cannot be confirmed counts as not made.
func repairOf(h history.History, at history.Checkpoint) update {
	if len(h.Drifts) == 0 || at.Get(h.Drifts[0].Object) == nil {
		return update{updateUnseen, "no drift was seen to be made"}
	}
	if d := h.Drifts[0]; d.How == scenario.DriftChange {
		return changeBackOf(h, at, d)
	}
	return remakeOf(h, at, h.Drifts[0])
}

func changeBackOf(h history.History, at history.Checkpoint, d history.Drift) update {
	key, o := d.Object, at.Get(d.Object)
	edit := h.Expected.Of(key).Edit
	if edit == nil || edit.Fresh == nil {
		return update{updateUnseen, "the run does not say what the change should look like"}
	}
	changed := differenceOf(TracesAt(h, h.LastBefore(scenario.Idle, d.Seconds), key, 0), *edit.Fresh)
	if why := whyChangeIsUnconfirmed(h, d, changed); why != "" {
		return update{notEdited, why}
	}
	sent, lastChange := countSending(h, key, d.Ended, at.Seconds)
	isQuiet := hasQuietReconcile(h, key, lastChange, at.Seconds)
	stays := !changed.isEmpty() && changed.lackedBy(TracesAt(h, at, key, d.Ended)) == ""
	switch {
	case whyRefused(o) != "":
		return update{updateUnseen, "the cloud may not allow the way back: " + LastError(h, o, at.Seconds)}
	case !stays && updatesAnyway(h, key, d.Seconds) && !changed.inCloud:
		return update{updateUnseen, "the provider updates at each reconcile anyway, and the cloud cannot be seen"}
	case sent == 0 && isQuiet && (stays || !changed.inCloud || len(h.Calls) > 0):
		return update{updateMissing, edit.Field + " was changed in the cloud, and the provider has changed nothing since. " +
			says(o)}
	case (sent > 0 || changed.inCloud) && !stays && crossplane.AsAwaited(o) && (isQuiet || !changed.isEmpty()):
		return update{updateArrived, "a change of " + edit.Field + " in the cloud was put right"}
	case stays && isQuiet:
		return update{updateMissing, edit.Field + " was changed in the cloud, and the provider's update has left it so"}
	case sent >= repeatedUpdates:
		return update{updateUnseen, "the provider updates at each reconcile, so the cloud may have dropped the repair"}
	}
	return update{updatePending, "the provider was not seen to reconcile the resource after the change"}
}

// whyChangeIsUnconfirmed wants the second resource to have made the change, and to have read it back.
func whyChangeIsUnconfirmed(h history.History, d history.Drift, changed difference) string {
	if d.Direct || d.Obstacle != "" {
		return d.Obstacle
	}
	second, reads := history.SecondOf(d.Object), Reads(h, d.Object)
	seen := tracesOf(h, h.Expected.Of(d.Object).Edit, reads, observation{d.Second, d.Cloud, d.Seconds, d.Ended})
	switch {
	case h.FirstCreateAt(second) <= d.Ended:
		return "the change has made another external resource"
	case len(changesBy(h, second, reads, d.Seconds, d.Ended)) == 0:
		return "the provider has not carried the change out"
	case changed.isEmpty() || changed.lackedBy(seen) != "" || !changed.inCloud && len(h.Calls) > 0:
		return "the cloud was not seen to hold the change"
	}
	return ""
}

func remakeOf(h history.History, at history.Checkpoint, d history.Drift) update {
	key, o := d.Object, at.Get(d.Object)
	want := h.Expected.Of(key)
	hasCreated := countAnnounced(h, key, 0, at.Seconds) > countAnnounced(h, key, 0, d.Ended)
	before, _ := listed(h.Last(scenario.Ready))
	now, isListed := listed(at)
	// Where a write makes what is missing, an update can bring it back.
	sent, _ := countSending(h, key, d.Ended, at.Seconds)
	hasUpdated := !hasCreated && sent > 0 && crossplane.AsAwaited(o) && isDeletionConfirmed(h, d)
	creates := countSeenMade(h, key, d.Ended, at.Seconds)
	refusal, isRefused := refusedUpdate(h, key, d.Ended, at.Seconds)
	switch {
	case hasCreated && creates > max(1, want.Calls.Creates):
		return update{updateMissing, fmt.Sprintf("after its deletion the provider has created it %d times", creates)}
	case hasCreated && len(before) > 0 && len(now) > len(before):
		return update{updateMissing, fmt.Sprintf("the cloud holds %d things, and held %d before", len(now), len(before))}
	case hasCreated && crossplane.AsAwaited(o):
		return update{updateArrived, "its external resource was deleted in the cloud, and was made again once"}
	case hasUpdated && len(before) > 0 && len(now) == len(before):
		return update{updateArrived, "its external resource was deleted in the cloud, and an update has brought it back"}
	case hasUpdated && (!isListed || len(before) == 0):
		return update{updateUnseen, "the provider has updated in place of a create, and only --inventory can show the result"}
	case isRefused:
		return update{updateUnseen, "the cloud has answered " + refusal.Name + " with " + refusal.Answer()}
	case hasCreated && whyRefused(o) != "":
		return update{updateUnseen, "the cloud may still keep its name: " + LastError(h, o, at.Seconds)}
	case !isDeletionConfirmed(h, d) && !hasCreated && hasQuietReconcile(h, key, d.Ended, at.Seconds):
		return update{notEdited, cmp.Or(d.Obstacle, "the cloud was not seen to lose the external resource")}
	case !isDeletionConfirmed(h, d) || hasCreated || !hasQuietReconcile(h, key, d.Ended, at.Seconds):
		return update{updatePending, "the resource was not seen to become Ready again"}
	}
	return update{updateMissing, "its external resource was deleted in the cloud, and has not been created again. " +
		LastError(h, o, at.Seconds)}
}

// isDeletionConfirmed takes only the cloud's own word, since some keep what was deleted in sight for a time.
func isDeletionConfirmed(h history.History, d history.Drift) bool {
	before, _ := listed(h.Last(scenario.Ready))
	if d.Direct && d.Obstacle == "" || d.Cloud != nil && d.Cloud.Error == "" && len(d.Cloud.Externals) < len(before) {
		return true
	}
	calls := h.CallsFor(history.SecondOf(d.Object), d.Seconds, d.Ended)
	if len(calls) == 0 {
		return false
	}
	last := calls[len(calls)-1]
	hasFound := slices.ContainsFunc(calls, func(c history.Call) bool { return c.Name == last.Name && c.Succeeded() })
	reads := Reads(h, d.Object)
	hasDeleted := slices.ContainsFunc(calls, func(c history.Call) bool { return c.IsChange(reads) && c.Succeeded() })
	return hasFound && hasDeleted && !last.IsChange(reads) &&
		slices.Contains([]int{http.StatusBadRequest, http.StatusNotFound, http.StatusGone}, last.Code)
}

func proveRepaired(h history.History, at history.Checkpoint, key kube.Key) Proof {
	if len(h.Drifts) > 0 && h.Drifts[0].Object != key {
		return Proof{}
	}
	switch u := repairOf(h, at); u.state {
	case updateArrived:
		return Proof{Seen: u.words, IsThePoint: true}
	case notEdited:
		return Proof{Remark: "one drift could not be confirmed, since " + u.words}
	default:
		return Proof{Lacks: "the repair of a drift cannot be judged, since " + u.words}
	}
}
