package check

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

const cleanRuns = 3

// playCleanRuns is the check lifecycle, or on the older provider the start of the check upgrade.
// It returns the parts with which other plans can go on, each with its model.
func (s *Session) playCleanRuns(ctx context.Context, e *examples.Examples, older bool) (good []*part, err error) {
	checks, on := withCleanRuns, ""
	if older {
		checks, on = []string{Upgrade}, " on the older provider"
	}
	// A part that could overwrite something waits until the others have shown whether accounts are apart.
	var parts, risky []*part
	for _, own := range partsOf(e, s.Cluster.Cloud != nil) {
		if len(unsafeIn(own)) > 0 {
			risky = append(risky, s.newPart(own, older))
		} else {
			parts = append(parts, s.newPart(own, older))
		}
	}
	for _, o := range e.Resources() {
		if hooks := examples.Hooks(o); hooks != "" {
			s.note(checks[:1], judge.Pass, []*kube.Object{o}, hooks)
		}
	}
	for len(parts)+len(risky) > 0 {
		if len(parts) == 0 {
			parts, risky = s.withoutUnsafe(risky, checks), nil
			continue
		}
		var plans []*plan
		for _, p := range parts {
			plans = append(plans, slices.Repeat(p.own(p.cleanRun()), cleanRuns)...)
		}
		s.Say("Playing " + text.Count(len(plans), "clean run") + on)
		attempts, ended, err := s.search(ctx, plans)
		if err != nil || ctx.Err() != nil {
			return nil, err
		}
		var again, judged []*part
		var toJudge []*attempt
		for _, p := range parts {
			own := slices.DeleteFunc(slices.Clone(attempts), func(a *attempt) bool { return a.part != p })
			if rest, usable := s.reviewCleanRuns(p, own, checks); usable {
				judged, toJudge = append(judged, p), append(toJudge, own...)
			} else if rest != nil && len(rest.Resources()) > 0 {
				again = append(again, s.newPart(rest, older))
			}
		}
		if !older {
			if err := s.conclude(ctx, toJudge, ended); err != nil {
				return nil, err
			}
		}
		for _, p := range judged {
			if s.learnFrom(p, slices.DeleteFunc(slices.Clone(toJudge), func(a *attempt) bool { return a.part != p }), checks) {
				good = append(good, p)
			}
		}
		parts = again
	}
	return good, nil
}

func unsafeIn(e *examples.Examples) []*kube.Object {
	return slices.DeleteFunc(e.Resources(), func(o *kube.Object) bool { return e.Unsafe(o) == "" })
}

// withoutUnsafe takes the resources that could overwrite something out of some parts, unless each run has an
// account of its own.
func (s *Session) withoutUnsafe(parts []*part, checks []string) (rest []*part) {
	if s.Cluster.Cloud.AccountsAreApart() {
		return parts
	}
	for _, p := range parts {
		for _, o := range unsafeIn(p.Examples) {
			s.note(checks, judge.Skipped, []*kube.Object{o}, s.Examples.Given(kube.KeyOf(o)).String()+" is skipped, since "+
				p.Unsafe(o)+". "+examples.RiskAdvice)
		}
		if safe := s.skipUsersOf(p, unsafeIn(p.Examples), checks); len(safe.Resources()) > 0 {
			rest = append(rest, s.newPart(safe, p.older))
		}
	}
	return rest
}

// skipUsersOf returns a part's examples without some resources that must not be played, and without their users.
func (s *Session) skipUsersOf(p *part, resources []*kube.Object, checks []string) *examples.Examples {
	rest := p.Without(resources...)
	for _, o := range p.Resources() {
		if !slices.Contains(rest.Objects, o) && !slices.Contains(resources, o) {
			s.note(checks, judge.Skipped, []*kube.Object{o},
				s.Examples.Given(kube.KeyOf(o)).String()+" is skipped, since it needs a resource that is not played")
		}
	}
	return rest
}

// existingIn notes the resources that have found their external resources there already, and returns them.
func (s *Session) existingIn(p *part, attempts []*attempt, checks []string) (existing []*kube.Object) {
	for _, o := range p.Resources() {
		for _, a := range attempts {
			for _, found := range a.History.Existing {
				if masked(a.History, found.Object) != kube.KeyOf(o) {
					continue
				}
				found.Object = s.Examples.Given(kube.KeyOf(o))
				s.note(checks, judge.Unknown, []*kube.Object{o}, found.String())
				existing = append(existing, o)
			}
		}
	}
	return existing
}

// reviewCleanRuns says whether they tell of the provider. If they tell of examples that do not
// work, it returns the examples without those.
func (s *Session) reviewCleanRuns(
	p *part, attempts []*attempt, checks []string,
) (rest *examples.Examples, usable bool) {
	const advice = "nothing can be said of the provider. " +
		"Put ${Rand.RFC1123Subdomain} in each name that must be unique in the cloud"
	if existing := s.existingIn(p, attempts, checks); len(existing) > 0 {
		return s.skipUsersOf(p, existing, checks), false
	}
	var never []*kube.Object
	disturbed := false
	for _, o := range p.Resources() {
		var errors []string
		for _, a := range attempts {
			if said := a.whyNotReady(o); said != "" {
				errors = append(errors, said)
			}
		}
		if len(errors) == len(attempts) {
			never = append(never, o)
			s.note(checks, judge.Unknown, []*kube.Object{o}, s.Examples.Given(kube.KeyOf(o)).String()+
				" never became Ready, with no fault, so check its example, its config and the cloud: "+errors[0])
		}
		disturbed = disturbed || len(errors) > 0 && len(errors) < len(attempts)
	}
	// Copies in accounts of their own can have one name.
	if key, found := sharedExternal(attempts[0].History, attempts[1].History); found && attempts[0].Account == "" {
		s.note(checks, judge.Unknown, p.Resources(),
			"the copies of "+s.Examples.Given(key).String()+
				" stand for one external resource and disturb each other, so "+advice)
		return nil, false
	}
	if len(never) > 0 {
		rest = p.Without(never...)
		s.note(checks, judge.Unknown, append(never, slices.DeleteFunc(p.Resources(),
			func(o *kube.Object) bool { return slices.Contains(rest.Objects, o) })...),
			"nothing can be said of a resource until it works, and those that it needs")
		return rest, false
	}
	if disturbed {
		// One copy that works beside others that never get Ready is the mark of a name that is taken.
		s.note(checks, judge.Unknown, p.Resources(),
			"one copy became Ready and another did not, so copies disturb each other, and "+advice)
	}
	return nil, !disturbed
}

// whyNotReady returns the error of an example's copy that has not become Ready, or "".
func (a *attempt) whyNotReady(example *kube.Object) string {
	symptoms, ready := judge.Symptoms(a.History), a.History.Last(scenario.Ready)
	for _, o := range ready.Resources {
		if masked(a.History, kube.KeyOf(o)) == kube.KeyOf(example) && !crossplane.AsAwaited(o) && !symptoms[0].Fatal {
			return a.withoutRunName(judge.LastError(a.History, o, ready.Seconds))
		}
	}
	return ""
}

// learnFrom gives a part its model, if enough of its clean runs have ended well.
func (s *Session) learnFrom(p *part, attempts []*attempt, checks []string) bool {
	var untested, symptom string
	for _, a := range attempts {
		found := a.assess()
		if untested = cmp.Or(a.withoutRunName(found.untested), untested); found.symptom != nil {
			symptom = a.withoutRunName(found.symptom.Summary + ": " + found.symptom.Evidence)
		} else if found == (assessment{}) {
			p.clean = append(p.clean, a)
		}
	}
	switch {
	case len(p.clean) >= 2:
		p.model = p.learn()
		s.noteBlindSpots(p, checks)
		return true
	case untested != "":
		s.note(checks, judge.Unknown, p.Resources(), untested)
		s.note(checks, judge.Unknown, p.Resources(),
			"nothing can be said of the provider until its examples work: check the config, the credentials and the cloud")
	case p.older:
		s.note(checks, judge.Unknown, p.Resources(), "the older provider's clean runs do not end well. "+symptom)
	default:
		s.note(checks[1:], judge.Unknown, p.Resources(),
			"the clean runs do not end well, so there is nothing to compare with")
		if len(s.results[Lifecycle].Findings) == 0 {
			s.note(checks[:1], judge.Unknown, p.Resources(),
				"the clean runs end badly side by side, and well in a replay, so copies may disturb each other")
		}
	}
	return false
}

func (p *part) learn() *model {
	var histories []history.History
	for _, a := range p.clean {
		histories = append(histories, a.History)
	}
	return learn(histories)
}

func (s *Session) noteBlindSpots(p *part, checks []string) {
	blind := func(resources []*kube.Object, why string, which ...string) {
		which = append(which, Lifecycle, NamespaceDeletion, Crash, APIErrors, StaleCache, CloudErrors, Upgrade)
		s.note(slices.DeleteFunc(which, func(name string) bool { return !slices.Contains(checks, name) }),
			judge.Unknown, resources, why)
	}
	if !p.updates() && !p.older {
		s.note(checks[:1], judge.Pass, nil,
			"no update was tried on a resource without the annotation "+examples.UpdateAnnotation)
	}
	if !p.deletesAll() {
		blind(p.Resources(), "a resource is to keep its external resource, so a leak cannot be told from that")
	}
	for _, o := range p.Resources() {
		h, own := p.clean[0].History, []*kube.Object{o}
		name, calls := s.Examples.Given(kube.KeyOf(o)).String(), p.model.Of(kube.KeyOf(o)).Calls
		switch key := unmasked(h, kube.KeyOf(o)); {
		case p.cloud && len(h.CallsFor(key, 0, math.Inf(1))) == 0:
			why := "no call of " + name + " came through the proxy, so check that --cloud is spelled as in its config"
			if p.model.Externals == 0 {
				blind(own, why, Policies)
			} else if !p.older {
				s.note([]string{CloudErrors, Crash}, judge.Unknown, own, why)
			}
		case p.model.Externals > 0:
		case p.inventory:
			blind(own, "no line of the inventory held a resource's name or a placeholder's value, "+
				"so leaks and duplicates cannot be seen", Policies)
		case !p.cloud:
			blind(own, "leaks and duplicates cannot be seen without --inventory or --cloud", Policies)
		case calls.Create == "":
			blind(own,
				"the changes of "+name+" cannot be told from its reads, so leaks and duplicates need --inventory", Policies)
		case !calls.SeesDeletion && p.deletesAll():
			blind(own, "a leak of "+name+" cannot be seen without --inventory, since "+
				p.clean[0].withoutRunName(cmp.Or(judge.WhyLeakIsUnseen(h, key), "the clean runs do not agree")))
		}
	}
}
