package judge

import (
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// ConfigNotHeld finds a config that has gone from under its user.
var ConfigNotHeld = &Rule{
	Name: "unheld", Summary: "A config that is in use can be deleted", Verdict: Fail,
	Expected: "the config stays while a resource uses it",
	find: func(_ history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.ConfigHeld || len(at.About) == 0 || at.Get(at.About[0]) != nil {
			return nil
		}
		return &Symptom{Evidence: "the " + at.About[0].Kind + " is gone, though a resource still uses it"}
	},
}
