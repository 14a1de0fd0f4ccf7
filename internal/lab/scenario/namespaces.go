package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
)

func stuckNamespaces() []Scenario {
	// The namespace controller waits 5 s, then sweeps kinds in random order. Within
	// that wait each scenario deletes what, in the reports, was swept first.
	provoke := func(steps ...Step) []Step {
		return append([]Step{applyManifests, addCopies, becomesHealthy}, steps...)
	}
	refused := sticksWith("cannot track ProviderConfig usage", "is forbidden", "because it is being terminated")
	fixTrack := editConfig("sets track: Fixed on the config", `{"track":"Fixed"}`)

	all := []Scenario{{
		Name:      "stuck-namespace",
		Symptom:   "A namespace stays Terminating: the swept usage cannot be made again",
		Reports:   []string{"crossplane/crossplane-runtime#1150", "crossplane/crossplane-runtime#1010"},
		Provoke:   provoke(deleteNamespace, deleteUsages),
		Signature: []Step{refused, usagesAreGone, externalsStay, ratesWhileStuck},
		Remedy:    []Step{fixTrack, namespaceGoes, ratesAfterwards},
	}, {
		Name:    "stuck-after-upgrade",
		Symptom: "A namespace that is stuck already stays stuck under the usage finalizer",
		Reports: []string{"crossplane/crossplane-runtime#1113"},
		Provoke: provoke(deleteNamespace, deleteUsages, stripUsageFinalizers, failsOnceSwept("because it is being terminated"),
			editConfig("sets usageFinalizer: true, as an upgrade to runtime v2.5 would", `{"usageFinalizer":true}`)),
		Signature: []Step{refused, usagesAreGone, externalsStay},
		Remedy:    []Step{fixTrack, namespaceGoes},
	}, {
		Name:      "usage-missing",
		Symptom:   "The same 403 on any runtime, once the usage is gone: the test for a patch to Track",
		Reports:   []string{"crossplane/crossplane-runtime#1150"},
		Provoke:   provoke(deleteNamespace, deleteUsages, stripUsageFinalizers),
		Signature: []Step{refused, usagesAreGone, externalsStay},
		Remedy:    []Step{fixTrack, namespaceGoes},
	}, {
		Name:      "config-swept",
		Symptom:   "A ProviderConfig is swept before the resource that needs it",
		Reports:   []string{"crossplane/crossplane-runtime#1150", "crossplane/crossplane#4661"},
		Provoke:   provoke(deleteNamespace, deleteUsages, deleteConfig),
		Signature: []Step{sticksWith("cannot get referenced ProviderConfig", "not found"), externalsStay},
		Remedy: []Step{
			editResources("points the resource at a ClusterProviderConfig with track: Fixed", `{"spec":{"providerConfigRef":{"kind":"ClusterProviderConfig"}}}`),
			namespaceGoes,
		},
	}, {
		Name:      "credentials-swept",
		Symptom:   "The credentials Secret is swept before the resource that needs it",
		Reports:   []string{"crossplane/crossplane#7801"},
		Provoke:   provoke(deleteNamespace, deleteCredentials),
		Signature: []Step{sticksWith("cannot get credentials secret", "not found"), externalsStay},
		Remedy:    []Step{useLastingCredentials, namespaceGoes},
	}, {
		Name:      "paused-resource",
		Symptom:   "A paused resource holds its namespace, and says nothing",
		Reports:   []string{"crossplane/crossplane#4820"},
		Provoke:   provoke(pause, deleteNamespace),
		Signature: []Step{sticksSilently, externalsStay},
		Remedy:    []Step{explainPause, editResources("removes the annotation "+crossplane.Paused, unpaused), namespaceGoes},
	}, {
		Name:      "dead-apiservice",
		Symptom:   "An APIService with no endpoints holds every namespace",
		Disturbs:  "it stalls the deletion of every namespace",
		Provoke:   provoke(apiServiceIsDead, deleteNamespace),
		Signature: []Step{sticksOnDiscovery},
		Remedy:    []Step{deleteAPIService, namespaceGoes},
	}, {
		Name:      "failing-delete",
		Symptom:   "The cloud refuses a delete, so the namespace waits",
		Reports:   []string{"crossplane-contrib/provider-upjet-azure#18"},
		Provoke:   provoke(deleteNamespace),
		Signature: []Step{sticksWith("failed to delete the resource"), externalsStay},
		Remedy:    []Step{liftFaults, namespaceGoes},
	}, {
		Name:      "forced-finalize",
		Symptom:   "Finalizing a namespace by force hides its resources, and leaks what they made",
		Provoke:   provoke(deleteNamespace, deleteUsages, stripUsageFinalizers, failsOnceSwept("because it is being terminated"), finalizeByForce),
		Signature: []Step{outlivesNamespace, externalsStay},
		Remedy:    []Step{createNamespaceAgain, resourceGoes},
		rights:    []right{{kube.Namespace, "finalize", []string{"update"}}},
	}}
	for i := range all {
		all[i].Scales = true
	}
	return all
}

const (
	paused   = `{"metadata":{"annotations":{"` + crossplane.Paused + `":"true"}}}`
	unpaused = `{"metadata":{"annotations":{"` + crossplane.Paused + `":null}}}`
)

func deleteUsages(r *Run) error {
	r.say("deletes the usage at once, as a sweep does that comes to usages before resources")
	return r.cluster.Client.DeleteAllOf(r.ctx, kube.Named(names.Usage, "", ""), client.InNamespace(r.Name))
}

func stripUsageFinalizers(r *Run) error {
	held := slices.DeleteFunc(r.all(names.Usage), func(o *kube.Object) bool { return len(o.GetFinalizers()) == 0 })
	if len(held) > 0 {
		r.say("strips the usage's finalizer, which a usage from runtime v2.4 would lack")
	}
	return r.patchAll(held, noFinalizers)
}

func usagesAreGone(r *Run) error {
	if len(r.all(names.Usage)) > 0 {
		return errors.New("the usage should be gone, but it exists")
	}
	r.audited("the count of 403s")
	r.found("the usage is gone")
	return nil
}

func deleteConfig(r *Run) error {
	r.say("deletes the config")
	return r.delete(r.config)
}

func deleteCredentials(r *Run) error {
	r.say("deletes the Secret at once, as a sweep does that comes to Secrets before resources")
	return r.delete(kube.Named(kube.Secret, r.Name, "credentials"))
}

func useLastingCredentials(r *Run) error {
	return editConfig("points the config at a Secret in another namespace", `{"credentials":{"secretRef":{"namespace":"`+r.Name+`-vault"}}}`)(r)
}

func pause(r *Run) error {
	if err := editResources("annotates the resource with "+crossplane.Paused, paused)(r); err != nil {
		return err
	}
	return r.untilPaused(r.subject)
}

func sticksSilently(r *Run) error {
	since := time.Now()
	if err := r.sticks("ReconcilePaused", saysPaused); err != nil {
		return err
	}
	if message := r.synced().Message; message != "" {
		return notReproduced("the resource explains itself: %s", message)
	}
	if err := r.until("the namespace's events to be swept", func() bool { return len(r.all(kube.Event)) == 0 }); err != nil {
		return err
	}
	r.found("the condition has no message, and the namespace has no events")
	if !r.audited("that the backend was not called") {
		return nil
	}
	calls, err := r.backendCalls(since, "get", "patch", "delete")
	if err != nil || calls > 0 {
		return errors.Join(err, fmt.Errorf("the backend got %d calls for a paused resource", calls))
	}
	r.found("the backend was not called")
	return nil
}

func explainPause(r *Run) error {
	if err := editConfig("sets pausedMessage: Explicit on the config", `{"pausedMessage":"Explicit"}`)(r); err != nil {
		return err
	}
	return r.until("Synced to name the annotation", func() bool { return failsWith(r.resource(), crossplane.Paused) })
}

func (r *Run) apiService() *kube.Object {
	return kube.Named(kube.APIService, "", "v1."+r.Name+".example.org")
}

func apiServiceIsDead(r *Run) error {
	return r.until("the APIService to be unavailable", func() bool { return kube.ConditionOf(r.now(r.apiService()), "Available").Status == "False" })
}

func sticksOnDiscovery(r *Run) error {
	failure := func() kube.Condition { return kube.ConditionOf(r.namespace(), "NamespaceDeletionDiscoveryFailure") }
	stuck := func() bool {
		return failure().Status == "True" && strings.Contains(failure().Message, r.Name) && len(r.resources())+len(r.externals()) == 0
	}
	if err := r.until("discovery to fail", func() bool { return r.namespace() == nil || stuck() }); err != nil {
		return err
	}
	// A sweep that fails is retried within milliseconds at first, which proves little.
	if _, err := r.holds(glance, stuck); err != nil {
		return err
	}
	if err := r.staysOverASweep(stuck); err != nil {
		return err
	}
	r.found("the namespace says %s", failure())
	r.found("no managed resource is left to blame")
	return nil
}

func deleteAPIService(r *Run) error {
	r.say("deletes the APIService")
	return r.delete(r.apiService())
}

func finalizeByForce(r *Run) error {
	r.say("empties the namespace's spec.finalizers through the finalize subresource")
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		namespace := kube.Named(kube.Namespace, "", r.Name)
		if err := r.cluster.Client.Get(r.ctx, client.ObjectKeyFromObject(namespace), namespace); err != nil {
			return err
		}
		unstructured.RemoveNestedField(namespace.Object, "spec", "finalizers")
		return r.cluster.Client.SubResource("finalize").Update(r.ctx, namespace)
	})
}

func outlivesNamespace(r *Run) error {
	if err := r.until("the namespace to go", func() bool { return r.namespace() == nil }); err != nil {
		return err
	}
	if err := r.stays(func() bool { return r.resource() != nil }, "the resource went with its namespace"); err != nil {
		return err
	}
	r.found("the namespace is gone, yet the resource is still stored")
	return nil
}

func createNamespaceAgain(r *Run) error {
	r.say("creates the namespace again")
	return r.create(r.manifests[0])
}
