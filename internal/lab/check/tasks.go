package check

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/schedule"
)

// mostCopies is how many external resources the plans have at any time. An emulator's cost nothing.
const mostCopies, mostEmulated = 80, 600

// play plays some tasks side by side, and keeps the attempt of each that has started.
func (s *Session) play(ctx context.Context, tasks []conclusion.Task) error {
	start := time.Now()
	took := map[string]time.Duration{}
	var runs []schedule.Run
	for _, task := range slowestFirst(tasks) {
		run, err := s.runOf(task, func() { took[task.Plan.Check] = time.Since(start) })
		if err != nil {
			return err
		}
		runs = append(runs, run)
	}
	schedule.Play(ctx, s.Cluster, runs, s.limitsFor(tasks))
	for check, d := range took {
		s.seconds[check] += d.Round(time.Second).Seconds()
	}
	return nil
}

// slowestFirst starts with the plans that have no fault, or one in a deletion, which can cost the longest backoff.
func slowestFirst(tasks []conclusion.Task) []conclusion.Task {
	var first, later []conclusion.Task
	for _, task := range tasks {
		if phase := task.Plan.Fault.Phase; phase == plan.Creating || phase == plan.Updating {
			later = append(later, task)
		} else {
			first = append(first, task)
		}
	}
	return slices.Concat(first, later)
}

func (s *Session) limitsFor(tasks []conclusion.Task) schedule.Limits {
	limits := schedule.Limits{Held: s.Workers, Apart: 100 * time.Millisecond}
	copies := 1
	for _, task := range tasks {
		copies = max(copies, task.Plan.Copies())
		if task.Plan.IsCleanRun {
			limits.Apart = 1100 * time.Millisecond // So that the clean runs do not agree on the time.
		}
	}
	limits.AtOnce = mostCopies / copies
	if s.Cluster.Cloud != nil {
		limits.AtOnce = mostEmulated / copies
	}
	limits.AtOnce = cmp.Or(s.Cluster.Parallel, max(limits.AtOnce, 1))
	for _, task := range tasks {
		limits.AtOnce = min(limits.AtOnce, cmp.Or(task.Plan.AtOnce, limits.AtOnce))
	}
	return limits
}

// runOf returns a task's. It calls onDone with the session locked.
func (s *Session) runOf(task conclusion.Task, onDone func()) (schedule.Run, error) {
	file, err := s.fileOf(task)
	if err != nil {
		return schedule.Run{}, err
	}
	provider := s.Cluster.Plane.Provider
	options, stopFollowing := s.campaign.Options(play.RunName(file.Scenario))
	if task.Plan.Field != "" && !s.Cluster.RealCloud {
		options.CleanUpLimit = 25 * time.Second // A bad value can make each reconcile fail, and no wait mends that.
	}
	var played conclusion.Played
	var logFrom int64
	follow := options.OnStart
	options.OnStart = func(resources func() []*kube.Object) {
		logFrom = provider.LogSize()
		follow(resources)
	}
	if task.Replay == nil {
		s.stopAtFirstSymptom(&options, task, file, &played)
	}
	done := func(o play.Outcome) {
		stopFollowing()
		played.History = o.History
		played.To = len(o.History.Checkpoints)
		played.EndsRun = true
		played.Unfinished = whyUnfinished(task, o.Result)
		a := conclusion.NewAttempt(task, played)
		s.changeProgress(func(p *Progress) {
			s.attempts = append(s.attempts, a)
			s.records[a] = record{result: o.Result, logFrom: logFrom, logTo: provider.LogSize()}
			s.Left = append(s.Left, o.Left...)
			onDone()
			if task.Number == 1 {
				p.Done++
			}
			if rules := a.Suspicions(); len(rules) > 0 {
				s.suspected[task.Plan.Check+" "+rules[0]] = true
			}
			p.Suspects = len(s.suspected)
		})
	}
	return schedule.Run{
		Scenario: file.Scenario, Options: options, Batch: task.Batch, TimeToKill: task.Plan.TimeToKill, Done: done,
	}, nil
}

// fileOf returns a replay as its finding's file will have it, so that what is confirmed is what a user gets.
func (s *Session) fileOf(task conclusion.Task) (plan.File, error) {
	if task.Replay == nil {
		return task.Plan.File(s.ProviderArgs)
	}
	file, err := task.Plan.ReplayFile(*task.Replay, s.ProviderArgs)
	return plan.File{Scenario: file}, err
}

// stopAtFirstSymptom makes a run end there. A clean run then deletes its resources in sight of the rules.
func (s *Session) stopAtFirstSymptom(o *play.Options, task conclusion.Task, file plan.File, played *conclusion.Played) {
	hasStopped := false
	o.AfterCheckpoint = func(h history.History) bool {
		if task.Plan.IsCleanRun {
			s.campaign.StopIfBypassed(h)
		}
		hasStopped = len(judge.Latest(h)) > 0
		return !hasStopped
	}
	o.Conduct = func(ctx context.Context, run play.Run) error {
		if err := run.Take(ctx, file.Steps.From, file.Steps.To); err != nil {
			return err
		}
		if !hasStopped || !task.Plan.IsCleanRun || run.History().Last(scenario.Deleted).Name != "" {
			return nil
		}
		played.GaveUp = true
		return run.Take(ctx, file.GiveUp.From, file.GiveUp.To)
	}
}

func whyUnfinished(task conclusion.Task, r history.Result) string {
	if r.Verdict == history.Reproduced || r.Verdict == history.NotReproduced && task.Replay != nil {
		return ""
	}
	return r.Reason
}
