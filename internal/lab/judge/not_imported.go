package judge

import (
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// NotImported finds a second resource that does not take over the first one's external resource.
var NotImported = &Rule{
	Name: "not-imported", Summary: "An import does not become Ready", Verdict: Fail,
	Expected: "a new resource with the same external name becomes Ready, and keeps that name",
	find: func(h history.History, at history.Checkpoint) *Symptom {
		for _, i := range importsAt(h, at) {
			switch name := kube.Annotation(i.Second, crossplane.ExternalName); {
			case LacksPolicies(i):
			case !exists(i):
				return &Symptom{Resource: i.Object, Evidence: ways[i.As] + ", " + importSays(h, i)}
			case i.ExternalName != "" && name != i.ExternalName:
				return &Symptom{
					Resource: i.Object, Evidence: ways[i.As] + ", the external name went from " + i.ExternalName + " to " + name,
				}
			}
		}
		return nil
	},
}

var ways = map[scenario.Import]string{
	scenario.Observe: "with Observe alone", scenario.Manage: "with full policies",
	scenario.Restore: "restored with no status",
}

// importsAt returns the imports that a checkpoint is about: those since the one before it.
func importsAt(h history.History, at history.Checkpoint) []history.Import {
	var since float64
	if n := len(h.Checkpoints); n > 1 {
		since = h.Checkpoints[n-2].Seconds
	}
	return slices.DeleteFunc(slices.Clone(h.Imports), func(i history.Import) bool {
		return at.Name != scenario.Imported || i.Seconds < since || i.Seconds > at.Seconds
	})
}
