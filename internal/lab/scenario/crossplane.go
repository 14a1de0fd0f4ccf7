package scenario

import (
	"errors"
	"fmt"

	"github.com/google/go-containerregistry/pkg/name"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
)

func withCrossplane() []Scenario {
	return []Scenario{{
		Name:      "paused-package",
		Symptom:   "A paused package ignores a change, and its deletion waits",
		Reports:   []string{"crossplane/crossplane#4820"},
		Provoke:   []Step{chooseEmptyPackage, applyManifests, packageInstalls, pausePackage},
		Signature: []Step{changeIsIgnored, deleteResource(client.PropagationPolicy(metav1.DeletePropagationForeground)), packageStays},
		Remedy:    []Step{unpauseRevision, resourceGoes},
	}}
}

// chooseEmptyPackage defaults to the one that `make xpkg.push` puts beside the provider.
func chooseEmptyPackage(r *Run) error {
	empty := r.options.EmptyPackage
	if empty == "" {
		installed, err := r.cluster.Package(r.ctx)
		if err != nil {
			return skip("name a package with no CRDs with --empty-package, since " + err.Error())
		}
		tag, err := name.NewTag(installed)
		if err != nil {
			return skip("name a package with no CRDs with --empty-package, since the provider's is not installed by tag")
		}
		empty = tag.Context().Name() + "-empty:" + tag.TagStr()
	}
	return unstructured.SetNestedField(r.subject.Object, empty, "spec", "package")
}

func (r *Run) revision() *kube.Object {
	if all := r.all(crossplane.Provider.GroupVersion().WithKind("ConfigurationRevision")); len(all) > 0 {
		return all[0]
	}
	return nil
}

func packageInstalls(r *Run) error {
	if err := r.until("the package to be Healthy", func() bool { return kube.ConditionOf(r.resource(), "Healthy").Status == "True" }); err != nil {
		return err
	}
	// Crossplane made the revision. Label it, for the watch and for `repro clean`.
	revision := kube.Named(crossplane.Provider.GroupVersion().WithKind("ConfigurationRevision"), "", kube.String(r.resource(), "status", "currentRevision"))
	if err := r.patch(revision, fmt.Sprintf(`{"metadata":{"labels":{%q:%q}}}`, names.RunLabel, r.Name)); err != nil {
		return err
	}
	return r.until("the revision to appear", func() bool { return r.revision() != nil })
}

func pausePackage(r *Run) error {
	r.say("annotates the package and its revision with %s", crossplane.Paused)
	for _, o := range append([]*kube.Object{r.subject}, r.all(crossplane.Provider.GroupVersion().WithKind("ConfigurationRevision"))...) {
		if err := r.patch(o, paused); err != nil {
			return err
		}
		if err := r.untilPaused(o); err != nil {
			return err
		}
	}
	return nil
}

func changeIsIgnored(r *Run) error {
	if err := editResources("changes the package's commonLabels", `{"spec":{"commonLabels":{"version":"2"}}}`)(r); err != nil {
		return err
	}
	ignored := func() bool { return kube.String(r.revision(), "spec", "commonLabels", "version") == "" }
	if err := r.stays(ignored, "the change reached the revision"); err != nil {
		return err
	}
	r.found("the package says %s, and the change does not reach its revision", r.synced())
	return nil
}

func packageStays(r *Run) error {
	if err := r.until("the deletion to reach the revision", func() bool { return r.revision() == nil || kube.Deleting(r.revision()) }); err != nil {
		return err
	}
	if err := r.stays(func() bool { return r.revision() != nil }, "the paused revision was deleted"); err != nil {
		return err
	}
	r.found("the revision is deleted, but keeps its finalizer")
	return nil
}

func unpauseRevision(r *Run) error {
	r.say("removes the annotation from the revision")
	revision := r.revision()
	if revision == nil {
		return errors.New("the revision has gone before the remedy")
	}
	if err := r.patch(revision, unpaused); err != nil {
		return err
	}
	return r.until("the revision to go", func() bool { return r.revision() == nil })
}
