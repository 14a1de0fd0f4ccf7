package judge

import "github.com/provider-repro/provider-repro/internal/lab/history"

// InventoryFailed keeps a run from passing when the rules that need the cloud could not see it.
var InventoryFailed = &Rule{
	Name: "inventory-failed", Verdict: Unknown,
	find: func(_ history.History, at history.Checkpoint) *Symptom {
		if at.Cloud == nil || at.Cloud.Error == "" {
			return nil
		}
		return &Symptom{Evidence: at.Cloud.Error}
	},
}
