package judge

import (
	"regexp"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// NotUpdated takes an update as done once status.atProvider shows it. Where a kind has no
// such field, the provider's own report must do.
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
			now, reported := Fields(h, o), h.Count("update", want.Object, at.Seconds) > 0
			wrong := slices.DeleteFunc(differing(want.Update, now), func(path string) bool {
				_, shown := kube.FieldsAt(o, "status", "atProvider")[topField.FindStringSubmatch(path + ".")[1]]
				return !shown && reported
			})
			if len(wrong) > 0 {
				return &Symptom{Resource: want.Object, Evidence: contrast(wrong, want.Update, now) + ". " + says(o)}
			}
		}
		return firstResource(at, func(o *kube.Object) bool { return !crossplane.AsAwaited(o) })
	},
}

var topField = regexp.MustCompile(`^(?:status\.atProvider\.)?([^.\[]*)`)
