package judge

import (
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// Unreadable finds a stored object that the new CRD, or its conversion webhook, cannot give back.
var Unreadable = &Rule{
	Name: "unreadable", Summary: "An object can no longer be read", Verdict: Fail, Blocks: true,
	Expected: "each object can be read as its manifest names it",
	find: func(_ history.History, at history.Checkpoint) *Symptom {
		if len(at.Unreadable) == 0 {
			return nil
		}
		return &Symptom{Evidence: strings.Join(at.Unreadable, "; ")}
	},
}
