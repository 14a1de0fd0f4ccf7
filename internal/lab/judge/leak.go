package judge

import (
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Leak finds an external resource that has outlived its resource.
var Leak = &Rule{
	Name: "leak", Summary: "An external resource leaks",
	Expected: "the external resource goes with its resource", Verdict: Fail,
	Slow: true, NeedsCloud: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.CloudEmpty {
			return nil
		}
		if externals, _ := listed(at); len(externals) > len(emulatorsIDs(h, at.Seconds)) {
			return &Symptom{Evidence: "the resources are gone, and the cloud still holds " + strings.Join(externals, ", ")}
		}
		for _, want := range h.Expected.Resources {
			if evidence := leakOf(h, want, at); evidence != "" && at.Cloud == nil {
				return &Symptom{Resource: want.Object, Evidence: evidence}
			}
		}
		return nil
	},
}

// hasLeakedAfterDeletion says whether an import has found a resource's external resource after its deletion.
func hasLeakedAfterDeletion(h history.History, resource kube.Key) bool {
	at := h.Last(scenario.CloudEmpty)
	return at.Name != "" && leakOf(h, h.Expected.Of(resource), at) != ""
}

// isProvedGone says whether an import, or the cloud itself, has shown that it is no longer there.
func isProvedGone(h history.History, resource kube.Key) bool {
	return h.Last(scenario.CloudEmpty).Name != "" && WhyLeakIsUnseen(h, resource) == ""
}

// leakOf asks the provider's own Observe. Clouds keep some deleted things in sight, so what that
// finds is a leak only if it finds nothing after a clean run, or if nothing was done to delete it.
func leakOf(h history.History, want scenario.ExpectedResource, at history.Checkpoint) string {
	key := want.Object
	calls := changeCalls(h, key, Reads(h, key), h.DeletedAt(key), at.Seconds)
	mayHaveArrived := func(c history.Call) bool { return c.Code != 0 || c.Fault == "" }
	idle := len(Changes(h, key, h.DeletedAt(key), at.Seconds)) == 0 ||
		len(calls) > 0 && !slices.ContainsFunc(calls, mayHaveArrived)
	for _, i := range importsAfterDeletion(h, key) {
		switch {
		case !exists(i) || slices.Contains(emulatorsIDs(h, at.Seconds), i.ExternalName):
		case i.As == scenario.Original && isEditedGone(h, key):
			return "the resource is gone, but the provider's Observe still finds what it stood for before its edit"
		case idle && len(Reads(h, key)) > 0:
			return "the resource is gone, but no call has deleted " + i.ExternalName +
				", and the provider's Observe still finds it"
		case want.Calls.SeesDeletion:
			return "the resource is gone, but the provider's Observe still finds " + i.ExternalName
		}
	}
	// Where no import works, the calls alone can show it, unless another resource's deletion may have taken it along.
	if len(h.Expected.Resources) == 1 && idle && len(Reads(h, key)) > 0 && !exists(FirstImport(h, key)) &&
		len(Changes(h, key, 0, h.Last(scenario.Ready).Seconds)) > 0 && !want.Calls.Imports && !cloudSaysGone(h, key) {
		return "the resource is gone, but no call has changed the cloud since its deletion"
	}
	return ""
}

// isEditedGone says whether what an edited resource has last stood for can no longer be found.
func isEditedGone(h history.History, resource kube.Key) bool {
	return h.Expected.Of(resource).Edit != nil && slices.ContainsFunc(importsAfterDeletion(h, resource),
		func(i history.Import) bool { return i.As == scenario.Observe && crossplane.SaysAbsent(i.Second) })
}

func importsAfterDeletion(h history.History, resource kube.Key) []history.Import {
	return slices.DeleteFunc(slices.Clone(h.Imports),
		func(i history.Import) bool { return i.Object != resource || i.Seconds < h.DeletedAt(resource) })
}
