package judge

import (
	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// NotTried finds a provider that has not done what a plan needs in order to try it. A checkpoint waits for that.
var NotTried = &Rule{
	Name: "not-tried", Verdict: Unknown, Blocks: true, Slow: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		switch {
		case at.Name == scenario.Idle:
			return because("the provider does not take these policies", firstResource(at, crossplane.RefusesPolicies))
		case at.Name == scenario.Upgraded && len(h.Kills) > 0 && len(at.Unreadable) == 0:
			return notReconciledSince(h, at, h.Kills[0])
		case at.Name == scenario.Settled && len(h.Calls)+len(h.Wakes) > 0:
			return notReconciledSince(h, at, h.Last(scenario.Idle).Seconds)
		case at.Name == scenario.Updated:
			return updateIsPending(h, at)
		case at.Name == scenario.Edited || at.Name == scenario.Repaired || at.Name == scenario.Rotated:
			return outcomeIsPending(h, at)
		case at.Name == scenario.Connected && len(at.Usages) == 0:
			notReady := firstResource(at, func(o *kube.Object) bool { return !crossplane.AsAwaited(o) })
			return because("no resource could use that kind of config with the example's spec", notReady)
		}
		return nil
	},
}

func because(reason string, s *Symptom) *Symptom {
	if s != nil {
		s.Evidence = reason + ": " + s.Evidence
	}
	return s
}

func notReconciledSince(h history.History, at history.Checkpoint, since float64) *Symptom {
	return because("the provider was not seen to reconcile the resource", firstResource(at, func(o *kube.Object) bool {
		return h.LastSeenAtWork(kube.KeyOf(o), at.Seconds) <= since
	}))
}

// outcomeIsPending is for a derived edit, a drift, or a new value in a Secret.
func outcomeIsPending(h history.History, at history.Checkpoint) *Symptom {
	var u update
	switch want, isEdited := editedResource(h); {
	case at.Name == scenario.Repaired:
		u = repairOf(h, at)
	case at.Name == scenario.Rotated && len(at.About) > 0:
		u = rotationOf(h, at)
	case at.Name == scenario.Edited && isEdited:
		u = editOf(h, at, want)
	}
	if u.state != updatePending {
		return nil
	}
	return &Symptom{Evidence: u.words}
}

// updateIsPending leaves a resource that shows an error to the rule not-updated.
func updateIsPending(h history.History, at history.Checkpoint) (pending *Symptom) {
	for _, want := range h.Expected.Resources {
		o := at.Get(want.Object)
		if o == nil || !crossplane.AsAwaited(o) {
			return nil
		}
		switch u := updateOf(h, at, want); u.state {
		case updateMissing:
			return nil
		case updatePending:
			pending = &Symptom{Resource: want.Object, Evidence: u.words}
		}
	}
	return pending
}
