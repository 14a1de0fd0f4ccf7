// Package check finds the bugs in any provider, with no change to it. Clean runs of its
// examples show its writes and its calls. Each of those under each fault is a plan. A plan is
// played, and the rules judge its history. One that ends badly is a suspect, and one that does
// so again is a finding. A survey is one clean run of each example.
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
	// workers is how many reconciles the provider is asked to run at once.
	workers = 100
	// mostCopies is how many external resources the plans have at any time. An emulator's cost nothing.
	mostCopies, mostEmulated = 80, 600
	// plansForEachResource is about how many plans a resource leads to in a check that tries each write or call.
	plansForEachResource = 40
)

// ProviderArgs returns the flags that plans need the provider to run with, where it has them.
// Only at debug level do most providers log a panic that they recover from.
func ProviderArgs(poll time.Duration, changeLog bool) []string {
	args := []string{
		fmt.Sprint("--max-reconcile-rate=", workers), "--debug", "--poll=" + poll.String(), "--enable-management-policies",
	}
	if changeLog {
		args = append(args, "--enable-changelogs")
	}
	return args
}

// A Session is one `repro check`.
type Session struct {
	Examples *examples.Examples
	Cluster  *play.Cluster
	// CRDs are the provider's, and OlderCRDs those of the one to upgrade from.
	CRDs, OlderCRDs []*kube.Object
	// Family says that the provider is one service of a family, whose configs have a provider of their own.
	Family bool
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
	waits    Waits
	// stop ends the check early, and stopped says why.
	stop    context.CancelFunc
	stopped error
	// sawEnd says that a finding has told of an end of the provider.
	sawEnd bool
}

// Progress counts the plans, and the causes that they have shown so far.
type Progress struct{ Done, Total, Suspects, Findings int }

// A part is a group of the examples that is played by itself.
type part struct {
	planner
	// clean has the clean runs that have ended well.
	clean []*attempt
}

// partsOf keeps examples together, since one may need another without saying so. Only
// behind --cloud, where a resource's calls are its own, are unrelated ones played apart.
func partsOf(e *examples.Examples, cloud bool) []*examples.Examples {
	if cloud {
		return e.Parts()
	}
	return []*examples.Examples{e}
}

// Copies returns about how many copies of the examples' resources some checks make.
func Copies(e *examples.Examples, checks []string, cloud bool) (copies int) {
	for _, p := range partsOf(e, cloud) {
		n, plans := len(p.Resources()), 0
		if slices.ContainsFunc(checks, func(name string) bool { return name != Conversion }) {
			plans = cleanRuns
		}
		for _, name := range checks {
			plans += map[string]int{
				Settles: 1, Policies: 3, NamespaceDeletion: 6, ConfigInUse: 6, Import: n, Upgrade: plansForEachResource * n / 2,
				Crash: plansForEachResource * n * 2 / 3, APIErrors: plansForEachResource * n * 5 / 3,
				StaleCache: plansForEachResource * n / 3, CloudErrors: plansForEachResource * n,
			}[name]
		}
		copies += plans * n
	}
	return copies
}

// Run runs the checks. If ctx ends, it returns what it has.
func (s *Session) Run(ctx context.Context) (results []Result, err error) {
	s.results = map[string]*Result{}
	for _, name := range Names {
		s.results[name] = newResult(name, s.Examples)
	}
	ctx, s.stop = context.WithCancel(ctx)
	defer s.stop()
	stopTelling := s.waits.Tell(ctx, s.Say)
	finished, err := s.run(ctx)
	waited := stopTelling()
	err = cmp.Or(s.stopped, err, s.reportUnseenExit())
	for _, name := range Names {
		if !slices.Contains(finished, name) {
			s.results[name].note(judge.Unknown, nil, "it was stopped before its end")
			for _, line := range waited {
				s.results[name].note(judge.Unknown, nil, "it was then waiting for "+line)
			}
			if slices.Contains(s.Checks, name) {
				waited = nil
			}
		}
		if slices.Contains(s.Checks, name) || len(s.results[name].Findings) > 0 {
			results = append(results, *s.results[name])
		}
	}
	return results, err
}

// note tells some checks something about some resources, or with none about each.
func (s *Session) note(checks []string, v judge.Verdict, resources []*kube.Object, why string) {
	var keys []kube.Key
	for _, o := range resources {
		keys = append(keys, s.Examples.Given(kube.KeyOf(o)))
	}
	for _, name := range checks {
		s.results[name].note(v, keys, why)
	}
}

func (s *Session) newPart(e *examples.Examples, older bool) *part {
	flag, _ := plane.FlagValue(s.Cluster.Plane.Provider.Args, "--poll")
	poll, err := time.ParseDuration(flag)
	return &part{planner: planner{
		Examples: e, polls: err == nil && poll <= moment, older: older,
		cloud: s.Cluster.Cloud != nil, inventory: s.Cluster.Inventory != nil, realCloud: s.Cluster.RealCloud,
	}}
}

// run returns the checks that it has brought to their end.
func (s *Session) run(ctx context.Context) (finished []string, err error) {
	ended := func(checks ...string) bool {
		if err == nil && ctx.Err() == nil {
			finished = append(finished, checks...)
		}
		return err == nil && ctx.Err() == nil
	}
	if slices.Contains(s.Checks, Upgrade) {
		if err = s.checkUpgrade(ctx); !ended(Upgrade) {
			return finished, err
		}
	}
	if slices.Contains(s.Checks, Conversion) {
		if err = s.checkConversion(ctx); !ended(Conversion) {
			return finished, err
		}
	}
	if !slices.ContainsFunc(s.Checks, func(name string) bool { return slices.Contains(withCleanRuns, name) }) {
		return Names, nil
	}
	parts, err := s.playCleanRuns(ctx, s.Examples, false)
	if ended(Lifecycle) {
		err = s.playPlans(ctx, parts, withCleanRuns[1:])
		ended(Names...)
	}
	return finished, err
}

// playPlans plays those of some checks that have been asked for.
func (s *Session) playPlans(ctx context.Context, parts []*part, checks []string) error {
	var plans []*plan
	var writes, calls, copies int
	for _, p := range parts {
		for _, name := range checks {
			own, why := p.plans(name)
			switch {
			case !slices.Contains(s.Checks, name):
			case name == ConfigInUse && s.Family:
				s.note([]string{name}, judge.Unknown, nil,
					"a family's configs have a provider of their own, which does not run here")
			case len(own) == 0 && name == CloudErrors:
				s.note([]string{name}, judge.Unknown, p.Resources(), why)
			case len(own) == 0:
				s.note([]string{name}, judge.Skipped, p.Resources(), why)
			default:
				plans, copies = append(plans, p.own(own...)...), copies+len(own)*len(p.Resources())
			}
		}
		writes, calls = writes+len(p.model.writes), calls+len(p.model.changes)
	}
	if len(plans) == 0 {
		return nil
	}
	life := text.Count(writes, "write")
	if s.Cluster.Cloud != nil {
		life += " and " + text.Count(calls, "change") + " to the cloud"
	}
	s.Say(fmt.Sprintf("The provider makes %s in a resource's life. Playing %s, each on copies of its own: %s in all",
		life, text.Count(len(plans), "plan"), text.Count(copies, "resource")))
	// A fault in a deletion can cost the longest backoff, so those plans start first.
	isLate := func(p *plan) bool { return p.fault.phase != create && p.fault.phase != update }
	plans = slices.Concat(slices.DeleteFunc(slices.Clone(plans), func(p *plan) bool { return !isLate(p) }),
		slices.DeleteFunc(plans, isLate))
	attempts, ended, err := s.search(ctx, plans)
	if err != nil {
		return err
	}
	return s.conclude(ctx, attempts, ended)
}

// own marks some plans as a part's.
func (p *part) own(plans ...*plan) []*plan {
	for _, plan := range plans {
		plan.part = p
	}
	return plans
}

func (s *Session) tell(change func(*Progress)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.progress)
	s.OnProgress(s.progress)
}
