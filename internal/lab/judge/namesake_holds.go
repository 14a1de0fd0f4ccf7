package judge

import (
	"fmt"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// NamesakeHolds finds a config that counts the users of another with its name.
var NamesakeHolds = &Rule{
	Name: "namesake", Summary: "A config is held by a namesake's users", Verdict: Fail,
	Expected: "a config that nothing uses goes", Slow: true,
	find: func(_ history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.ConfigGone || len(at.About) == 0 || at.Get(at.About[0]) == nil {
			return nil
		}
		users := kube.Int(at.Get(at.About[0]), "status", "users")
		return &Symptom{Evidence: fmt.Sprintf("the %s stays, and counts %d users", at.About[0].Kind, users)}
	},
}
