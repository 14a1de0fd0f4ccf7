package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/text"
)

// The steps that scenarios of more than one family use.

func applyManifests(r *Run) error {
	r.say("applies the manifests")
	for _, o := range r.manifests {
		if err := r.create(o); err != nil {
			return err
		}
	}
	return nil
}

// addCopies brings the namespace to Options.Resources resources.
func addCopies(r *Run) error {
	if r.options.Resources < 2 {
		return nil
	}
	r.say("adds %d more of the resource; the timeline follows the first", r.options.Resources-1)
	var g errgroup.Group
	g.SetLimit(16)
	for i := 2; i <= r.options.Resources; i++ {
		o := r.subject.DeepCopy()
		o.SetName(fmt.Sprintf("%s-%d", o.GetName(), i))
		g.Go(func() error { return r.create(o) })
	}
	return g.Wait()
}

func becomesHealthy(r *Run) error {
	return r.until("the resource to be Ready and Synced", func() bool {
		all := r.resources()
		return crossplane.Healthy(r.resource()) && r.external() != nil && !slices.ContainsFunc(all, func(o *kube.Object) bool { return !crossplane.Healthy(o) })
	})
}

// editConfig merges JSON into the config's spec.
func editConfig(says, spec string) Step {
	return func(r *Run) error {
		r.say("%s", says)
		return r.patch(r.config, `{"spec":`+spec+`}`)
	}
}

var liftFaults = editConfig("removes the faults from the config", `{"faults":null}`)

// editResources merges JSON into each resource.
func editResources(says, patch string) Step {
	return func(r *Run) error {
		r.say("%s", says)
		return r.patchAll(r.resources(), patch)
	}
}

const newTags = `{"version":"2"}`

var changeTags = editResources("changes the resource's tags to "+newTags, `{"spec":{"forProvider":{"tags":`+newTags+`}}}`)

func (r *Run) hasNewTags() bool { return tagsOf(r.external()) == newTags }

func newTagsArrive(r *Run) error {
	if err := r.until("the new tags to reach the backend", r.hasNewTags); err != nil {
		return err
	}
	r.found("after the remedy the backend has the new tags")
	return becomesHealthy(r)
}

func deleteResource(options ...client.DeleteOption) Step {
	return func(r *Run) error {
		r.say("deletes the resource")
		return r.delete(r.subject, options...)
	}
}

func resourceGoes(r *Run) error {
	if err := r.until("the resource to go", func() bool { return len(r.resources()) == 0 }); err != nil {
		return err
	}
	r.found("after the remedy the resource is gone")
	return nil
}

// nothingIsLeft ends every scenario: a remedy that leaks is no remedy.
func nothingIsLeft(r *Run) error {
	if r.resource() != nil {
		if err := deleteResource()(r); err != nil {
			return err
		}
	}
	if err := r.until("the resource and its external resource to go", func() bool { return len(r.resources())+len(r.externals()) == 0 }); err != nil {
		return err
	}
	r.found("nothing is left in the backend")
	return nil
}

// stays checks that a symptom lasts for a glance. If it ends, the bug is absent,
// for the reason given.
func (r *Run) stays(symptom func() bool, otherwise string) error {
	held, err := r.holds(glance, symptom)
	if err == nil && !held {
		return notReproduced("%s", otherwise)
	}
	return err
}

func (r *Run) untilPaused(o *kube.Object) error {
	return r.until("the pause to show", func() bool { return saysPaused(r.now(o)) })
}

func saysPaused(o *kube.Object) bool {
	return kube.ConditionOf(o, "Synced").Reason == "ReconcilePaused"
}

// externalsStay checks that each resource still has its external resource.
func externalsStay(r *Run) error {
	if n := len(r.externals()); n == 0 || n != len(r.resources()) {
		return errors.New("each resource should still have one external resource, but " + r.standing())
	}
	r.found("the backend still holds %s", text.Count(len(r.externals()), "external resource"))
	return nil
}

// failsWith says whether o's Synced is False, with all these words.
func failsWith(o *kube.Object, words ...string) bool {
	synced := kube.ConditionOf(o, "Synced")
	return synced.Status == "False" && !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(synced.Message, w) })
}
