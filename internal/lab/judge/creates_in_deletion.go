package judge

import (
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/text"
)

// CreatesInDeletion finds a deletion that makes a new external resource, as Terraform's does for a
// diff that needs a replacement.
var CreatesInDeletion = &Rule{
	Name: "creates-in-deletion", Summary: "A deletion creates", Expected: "a deletion creates nothing", Verdict: Fail,
	Always: true, Permanent: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		for _, want := range h.Expected.Resources {
			count := countCreatesInDeletion(h, want.Object, at.Seconds)
			if count == 0 {
				continue
			}
			return &Symptom{
				Resource: want.Object, Known: "delete-creates-replacement", StopsRun: count >= mostCreatesInDeletion,
				Evidence: "after the resource was deleted, the provider made " + text.Count(count, "new external resource"),
			}
		}
		return nil
	},
}

// mostCreatesInDeletion is how many show that the deletion will never end.
const mostCreatesInDeletion = 3

// countCreatesInDeletion leaves out a first create that was still under way. Some APIs delete by a
// call that looks like the create, so such a call counts only after another change.
func countCreatesInDeletion(h history.History, resource kube.Key, by float64) (count int) {
	deleted := h.DeletedAt(resource)
	if deleted > by {
		return 0
	}
	for i, seconds := range madeInBackend(h, resource, by) {
		if i > 0 && seconds > deleted {
			count++
		}
	}
	creates := createCalls(h, resource, by)
	beforeCreate := h.CallsFor(resource, 0, h.FirstCreateAt(resource))
	hasDeleted := false
	for _, c := range h.CallsFor(resource, deleted, by) {
		isObserve := slices.ContainsFunc(beforeCreate, func(other history.Call) bool { return other.Name == c.Name })
		isThis := func(create history.Call) bool { return create.Moment == c.Moment && create.Name == c.Name }
		switch i := slices.IndexFunc(creates, isThis); {
		case i > 0 && hasDeleted:
			count++
		case i < 0 && c.Succeeded() && c.IsChange(Reads(h, resource)) && !isObserve:
			hasDeleted = true
		}
	}
	return count
}
