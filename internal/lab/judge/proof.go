package judge

import (
	"math"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Proof is what a checkpoint with no symptom has shown of one resource. That no rule has fired
// proves nothing, since a rule is also silent where it cannot see. At most one of its texts is set.
type Proof struct {
	// Seen is the evidence for a pass.
	Seen string
	// Lacks says which evidence is missing.
	Lacks string
	// Remark says why the plan has had nothing to show, which is no lack.
	Remark string
	// IsThePoint says that what was seen is what its check is there for, and no mere step on the way.
	IsThePoint bool
}

// Why the cloud cannot be seen.
const (
	NoViewOfCloud     = "leaks and duplicates cannot be seen without --inventory or --cloud"
	NoLineOfInventory = "no line of the inventory held a resource's name or a placeholder's value, " +
		"so leaks and duplicates cannot be seen"
)

// ProofOf returns that of a history's last checkpoint.
func ProofOf(h history.History, key kube.Key) Proof {
	at := h.Checkpoints[len(h.Checkpoints)-1]
	switch at.Name {
	case scenario.Ready:
		return proveReady(h, at, key)
	case scenario.Updated:
		return proveUpdated(h, at, key)
	case scenario.Steady:
		if len(h.Expected.Of(key).Fields) > 0 {
			return Proof{Seen: "it ended with the fields of a clean run"}
		}
	case scenario.Settled:
		if mayHaveLostEvents(h, key, at.Seconds) {
			return Proof{Lacks: key.Kind + " has had so many events that an update may have gone unreported"}
		}
		return proveReconciled(h, at, key, h.Last(scenario.Idle).Seconds, "a later reconcile changed nothing")
	case scenario.LeftAlone:
		return provePaused(h, key)
	case scenario.Released:
		return proveReconciled(h, at, key, h.DeletedAt(key), "without Delete it was released, with no change to the cloud")
	case scenario.Deleted:
		return Proof{Seen: "it went when it was deleted"}
	case scenario.CloudEmpty:
		return proveGone(h, at, key)
	case scenario.NamespaceGone:
		return Proof{Seen: "its namespace went"}
	case scenario.ConfigHeld:
		return proveHeld(at)
	case scenario.ConfigGone:
		return Proof{Seen: "a config that nothing used went"}
	case scenario.Imported:
		return proveImported(h, at, key)
	case scenario.Upgraded:
		return proveUpgraded(h, at, key)
	case scenario.Edited:
		return proveEdited(h, at, key)
	case scenario.Beside:
		return proveBeside(h, at, key)
	case scenario.Repaired:
		return proveRepaired(h, at, key)
	case scenario.Searched:
		return proveSearched(at)
	case scenario.Rotated:
		return proveRotated(h, at, key)
	case scenario.Restarted:
		return proveRestarted(h, at, key)
	}
	return Proof{}
}

func proveReady(h history.History, at history.Checkpoint, key kube.Key) Proof {
	o := at.Get(key)
	switch {
	case o == nil:
		return Proof{Lacks: "it was not seen to become Ready"}
	case h.FirstCreateAt(key) <= at.Seconds || h.Count("create", key, at.Seconds) > 0:
		return Proof{Seen: "it was created, and became Ready and Synced"}
	case crossplane.OnlyObserves(o):
		return Proof{Seen: "it observed its external resource, and became Ready and Synced"}
	case kube.Annotation(o, crossplane.ExternalName) != "" && crossplane.HasObservation(o):
		return Proof{Seen: "it found its external resource, and became Ready and Synced"}
	}
	return Proof{Lacks: key.Kind + " is Ready with no create, and with no external name or nothing observed, " +
		"so it may stand for nothing"}
}

func proveUpdated(h history.History, at history.Checkpoint, key kube.Key) Proof {
	switch u := updateOf(h, at, h.Expected.Of(key)); u.state {
	case notEdited:
		return Proof{}
	case updateArrived:
		return Proof{Seen: u.words}
	default:
		return Proof{Lacks: "the update of " + key.Kind + " cannot be seen, since " + u.words}
	}
}

func proveReconciled(h history.History, at history.Checkpoint, key kube.Key, since float64, seen string) Proof {
	if h.LastSeenAtWork(key, at.Seconds) <= since {
		return Proof{Lacks: "the provider was not seen to reconcile " + key.Kind}
	}
	return Proof{Seen: seen}
}

// mayHaveLostEvents is for a resource whose calls cannot be seen. A client drops an object's events after 25.
func mayHaveLostEvents(h history.History, key kube.Key, by float64) bool {
	const nearLimit = 20
	count := len(operations(h, key, 0, by))
	for _, warning := range h.Warnings {
		if warning.Object == key && warning.Seconds <= by {
			count++
		}
	}
	return len(h.Calls) == 0 && count >= nearLimit
}

func provePaused(h history.History, key kube.Key) Proof {
	if kube.ConditionOf(h.Last(scenario.Idle).Get(key), "Synced").Reason != "ReconcilePaused" {
		return Proof{Lacks: key.Kind + " never said that it was paused"}
	}
	return Proof{Seen: "while it was paused, the provider left it alone"}
}

func proveGone(h history.History, at history.Checkpoint, key kube.Key) Proof {
	why := WhyLeakIsUnseen(h, key)
	switch {
	case at.Cloud != nil && slices.Contains(at.Cloud.Covers, key):
		return Proof{Seen: "the cloud listed its external resource, and no longer does"}
	case at.Cloud != nil && len(at.Cloud.Covers) > 0:
		return Proof{Lacks: "no line of the inventory held the name or the ID of " + key.Kind + " " + key.Name +
			", so its leak cannot be seen"}
	case at.Cloud != nil:
		return Proof{Lacks: NoLineOfInventory}
	case why == "" || h.Expected.Of(key).Calls.SeesDeletion:
		return Proof{Seen: "its external resource could no longer be found"}
	case len(h.CallsFor(key, 0, math.Inf(1))) == 0 && len(h.Imports) == 0:
		return Proof{Lacks: NoViewOfCloud}
	}
	return Proof{Lacks: "it has gone, but a leak cannot be seen, since " + why}
}

func proveHeld(at history.Checkpoint) Proof {
	if !slices.ContainsFunc(at.About, func(config kube.Key) bool { return kube.Deleting(at.Get(config)) }) {
		return Proof{Lacks: "its config was not seen to be deleted"}
	}
	return Proof{Seen: "its config was deleted, and stayed while it was in use"}
}

func proveImported(h history.History, at history.Checkpoint, key kube.Key) Proof {
	for _, i := range importsAt(h, at) {
		if i.Object == key && exists(i) {
			return Proof{Seen: ways[i.As] + ", a second resource became Ready"}
		}
	}
	return Proof{Lacks: "no import of " + key.Kind + " was seen to become Ready"}
}

func proveUpgraded(h history.History, at history.Checkpoint, key kube.Key) Proof {
	if len(h.Kills) == 0 {
		return Proof{Lacks: "the provider was not seen to be upgraded"}
	}
	return proveReconciled(h, at, key, h.Kills[0], "the new provider reconciled it, and changed nothing")
}
