// Package check plays repro check, which finds the bugs in any provider with no change to it. Clean runs
// of the examples show its writes and its calls, and each of those under each fault is a plan. This package
// only loops: it plays the tasks that the conclusion asks for, and gives it the attempts.
package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/campaign"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/conversion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/text"
)

// workers is how many reconciles the provider is asked to run at once.
const workers = 100

// ProviderArgs returns the flags that plans need the provider to run with, where it has them.
// Only at debug level do most providers log a panic that they recover from.
func ProviderArgs(poll time.Duration, changeLog bool) []string {
	args := []string{
		fmt.Sprint("--max-reconcile-rate=", workers), fmt.Sprint("--max-concurrent-reconciles=", workers),
		"--debug", "--poll=" + poll.String(), "--enable-management-policies",
	}
	if changeLog {
		args = append(args, "--enable-changelogs")
	}
	return args
}

// A Session is one `repro check`.
type Session struct {
	Examples *examples.Examples
	Cluster  *cluster.Cluster
	// CRDs are the provider's, and OlderCRDs those of the one to upgrade from.
	CRDs, OlderCRDs []*kube.Object
	// Family says that the provider is one service of a family, whose configs have a provider of their own.
	Family bool
	// Workers is how many reconciles the provider does run at once.
	Workers int
	// Checks are those to run, and ProviderArgs go into each replay file.
	Checks, ProviderArgs []string
	// All asks for each plan, even where they are slow.
	All bool
	// Replays is the folder for the findings' files.
	Replays string
	// Say is told of each stage, and OnProgress of each plan that ends.
	Say        func(string)
	OnProgress func(Progress)
	// Keep writes the three files of a finding.
	Keep func(f conclusion.Finding, h history.History, log string) error
	// Left names what is still in the cloud afterwards.
	Left []string

	campaign *campaign.Campaign

	mu       sync.Mutex
	attempts []*conclusion.Attempt
	records  map[*conclusion.Attempt]record
	seconds  map[string]float64
	progress Progress
	// suspected has the causes that the attempts so far may have shown.
	suspected map[string]bool
	// life is what was last said of a resource's life.
	life string
}

// A record is what a report needs of an attempt, beside its history.
type record struct {
	result history.Result
	// The provider's log had these sizes at its start and at its end.
	logFrom, logTo int64
}

// Progress counts the plans, and the causes that they have shown so far.
type Progress struct{ Done, Total, Suspects, Findings int }

// Run runs the checks. If ctx ends, it returns what it has.
func (s *Session) Run(ctx context.Context) ([]conclusion.Check, error) {
	s.campaign, ctx = campaign.Start(ctx, s.Cluster, s.Say)
	s.records = map[*conclusion.Attempt]record{}
	s.seconds = map[string]float64{}
	s.suspected = map[string]bool{}
	setup := conclusion.Setup{
		Examples:     s.Examples,
		Setting:      s.campaign.Setting(),
		Checks:       s.Checks,
		CRDs:         s.CRDs,
		OlderCRDs:    s.OlderCRDs,
		LacksConfigs: s.Family,
		Conversions:  map[kube.Key]conversion.Outcome{},
	}
	setup.All = s.All
	err := s.playAll(ctx, setup)
	if err == nil && ctx.Err() == nil && slices.Contains(s.Checks, plan.Conversion) {
		err = s.convert(ctx, setup.Conversions)
	}
	waitingFor, stopped := s.campaign.End()

	setup.Provider = s.campaign.ProviderHistory()
	results := conclusion.OfCheck(setup, s.attempts).Results
	for i := range results {
		results[i].Seconds = s.seconds[results[i].Check]
		for j := range results[i].Findings {
			err = errors.Join(err, s.keep(&results[i].Findings[j]))
		}
	}
	if i := slices.IndexFunc(results, func(r conclusion.Check) bool { return r.Verdict == judge.Unknown }); i >= 0 {
		for _, line := range waitingFor {
			results[i].Notes = append(results[i].Notes, "it was then waiting for "+line)
		}
	}
	return results, errors.Join(stopped, err)
}

func (s *Session) playAll(ctx context.Context, setup conclusion.Setup) error {
	for round := 0; ctx.Err() == nil; round++ {
		c := conclusion.OfCheck(setup, s.attempts)
		s.countFindings(c.Results, round == 0)
		if len(c.Next) == 0 {
			return nil
		}
		s.announce(c)
		if err := s.play(ctx, c.Next); err != nil {
			return err
		}
	}
	return nil
}

// countFindings also says those that have needed no run, before the first.
func (s *Session) countFindings(results []conclusion.Check, isFirst bool) {
	count := 0
	for _, r := range results {
		count += len(r.Problems())
		for _, f := range r.Findings {
			for i := 0; isFirst && i < len(f.Evidence); i++ {
				s.Say("From the CRDs alone: " + f.Evidence[i])
			}
		}
	}
	s.changeProgress(func(p *Progress) { p.Findings = count })
}

// announce says what the next tasks are.
func (s *Session) announce(c conclusion.Conclusion) {
	var cleanRuns, plans, retries, copies int
	suspects := map[string]bool{}
	for _, task := range c.Next {
		switch {
		case task.Replay != nil:
			suspects[task.Replay.Finding] = true
		case task.Number > 1:
			retries++
		case task.Plan.IsCleanRun:
			cleanRuns++
		default:
			plans++
			copies += task.Plan.Copies()
		}
	}
	if cleanRuns > 0 {
		on := ""
		if c.Next[0].Plan.Check == plan.Upgrade {
			on = " on the older provider"
		}
		s.Say("Playing " + text.Count(cleanRuns, "clean run") + on)
	}
	if plans > 0 {
		s.describeLife(c)
		s.Say(fmt.Sprintf("Playing %s, with %s in all", text.Count(plans, "plan"), text.Count(copies, "resource")))
	}
	if retries > 0 {
		s.Say("Playing " + text.Count(retries, "plan") + " again, which went wrong before showing anything")
	}
	if len(suspects) > 0 {
		s.Say("Replaying " + text.Count(len(suspects), "suspect"))
	}
	s.changeProgress(func(p *Progress) { p.Total += cleanRuns + plans })
}

// describeLife says what the clean runs have shown, unless it has been said.
func (s *Session) describeLife(c conclusion.Conclusion) {
	life := text.Count(c.Writes, "write")
	if s.Cluster.Cloud != nil {
		life += " and " + text.Count(c.Changes, "change") + " to the cloud"
	}
	lives := "a resource's life"
	if resources := len(s.Examples.Resources()); resources > 1 {
		lives = fmt.Sprintf("the lives of these %d resources", resources)
	}
	if life != s.life {
		s.life = life
		s.Say("The provider makes " + life + " in " + lives)
	}
}

func (s *Session) changeProgress(change func(*Progress)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.progress)
	s.OnProgress(s.progress)
}

// convert tries each kind of the examples that is served in several versions.
func (s *Session) convert(ctx context.Context, outcomes map[kube.Key]conversion.Outcome) error {
	if err := s.Cluster.Use(ctx, false); err != nil {
		return err
	}
	start := time.Now()
	tester := conversion.Tester{Client: s.Cluster.Client, CRDs: s.CRDs}
	for _, o := range slices.Concat(s.Examples.WithRole(crossplane.Config), s.Examples.Resources()) {
		outcome, err := tester.Try(ctx, o)
		if err != nil {
			return err
		}
		outcomes[kube.KeyOf(o)] = outcome
	}
	s.seconds[plan.Conversion] = time.Since(start).Round(time.Second).Seconds()
	return nil
}
