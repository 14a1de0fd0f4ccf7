package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Exposed finds a Secret's value where those who may not read Secrets can see it.
var Exposed = &Rule{
	Name: "exposed", Summary: "A Secret's value is exposed", Verdict: Fail,
	Expected: "no Secret's value is in the provider's log, in an event or in a resource",
	find: func(_ history.History, at history.Checkpoint) *Symptom {
		if at.Search == nil || len(at.Search.Found) == 0 {
			return nil
		}
		return &Symptom{Evidence: strings.Join(at.Search.Found, "; ")}
	},
}

// SecretIgnored finds a new value in a Secret that does not reach the cloud.
var SecretIgnored = &Rule{
	Name: "secret-ignored", Summary: "A new value in a Secret does not arrive", Verdict: Fail, Slow: true,
	Expected: "the provider sends the new value, or says why not",
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.Rotated || len(at.About) == 0 {
			return nil
		}
		if u := rotationOf(h, at); u.state == updateMissing {
			return &Symptom{Resource: at.About[0], Evidence: u.words + ". " + says(at.Get(at.About[0]))}
		}
		return nil
	},
}

// ConnectionChanges finds a connection Secret that a restart of the provider changes.
var ConnectionChanges = &Rule{
	Name: "connection-changes", Summary: "A restart changes a connection Secret", Verdict: Fail,
	Expected: "each key of a connection Secret keeps its value",
	find: func(h history.History, at history.Checkpoint) *Symptom {
		idle := h.Last(scenario.Idle).Secrets
		renewed := differing(h.Last(scenario.Ready).Secrets, idle) // Some tokens are new at each reconcile.
		keys := slices.DeleteFunc(differing(idle, at.Secrets), func(key string) bool { return slices.Contains(renewed, key) })
		if at.Name != scenario.Restarted || len(keys) == 0 {
			return nil
		}
		return &Symptom{Evidence: "a connection Secret has lost or changed the value of " + strings.Join(keys, ", ")}
	},
}

// rotationOf says whether the last planted value has arrived, for the resource that a checkpoint is about.
func rotationOf(h history.History, at history.Checkpoint) update {
	key, o := at.About[0], at.Get(at.About[0])
	if len(h.Plantings) == 0 || o == nil {
		return update{updateUnseen, "no new value was seen to be planted"}
	}
	planted := h.Plantings[len(h.Plantings)-1].Seconds
	hasSent := func(sort string, since float64) bool {
		return slices.ContainsFunc(h.CallsFor(key, since, at.Seconds), func(c history.Call) bool {
			return len(only(c.Sent, nil, sort)) > 0
		})
	}
	sent, lastChange := countSending(h, key, planted, at.Seconds)
	isQuiet := hasQuietReconcile(h, key, lastChange, at.Seconds)
	// A template can put a value in each request, for which the provider need change nothing.
	isInTemplate := crossplane.SecretPlaceholder.MatchString(fmt.Sprint(o.Object["spec"]))
	switch why := whyRefused(o); {
	case why != "" && MayPass(h, o):
		return update{updateUnseen, "the cloud has failed: " + LastError(h, o, at.Seconds)}
	case why != "":
		return update{updateRefused, "the resource says " + why}
	case hasSent(scenario.NewValue, planted):
		return update{updateArrived, "the provider has sent it to the cloud"}
	case updatesAnyway(h, key, planted):
		return update{updateUnseen, "the provider updates at each reconcile anyway, and its calls cannot be seen"}
	case !isQuiet && sent < repeatedUpdates || crossplane.IsBusy(o):
		return update{updatePending, "no quiet reconcile was seen after the Secret had changed"}
	case hasSent(scenario.OldValue, 0):
		return update{updateMissing, "the provider has sent the Secret's first value to the cloud, and never its new one"}
	case !isQuiet:
		return update{updateUnseen, "the provider updates at each reconcile"}
	case sent > 0:
		return update{updateArrived, "the provider has updated, and has then found nothing more to change"}
	case isInTemplate || len(h.Calls) > 0:
		return update{updateUnseen, "not even its first value was seen to reach the cloud"}
	}
	return update{updateMissing, "the Secret has a new value, and the provider has changed nothing for it"}
}

func proveRotated(h history.History, at history.Checkpoint, key kube.Key) Proof {
	if !slices.Contains(at.About, key) {
		return Proof{}
	}
	switch u := rotationOf(h, at); u.state {
	case updateArrived:
		return Proof{Seen: "a new value in its Secret has arrived"}
	case updateRefused:
		return Proof{Seen: "a new value in its Secret is refused, with a reason"}
	default:
		return Proof{Lacks: "a new value in its Secret cannot be followed, since " + u.words}
	}
}

func proveSearched(at history.Checkpoint) Proof {
	if at.Search == nil {
		return Proof{Lacks: "no search for its Secrets' values was seen to end"}
	}
	return Proof{Seen: "no Secret's value is in " + strings.Join(at.Search.Places, ", or in ")}
}

func proveRestarted(h history.History, at history.Checkpoint, key kube.Key) Proof {
	if len(h.Kills) == 0 || len(at.Secrets) == 0 {
		return Proof{Lacks: "no connection Secret was seen before and after a restart"}
	}
	return proveReconciled(h, at, key, h.Kills[0], "its connection Secret is the same after a restart")
}
