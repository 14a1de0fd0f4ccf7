package check

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/schedule"
	"github.com/provider-repro/provider-repro/internal/text"
)

// search plays each plan, and once more those that went wrong for no fault of their own. It
// returns each plan's last attempt, and apart from them each attempt that saw the provider end.
func (s *Session) search(ctx context.Context, plans []*plan) (last, ended []*attempt, err error) {
	s.tell(func(p *Progress) { p.Total += len(plans) })
	causes := map[string]bool{}
	for round := range 2 {
		var attempts []*attempt
		for _, p := range plans {
			file, err := p.whole(s.ProviderArgs)
			if err != nil {
				return nil, nil, err
			}
			attempts = append(attempts, &attempt{plan: p, file: file})
		}
		s.play(ctx, attempts, true, func(a *attempt) string { return wave(a.plan, round > 0) }, func(a *attempt) {
			symptom := a.assess().symptom
			s.tell(func(p *Progress) {
				if round == 0 {
					p.Done++
					s.results[a.check].Plans++
				}
				if symptom != nil {
					causes[s.nameOf(&suspect{attempt: a, symptom: *symptom})] = true
				}
				p.Suspects = max(p.Suspects, len(causes))
			})
		})
		plans = nil
		slices.SortStableFunc(attempts, func(a, b *attempt) int { return cmp.Compare(a.untilEnd(), b.untilEnd()) })
		for _, a := range attempts {
			found := a.assess()
			if found.symptom != nil && found.symptom.Fatal {
				// The likeliest causes of the provider's end would only disturb the others again.
				ended = append(ended, a)
				found.again = len(ended) > suspectsAtOnce || math.IsInf(a.untilEnd(), 1)
			}
			if round == 0 && found.again && ctx.Err() == nil {
				plans = append(plans, a.plan)
			} else if a.Verdict != "" {
				last = append(last, a)
			}
		}
		if round == 0 && len(plans) > 0 {
			s.Say("Playing " + text.Count(len(plans), "plan") + " again, which went wrong before showing anything")
		}
	}
	return last, ended, nil
}

// wave keeps the plans that kill the provider apart by their phase. That is for their second
// chance, when the provider has given up on a request that was held for the others' sake.
func wave(p *plan, apart bool) string {
	if !p.fault.kills() || !apart {
		return ""
	}
	return string(p.fault.phase)
}

// stopFor ends the check if there is an error.
func (s *Session) stopFor(err error) {
	if err == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopped = cmp.Or(s.stopped, err)
	s.stop()
}

// play plays attempts side by side. One that is interrupted keeps an empty verdict.
func (s *Session) play(
	ctx context.Context, attempts []*attempt, searching bool, wave func(*attempt) string, done func(*attempt),
) {
	limits, size := schedule.Limits{Held: s.Workers, Apart: 100 * time.Millisecond}, 1
	for _, a := range attempts {
		if size = max(size, len(a.part.Resources())); a.part.model == nil {
			// So that the clean runs of a part do not agree on the time.
			limits.Apart = max(limits.Apart, 1100*time.Millisecond)
		}
	}
	if limits.AtOnce = max(cleanRuns, mostCopies/size); s.Cluster.Cloud != nil {
		limits.AtOnce = mostEmulated / size
	}
	start, provider := time.Now(), s.Cluster.Plane.Provider
	took := map[string]time.Duration{}
	var runs []schedule.Run
	for _, a := range attempts {
		// The examples are the user's own, and repro check has reviewed their credentials.
		options, followed := play.Options{Allowed: permit.Allowed{HostCredentials: true}}, func() {}
		if options.Run = play.RunName(a.file); searching {
			options.AfterCheckpoint = func(h history.History) bool {
				if a.part.model == nil && a.part.cloud && a.part.realCloud {
					s.stopFor(judge.Bypassed(h))
				}
				return len(judge.Latest(h)) == 0
			}
		}
		options.OnStart = func(resources func() []*kube.Object) {
			a.log[0] = provider.LogSize()
			followed = s.waits.Add(resources, func(text string) string { return examples.WithoutRun(text, options.Run) })
		}
		runs = append(runs,
			schedule.Run{Scenario: a.file, Options: options, Wave: wave(a), Lead: a.lead, Done: func(o play.Outcome) {
				followed()
				s.mu.Lock()
				s.Left, took[a.check] = append(s.Left, o.Left...), time.Since(start)
				s.mu.Unlock()
				if ctx.Err() == nil {
					a.Outcome, a.log[1] = o, provider.LogSize()
					done(a)
				}
			}})
	}
	schedule.Play(ctx, s.Cluster, runs, limits)
	for name, d := range took {
		s.results[name].Seconds += d.Round(time.Second).Seconds()
	}
}
