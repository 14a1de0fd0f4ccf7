package scenario

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// The steps that follow a namespace through its deletion.

const (
	// sweepInterval is longer than the namespace controller's pause between sweeps.
	sweepInterval = 10 * time.Second
	// glance is how long a symptom must stay where nothing periodic marks time.
	glance = 3 * time.Second
	// tries is how often a step starts again when upstream wins a race.
	tries = 4
)

func deleteNamespace(r *Run) error {
	r.say("deletes the namespace; the namespace controller sweeps it in 5 s")
	return r.delete(kube.Named(kube.Namespace, "", r.Name))
}

// sticksWith checks that the resources hold the namespace, with this error.
func sticksWith(words ...string) Step {
	return func(r *Run) error {
		return r.sticks(strings.Join(words, " … "), func(o *kube.Object) bool { return failsWith(o, words...) })
	}
}

// failsOnceSwept is sticksWith as set-up: it does not wait for a further sweep.
func failsOnceSwept(words string) Step {
	return func(r *Run) error {
		return r.untilStuck(words, r.allHeld(func(o *kube.Object) bool { return failsWith(o, words) }))
	}
}

func (r *Run) sticks(symptom string, shows func(*kube.Object) bool) error {
	stuck := r.allHeld(shows)
	if err := r.untilStuck(symptom, stuck); err != nil {
		return err
	}
	r.found("the resource keeps its finalizer, and says %s", r.synced())
	return r.staysOverASweep(stuck)
}

// allHeld returns a check that every resource is swept, held, and shows a symptom.
func (r *Run) allHeld(shows func(*kube.Object) bool) func() bool {
	return func() bool {
		return r.resource() != nil && kube.ConditionOf(r.namespace(), "NamespaceFinalizersRemaining").Status == "True" &&
			!slices.ContainsFunc(r.resources(), func(o *kube.Object) bool {
				return !kube.Deleting(o) || !slices.Contains(o.GetFinalizers(), crossplane.ManagedFinalizer) || !shows(o)
			})
	}
}

func (r *Run) untilStuck(symptom string, stuck func() bool) error {
	if err := r.until("the namespace to go, or to stick with "+symptom, func() bool { return r.namespace() == nil || stuck() }); err != nil {
		return err
	}
	if r.namespace() != nil {
		return nil
	}
	if err := nothingIsLeft(r); err != nil {
		return err
	}
	return notReproduced("the namespace finished terminating by itself")
}

func (r *Run) staysOverASweep(stuck func() bool) error {
	// A reconcile that falls inside an async retry clears Synced until the next.
	for range tries {
		if stayed, err := r.outlastsASweep(stuck); stayed || err != nil {
			return err
		}
		if err := r.untilStuck("the same symptom", stuck); err != nil {
			return err
		}
	}
	return errors.New("the symptom comes and goes: " + r.standing())
}

// outlastsASweep says whether a symptom does, and if so records it.
func (r *Run) outlastsASweep(stuck func() bool) (bool, error) {
	if !r.audited("the namespace controller's sweeps") {
		if held, err := r.holds(sweepInterval, stuck); !held || err != nil {
			return false, err
		}
		r.found("the namespace stays Terminating for a further %s", sweepInterval)
		return true, nil
	}
	if err := r.nextSweep(stuck); err != nil || !stuck() {
		return false, err
	}
	r.mu.Lock()
	r.emit(LaneNamespace, Deleting, "is swept again, and stays")
	r.mu.Unlock()
	r.found("the namespace stays Terminating over a further sweep")
	return true, nil
}

// nextSweep waits for one more sweep, or until while is false.
func (r *Run) nextSweep(while func() bool) error {
	before := len(r.sweeps())
	return r.until("a further sweep", func() bool { return len(r.sweeps()) > before || !while() })
}

func namespaceGoes(r *Run) error {
	if err := r.until("the namespace to go", func() bool { return r.namespace() == nil }); err != nil {
		return err
	}
	r.found("after the remedy the namespace is gone")
	return nil
}
