package conclusion

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A sorter finds the groups of examples whose clean runs tell of the provider. Where those tell of
// examples that do not work, or that must not be played, it goes on with the rest.
type sorter struct {
	*checker
	setting plan.Setting
	checks  []string

	usable []plan.Planner
	// plans are the clean runs of those groups, and of the ones whose runs are still to come.
	plans, unusable []*plan.Plan
	isPending       bool
}

func (s *sorter) sort(groups []*examples.Examples) {
	for _, e := range groups {
		g := plan.Planner{Examples: e, Setting: s.setting}
		plans := cleanRunsOf(g)
		attempts := s.lastTries(plans)
		if len(attempts) < len(plans) {
			s.isPending = true
			s.plans = append(s.plans, plans...)
			continue
		}
		rest, isUsable := s.review(e, attempts)
		if isUsable {
			s.usable = append(s.usable, g)
			s.plans = append(s.plans, plans...)
			continue
		}
		s.unusable = append(s.unusable, plans...)
		if rest != nil && len(rest.Resources()) > 0 {
			s.sort([]*examples.Examples{rest})
		}
	}
}

// lastTries returns that of each plan which needs no other. A try that follows replays changes nothing here.
func (s *sorter) lastTries(plans []*plan.Plan) (attempts []*Attempt) {
	for _, p := range plans {
		tries := s.tries(p)
		switch {
		case len(tries) == 0:
		case !wantsRetry(tries[:1]):
			attempts = append(attempts, tries[0])
		case len(tries) > 1:
			attempts = append(attempts, tries[1])
		}
	}
	return attempts
}

func unsafeIn(e *examples.Examples) []*kube.Object {
	return slices.DeleteFunc(e.Resources(), func(o *kube.Object) bool { return e.Unsafe(o) == "" })
}

// withoutUnsafe takes the resources that could overwrite something out of some groups, unless
// the clean runs so far have shown that each run has an account of its own.
func (s *sorter) withoutUnsafe(groups []*examples.Examples) (rest []*examples.Examples) {
	earlier := s.lastTries(slices.Concat(s.plans, s.unusable))
	if slices.ContainsFunc(earlier, func(a *Attempt) bool { return a.History.AccountsAreApart }) {
		return groups
	}
	for _, e := range groups {
		for _, o := range unsafeIn(e) {
			s.noteAll(s.checks, inapplicable, []*kube.Object{o},
				s.nameOfExample(o)+" is skipped, since "+e.Unsafe(o)+". "+examples.RiskAdvice)
		}
		if safe := s.skipUsersOf(e, unsafeIn(e)); len(safe.Resources()) > 0 {
			rest = append(rest, safe)
		}
	}
	return rest
}

// skipUsersOf returns some examples without resources that must not be played, and without their users.
func (s *sorter) skipUsersOf(e *examples.Examples, resources []*kube.Object) *examples.Examples {
	rest := e.Without(resources...)
	for _, o := range e.Resources() {
		if !slices.Contains(rest.Objects, o) && !slices.Contains(resources, o) {
			s.noteAll(s.checks, inapplicable, []*kube.Object{o},
				s.nameOfExample(o)+" is skipped, since it needs a resource that is not played")
		}
	}
	return rest
}

// review says whether a group's clean runs tell of the provider. If not, it may return the examples that are left.
func (s *sorter) review(e *examples.Examples, attempts []*Attempt) (rest *examples.Examples, isUsable bool) {
	const advice = "nothing can be said of the provider. " +
		"Put ${Rand.RFC1123Subdomain} in each name that must be unique in the cloud"
	if existing := s.existingIn(e, attempts); len(existing) > 0 {
		return s.skipUsersOf(e, existing), false
	}
	never, sometimes := s.notReadyIn(e, attempts)
	shared, isShared := sharedExternal(attempts[0].History, attempts[1].History)
	switch {
	case isShared && attempts[0].History.Account == "": // Copies in accounts of their own can have one name.
		s.noteAll(s.checks, gap, e.Resources(), "the copies of "+s.Examples.Given(shared).String()+
			" stand for one external resource and disturb each other, so "+advice)
		return nil, false
	case len(never) > 0:
		rest = e.Without(never...)
		lost := slices.DeleteFunc(e.Resources(), func(o *kube.Object) bool { return slices.Contains(rest.Objects, o) })
		s.noteAll(s.checks, gap, lost, "nothing can be said of a resource until it works, and those that it needs")
		return rest, false
	case sometimes: // One copy that works beside others that never get Ready is the mark of a name that is taken.
		s.noteAll(s.checks, gap, e.Resources(),
			"one copy became Ready and another did not, so copies disturb each other, and "+advice)
		return nil, false
	}
	return nil, true
}

// existingIn notes the resources that have found their external resources there already, and returns them.
func (s *sorter) existingIn(e *examples.Examples, attempts []*Attempt) (existing []*kube.Object) {
	// Of two that are taken for each other, either can come second. So the first is kept, and played without the other.
	for _, o := range slices.Backward(e.Resources()) {
		if slices.ContainsFunc(existing, func(other *kube.Object) bool { return other.GetKind() == o.GetKind() }) {
			continue
		}
		for _, a := range attempts {
			for _, found := range a.History.Existing {
				if plan.Masked(a.History, found.Object) == kube.KeyOf(o) {
					found.Object = s.Examples.Given(kube.KeyOf(o))
					s.noteAll(s.checks, gap, []*kube.Object{o}, found.String())
					existing = append(existing, o)
				}
			}
		}
	}
	return existing
}

// notReadyIn notes the resources that have become Ready in no clean run, and says whether any has in only some.
func (s *sorter) notReadyIn(e *examples.Examples, attempts []*Attempt) (never []*kube.Object, sometimes bool) {
	for _, o := range e.Resources() {
		var errors []string
		for _, a := range attempts {
			if says := a.whyNotReady(o); says != "" {
				errors = append(errors, says)
			}
		}
		if len(errors) == len(attempts) {
			never = append(never, o)
			s.noteAll(s.checks, gap, []*kube.Object{o}, s.nameOfExample(o)+
				" never became Ready, with no fault, so check its example, its config and the cloud: "+errors[0])
		}
		sometimes = sometimes || len(errors) > 0 && len(errors) < len(attempts)
	}
	return never, sometimes
}

// whyNotReady returns the error of an example's copy that has not become Ready, or "". A run that was
// stopped for the sake of one resource has no checkpoint, and the others go on without that one.
func (a *Attempt) whyNotReady(example *kube.Object) string {
	key := plan.Unmasked(a.History, kube.KeyOf(example))
	ready := a.History.Last(scenario.Ready)
	for _, s := range a.alwaysWrong {
		if s.Resource == key && s.StopsRun && ready.Name == "" {
			return a.plain(s.String())
		}
	}
	o := ready.Get(key)
	if o == nil || crossplane.AsAwaited(o) || a.sawProviderEnd() {
		return ""
	}
	says := a.plain(judge.LastError(a.History, o, ready.Seconds))
	for _, value := range kube.Leaves(kube.FieldsAt(o, "spec", "forProvider"), "") {
		if strings.Contains(value, a.History.RunName()) && strings.Contains(crossplane.ErrorOf(o), `"`+value+`"`) {
			return says + "; repro has given that name a random ending, which --adopt leaves out"
		}
	}
	return says
}

// sharedExternal returns a resource whose copies in two clean runs stand for one external resource.
func sharedExternal(a, b history.History) (resource kube.Key, found bool) {
	for _, r := range a.Expected.Resources {
		key := plan.Masked(a, r.Object)
		ours := identityOf(a, key)
		if len(ours) > 0 && maps.Equal(ours, identityOf(b, key)) {
			return key, true
		}
	}
	return kube.Key{}, false
}

func identityOf(h history.History, key kube.Key) map[string]string {
	o := h.Last(scenario.Ready).Get(plan.Unmasked(h, key))
	if o == nil || !crossplane.AsAwaited(o) || !crossplane.DeletesExternal(o) {
		return nil
	}
	ids := crossplane.IDs(o)
	if len(ids) == 0 {
		ids[history.ExternalNameID] = cmp.Or(kube.Annotation(o, crossplane.ExternalName), h.RunName())
	}
	return ids
}
