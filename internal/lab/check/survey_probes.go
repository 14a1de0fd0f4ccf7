package check

import (
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// The short runs with which a survey finds out what it may touch.

const answered = "resources.all(r, r.healthy() || r.failsWith(''))"

// AccountsPlan returns one that only creates a resource. Once that is Ready, the player looks
// for it from another account.
func AccountsPlan(e *examples.Examples, older bool) (scenario.Scenario, error) {
	p := planner{Examples: e, cloud: true, older: older}.newPlan("accounts", "")
	p.add(scenario.Step{Apply: "manifests"}, pause(15*time.Second, answered))
	p.checkpoint(scenario.Ready, 0, 0)
	return p.whole(nil)
}

// LookPlan returns one in which a resource has the policy Observe alone.
func LookPlan(e *examples.Examples, older bool) (scenario.Scenario, error) {
	p := planner{Examples: e, older: older}.newPlan("look", "")
	resource := e.Resources()[0]
	observer := &kube.Object{Object: kube.CopyFields(resource.Object)}
	spec := kube.FieldsAt(observer, "spec")
	spec["managementPolicies"] = []string{"Observe"}
	delete(spec, "writeConnectionSecretToRef")
	p.manifests = slices.Clone(p.manifests)
	p.manifests[slices.Index(p.manifests, resource)] = observer
	p.add(scenario.Step{Apply: "manifests"}, pause(reconcileLimit, "resource.is('Synced') || resource.failsWith('')"))
	p.checkpoint(scenario.Idle, 0, 0)
	return p.whole(nil)
}
