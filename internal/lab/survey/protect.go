package survey

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// protect keeps the examples' creates from taking over what is in the cloud already. In an account of
// the survey's own there is nothing to take over, so the examples then stay as they are written.
func (s *Survey) protect(ctx context.Context) {
	if s.Cluster.Adopt {
		return
	}
	safe := examples.SafeAsWritten(s.Subjects)
	if len(safe) == len(s.Subjects) {
		return
	}
	if s.Cluster.Cloud.HasAccounts() {
		s.compareAccounts(ctx, safe)
	}
	if s.Cluster.Cloud.AccountsAreApart() {
		s.Say("Two accounts were seen to be apart, so the examples keep their names")
		return
	}
	s.Say("A create can take over a namesake, so each name in spec.forProvider gets a random suffix")
	examples.Protect(s.Subjects)
}

// compareAccounts creates a few resources that need no other, and looks for them from another account.
func (s *Survey) compareAccounts(ctx context.Context, safe []*examples.Subject) {
	const mostTries = 6
	var all sync.WaitGroup
	var groups []string
	for _, subject := range safe {
		o := subject.Resource
		isPlain := len(subject.Needs)+len(subject.After) == 0 && subject.Problem == nil &&
			examples.Manual(o) == "" && crossplane.DeletesExternal(o) && !crossplane.PausedByAnnotation(o)
		if !isPlain || len(groups) == mostTries || slices.Contains(groups, subject.Given.Group) {
			continue
		}
		probe, err := s.plannerOn(subject, s.Cluster.Older).AccountsProbe()
		if err != nil {
			continue // Its own run reports that.
		}
		groups = append(groups, subject.Given.Group)
		all.Go(func() { s.playProbe(ctx, probe) })
	}
	all.Wait()
}

func (s *Survey) playProbe(ctx context.Context, probe scenario.Scenario) play.Outcome {
	options, stopFollowing := s.campaign.Options(play.RunName(probe))
	defer stopFollowing()
	options.CleanUpLimit = 3 * time.Second
	outcome := play.Play(ctx, s.Cluster, probe, options)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Left = append(s.Left, outcome.Left...)
	return outcome
}

// lookForExisting has the provider observe a resource, and do nothing else. It is for a provider whose Observe
// leaves no mark in the status, which the guard could not stop in time without the proxy before the cloud.
func (p *pass) lookForExisting(ctx context.Context, r *run) (existing []history.Existing) {
	if p.Cluster.Adopt || p.Cluster.Cloud != nil || crossplane.OnlyObserves(r.Resource) {
		return nil
	}
	probe, err := p.plannerFor(r.Subject).ObserveProbe()
	if err != nil {
		return nil // Its own run reports that.
	}
	outcome := p.playProbe(ctx, probe)
	key := kube.KeyOf(r.Resource)
	o := outcome.History.Last(scenario.Idle).Get(key)
	if kube.ConditionOf(o, "Synced").Status != "True" || crossplane.ShowsExternal(o) {
		return nil
	}
	return []history.Existing{{Moment: history.Moment{Object: key}}}
}
