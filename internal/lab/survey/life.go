package survey

import (
	"context"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/interrupt"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/schedule"
)

// A life is the stages of one resource, and their attempts so far.
type life struct {
	stages   *plan.Survey
	attempts []*conclusion.Attempt
	// earlier counts the attempts that are of earlier runs. Those after it share the history of the last run.
	earlier int
	// stopped says why the last run could not go on, if it could not.
	stopped string
}

func (l *life) conclude() conclusion.SurveyConclusion {
	return conclusion.OfSurvey(l.stages, l.attempts)
}

// playLife plays a resource's stages as the conclusion asks for them. A second create needs a run of its own.
func (p *pass) playLife(ctx context.Context, r *run) {
	r.life = &life{stages: p.plannerFor(r.Subject).Survey(len(r.users) > 0)}
	r.life.stages.HasLostName = r.HasLostName()
	for {
		outcome := p.playRun(ctx, r)
		r.existing = outcome.History.Existing
		next := r.life.conclude().Next
		if ctx.Err() != nil || len(r.existing) > 0 || next == nil || next.Plan != r.life.stages.Create || next.Number == 1 {
			return
		}
	}
}

func (p *pass) playRun(ctx context.Context, r *run) play.Outcome {
	l := r.life
	file, err := l.stages.File()
	if err != nil {
		l.stopped = err.Error()
		return play.Outcome{}
	}
	p.starting.Lock()
	_ = cluster.Sleep(ctx, schedule.Pause(20*time.Millisecond, p.Cluster.Latency(ctx)/3)) // A run ends at once with ctx.
	p.starting.Unlock()

	l.earlier = len(l.attempts)
	options, stopFollowing := p.campaign.Options(play.RunName(file))
	defer stopFollowing()
	options.Account = p.account
	options.StopProvider = p.stop.Await
	options.CleanUpLimit = 15*time.Second + 4*p.setting().Slack()
	options.AfterCheckpoint = func(history.History) bool { return true }
	options.Conduct = func(running context.Context, run play.Run) error {
		err := p.conduct(running, r, run)
		if ctx.Err() != nil { // A survey that is stopped still deletes in order.
			r.awaitUsers(interrupt.CleanUp(ctx))
		}
		return err
	}
	outcome := play.Play(ctx, p.Cluster, file, options)
	if outcome.Verdict != history.Reproduced {
		l.stopped = outcome.Reason
	}
	l.readAgain(outcome.History)

	p.mu.Lock()
	defer p.mu.Unlock()
	p.leftovers = append(p.leftovers, outcome.Leftovers...)
	return outcome
}

// conduct takes the stages of one run.
func (p *pass) conduct(ctx context.Context, r *run, run play.Run) error {
	l := r.life
	for {
		task := l.conclude().Next
		if task == nil {
			return nil
		}
		isNewCreate := task.Plan == l.stages.Create && len(l.attempts) > l.earlier
		if isNewCreate {
			return nil
		}
		p.before(ctx, r, task.Plan)
		from := len(run.History().Checkpoints)
		steps := l.stages.RangeOf(task.Plan, task.IsRetryInPlace())
		err := run.Take(ctx, steps.From, steps.To)
		h := run.History()
		played := conclusion.Played{History: h, From: from, To: len(h.Checkpoints)}
		if err != nil {
			played.Unfinished = err.Error()
		}
		l.attempts = append(l.attempts, conclusion.NewAttempt(*task, played))
		if err != nil {
			return err
		}
		if task.Plan == l.stages.Create {
			p.afterCreate(r, h)
		}
	}
}

// readAgain gives the last run's attempts its whole history, since an event can tell of a change
// after its checkpoint.
func (l *life) readAgain(h history.History) {
	for i := l.earlier; i < len(l.attempts); i++ {
		played := l.attempts[i].Played
		played.History = h
		played.EndsRun = i == len(l.attempts)-1
		if played.Unfinished != "" {
			played.Unfinished = l.stopped
		}
		l.attempts[i] = conclusion.NewAttempt(l.attempts[i].Task, played)
	}
}
