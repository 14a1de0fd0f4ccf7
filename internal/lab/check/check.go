// Package check finds the bugs in any provider, with no change to it. Clean runs of its
// examples show the writes at which to strike. Each write under each fault is a plan, and each
// plan is a scenario. A plan that ends badly is a suspect, and one that does so again is a finding.
package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

const (
	cleanRuns = 3
	// workers is how many reconciles the provider is asked to run at once.
	workers     = 100
	largestWave = 80
	// PlansForEachResource is about how many plans a resource leads to.
	PlansForEachResource = 120
)

// ProviderArgs returns the flags that plans need the provider to run with, where it has them.
// Only at debug level do most providers log a panic that they recover from.
func ProviderArgs(seesCloud bool) []string {
	args := []string{fmt.Sprint("--max-reconcile-rate=", workers), "--debug"}
	if !seesCloud {
		args = append(args, "--enable-changelogs")
	}
	return args
}

// A Session is one `repro check`.
type Session struct {
	Examples *Examples
	Cluster  *play.Cluster
	// Workers is how many it does run. A held write takes one, so no more plans can share a kill.
	Workers int
	// Checks are those to run, and ProviderArgs go into each replay file.
	Checks, ProviderArgs []string
	// Replays is the folder for the findings' files.
	Replays string
	// Say is told of each stage, and OnProgress of each plan that ends.
	Say        func(string)
	OnProgress func(Progress)

	mu       sync.Mutex
	progress Progress
	results  map[string]*Result
	clean    scenario.Result
	// Left names what is still in the cloud afterwards.
	Left []string
}

// Progress counts the plans, and the causes that they have shown so far.
type Progress struct{ Done, Total, Suspects, Findings int }

// A trial is one playing of a plan.
type trial struct {
	*plan
	file scenario.Scenario
	play.Outcome
	// probe is the step at which it ended, or -1.
	probe int
}

func (t *trial) symptom() symptom {
	if t.probe < 0 {
		return symptom{}
	}
	return t.steps[t.probe].symptom
}

// Run runs the checks. If ctx ends, it returns what it has.
func (s *Session) Run(ctx context.Context) ([]Result, error) {
	s.results = map[string]*Result{}
	for _, name := range Names {
		s.results[name] = &Result{Check: name, Verdict: Pass, Findings: []Finding{}}
	}
	err := s.run(ctx)
	var results []Result
	for _, name := range Names {
		if slices.Contains(s.Checks, name) || len(s.results[name].Findings) > 0 {
			if ctx.Err() != nil && (s.results[name].Plans == 0 || name != Lifecycle) {
				s.results[name].note(Unknown, "it was stopped before its end")
			}
			results = append(results, *s.results[name])
		}
	}
	return results, err
}

func (s *Session) run(ctx context.Context) error {
	model, err := s.cleanRuns(ctx)
	if model == nil {
		return err
	}
	var plans []*plan
	for _, name := range Names[1:] {
		if own, why := (planner{s.Examples, model}).plans(name); slices.Contains(s.Checks, name) {
			if plans = append(plans, own...); len(own) == 0 {
				s.results[name].note(Skipped, why)
			}
		}
	}
	s.Say(fmt.Sprintf("The provider makes %s in a resource's life. Playing %s, each on its own copy of %s",
		text.Count(len(model.writes), "write"), text.Count(len(plans), "plan"), text.Count(s.Examples.Resources(), "resource")))
	short := model.took[create]+model.took[update]+model.took[deletion] < 50*time.Second
	trials, err := s.search(ctx, plans, short)
	// A plan that went wrong before its own fault has tried nothing yet, so it gets one more chance.
	plans = nil
	trials = slices.DeleteFunc(trials, func(t *trial) bool {
		early := ctx.Err() == nil && (t.Verdict == scenario.Error || t.probe >= 0 && t.probe < t.prelude)
		if early {
			plans = append(plans, t.plan)
			s.results[t.check].Plans--
		}
		return early
	})
	again, againErr := s.search(ctx, plans, short)
	if err := cmp.Or(err, againErr); err != nil {
		return err
	}
	return s.judge(ctx, append(trials, again...))
}

// cleanRuns is the check lifecycle. It returns no model if the other checks cannot go on.
func (s *Session) cleanRuns(ctx context.Context) (*model, error) {
	stop := func(checks []string, why string) {
		for _, name := range checks {
			s.results[name].note(Unknown, why)
		}
	}
	const disturb = "so nothing can be said of the provider. Put ${Rand.RFC1123Subdomain} in each name that must be unique in the cloud"
	life := planner{Examples: s.Examples}.life(Lifecycle, "created, updated and deleted the resources, with no fault", fault{})
	s.Say(fmt.Sprintf("Playing %d clean runs", cleanRuns))
	trials, err := s.search(ctx, slices.Repeat([]*plan{life}, cleanRuns), true)
	if err != nil || ctx.Err() != nil {
		return nil, err
	}
	if name := s.Examples.shared(trials[0].Outcome, trials[1].Outcome); name != "" {
		stop(Names, "the copies of "+name+" stand for one external resource and disturb each other, "+disturb)
		return nil, nil
	}
	var good []play.Outcome
	for _, t := range trials {
		if t.Verdict == scenario.Reproduced {
			good = append(good, t.Outcome)
		}
	}
	// One copy that works beside others that never get Ready is the mark of a name that is taken.
	if i := slices.IndexFunc(trials, func(t *trial) bool { return t.symptom() == untried || t.probe < 0 && t.Verdict != scenario.Reproduced }); i >= 0 {
		why := trials[i].Reason + ". Nothing can be said of the provider until its examples work: check the config, the credentials and the cloud"
		if slices.ContainsFunc(trials, func(t *trial) bool { return t.Saved[string(create)] != nil && t.symptom() != untried }) {
			why = "one copy became Ready and another did not, so copies disturb each other, and " + disturb[3:] + ". In that one, " + trials[i].Reason
		}
		stop(Names, why)
		return nil, nil
	}
	if len(good) > 0 {
		s.clean = good[0].Result
		s.clean.Symptom = nil // To the engine, the end that was expected is a symptom.
	}
	if len(s.Examples.updates) == 0 {
		s.results[Lifecycle].note(Pass, "no update was tried, since no resource has the annotation "+updateAnnotation)
	}
	if err := s.judge(ctx, trials); err != nil || len(good) < 2 {
		stop(Names[1:], "the clean runs do not end well, so there is nothing to compare with")
		if len(s.results[Lifecycle].Findings) == 0 {
			stop(Names[:1], "the clean runs end badly side by side, and well in a replay, so copies may disturb each other")
		}
		return nil, err
	}
	m := s.Examples.learn(good)
	if m.externals == 0 && s.Cluster.Inventory != nil {
		stop([]string{Lifecycle, Policies, NamespaceDeletion, Crash, APIErrors, StaleCache},
			"no line of the inventory held a resource's name or a placeholder's value, so leaks and duplicates cannot be seen")
	} else if m.externals == 0 {
		stop([]string{Lifecycle, Policies, NamespaceDeletion, Crash, APIErrors, StaleCache}, "leaks and duplicates cannot be seen without --inventory")
	}
	if !(planner{Examples: s.Examples}).deletesAll() {
		stop([]string{Lifecycle, NamespaceDeletion, Crash, APIErrors, StaleCache}, "a resource is to keep its external resource, so a leak cannot be told from that")
	}
	return m, nil
}

// search plays plans, and notes at which probe each has ended. Those that kill the provider
// come last, and share one kill. If a life is not short they share one for each phase, since a
// provider gives up on a write that is held for long.
func (s *Session) search(ctx context.Context, plans []*plan, short bool) ([]*trial, error) {
	var trials []*trial
	waves := map[phase][]*trial{}
	for _, p := range plans {
		file, err := p.search(s.ProviderArgs)
		if err != nil {
			return nil, err
		}
		t, wave := &trial{plan: p, file: file, probe: -1}, p.phase
		if short && wave != "" {
			wave = create
		}
		trials, waves[wave] = append(trials, t), append(waves[wave], t)
	}
	s.tell(func(p *Progress) { p.Total += len(plans) })
	causes := map[string]bool{}
	for _, ph := range []phase{"", create, update, deletion} {
		s.play(ctx, waves[ph], func(t *trial) {
			if t.Verdict == scenario.NotReproduced {
				t.probe = slices.IndexFunc(t.file.Signature, func(step scenario.Step) bool { return step.Line == t.Line })
			}
			s.tell(func(p *Progress) {
				if p.Done++; t.symptom().summary != "" && !causes[t.cause()] {
					p.Suspects, causes[t.cause()] = p.Suspects+1, true
				}
				s.results[t.check].Plans++
			})
		})
	}
	return trials, nil
}

// play plays trials side by side. Either each of them kills the provider, or none does.
func (s *Session) play(ctx context.Context, trials []*trial, ended func(*trial)) {
	size := len(trials)
	if size == 0 {
		return
	}
	room := max(1, largestWave/s.Examples.Resources())
	if trials[0].file.Restarts() {
		size = max(1, min(room, s.Workers))
	}
	start, turns := time.Now(), make(chan struct{}, max(room, cleanRuns))
	took := map[string]time.Duration{}
	for wave := range slices.Chunk(trials, size) {
		var all sync.WaitGroup
		barrier := s.Cluster.NewBarrier(len(wave))
		for _, t := range wave {
			select {
			case <-ctx.Done():
				continue
			case turns <- struct{}{}:
			}
			all.Go(func() {
				defer func() { <-turns }()
				t.Outcome = play.Play(ctx, s.Cluster, t.file, play.Options{Restarts: barrier})
				s.mu.Lock()
				s.Left, took[t.check] = append(s.Left, t.Left...), time.Since(start)
				s.mu.Unlock()
				if ctx.Err() == nil {
					ended(t)
				}
			})
			select {
			case <-ctx.Done():
			case <-time.After(betweenPlans(s.Cluster.Latency(ctx))):
			}
		}
		all.Wait()
	}
	for name, d := range took {
		s.results[name].Seconds += d.Round(time.Second).Seconds()
	}
}

// betweenPlans is the pause before the next plan starts. It grows with the API server's latency,
// because on a swamped server a sound provider misses its plans' time limits. It has a bound,
// because a plan that holds a write waits for the rest of its wave.
func betweenPlans(latency time.Duration) time.Duration {
	return min(max(15*latency, 100*time.Millisecond), 5*time.Second)
}

func (s *Session) tell(change func(*Progress)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.progress)
	s.OnProgress(s.progress)
}
