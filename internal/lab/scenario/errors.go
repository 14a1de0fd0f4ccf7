package scenario

import (
	"errors"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

func providerErrors() []Scenario {
	ready := func(r *Run) bool { return kube.ConditionOf(r.resource(), "Ready").Status == "True" }
	gone := func(r *Run) bool { return r.resource() == nil }
	const outage = `{"outcome":"Fail","error":"ServiceUnavailable"}`

	return []Scenario{{
		Name:      "expired-credentials",
		Symptom:   "The credentials have expired",
		Provoke:   []Step{applyManifests},
		Signature: []Step{retries(ready, "cannot extract credentials", "ExpiredCredentials")},
		Remedy:    []Step{rotateSecret, recovers},
	}, {
		Name:      "quota-exceeded",
		Symptom:   "A create fails on a quota",
		Provoke:   []Step{applyManifests},
		Signature: []Step{retries(ready, "failed to create the resource", "QuotaExceeded")},
		Remedy:    []Step{liftFaults, recovers},
	}, {
		Name:      "invalid-configuration",
		Symptom:   "The API server takes a spec that the cloud refuses",
		Provoke:   []Step{applyManifests},
		Signature: []Step{retries(ready, "failed to create the resource", "InvalidConfiguration")},
		Remedy:    []Step{editResources("corrects the Password's length to 16", `{"spec":{"forProvider":{"length":16}}}`), recovers},
	}, {
		Name:      "network-timeout",
		Symptom:   "Connect waits, then times out",
		Provoke:   []Step{applyManifests},
		Signature: []Step{retries(ready, "connect failed", "NetworkTimeout")},
		Remedy:    []Step{liftFaults, recovers},
	}, {
		Name:      "access-denied",
		Symptom:   "An update is denied while reads work, so the resource stays Ready",
		Provoke:   []Step{applyManifests, becomesHealthy, changeTags},
		Signature: []Step{retries((*Run).hasNewTags, "failed to update the resource", "AccessDenied"), staysReady},
		Remedy:    []Step{liftFaults, newTagsArrive},
	}, {
		Name:    "api-outage",
		Symptom: "Every call fails, and a deletion waits",
		Provoke: []Step{
			applyManifests, becomesHealthy,
			editConfig("makes every call fail", `{"faults":{"connect":`+outage+`,"observe":`+outage+`,"create":`+outage+`,"update":`+outage+`,"delete":`+outage+`}}`),
			func(r *Run) error {
				return r.until("the outage to show", func() bool { return failsWith(r.resource(), "ServiceUnavailable") })
			},
			deleteResource(),
		},
		Signature: []Step{retries(gone, "ServiceUnavailable"), externalsStay},
		Remedy:    []Step{liftFaults, resourceGoes},
	}, {
		Name:     "provider-crash",
		Symptom:  "The provider crashes at each start, and its resources go on saying Synced",
		Disturbs: crashesProvider,
		Provoke: []Step{
			applyManifests, becomesHealthy,
			crashes(editConfig("makes Connect crash the provider", `{"faults":{"connect":{"outcome":"Crash"}}}`)),
			crashes(changeTags),
		},
		Signature: []Step{conditionsAreStale},
		Remedy:    []Step{liftFaults, newTagsArrive},
	}, {
		Name:      "deleted-externally",
		Symptom:   "A resource says Ready after its external resource has been deleted",
		Provoke:   []Step{applyManifests, becomesHealthy},
		Signature: []Step{deletionGoesUnseen},
		Remedy:    []Step{comesBackUnderANewName},
	}}
}

// retries checks that an error shows in Synced, and that upstream backs off: the
// pause between two failures outgrows the first backoff, which is a second.
func retries(succeeded func(*Run) bool, words ...string) Step {
	return func(r *Run) error {
		var pauses []time.Duration
		if err := r.until("the error to show, and to be retried with backoff", func() bool {
			pauses = r.pauses()
			return succeeded(r) || (failsWith(r.resource(), words...) && len(pauses) > 0 && slices.Max(pauses) >= 1900*time.Millisecond)
		}); err != nil {
			return err
		}
		if succeeded(r) {
			return notReproduced("the call succeeded")
		}
		r.say("sees it retried after pauses of %v", pauses)
		r.found("the resource says %s", r.synced())
		r.found("its warning events show retries after pauses of %v", pauses)
		return nil
	}
}

// pauses returns the times between the subject's failures.
func (r *Run) pauses() (all []time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for i := 1; i < len(r.failures); i++ {
		all = append(all, r.failures[i].Sub(r.failures[i-1]).Round(100*time.Millisecond))
	}
	return all
}

func recovers(r *Run) error {
	if err := becomesHealthy(r); err != nil {
		return err
	}
	r.found("after the remedy the resource is Ready and Synced")
	return nil
}

func rotateSecret(r *Run) error {
	r.say("rotates the Secret; nothing watches it, so the next retry finds it")
	return r.patch(kube.Named(kube.Secret, r.Name, "credentials"), `{"stringData":{"credentials":"{\"token\":\"rotated\"}"}}`)
}

func staysReady(r *Run) error {
	if kube.ConditionOf(r.resource(), "Ready").Status != "True" {
		return errors.New("the resource should stay Ready, but " + r.standing())
	}
	r.found("the resource stays Ready, and the backend's tags are %s", tagsOf(r.external()))
	return nil
}

func conditionsAreStale(r *Run) error {
	if !crossplane.Healthy(r.resource()) {
		return notReproduced("the resource reports the crash: %s", r.synced())
	}
	if r.hasNewTags() {
		return errors.New("a crashing provider should reconcile nothing, but the new tags have reached the backend")
	}
	r.say("sees %s, while the backend has the old tags", r.synced())
	r.found("after two crashes the resource still says %s, while the backend's tags are %s", r.synced(), tagsOf(r.external()))
	return nil
}

// deletionGoesUnseen deletes the external resource. The reconciles that trail a
// creation may see that by chance, so only a provider that always does is cleared.
func deletionGoesUnseen(r *Run) error {
	ready := func() bool { return crossplane.Healthy(r.resource()) }
	for range tries {
		if _, err := r.holds(glance, ready); err != nil {
			return err
		}
		external, name := r.external(), kube.Annotation(r.resource(), crossplane.ExternalName)
		if external == nil {
			return errors.New("the resource points to no external resource: " + r.standing())
		}
		r.say("deletes the backend object, behind the provider's back")
		if err := r.delete(external); err != nil {
			return err
		}
		unseen, err := r.holds(glance, func() bool { return ready() && len(r.externals()) == 0 })
		if err != nil {
			return err
		}
		if unseen {
			r.found("external resource %s is gone, yet %s later the resource is Ready and Synced", name, glance)
			return nil
		}
		if err := becomesHealthy(r); err != nil {
			return err
		}
	}
	return notReproduced("the provider saw each of %d deletions within %s", tries, glance)
}

func comesBackUnderANewName(r *Run) error {
	old := kube.Annotation(r.resource(), crossplane.ExternalName)
	if err := editResources("annotates the resource, so as not to wait for the poll", `{"metadata":{"annotations":{"example.org/reconcile":"now"}}}`)(r); err != nil {
		return err
	}
	if err := becomesHealthy(r); err != nil {
		return err
	}
	r.found("the next reconcile made %s in place of %s", kube.Annotation(r.resource(), crossplane.ExternalName), old)
	return nil
}
