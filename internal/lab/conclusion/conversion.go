package conclusion

import (
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/conversion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
)

// weighConversions takes the round trips of each kind that is served in several versions.
func (c *checker) weighConversions() {
	for _, o := range slices.Concat(c.Examples.WithRole(crossplane.Config), c.Examples.Resources()) {
		own := []kube.Key{kube.KeyOf(o)}
		outcome, isDone := c.Conversions[own[0]]
		c.plansPlayed[plan.Conversion] += outcome.Trips
		for _, found := range outcome.Findings {
			c.reportWithoutRun(plan.Conversion, o, found)
		}
		for _, why := range outcome.Untried {
			c.note(plan.Conversion, gap, own, examples.WithoutRun(why, examples.Run))
		}
		switch {
		case !isDone:
			c.note(plan.Conversion, gap, own, NotPlayed)
		case outcome.OneVersion && c.Examples.RoleOf(o) == crossplane.Managed:
			c.note(plan.Conversion, inapplicable, own, o.GetKind()+" is served in one version")
		case outcome.Trips > 0 && len(outcome.Findings) == 0:
			c.note(plan.Conversion, evidence, own, "it kept its spec on each trip through another version")
		}
	}
}

// reportWithoutRun adds a finding that no plan has shown.
func (c *checker) reportWithoutRun(check string, o *kube.Object, found conversion.Finding) {
	c.note(check, failure, []kube.Key{kube.KeyOf(o)}, found.Summary)
	name := c.withKind(check+"-"+found.Cause, o.GetKind())
	i := slices.IndexFunc(c.findings, func(f Finding) bool { return f.Name == name })
	if i < 0 {
		i = len(c.findings)
		c.findings = append(c.findings, Finding{Name: name, Summary: found.Summary, Verdict: judge.Fail, check: check})
	}
	line := examples.WithoutRun(found.Evidence, examples.Run)
	if !slices.Contains(c.findings[i].Evidence, line) {
		c.findings[i].Evidence = append(c.findings[i].Evidence, line)
	}
}
