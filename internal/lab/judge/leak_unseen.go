package judge

import (
	"math"
	"net/http"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// LeakUnseen keeps a run from passing when an import that should have told of a leak has not.
var LeakUnseen = &Rule{
	Name: "leak-unseen", Verdict: Unknown,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		for _, want := range h.Expected.Resources {
			if at.Name != scenario.CloudEmpty || at.Cloud != nil || !want.Calls.SeesDeletion {
				continue
			}
			if why := whyNotGone(h, want.Object); why != "" && (want.Calls.Imports || !cloudSaysGone(h, want.Object)) {
				return &Symptom{Resource: want.Object, Evidence: "a leak cannot be seen, since " + why}
			}
		}
		return nil
	},
}

// WhyLeakIsUnseen says why the imports of a clean run do not show that an external resource has gone, or returns "".
func WhyLeakIsUnseen(h history.History, resource kube.Key) string {
	switch live := FirstImport(h, resource); {
	case !exists(live) && cloudSaysGone(h, resource):
		return ""
	case live.As == "":
		return "no import was tried"
	case LacksPolicies(live):
		return "its kind has no management policies, and so no import"
	case !exists(live):
		return "an import does not find even the live resource: " + importSays(h, live)
	}
	return whyNotGone(h, resource)
}

// cloudSaysGone says whether a read that used to succeed was refused by the cloud itself, as the
// last call of a deletion.
func cloudSaysGone(h history.History, resource kube.Key) bool {
	calls := h.CallsFor(resource, 0, math.Inf(1))
	if len(calls) == 0 {
		return false
	}
	last := calls[len(calls)-1]
	return last.Seconds > h.DeletedAt(resource) && !last.IsChange(Reads(h, resource)) &&
		slices.Contains([]int{http.StatusBadRequest, http.StatusNotFound, http.StatusGone}, last.Code) &&
		slices.ContainsFunc(calls, func(c history.Call) bool { return c.Name == last.Name && c.Succeeded() })
}

func whyNotGone(h history.History, resource kube.Key) string {
	after := importsAfterDeletion(h, resource)
	for _, i := range after {
		switch {
		case crossplane.SaysAbsent(i.Second) || slices.Contains(emulatorsIDs(h, i.Seconds), i.ExternalName):
		case exists(i):
			return "the provider's Observe finds it after a delete too, and the cloud may keep deleted ones in sight"
		default:
			return "an import after the deletion does not say that it has gone: " + importSays(h, i)
		}
	}
	if len(after) == 0 {
		return "no import was tried after the deletion"
	}
	return ""
}
