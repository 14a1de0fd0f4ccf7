package survey

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/schedule"
	"github.com/provider-repro/provider-repro/internal/text"
)

// playInBatches plays as many resources at once as the user or the provider's engine allows. A resource
// stays until its batch's restart, so the next batch cannot start sooner. Each is sized by those before it.
func (p *pass) playInBatches(ctx context.Context) error {
	groups := examples.Connected(p.Subjects)
	for len(groups) > 0 {
		// The last batch may have upgraded the provider.
		if err := p.Cluster.Use(ctx, p.older); err != nil && ctx.Err() == nil {
			return err
		}
		setting := p.setting()
		var batch []*examples.Subject
		batch, groups = nextBatch(groups, cmp.Or(setting.Parallel, setting.ResourcesAtOnce(), len(p.Subjects)))
		if len(batch) < len(p.Subjects) && ctx.Err() == nil {
			p.Say("Playing a batch of " + text.Count(len(batch), "resource"))
		}
		p.playBatch(ctx, batch)
	}
	return nil
}

// nextBatch takes the groups that fit. One that is too large is played whole, since its resources need each other.
func nextBatch(groups [][]*examples.Subject, room int) (batch []*examples.Subject, left [][]*examples.Subject) {
	for _, group := range groups {
		if len(batch) == 0 || len(batch)+len(group) <= room {
			batch = append(batch, group...)
		} else {
			left = append(left, group)
		}
	}
	return batch, left
}

func (p *pass) playBatch(ctx context.Context, batch []*examples.Subject) {
	p.stop = schedule.NewSharedStop(len(batch), func(upgrade bool) cluster.Stop {
		p.Say("Restarting the provider, to see whether it finds its external resources again")
		lines, _ := p.newLines(ctx) // Without them, a line that is not there at the end proves nothing.
		p.linesAtRest = slices.Concat(p.linesAtRest, lines)
		return p.Cluster.StopProvider(ctx, upgrade)
	})
	var all sync.WaitGroup
	for _, subject := range batch {
		all.Go(func() { p.follow(ctx, p.runs[subject]) })
	}
	all.Wait()

	var histories []history.History
	for _, subject := range batch {
		if l := p.runs[subject].life; l != nil && len(l.attempts) > 0 {
			histories = append(histories, l.attempts[len(l.attempts)-1].History)
		}
	}
	p.pace = cmp.Or(plan.MeasurePace(histories), p.pace)
}

// setting has the pace of the last batch.
func (s *Survey) setting() plan.Setting {
	setting := s.campaign.Setting()
	setting.Pace = s.pace
	return setting
}
