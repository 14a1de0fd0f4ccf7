package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// ImportChanges finds an import that changes the cloud. An update is no fault of the import's if
// the first resource updates at each reconcile too, or if the provider writes a resource's own
// name into its spec, as for a tag.
var ImportChanges = &Rule{
	Name: "import-changes", Summary: "An import changes the cloud", Verdict: Fail,
	Expected: "a new resource with the same external name changes nothing", ShowsOnce: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		for _, i := range importsAt(h, at) {
			changes := namesOf(changesBy(h, history.SecondOf(i.Object), Reads(h, i.Object), i.Seconds, i.Ended))
			if len(changes) == 0 || i.Second == nil || isExpectedUpdate(h, i) {
				continue
			}
			return &Symptom{Resource: i.Object, Evidence: ways[i.As] + ", the second resource went on to: " +
				strings.Join(distinct(changes), ", ")}
		}
		return nil
	},
}

func isExpectedUpdate(h history.History, i history.Import) bool {
	second := history.SecondOf(i.Object)
	reported := operations(h, second, i.Seconds, i.Ended)
	if i.As == scenario.Observe || slices.ContainsFunc(reported, func(verb string) bool { return verb != "update" }) {
		return false
	}
	hasOwnName := strings.Contains(fmt.Sprint(kube.FieldsAt(i.Second, "spec", "forProvider")), second.Name)
	return hasOwnName || loops(h, i.Object)
}

// loops says whether a resource has changed the cloud between an idle checkpoint and a settled or steady one.
func loops(h history.History, resource kube.Key) bool {
	for i, c := range h.Checkpoints {
		if i > 0 && (c.Name == scenario.Settled || c.Name == scenario.Steady) && h.Checkpoints[i-1].Name == scenario.Idle &&
			len(Changes(h, resource, h.Checkpoints[i-1].Seconds, c.Seconds)) > 0 {
			return true
		}
	}
	return false
}
