package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

const (
	// A suspect must show again in each of this many replays.
	replays = 2
	// Of the suspects with one cause, this many are replayed at once, for this many rounds.
	suspectsAtOnce = 3
	rounds         = 2
)

// resourceOf returns the resource that a suspect is about, as its example names it, or an empty key.
func (s *Session) resourceOf(c *suspect) kube.Key {
	if resources := c.part.Resources(); len(resources) == 1 {
		return s.Examples.Given(kube.KeyOf(resources[0]))
	}
	return s.Examples.Given(cmp.Or(masked(c.History, c.symptom.Resource), c.resource))
}

// about returns that resource, or else each of the suspect's part.
func (s *Session) about(c *suspect) (keys []kube.Key) {
	for _, o := range c.part.Resources() {
		if key := s.Examples.Given(kube.KeyOf(o)); cmp.Or(s.resourceOf(c), key) == key {
			keys = append(keys, key)
		}
	}
	return keys
}

// nameOf is the same for suspects that make one finding. Where the examples have several
// kinds, a bug of each is a finding of its own.
func (s *Session) nameOf(c *suspect) string {
	name := c.check + "-" + cmp.Or(c.symptom.Known, c.symptom.Name)
	if c.symptom.Fatal {
		return name
	}
	return s.withKind(name, s.resourceOf(c).Kind)
}

func (s *Session) withKind(name, kind string) string {
	if kind == "" ||
		!slices.ContainsFunc(s.Examples.Resources(), func(o *kube.Object) bool { return o.GetKind() != kind }) {
		return name
	}
	return name + "." + strings.ToLower(kind)
}

// conclude turns the attempts of a search into verdicts and findings.
func (s *Session) conclude(ctx context.Context, attempts, ended []*attempt) error {
	if err := cmp.Or(s.lookAgain(ctx, attempts), s.excuseByRestart(ctx, attempts)); err != nil {
		return err
	}
	causes, spare := map[string][]*suspect{}, map[string]int{}
	for _, a := range attempts {
		switch found := a.assess(); {
		case found.spare:
			spare[a.check]++
		case a.excuse != "":
			s.results[a.check].note(judge.Pass, nil, a.excuse)
		case found.skipped != "":
			s.results[a.check].note(judge.Skipped, s.about(&suspect{attempt: a}), found.skipped)
		case found.untested != "":
			s.results[a.check].note(judge.Unknown, s.about(&suspect{attempt: a}), a.withoutRunName(found.untested))
		case found.symptom != nil && found.symptom.Fatal:
			s.results[a.check].note(judge.Unknown, nil,
				"the provider ended during some of its plans, so those have shown nothing else")
		case found.symptom != nil:
			c := &suspect{attempt: a, symptom: *found.symptom}
			causes[s.nameOf(c)] = append(causes[s.nameOf(c)], c)
		}
	}
	for name, n := range spare {
		verdict := judge.Pass
		if 2*n > s.results[name].Plans {
			verdict = judge.Unknown
		}
		s.results[name].note(verdict, nil, "in "+text.Count(n, "plan")+
			", the provider did not repeat a request as often as in the clean runs, so there was none to meet the fault")
	}
	// One end of the provider is seen by each plan, and so is one cause.
	for _, a := range ended {
		causes[""] = append(causes[""], &suspect{attempt: a, symptom: *a.assess().symptom})
	}
	for round := 0; round < rounds && len(causes) > 0 && ctx.Err() == nil; round++ {
		if err := s.replay(ctx, causes, round); err != nil {
			return err
		}
	}
	var err error
	for _, name := range slices.Sorted(maps.Keys(causes)) {
		first := causes[name][0]
		if first.symptom.Fatal { // That needs no replay to be believed.
			err = s.report(first, first.attempt, "It did not happen again in each replay.")
			continue
		}
		verdict, why := unconfirmed(causes[name])
		s.results[first.check].note(verdict, s.about(first), fmt.Sprintf("a suspect from %s %s: %s, when it %s",
			text.Count(len(causes[name]), "plan"), why, first.symptom.Summary, first.does))
	}
	return err
}

// lookAgain plays one more clean run if a field has differed, since a date agrees between
// runs that start seconds apart. The plans that then differ in nothing else are played anew.
func (s *Session) lookAgain(ctx context.Context, attempts []*attempt) error {
	differing := slices.DeleteFunc(slices.Clone(attempts), func(a *attempt) bool {
		symptom := a.assess().symptom
		return symptom == nil || len(symptom.Fields) == 0 || a.part.model == nil
	})
	if len(differing) == 0 {
		return nil
	}
	s.Say("Playing one more clean run, to see which fields change with time")
	var plans []*plan
	for _, a := range differing {
		if !slices.ContainsFunc(plans, func(p *plan) bool { return p.part == a.part }) {
			unlearned := a.part.planner
			unlearned.model = nil
			plans = append(plans, a.part.own(unlearned.cleanRun())...)
		}
	}
	controls, _, err := s.search(ctx, plans)
	if err != nil {
		return err
	}
	for _, control := range controls {
		if control.assess() == (assessment{}) {
			control.part.clean = append(control.part.clean, control)
		}
	}
	plans = nil
	for _, a := range differing {
		symptom, fresh := a.assess().symptom, a.part.learn().Resources
		i := slices.IndexFunc(fresh, func(r scenario.ExpectedResource) bool {
			return r.Object == masked(a.History, symptom.Resource)
		})
		if slices.ContainsFunc(symptom.Fields, func(path string) bool { _, kept := fresh[i].Fields[path]; return !kept }) {
			a.expected.Resources, plans = fresh, append(plans, a.plan)
			s.results[a.check].Plans--
		}
	}
	again, _, err := s.search(ctx, plans)
	for _, a := range again {
		attempts[slices.IndexFunc(attempts, func(old *attempt) bool { return old.plan == a.plan })] = a
	}
	return err
}

// replay replays the next suspects of each cause, and takes out the causes that this confirms.
func (s *Session) replay(ctx context.Context, causes map[string][]*suspect, round int) error {
	var attempts []*attempt
	waves := map[*attempt]string{}
	for _, all := range causes {
		for _, c := range all[min(len(all), round*suspectsAtOnce):min(len(all), (round+1)*suspectsAtOnce)] {
			file, err := c.replay(s.nameOf(c), c.symptom, s.ProviderArgs)
			if err != nil {
				return err
			}
			for range replays {
				a := &attempt{plan: c.plan, file: file}
				if waves[a] = wave(c.plan, false); c.symptom.Fatal { // It may end the provider for everyone.
					waves[a] = c.does
				}
				c.replays, attempts = append(c.replays, a), append(attempts, a)
			}
		}
	}
	if len(attempts) == 0 {
		return nil
	}
	s.Say("Replaying " + text.Count(len(causes), "suspect"))
	s.play(ctx, attempts, false, func(a *attempt) string { return waves[a] }, func(*attempt) {})
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(causes)) {
		if all, i := causes[name], slices.IndexFunc(causes[name], (*suspect).confirmed); i >= 0 {
			delete(causes, name)
			var more []string
			if len(all) > 1 && name != "" {
				more = append(more, fmt.Sprintf("%d plans ended this way.", len(all)))
			}
			errs = append(errs, s.report(all[i], all[i].replays[0], more...))
			for _, c := range all {
				if c.check == all[i].check {
					s.results[c.check].lower(c.symptom.Verdict, s.about(c), c.symptom.Summary)
				}
			}
		}
	}
	return errors.Join(errs...)
}
