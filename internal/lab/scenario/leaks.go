package scenario

import (
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
)

const crashesProvider = "it crashes the provider"

func leaksAndRaces() []Scenario {
	return []Scenario{{
		Name:      "create-pending",
		Symptom:   "After a crash in Create, a resource cannot tell what it made, and stops",
		Reports:   []string{"crossplane/crossplane#3037", "crossplane/crossplane-runtime#340"},
		Disturbs:  crashesProvider,
		Provoke:   []Step{crashes(applyManifests)},
		Signature: []Step{cannotDetermineResult},
		Remedy:    []Step{adoptOrphan, recovers, externalsStay},
	}, {
		Name:      "duplicate-after-restart",
		Symptom:   "A restart during an async create makes a second external resource",
		Reports:   []string{"crossplane/upjet#561", "SAP/crossplane-provider-btp#767"},
		Disturbs:  crashesProvider,
		Provoke:   []Step{crashes(applyManifests), liftFaults},
		Signature: []Step{hasDuplicate},
		Remedy:    []Step{deleteOrphans, recovers, externalsStay},
	}, {
		Name:      "foreground-delete",
		Symptom:   "Foreground deletion lets the config go before its resource",
		Reports:   []string{"crossplane/crossplane-runtime#848", "crossplane/crossplane#4661"},
		Provoke:   []Step{applyManifests, becomesHealthy, configIsHeld, deleteConfig, deleteResource(client.PropagationPolicy(metav1.DeletePropagationForeground))},
		Signature: []Step{configGoesFirst},
		Remedy:    []Step{createConfigAgain, resourceGoes},
	}}
}

// crashes runs a step, and waits for the provider to exit.
func crashes(step Step) Step {
	return func(r *Run) error {
		before, err := r.cluster.Exits(r.ctx)
		if err != nil {
			return skip("the provider's exits cannot be seen: " + err.Error())
		}
		if err := step(r); err != nil {
			return err
		}
		var exits int
		if waitErr := r.until("the provider to exit", func() bool {
			exits, err = r.cluster.Exits(r.ctx)
			return err != nil || exits > before
		}); waitErr != nil || err != nil {
			return errors.Join(waitErr, err)
		}
		r.say("sees the provider exit")
		return nil
	}
}

// orphans returns the external resources that the subject does not point to.
func (r *Run) orphans() []*kube.Object {
	name := kube.Annotation(r.resource(), crossplane.ExternalName)
	return slices.DeleteFunc(r.externals(), func(o *kube.Object) bool { return kube.Annotation(o, names.IDAnnotation) == name })
}

func cannotDetermineResult(r *Run) error {
	var orphans []*kube.Object
	stopped := func() bool {
		orphans = r.orphans()
		return failsWith(r.resource(), "cannot determine creation result") && len(orphans) == 1
	}
	if err := r.until("the resource to stop at its pending annotation", func() bool { return stopped() || crossplane.Healthy(r.resource()) }); err != nil {
		return err
	}
	held, err := r.holds(glance, stopped)
	switch {
	case err != nil:
		return err
	case !held && crossplane.Healthy(r.resource()) && len(orphans) == 0:
		return notReproduced("the resource found what it had made")
	case !held:
		return errors.New("the resource should stay stopped, but " + r.standing())
	}
	r.found("the resource says %s", r.synced())
	r.found("nothing points to external resource %s", kube.Annotation(orphans[0], names.IDAnnotation))
	return nil
}

func adoptOrphan(r *Run) error {
	orphans := r.orphans()
	if len(orphans) == 0 {
		return errors.New("the orphan has gone before the remedy")
	}
	id := kube.Annotation(orphans[0], names.IDAnnotation)
	return editResources("sets the external name to "+id+", and removes the pending annotation",
		fmt.Sprintf(`{"metadata":{"annotations":{%q:%q,%q:null}}}`, crossplane.ExternalName, id, crossplane.CreatePending))(r)
}

func hasDuplicate(r *Run) error {
	if err := becomesHealthy(r); err != nil {
		return err
	}
	if err := r.stays(func() bool { return len(r.orphans()) > 0 }, "the resource has one external resource"); err != nil {
		return err
	}
	r.found("one resource is Ready and Synced, and the backend holds %d external resources for it", len(r.externals()))
	return nil
}

func deleteOrphans(r *Run) error {
	for _, o := range r.orphans() {
		r.say("deletes the orphan %s", kube.Annotation(o, names.IDAnnotation))
		if err := r.delete(o); err != nil {
			return err
		}
	}
	return nil
}

func configIsHeld(r *Run) error {
	return r.until("the config to count its user", func() bool { return kube.Int(r.now(r.config), "status", "users") > 0 })
}

func configGoesFirst(r *Run) error {
	configStays := func() bool { return r.now(r.config) != nil }
	// Connect can make the usage again just after the garbage collector has taken it.
	for range tries {
		if err := r.until("the config to go, or a usage to hold it", func() bool { return !configStays() || len(r.all(names.Usage)) > 0 }); err != nil {
			return err
		}
		held, err := r.holds(glance, configStays)
		if err != nil {
			return err
		}
		if !held {
			return missesItsConfig(r)
		}
		for _, usage := range r.all(names.Usage) {
			if slices.Contains(usage.GetFinalizers(), crossplane.ConfigUsageFinalizer) {
				return resourceGoesFirst(r)
			}
			r.say("deletes the usage, which has outlasted the garbage collector")
			if err := r.delete(usage); err != nil {
				return err
			}
		}
	}
	return errors.New("the config stays, though no finalizer protects its usage")
}

func missesItsConfig(r *Run) error {
	// With the config its fault goes too, and the delete that then ends writes
	// Synced=True for a moment.
	if _, err := r.holds(glance, func() bool { return r.resource() != nil }); err != nil {
		return err
	}
	if err := r.until("Connect to miss the config", func() bool { return failsWith(r.resource(), "cannot get referenced ProviderConfig", "not found") }); err != nil {
		return err
	}
	r.found("the config is gone; the resource keeps its finalizer, and says %s", r.synced())
	return nil
}

func resourceGoesFirst(r *Run) error {
	if err := liftFaults(r); err != nil {
		return err
	}
	if err := r.until("the resource and then its config to go", func() bool { return r.resource() == nil && r.now(r.config) == nil }); err != nil {
		return err
	}
	return notReproduced("the config stayed until the resource had gone")
}

func createConfigAgain(r *Run) error {
	r.say("creates the config again, without the fault")
	config := r.config.DeepCopy()
	unstructured.RemoveNestedField(config.Object, "spec", "faults")
	return r.create(config)
}
