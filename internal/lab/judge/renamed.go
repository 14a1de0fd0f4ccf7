package judge

import "github.com/provider-repro/provider-repro/internal/lab/history"

// Renamed finds a Ready resource that has come to stand for another external resource.
var Renamed = &Rule{
	Name: "renamed", Summary: "The external name changes", Verdict: Fail, Permanent: true,
	Expected: "the external name stays as it was when the resource became Ready",
	find: func(h history.History, at history.Checkpoint) *Symptom {
		renames := h.Renames()
		if len(renames) == 0 || renames[0].Seconds > at.Seconds {
			return nil
		}
		// An edit may ask for another name, and a repair may get one.
		_, isEdited := h.EditedAt(renames[0].Object, renames[0].Seconds)
		if isEdited && h.Expected.Of(renames[0].Object).Edit != nil || len(h.Drifts) > 0 {
			return nil
		}
		return &Symptom{Resource: renames[0].Object, Evidence: "the external name changed: " + renames[0].String()}
	},
}
