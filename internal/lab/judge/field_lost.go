package judge

import (
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// FieldLost finds a field of a spec that an upgrade has dropped or changed.
var FieldLost = &Rule{
	Name: "field-lost", Summary: "An upgrade loses a field", Verdict: Fail,
	Expected: "each field of the spec keeps its value",
	find: func(h history.History, at history.Checkpoint) *Symptom {
		for _, before := range h.Last(scenario.Idle).Resources {
			now := at.Get(kube.KeyOf(before))
			if at.Name != scenario.Upgraded || now == nil {
				continue
			}
			want, got := kube.Leaves(before.Object["spec"], "spec"), kube.Leaves(now.Object["spec"], "spec")
			if lost := differing(want, got); len(lost) > 0 {
				return &Symptom{Resource: kube.KeyOf(before), Evidence: contrast(lost, want, got)}
			}
		}
		return nil
	},
}
