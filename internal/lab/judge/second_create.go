package judge

import (
	"fmt"
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// SecondCreate is all that can be said of a second create, where neither the cloud nor an ID shows what it made.
var SecondCreate = &Rule{
	Name: "second-create", Summary: "The provider creates twice, which may be a duplicate", Verdict: Unknown,
	Expected: "as many creates as a clean run has",
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if at.Name != scenario.Ready || h.Expected.Externals > 0 {
			return nil
		}
		again := createdAgain(h, at)
		for _, want := range h.Expected.Resources {
			if want.Calls.Create == "" {
				continue
			}
			again = slices.DeleteFunc(again, func(key kube.Key) bool { return key == want.Object })
			made, _ := creates(h, want, at.Seconds)
			if len(made) > want.Calls.Creates && want.Calls.ID == "" && !want.Calls.ByName {
				return &Symptom{Resource: want.Object, Evidence: fmt.Sprintf(
					"the cloud has carried out %s %d times, and its replies have no ID", want.Calls.Create, len(made))}
			}
		}
		if len(again) == 0 {
			return nil
		}
		return &Symptom{
			Resource: again[0],
			Evidence: fmt.Sprintf("the provider reported %d creates", h.Count("create", again[0], at.Seconds)),
		}
	},
}

func createdAgain(h history.History, at history.Checkpoint) (resources []kube.Key) {
	for _, want := range h.Expected.Resources {
		if want.Creates > 0 && h.Count("create", want.Object, at.Seconds) > want.Creates {
			resources = append(resources, want.Object)
		}
	}
	return resources
}
