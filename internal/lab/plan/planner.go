package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Setting is what plans need to know of the place where they are played.
type Setting struct {
	// Polls says that the provider looks at each resource again within a few seconds.
	Polls bool
	// Cloud says that there is a proxy before the cloud, and Inventory that there is one of those.
	Cloud, Inventory bool
	// RealCloud says that the provider may reach beyond this machine.
	RealCloud bool
	// Older says that plans start on the provider to upgrade from.
	Older bool
	// Terraform says that the provider runs the terraform CLI, so that each reconcile keeps one of Cores busy.
	Terraform bool
	Cores     int
	// Parallel is the most runs at once that the user allows, or 0.
	Parallel int
	// All asks for each plan in full, even of a provider that runs Terraform.
	All bool
	// Pace counts until there is a Model.
	Pace Pace
}

// A Planner makes the plans for some examples that are played together.
type Planner struct {
	*examples.Examples
	Setting
	// Model is nil until the clean runs have ended.
	Model *Model

	// upgrades says that a plan upgrades the provider in place of a kill.
	upgrades  bool
	surveying bool
	// isUsed says that other resources of a survey use this one.
	isUsed bool
}

// Plans returns a check's plans. For each resource that it has no plan for, it says why.
func (w Planner) Plans(check string) (plans []*Plan, unplanned map[kube.Key]string) {
	plans, whyNone := w.plansOf(check)
	for i, p := range plans {
		p.ID = w.id(check, i)
	}
	unplanned = map[kube.Key]string{}
	for _, o := range w.Resources() {
		if !slices.ContainsFunc(plans, func(p *Plan) bool { return slices.Contains(p.Resources, kube.KeyOf(o)) }) {
			unplanned[kube.KeyOf(o)] = cmp.Or(whyNone, examples.NoImport(o))
		}
	}
	return plans, unplanned
}

func (w Planner) plansOf(check string) (plans []*Plan, whyNone string) {
	switch check {
	case Settles:
		return []*Plan{w.settles()}, ""
	case Policies:
		return w.policies(), "it sets policies of its own, which must not be widened"
	case NamespaceDeletion:
		return w.namespaceDeletions(), "it is in no namespace"
	case Import:
		return w.imports(), ""
	case Secrets:
		return w.secrets(), "neither its spec nor its config names a Secret with a password or a token"
	case Upgrade:
		return w.upgradePlans(), ""
	case CloudErrors:
		return w.faulty(check), "no call that changes the cloud came through the proxy"
	case ConfigInUse:
		return w.configsInUse(), "its config is not among the manifests"
	}
	return w.faulty(check), "the provider made no write that the proxy could see"
}

func (w Planner) id(name string, number int) string {
	return fmt.Sprintf("%s %04d %t %v", name, number, w.Older, keysOf(w.Resources()))
}

func (w Planner) newPlan(check, does string) *Plan {
	p := &Plan{
		Check:     check,
		Does:      does,
		Resources: keysOf(w.Resources()),
		manifests: w.Objects,
		needs:     scenario.Needs{Cloud: w.Cloud, Older: w.Older},
		expected:  w.wanted(),
		AtOnce:    w.runsAtOnce(),
		slack:     w.measured().Slack(),
	}
	if w.Model != nil {
		p.expected = w.Model.Expected
	}
	p.add(scenario.Step{WakeWhilePending: 4 * time.Second, BackdateWhenDeleted: true})
	return p
}

// wanted is what can be expected before any clean run: the resources, and their updates.
func (w Planner) wanted() (e scenario.Expected) {
	for _, o := range w.Resources() {
		update := scenario.FieldValues(kube.Leaves(examples.Update(o), "status.atProvider"))
		maps.DeleteFunc(update, func(_, value string) bool { return scenario.Unmask(value) != value })
		e.Resources = append(e.Resources, scenario.ExpectedResource{Object: kube.KeyOf(o), Update: update})
	}
	return e
}

// Updates says whether any resource has an update to try.
func (w Planner) Updates() bool { return len(edits(w.Resources())) > 0 }

// DeletesAll says whether each resource may delete its external resource.
func (w Planner) DeletesAll() bool {
	return !slices.ContainsFunc(w.Resources(), func(o *kube.Object) bool { return !crossplane.DeletesExternal(o) })
}

// limit is how long a phase may take. That of a clean run is what uptest would allow. Behind
// --cloud it is less, since an emulator that takes minutes will never be done.
func (w Planner) limit(phase Phase) (limit time.Duration) {
	if w.Model != nil {
		return min(2*w.Model.took[phase]+longestBackoff, time.Hour).Round(time.Second)
	}
	fallback := crossplane.LocalTimeout
	if w.Terraform {
		fallback += upjetTimeout
	}
	if !w.Cloud && (w.RealCloud || phase == Creating && !w.surveying) {
		fallback = crossplane.UptestTimeout
	}
	for _, o := range w.Resources() {
		limit = max(limit, cmp.Or(crossplane.Timeout(o), fallback))
	}
	return limit
}
