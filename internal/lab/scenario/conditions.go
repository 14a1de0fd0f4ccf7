package scenario

import (
	"errors"
	"fmt"

	"github.com/provider-repro/provider-repro/internal/kube"
)

func misleadingConditions() []Scenario {
	return []Scenario{{
		Name:    "synced-during-update",
		Symptom: "A resource says Synced while its update has not finished",
		Reports: []string{"crossplane/crossplane-runtime#941", "crossplane/upjet#609"},
		Provoke: []Step{applyManifests, becomesHealthy, changeTags, updateStarts},
		Signature: []Step{
			claimsSynced("once the update has started"),
			// A pause overwrites Synced, so what follows it must be a new write.
			pause, editResources("removes the annotation, which forces a reconcile", unpaused),
			claimsSynced("again on a forced reconcile"),
		},
		Remedy: []Step{
			editConfig("sets asyncCondition: ReconcilePending on the config", `{"asyncCondition":"ReconcilePending"}`),
			saysPending, liftFaults, newTagsArrive, updatedOnce,
		},
	}}
}

func updateStarts(r *Run) error {
	return r.until("the update to start", func() bool { return r.updates() > 0 })
}

func claimsSynced(when string) Step {
	return func(r *Run) error {
		if err := r.until("a reconcile", func() bool { return !saysPaused(r.resource()) }); err != nil {
			return err
		}
		misleads, err := r.holds(glance, func() bool { return r.synced().Status == "True" && !r.hasNewTags() })
		switch {
		case err != nil:
			return err
		case r.hasNewTags() || r.synced().Reason == "ReconcileError":
			return errors.New("the update should hang, but " + r.standing())
		case !misleads:
			return notReproduced("during the update the resource says %s", r.synced())
		}
		r.say("sees %s, while the backend has the old tags", r.synced())
		r.found("%s, the resource says %s, while the backend's tags are %s", when, r.synced(), tagsOf(r.external()))
		return nil
	}
}

func saysPending(r *Run) error {
	if err := r.until("Synced to say ReconcilePending", func() bool { return r.synced().Reason == "ReconcilePending" }); err != nil {
		return err
	}
	r.found("with the toggle the resource says %s", r.synced())
	return nil
}

// updates counts the event that the reconciler records for each Update.
func (r *Run) updates() (n int64) {
	for _, e := range r.all(kube.Event) {
		if kube.String(e, "reason") == "UpdatedExternalResource" {
			n += kube.Int(e, "count")
		}
	}
	return n
}

func updatedOnce(r *Run) error {
	if n := r.updates(); n != 1 {
		return fmt.Errorf("the provider's Update ran %d times, and should have run once", n)
	}
	r.found("Update ran once")
	return nil
}
