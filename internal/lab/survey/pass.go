package survey

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/check"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/interrupt"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/schedule"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A pass plays each resource once, in one account, with one restart or one upgrade for them all.
type pass struct {
	*Survey
	older   bool
	account string
	runs    map[*examples.Subject]*run
	stop    *schedule.SharedStop
	// starting is held for the pause between two starts.
	starting sync.Mutex
	// leftovers are what the runs have created, and have not seen to go.
	leftovers []leftover.Entry
}

// A run is one resource's part in a pass.
type run struct {
	*examples.Subject
	users []*run
	// decided is closed once it is known whether its users can go on. If not, blocker names the resource to blame.
	decided, done chan struct{}
	blocker       string
	// isForeign says that what it names in the cloud is not the survey's own.
	isForeign bool
	results   map[string]Result
}

func (s *Survey) play(ctx context.Context, older bool) (map[*examples.Subject]*run, error) {
	if err := s.Cluster.Use(ctx, older); err != nil {
		return nil, err
	}
	p := &pass{Survey: s, older: older, account: play.NewAccount(), runs: map[*examples.Subject]*run{}}
	p.stop = schedule.NewSharedStop(len(s.Subjects), func(upgrade bool) play.Stop {
		s.Say("Each resource is at rest or has ended, so the provider is stopped once for them all")
		return s.Cluster.StopProvider(ctx, upgrade)
	})
	if s.Cluster.Cloud.HasAccounts() {
		s.Say("The account is " + p.account)
	}
	before, err := p.inventory(ctx)
	if err != nil {
		return nil, err
	}
	refused := 0
	for _, subject := range s.Subjects {
		r := &run{Subject: subject, decided: make(chan struct{}), done: make(chan struct{})}
		p.runs[subject], r.results = r, map[string]Result{Applies: applies(ctx, s.Cluster.Client, subject)}
		if result := r.results[Applies]; result.Verdict == judge.Fail && !older {
			refused++
			s.Say(fmt.Sprintf("%s: %s: %s", subject.Written[0].File, subject.Given, result.Reason))
		}
	}
	s.Say(fmt.Sprintf("Playing %s; %d more cannot be applied", text.Count(len(s.Subjects)-refused, "resource"), refused))
	for _, r := range p.runs {
		for _, needed := range slices.Concat(r.Needs, r.After) {
			p.runs[needed].users = append(p.runs[needed].users, r)
		}
	}
	s.count(func(progress *Progress) { *progress = Progress{Total: len(s.Subjects)} })
	var all sync.WaitGroup
	for _, subject := range s.Subjects {
		all.Go(func() { p.follow(ctx, p.runs[subject]) })
	}
	all.Wait()
	after, err := p.inventory(ctx)
	added := slices.DeleteFunc(after, func(line string) bool { return slices.Contains(before, line) })
	s.Left = slices.Concat(s.Left, added, leftover.NotIn(added, p.leftovers))
	return p.runs, err
}

// inventory returns the lines of the user's, if there is one.
func (p *pass) inventory(ctx context.Context) (lines []string, err error) {
	if p.Inventory == nil {
		return nil, nil
	}
	// What is left must be listed after a signal too.
	ctx, cancel := context.WithCancel(interrupt.CleanUp(ctx))
	defer cancel()
	inventory := &play.Inventory{Command: p.Inventory.Command, Kubeconfig: p.Inventory.Kubeconfig}
	if p.Cluster.Cloud != nil {
		if inventory.Cloud, err = p.Cluster.Cloud.AddressFor(ctx, p.account); err != nil {
			return nil, err
		}
	}
	return inventory.Lines(ctx)
}

func await(ctx context.Context, c <-chan struct{}) {
	select {
	case <-c:
	case <-ctx.Done():
	}
}

// follow takes one resource from the wait for what it needs to its end.
func (p *pass) follow(ctx context.Context, r *run) {
	leave, once := sync.OnceFunc(p.stop.Leave), sync.Once{}
	decide := func(blocker string) {
		once.Do(func() {
			r.blocker = blocker
			close(r.decided)
		})
	}
	name := r.Given.String() + " in " + r.Written[0].File
	defer func() {
		decide(name)
		leave()
		close(r.done)
		p.count(func(progress *Progress) { progress.Done++ })
	}()
	if result := r.results[Applies]; result.Verdict != judge.Pass {
		if result.Verdict != judge.Skipped {
			result.Reason = "it could not be applied"
		}
		r.fill(judge.Skipped, result.Reason)
		return
	}
	if crossplane.PausedByAnnotation(r.Resource) {
		r.fill(judge.Skipped, strings.TrimSuffix("it is paused; "+examples.Hooks(r.Resource), "; "))
		return
	}
	if r.Risk != "" {
		r.isForeign = true
		r.fill(judge.Skipped, r.Risk+". "+examples.RiskAdvice)
		return
	}
	for _, needed := range slices.Concat(r.Needs, r.After) {
		if await(ctx, p.runs[needed].decided); ctx.Err() != nil {
			return
		}
		if other := p.runs[needed]; other.blocker != "" && other.isForeign {
			r.isForeign = true
			r.fill(judge.Skipped, "it needs "+other.blocker+", which the survey must not touch")
			decide(other.blocker)
			return
		}
		if blocker := p.runs[needed].blocker; blocker != "" && slices.Contains(r.Needs, needed) {
			r.fill(judge.Skipped, "it waits on "+blocker+", which is not Ready")
			decide(blocker)
			return
		}
	}
	afterCheckpoint := func(h history.History) (goOn bool) {
		at, blocked := h.Checkpoints[len(h.Checkpoints)-1], judge.Blocked(judge.Latest(h))
		if at.Name == scenario.Ready && p.Cluster.RealCloud && p.Cluster.Cloud != nil {
			p.stopFor(judge.Bypassed(h))
		}
		switch {
		case at.Name == scenario.Ready &&
			(!blocked || kube.ConditionOf(at.Get(kube.KeyOf(r.Resource)), "Ready").Status == "True"):
			// One that is Ready serves its users, even if it is not Synced.
			decide("")
			if p.count(func(progress *Progress) { progress.Ready++ }); blocked {
				leave()
				r.awaitUsers(ctx)
			}
		case at.Name == scenario.Steady && len(h.Kills) > 0:
			r.awaitUsers(ctx)
		}
		return at.Name != scenario.Ready || !blocked
	}
	p.playTwiceAtMost(ctx, r, afterCheckpoint)
}

func (r *run) awaitUsers(ctx context.Context) {
	for _, user := range r.users {
		await(ctx, user.done)
	}
}

// playTwiceAtMost plays a resource again if it has stopped at create-pending, which a stale cache can cause.
func (p *pass) playTwiceAtMost(ctx context.Context, r *run, afterCheckpoint func(history.History) bool) {
	var outcome play.Outcome
	existing := p.look(ctx, r)
	if len(existing) == 0 {
		outcome = p.playOnce(ctx, r, afterCheckpoint)
		existing = outcome.History.Existing
	}
	if len(existing) > 0 {
		r.isForeign = len(outcome.History.Checkpoints) == 0
		r.results[Ready] = Result{Verdict: judge.Unknown, Reason: existing[0].String(), Cause: "it was there already"}
		r.fill(judge.Skipped, "its external resource was there already")
		return
	}
	results := resultsOf(outcome.History, r.Resource)
	o := outcome.History.Last(scenario.Ready).Get(kube.KeyOf(r.Resource))
	first := results[Ready]
	if crossplane.FailureOf(o) == crossplane.CreateIncomplete && kube.ConditionOf(o, "Ready").Status != "True" {
		outcome = p.playOnce(ctx, r, afterCheckpoint)
		if results = resultsOf(outcome.History, r.Resource); results[Ready].Verdict == judge.Pass {
			results[Ready] = first.byChance("it failed, and then passed when it was played again")
		}
	}
	if ctx.Err() != nil && len(outcome.History.Checkpoints) > 0 && !p.older {
		// A result that has several checkpoints has not passed at the first.
		maps.DeleteFunc(results, func(name string, result Result) bool {
			return result.Verdict == judge.Pass && (name == Import || name == Delete)
		})
	}
	maps.Copy(r.results, results)
	if hooks, result := examples.Hooks(r.Resource), r.results[Ready]; hooks != "" && result.Verdict != "" {
		result.Reason = strings.TrimPrefix(result.Reason+"; "+hooks, "; ")
		r.results[Ready] = result
	}
	switch {
	case ctx.Err() != nil:
	case judge.Blocked(judge.Symptoms(outcome.History)) && len(outcome.History.Checkpoints) == 1:
		r.fill(judge.Skipped, "it has not become Ready and Synced")
	default:
		if examples.Update(r.Resource) == nil {
			r.results[Update] = Result{Verdict: judge.Skipped, Reason: "it has no annotation " + examples.UpdateAnnotation}
		}
		if why := examples.NoImport(r.Resource); why != "" {
			r.results[Import] = Result{Verdict: judge.Skipped, Reason: why}
		}
		if outcome.Verdict != history.Reproduced {
			maps.DeleteFunc(r.results, func(name string, result Result) bool {
				return result.Verdict == judge.Pass && (name == Import || name == Delete)
			})
			r.fill(judge.Unknown, "its run could not go on: "+outcome.Reason)
		}
	}
}

func (p *pass) playOnce(ctx context.Context, r *run, afterCheckpoint func(history.History) bool) play.Outcome {
	plan, err := check.SurveyPlan(r.Examples, p.Cluster, p.older)
	if err != nil {
		return play.Outcome{Result: history.Unplayed(plan, history.Error, err.Error())}
	}
	p.starting.Lock()
	_ = play.Sleep(ctx, schedule.Pause(20*time.Millisecond, p.Cluster.Latency(ctx)/3)) // A run ends at once with ctx.
	p.starting.Unlock()
	followed := func() {}
	outcome := play.Play(ctx, p.Cluster, plan, play.Options{
		Allowed: permit.Allowed{HostCredentials: true}, // The command has judged the config.
		Account: p.account, AfterCheckpoint: afterCheckpoint, StopProvider: p.stop.Await, CleanUpLimit: 15 * time.Second,
		OnStart: func(resources func() []*kube.Object) {
			followed = p.waits.Add(resources, func(text string) string { return text })
		},
	})
	followed()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.leftovers = append(p.leftovers, outcome.Leftovers...)
	return outcome
}

// fill gives a verdict to each result that has none.
func (r *run) fill(v judge.Verdict, why string) {
	for _, name := range Names {
		if r.results[name].Verdict == "" {
			r.results[name] = Result{Verdict: v, Reason: why}
		}
	}
}
