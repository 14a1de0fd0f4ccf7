package judge

import (
	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// NotUpdated finds an edit that has not reached the cloud.
var NotUpdated = &Rule{
	Name: "not-updated", Summary: "An update does not arrive", Verdict: Fail,
	Expected: "the resource takes the update, and is Ready and Synced again", Blocks: true, Slow: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.Updated {
			return nil
		}
		for _, want := range h.Expected.Resources {
			o := at.Get(want.Object)
			if o == nil {
				return gone(want.Object)
			}
			if u := updateOf(h, at, want); u.state == updateMissing {
				return &Symptom{Resource: want.Object, Evidence: u.words + ". " + says(o)}
			}
		}
		return firstResource(at, func(o *kube.Object) bool { return !crossplane.AsAwaited(o) })
	},
}
