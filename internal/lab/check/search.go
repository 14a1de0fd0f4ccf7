package check

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/schedule"
	"github.com/provider-repro/provider-repro/internal/text"
)

// search plays each plan, and once more those that went wrong for no fault of their own. It
// returns each plan's last attempt, and apart from them each attempt that saw the provider end.
func (s *Session) search(ctx context.Context, plans []*plan, m *model) (last, ended []*attempt, err error) {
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
		s.play(ctx, attempts, true, func(a *attempt) string { return wave(a.plan, m, round > 0) }, func(a *attempt) {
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

// wave keeps the plans that kill the provider apart by their phase, if they would otherwise
// hold a write for so long that the provider gives up on it.
func wave(p *plan, m *model, always bool) string {
	if p.fault.Hold == "" || !always && m.took[create]+m.took[update]+m.took[deletion] < 50*time.Second {
		return ""
	}
	return string(p.fault.phase)
}

// play plays attempts side by side. One that is interrupted keeps an empty verdict.
func (s *Session) play(
	ctx context.Context, attempts []*attempt, searching bool, wave func(*attempt) string, done func(*attempt),
) {
	limits := schedule.Limits{
		AtOnce: max(cleanRuns, mostCopies/len(s.Examples.Resources())), Held: s.Workers, Apart: 100 * time.Millisecond,
	}
	if len(s.clean) == 0 {
		limits.Apart = 1100 * time.Millisecond // So that clean runs do not agree on the time.
	}
	start, provider := time.Now(), s.Cluster.Plane.Provider
	took := map[string]time.Duration{}
	var runs []schedule.Run
	for _, a := range attempts {
		// The examples are the user's own, and repro check has warned of their credentials.
		options := play.Options{StopAtSymptom: searching, Allowed: permit.Allowed{HostCredentials: true}}
		options.OnEvent = func(history.Event) {
			if a.log[0] == 0 {
				a.log[0] = provider.LogSize()
			}
		}
		runs = append(runs, schedule.Run{Scenario: a.file, Options: options, Wave: wave(a), Done: func(o play.Outcome) {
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
