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
			plans += usualPlans(name, resources)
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

// usualPlans is about how many plans a check has for some resources.
func usualPlans(check string, resources int) int {
	switch check {
	case plan.Settles:
		return 1
	case plan.Policies:
		return 3
	case plan.NamespaceDeletion, plan.ConfigInUse:
		return 6
	case plan.Import:
		return resources
	case plan.StaleCache:
		return 13 * resources
	case plan.Upgrade:
		return 20 * resources
	case plan.Crash:
		return 26 * resources
	case plan.CloudErrors:
		return 40 * resources
	case plan.APIErrors:
		return 66 * resources
	}
	return 0
}
