package conclusion

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/conversion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
)

// A Setup is all that the conclusion of a check needs to know, beside its attempts.
type Setup struct {
	Examples *examples.Examples
	plan.Setting
	// Checks are those that were asked for.
	Checks []string
	// CRDs are the provider's, and OlderCRDs those of the one to upgrade from.
	CRDs, OlderCRDs []*kube.Object
	// LacksConfigs says that the provider is one service of a family, whose configs have a provider of their own.
	LacksConfigs bool
	// Conversions has the round trips of each example so far.
	Conversions map[kube.Key]conversion.Outcome
	// Provider has each panic and each exit of the provider's, whether a run has seen it or not.
	Provider history.History
}

// A Conclusion is what is known of a check, and what to play next. The check has ended once there is no next task.
type Conclusion struct {
	Results []Check
	Next    []Task
	// Writes and Changes count the provider's requests in the resources' lives, once clean runs have shown those.
	Writes, Changes int
}

// A checker weighs the plans of a check, stage by stage.
type checker struct {
	*weigher
	Setup
	plansPlayed     map[string]int
	writes, changes int
	// controls are plans of which only what is always wrong counts.
	controls []*plan.Plan
}

// OfCheck returns the conclusion from all the attempts so far.
func OfCheck(setup Setup, attempts []*Attempt) Conclusion {
	c := &checker{Setup: setup, plansPlayed: map[string]int{}}
	c.weigher = newWeigher(attempts, c.findingName)
	for _, own := range c.attempts {
		c.plansPlayed[own[0].Plan.Check]++
	}
	if c.isAsked(plan.Upgrade) {
		c.weighUpgrade()
	}
	// The older provider's plans come first, since each change of provider takes time.
	if len(c.next) == 0 && slices.ContainsFunc(plan.ChecksWithCleanRuns, c.isAsked) {
		c.weighProvider()
	}
	if c.isAsked(plan.Conversion) {
		c.weighConversions()
	}
	c.weighUnseenSymptoms(attempts)

	conclusion := Conclusion{Next: c.next, Writes: c.writes, Changes: c.changes}
	for _, name := range plan.Checks {
		hasSuspect := slices.ContainsFunc(c.facts, func(f fact) bool { return f.check == name && f.suspect != nil })
		if c.isAsked(name) || hasSuspect {
			conclusion.Results = append(conclusion.Results, c.resultOfCheck(name))
		}
	}
	return conclusion
}

func (c *checker) isAsked(check string) bool { return slices.Contains(c.Checks, check) }

func (c *checker) noteAll(checks []string, kind factKind, resources []*kube.Object, text string) {
	var keys []kube.Key
	for _, o := range resources {
		keys = append(keys, kube.KeyOf(o))
	}
	for _, check := range checks {
		c.note(check, kind, keys, text)
	}
}

func (c *checker) nameOfExample(o *kube.Object) string {
	return c.Examples.Given(kube.KeyOf(o)).String()
}

// findingName is the same for suspects that make one finding. Where the examples have several
// kinds, a bug of each is a finding of its own.
func (c *checker) findingName(s *suspect) string {
	name := s.plan.Check + "-" + cmp.Or(s.symptom.Known, s.symptom.Name)
	if s.symptom.Fatal {
		return name
	}
	name = c.withKind(name, s.resource().Kind)
	if s.symptom.Rule == judge.EditIgnored || s.symptom.Rule == judge.DriftStays {
		name += "." + strings.Trim(notInName.ReplaceAllString(strings.ToLower(s.plan.Field), "-"), "-")
	}
	// A duplicate with no fault in the create has another cause: the provider has forgotten what it made.
	if s.symptom.Rule == judge.Duplicate && s.plan.Check == plan.CloudErrors && s.plan.Fault.Phase != plan.Creating {
		name += ".after-create"
	}
	return name
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

func (c *checker) withKind(name, kind string) string {
	hasOtherKind := slices.ContainsFunc(c.Examples.Resources(), func(o *kube.Object) bool { return o.GetKind() != kind })
	if kind == "" || !hasOtherKind {
		return name
	}
	return name + "." + strings.ToLower(kind)
}

// weighProvider weighs the clean runs, and then the plans of each check that rests on them.
func (c *checker) weighProvider() {
	checks := plan.ChecksWithCleanRuns
	groups, isDone := c.weighCleanRuns(c.servedExamples(checks), c.Setting, checks)
	if !isDone {
		c.noteAll(checks[1:], gap, nil, NotPlayed)
		return
	}
	var plans []*plan.Plan
	for _, g := range groups {
		late := g.CleanRun(CleanRuns + 1)
		c.controls = append(c.controls, late)
		if a := c.bestOf(late, c.tries(late)); a != nil {
			g.Model.KeepFieldsOf(a.History)
		}
		own := c.plansOf(g, checks[1:])
		c.lookForVaryingFields(own, late)
		c.mention(late, plan.Lifecycle, gap, "a later clean run has shown")
		plans = slices.Concat(plans, own, c.editPlans(g))
	}
	c.weigh(plans, c.controls)
}

// servedExamples leaves out those that only the older provider serves.
func (c *checker) servedExamples(checks []string) *examples.Examples {
	served := c.Examples
	for _, o := range c.Examples.Resources() {
		if len(c.OlderCRDs) > 0 && !conversion.IsServed(o, c.CRDs) {
			served = served.Without(o)
		}
	}
	for _, o := range c.Examples.Resources() {
		if !slices.Contains(served.Objects, o) {
			c.noteAll(checks, gap, []*kube.Object{o}, c.nameOfExample(o)+" needs a version that the provider does not serve")
		}
	}
	return served
}

// plansOf returns a group's plans for those of some checks that were asked for, and notes what has none.
func (c *checker) plansOf(g plan.Planner, checks []string) (plans []*plan.Plan) {
	writes, changes := g.Model.Requests()
	c.writes += writes
	c.changes += changes
	for _, check := range checks {
		if !c.isAsked(check) || slices.Contains(plan.DerivingChecks, check) {
			continue
		}
		if check == plan.ConfigInUse && c.LacksConfigs {
			c.note(check, gap, nil, "a family's configs have a provider of their own, which does not run here")
			continue
		}
		own, unplanned := g.Plans(check)
		plans = append(plans, own...)
		kind := inapplicable
		if slices.Contains([]string{plan.CloudErrors, plan.Crash, plan.APIErrors, plan.StaleCache}, check) {
			kind = gap
			if g.Economizes() && check != plan.CloudErrors {
				c.note(check, remark, nil, "since Terraform is slow, only the first write of the status in each phase "+
					"has met a fault: --all tries the others")
			}
		}
		for _, o := range g.Resources() {
			if why, found := unplanned[kube.KeyOf(o)]; found {
				c.noteAll([]string{check}, kind, []*kube.Object{o}, why)
			}
		}
	}
	return plans
}

// lookForVaryingFields asks for one more clean run if a field has differed, since a date agrees
// between runs that start seconds apart.
func (c *checker) lookForVaryingFields(plans []*plan.Plan, late *plan.Plan) {
	differs := func(a *Attempt) bool { return len(a.symptoms) > 0 && len(a.symptoms[0].Fields) > 0 }
	differing := slices.DeleteFunc(slices.Clone(plans), func(p *plan.Plan) bool {
		return !slices.ContainsFunc(c.attempts[p.ID], differs)
	})
	if len(differing) == 0 {
		return
	}
	if !c.demand(late) {
		for _, p := range differing {
			c.waiting[p.ID] = true
		}
	}
}

// weighUnseenSymptoms makes a finding of a panic or an exit that no run has seen: one that came
// between two runs, or whose line in the log names no resource.
func (c *checker) weighUnseenSymptoms(attempts []*Attempt) {
	h := c.Provider
	h.Version = history.Version
	h.Unique = []string{examples.Run}
	h.Panics = slices.Clone(h.Panics)
	for _, a := range attempts {
		for _, seen := range a.History.Panics {
			// One run's panic goes on during its clean-up, and is logged in two forms.
			h.Panics = slices.DeleteFunc(h.Panics, func(p history.Panic) bool {
				return judge.IsSamePanic(p, seen) || !p.Fatal && strings.Contains(p.Line, a.History.RunName())
			})
		}
		if len(a.History.Exits) > 0 {
			h.Exits = nil
		}
	}
	symptoms := judge.AlwaysWrong(h)
	if len(symptoms) == 0 {
		return
	}
	p := plan.Planner{Examples: c.Examples, Setting: c.Setting}.CleanRun(0)
	p.Check = c.Checks[0]
	p.Does = "ran the provider, and no one plan has seen this"
	a := NewAttempt(Task{Plan: p}, Played{History: h, EndsRun: true})
	s := &suspect{plan: p, attempt: a, symptom: symptoms[0], others: symptoms[1:]}
	s.symptom.Checkpoint = p.Checkpoints(false)
	s.isOfNoResource = len(p.Resources) > 1
	c.report(cause{key: c.findingName(s), byPlan: [][]*suspect{{s}}}, []*suspect{s}, "")
}
