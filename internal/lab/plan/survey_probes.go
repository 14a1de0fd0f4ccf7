package plan

import (
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// The short runs with which a survey finds out what it may touch.

// AccountsProbe returns one that only creates a resource. Once that is Ready, the player looks
// for it from another account.
func (w Planner) AccountsProbe() (scenario.Scenario, error) {
	p := w.newPlan("accounts", "")
	p.add(scenario.Step{Apply: "manifests"}, pause(15*time.Second, allAnswered))
	p.checkpoint(scenario.Ready, 0, 0)
	return p.playing(p.steps, nil)
}

// ObserveProbe returns one in which a resource has the policy Observe alone.
func (w Planner) ObserveProbe() (scenario.Scenario, error) {
	p := w.newPlan("look", "")
	resource := w.Resources()[0]
	observer := &kube.Object{Object: kube.CopyFields(resource.Object)}
	spec := kube.FieldsAt(observer, "spec")
	spec["managementPolicies"] = []string{"Observe"}
	delete(spec, "writeConnectionSecretToRef")
	p.manifests = slices.Clone(p.manifests)
	p.manifests[slices.Index(p.manifests, resource)] = observer
	p.add(scenario.Step{Apply: "manifests"}, pause(reconcileLimit, "resource.is('Synced') || resource.failsWith('')"))
	// The first reconcile adds the finalizer, and the runtime then drops what it has observed.
	p.add(scenario.Step{Wake: "resources.filter(r, r.is('Synced'))", AtMost: reconcileLimit})
	p.checkpoint(scenario.Idle, 0, 0)
	return p.playing(p.steps, nil)
}
