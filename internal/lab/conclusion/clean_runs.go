package conclusion

import (
	"cmp"
	"math"
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
)

const (
	// CleanRuns is how many a group of examples has.
	CleanRuns = 3
	// fewestGoodRuns is how many of them must end well, for a model.
	fewestGoodRuns = 2
)

// Groups keeps examples together, since one may need another without saying so. Only
// behind --cloud, where a resource's calls are its own, are unrelated ones played apart.
func Groups(e *examples.Examples, cloud bool) []*examples.Examples {
	switch {
	case len(e.Resources()) == 0:
		return nil
	case cloud:
		return e.Parts()
	}
	return []*examples.Examples{e}
}

func cleanRunsOf(g plan.Planner) (plans []*plan.Plan) {
	for number := 1; number <= CleanRuns; number++ {
		plans = append(plans, g.CleanRun(number))
	}
	return plans
}

// weighCleanRuns is the check lifecycle, or on the older provider the start of the check upgrade.
// Once no more of them is needed, it returns the groups with which other plans can go on, each with its model.
func (c *checker) weighCleanRuns(
	e *examples.Examples, setting plan.Setting, checks []string,
) (groups []plan.Planner, isDone bool) {
	for _, o := range e.Resources() {
		if hooks := examples.Hooks(o); hooks != "" {
			c.noteAll(checks[:1], remark, []*kube.Object{o}, hooks)
		}
	}
	// A group that could overwrite something waits until the others have shown whether accounts are apart.
	var safe, risky []*examples.Examples
	for _, group := range Groups(e, setting.Cloud) {
		if len(unsafeIn(group)) > 0 {
			risky = append(risky, group)
		} else {
			safe = append(safe, group)
		}
	}
	s := &sorter{checker: c, setting: setting, checks: checks}
	s.sort(safe)
	if !s.isPending {
		s.sort(s.withoutUnsafe(risky))
	}
	if setting.Older {
		for _, p := range slices.Concat(s.plans, s.unusable) {
			c.mention(p, plan.Upgrade, remark, "a clean run of the older provider has shown")
		}
		for _, p := range s.plans {
			c.demand(p)
		}
	} else {
		for _, p := range s.unusable {
			c.mention(p, plan.Lifecycle, gap, "a clean run of examples that do not work has shown")
		}
		c.weigh(s.plans, s.unusable)
	}
	if len(c.next) > 0 {
		return nil, false
	}
	for _, g := range s.usable {
		g.Model = c.learn(g, checks)
		if g.Model != nil {
			groups = append(groups, g)
		}
	}
	return groups, true
}

// learn returns a group's model, if enough of its clean runs have ended well.
func (c *checker) learn(g plan.Planner, checks []string) *plan.Model {
	var good []history.History
	var untested, symptom string
	for _, p := range cleanRunsOf(g) {
		tries := c.tries(p)
		if best := c.bestOf(p, tries); best != nil {
			good = append(good, best.History)
			continue
		}
		last := tries[len(tries)-1]
		untested = cmp.Or(untested, last.untested)
		if symptoms := slices.Concat(last.alwaysWrong, last.symptoms); len(symptoms) > 0 {
			symptom = last.plain(symptoms[0].String())
		}
	}
	switch {
	case len(good) >= fewestGoodRuns:
		g.Model = plan.Learn(good)
		c.noteWhatCannotBeSeen(g, good[0], checks)
		return g.Model
	case symptom != "" && g.Older:
		c.noteAll(checks, gap, g.Resources(), "the older provider's clean runs do not end well. "+symptom)
	case symptom != "":
		c.noteAll(checks[1:], gap, g.Resources(), "the clean runs do not end well, so there is nothing to compare with")
	default:
		c.noteAll(checks, gap, g.Resources(), untested)
		c.noteAll(checks, gap, g.Resources(),
			"nothing can be said of the provider until its examples work: check the config, the credentials and the cloud")
	}
	return nil
}

// noteWhatCannotBeSeen notes what no plan will be able to see. A plan that looks for a leak says so itself.
func (c *checker) noteWhatCannotBeSeen(g plan.Planner, h history.History, checks []string) {
	cannotSee := func(resources []*kube.Object, why string, which ...string) {
		which = slices.DeleteFunc(which, func(name string) bool { return !slices.Contains(checks, name) })
		c.noteAll(which, gap, resources, why)
	}
	withDeletion := []string{
		plan.Lifecycle, plan.NamespaceDeletion, plan.Crash, plan.APIErrors, plan.StaleCache, plan.CloudErrors, plan.Upgrade,
	}
	if !g.Updates() && !g.Older {
		c.note(plan.Lifecycle, remark, nil,
			"no update was tried on a resource without the annotation "+examples.UpdateAnnotation)
	}
	if !g.DeletesAll() {
		cannotSee(g.Resources(), "a resource is to keep its external resource, so a leak cannot be told from that",
			withDeletion...)
	}
	withCloud := append(slices.Clone(withDeletion), plan.Policies)
	for _, o := range g.Resources() {
		own := []*kube.Object{o}
		hasCalls := len(h.CallsFor(plan.Unmasked(h, kube.KeyOf(o)), 0, math.Inf(1))) > 0
		noCall := "no call of " + c.nameOfExample(o) +
			" came through the proxy, so check that --cloud is spelled as in its config"
		switch {
		case g.Cloud && !hasCalls && g.Model.Externals == 0:
			cannotSee(own, noCall, withCloud...)
		case g.Cloud && !hasCalls:
			cannotSee(own, noCall, plan.CloudErrors, plan.Crash)
		case g.Model.Externals > 0:
		case g.Inventory:
			cannotSee(own, judge.NoLineOfInventory, withCloud...)
		case !g.Cloud:
			cannotSee(own, judge.NoViewOfCloud, withCloud...)
		case g.Model.Of(kube.KeyOf(o)).Calls.Create == "":
			cannotSee(own, "the changes of "+c.nameOfExample(o)+
				" cannot be told from its reads, so leaks and duplicates need --inventory", withCloud...)
		}
	}
}
