package check

import (
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
)

// Copies returns about how many copies of the examples' resources some checks make.
func Copies(e *examples.Examples, checks []string, cloud bool) (copies int) {
	for _, group := range conclusion.Groups(e, cloud) {
		resources := len(group.Resources())
		plans := 0
		if slices.ContainsFunc(checks, func(name string) bool { return name != plan.Conversion }) {
			plans = conclusion.CleanRuns
		}
		for _, name := range checks {
			plans += usualPlans(name, group.Resources(), cloud)
		}
		copies += plans * resources
		for _, o := range group.Resources() {
			copies += copiesAbout(group, o, checks)
		}
	}
	return copies
}

// copiesAbout counts those of the plans that have only one resource, and what that needs.
func copiesAbout(group *examples.Examples, resource *kube.Object, checks []string) int {
	around, own := group.Around(resource)
	plans := 0
	if slices.Contains(checks, plan.Edits) {
		edits, _ := around.EditsOf(own)
		plans += 2 * min(len(edits), plan.UsualEdits)
	}
	if slices.Contains(checks, plan.Drift) {
		plans += 2
	}
	if slices.Contains(checks, plan.Secrets) {
		plans += 3 * len(around.InputsOf(own))
	}
	return plans * len(around.Resources())
}

// The requests of a usual provider for one resource. Only the clean runs show the true numbers.
const (
	writesInALife, writesInAnUpdate   = 12, 6
	changesInALife, changesInAnUpdate = 2, 1
	plansForReads                     = 6
)

// usualPlans is about how many plans a check has for some resources.
func usualPlans(check string, resources []*kube.Object, cloud bool) int {
	var writes, changes int
	for _, o := range resources {
		writes += writesInALife
		changes += changesInALife
		if examples.Update(o) != nil {
			writes += writesInAnUpdate
			changes += changesInAnUpdate
		}
	}
	if !cloud {
		changes = 0
	}
	switch check {
	case plan.Settles:
		return 1
	case plan.Policies:
		return 3
	case plan.NamespaceDeletion, plan.ConfigInUse:
		return 6
	case plan.Import:
		return len(resources)
	case plan.Upgrade:
		return 20 * len(resources)
	case plan.CloudErrors:
		return plan.WithFaults(check, writes, changes) + plansForReads*len(resources)
	}
	return plan.WithFaults(check, writes, changes)
}
