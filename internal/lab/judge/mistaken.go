package judge

import (
	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Mistaken finds a resource that is taken for another, though it has another name and another spec. One that
// goes on to update is no such case: the two then name one external resource, and the provider knows that they differ.
var Mistaken = &Rule{
	Name: "mistaken", Summary: "A new resource is taken for another", Verdict: Fail,
	Expected: "a resource with another name and another spec is created, or says why not",
	find: func(h history.History, at history.Checkpoint) *Symptom {
		want, found := editedResource(h)
		if at.Name != scenario.Beside || !found {
			return nil
		}
		o := at.Get(want.Edit.Beside)
		seesWrites := h.LastSeenAtWork(want.Edit.Beside, at.Seconds) > 0
		// Where the cloud does not show the field, the two may rightly stand for one thing.
		isShown := len(h.Calls) == 0 || want.Edit.Fresh != nil && len(only(want.Edit.Fresh.Held, nil, scenario.NewValue)) > 0
		if !crossplane.AsAwaited(o) || !seesWrites || !isShown || hasCreatedOrChanged(h, at, want) {
			return nil
		}
		return &Symptom{Resource: want.Object, Evidence: "a second " + o.GetKind() + ", with another " + want.Edit.Field +
			", has become Ready with no create and no update"}
	},
}

func hasCreatedOrChanged(h history.History, at history.Checkpoint, want scenario.ExpectedResource) bool {
	beside := want.Edit.Beside
	return h.FirstCreateAt(beside) <= at.Seconds || len(changesBy(h, beside, Reads(h, want.Object), 0, at.Seconds)) > 0
}

func proveBeside(h history.History, at history.Checkpoint, key kube.Key) Proof {
	edit := h.Expected.Of(key).Edit
	if edit == nil {
		return Proof{}
	}
	second := "a second resource with another " + edit.Field
	switch {
	case h.FirstCreateAt(edit.Beside) <= at.Seconds:
		return Proof{Seen: second + " was created beside it"}
	case whyRefused(at.Get(edit.Beside)) != "" || hasCreatedOrChanged(h, at, h.Expected.Of(key)):
		return Proof{Remark: second + " stands for the same external resource, or is refused"}
	}
	return Proof{Lacks: second + " was not seen to be created or refused"}
}
