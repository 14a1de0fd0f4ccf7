// Package check finds the bugs in any provider, with no change to it. Clean runs of its
// examples show its writes. Each write under each fault is a plan. A plan is played, and the
// rules judge its history. One that ends badly is a suspect, and one that does so again is a finding.
package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/text"
)

const (
	cleanRuns = 3
	// workers is how many reconciles the provider is asked to run at once.
	workers = 100
	// mostCopies is how many external resources the plans have at any time.
	mostCopies = 80
	// PlansForEachResource is about how many plans a resource leads to.
	PlansForEachResource = 120
)

// ProviderArgs returns the flags that plans need the provider to run with, where it has them.
// Only at debug level do most providers log a panic that they recover from.
func ProviderArgs(seesCloud bool) []string {
	args := []string{fmt.Sprint("--max-reconcile-rate=", workers), "--debug", "--poll=3s"}
	if !seesCloud {
		args = append(args, "--enable-changelogs")
	}
	return args
}

// A Session is one `repro check`.
type Session struct {
	Examples *examples.Examples
	Cluster  *play.Cluster
	// Workers is how many reconciles the provider does run at once.
	Workers int
	// Checks are those to run, and ProviderArgs go into each replay file.
	Checks, ProviderArgs []string
	// Replays is the folder for the findings' files.
	Replays string
	// Say is told of each stage, and OnProgress of each plan that ends.
	Say        func(string)
	OnProgress func(Progress)
	// Keep writes the three files of a finding.
	Keep func(f Finding, h history.History, log string) error
	// Left names what is still in the cloud afterwards.
	Left []string

	mu       sync.Mutex
	progress Progress
	results  map[string]*Result
	// clean has the clean runs that have ended well.
	clean []*attempt
	// sawEnd says that a finding has told of an end of the provider.
	sawEnd bool
}

// Progress counts the plans, and the causes that they have shown so far.
type Progress struct{ Done, Total, Suspects, Findings int }

// Run runs the checks. If ctx ends, it returns what it has.
func (s *Session) Run(ctx context.Context) (results []Result, err error) {
	s.results = map[string]*Result{}
	for _, name := range Names {
		s.results[name] = &Result{Check: name, Verdict: judge.Pass, Findings: []Finding{}}
		for _, o := range s.Examples.Resources() {
			s.results[name].Resources = append(s.results[name].Resources,
				ResourceResult{Key: s.Examples.Given(kube.KeyOf(o)), Verdict: judge.Pass})
		}
	}
	finished, err := s.run(ctx)
	err = cmp.Or(err, s.reportUnseenExit())
	for _, name := range Names {
		if !slices.Contains(finished, name) {
			s.results[name].note(judge.Unknown, kube.Key{}, "it was stopped before its end")
		}
		if slices.Contains(s.Checks, name) || len(s.results[name].Findings) > 0 {
			results = append(results, *s.results[name])
		}
	}
	return results, err
}

// note tells some checks something about each resource.
func (s *Session) note(checks []string, v judge.Verdict, why string) {
	for _, name := range checks {
		s.results[name].note(v, kube.Key{}, why)
	}
}

func (s *Session) planner(m *model) planner {
	flag, _ := plane.FlagValue(s.Cluster.Plane.Provider.Args, "--poll")
	poll, err := time.ParseDuration(flag)
	return planner{Examples: s.Examples, model: m, polls: err == nil && poll <= moment}
}

// run returns the checks that it has brought to their end.
func (s *Session) run(ctx context.Context) (finished []string, err error) {
	m, err := s.playCleanRuns(ctx)
	if err != nil || ctx.Err() != nil {
		return nil, err
	} else if m == nil {
		return Names, nil
	}
	var plans []*plan
	for _, name := range Names[1:] {
		if own, why := s.planner(m).plans(name); slices.Contains(s.Checks, name) {
			if plans = append(plans, own...); len(own) == 0 {
				s.note([]string{name}, judge.Skipped, why)
			}
		}
	}
	s.Say(fmt.Sprintf("The provider makes %s in a resource's life. Playing %s, each on its own copy of %s",
		text.Count(len(m.writes), "write"), text.Count(len(plans), "plan"),
		text.Count(len(s.Examples.Resources()), "resource")))
	// A fault in a deletion can cost the longest backoff, so those plans start first.
	late := func(p *plan) int {
		return map[bool]int{true: 0, false: 1}[p.fault.phase == deletion || p.fault.phase == ""]
	}
	slices.SortStableFunc(plans, func(a, b *plan) int { return late(a) - late(b) })
	attempts, ended, err := s.search(ctx, plans, m)
	if err == nil {
		err = s.conclude(ctx, attempts, ended, m)
	}
	if err != nil || ctx.Err() != nil {
		return Names[:1], err
	}
	return Names, nil
}

// playCleanRuns is the check lifecycle. It returns no model if the other checks cannot go on.
func (s *Session) playCleanRuns(ctx context.Context) (*model, error) {
	const advice = "so nothing can be said of the provider. " +
		"Put ${Rand.RFC1123Subdomain} in each name that must be unique in the cloud"
	w := s.planner(nil)
	s.Say(fmt.Sprintf("Playing %d clean runs", cleanRuns))
	attempts, ended, err := s.search(ctx, slices.Repeat([]*plan{w.clean()}, cleanRuns), nil)
	if err != nil || ctx.Err() != nil {
		return nil, err
	}
	if key, found := sharedExternal(attempts[0].History, attempts[1].History); found {
		s.note(Names, judge.Unknown,
			"the copies of "+s.Examples.Given(key).String()+" stand for one external resource and disturb each other, "+advice)
		return nil, nil
	}
	var untested string
	for _, a := range attempts {
		found := a.assess()
		if untested = cmp.Or(found.untested, untested); found == (assessment{}) {
			s.clean = append(s.clean, a)
		}
	}
	if err := s.conclude(ctx, attempts, ended, nil); err != nil {
		return nil, err
	}
	switch {
	case untested != "" && len(s.clean) > 0 && slices.ContainsFunc(attempts, neverReady):
		// One copy that works beside others that never get Ready is the mark of a name that is taken.
		s.note(Names, judge.Unknown,
			"one copy became Ready and another did not, so copies disturb each other, and "+advice[3:])
		return nil, nil
	case untested != "" && len(s.clean) < 2:
		s.note(Names, judge.Unknown, untested)
		s.note(Names, judge.Unknown,
			"nothing can be said of the provider until its examples work: check the config, the credentials and the cloud")
		return nil, nil
	case len(s.clean) < 2:
		s.note(Names[1:], judge.Unknown, "the clean runs do not end well, so there is nothing to compare with")
		if len(s.results[Lifecycle].Findings) == 0 {
			s.note(Names[:1], judge.Unknown,
				"the clean runs end badly side by side, and well in a replay, so copies may disturb each other")
		}
		return nil, nil
	}
	m := s.learn()
	s.noteBlindSpots(w, m)
	return m, nil
}

func neverReady(a *attempt) bool {
	return slices.ContainsFunc(judge.Symptoms(a.History), func(s judge.Symptom) bool { return s.Rule == judge.NotReady })
}

func (w planner) clean() *plan {
	return w.life(Lifecycle, "created, updated and deleted the resources, with no fault", fault{})
}

func (s *Session) learn() *model {
	var histories []history.History
	for _, a := range s.clean {
		histories = append(histories, a.History)
	}
	return learn(histories)
}

func (s *Session) noteBlindSpots(w planner, m *model) {
	if !w.updates() {
		s.note(Names[:1], judge.Pass, "no update was tried, since no resource has the annotation "+examples.UpdateAnnotation)
	}
	countCloud := []string{Lifecycle, NamespaceDeletion, Crash, APIErrors, StaleCache}
	if m.Externals == 0 && s.Cluster.Inventory != nil {
		s.note(append(countCloud, Policies), judge.Unknown,
			"no line of the inventory held a resource's name or a placeholder's value, so leaks and duplicates cannot be seen")
	} else if m.Externals == 0 {
		s.note(append(countCloud, Policies), judge.Unknown, "leaks and duplicates cannot be seen without --inventory")
	}
	if !w.deletesAll() {
		s.note(countCloud, judge.Unknown, "a resource is to keep its external resource, so a leak cannot be told from that")
	}
}

func (s *Session) tell(change func(*Progress)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.progress)
	s.OnProgress(s.progress)
}
