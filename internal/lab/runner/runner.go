// Package runner carries out `repro run` and `repro up`: it finds or starts the clusters that scenarios need.
package runner

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/function"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/schedule"
)

// A Job is the scenarios of one command, and the functions that show their progress.
type Job struct {
	Scenarios []scenario.Scenario
	Runs      int
	Options   play.Options

	// OnEvent is told of each line of each timeline, and OnResult of each run as it ends.
	// Only one call is made at a time.
	OnEvent  func(scenario string, e history.Event)
	OnResult func(history.Result)

	mu      sync.Mutex
	linked  string
	results []history.Result
}

func (j *Job) report(r history.Result, versions map[string]string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	r.Linked = j.linked
	r.Versions = versions
	j.results = append(j.results, r)
	j.OnResult(r)
}

func (j *Job) failAll(scenarios []scenario.Scenario, err error) {
	for _, s := range scenarios {
		j.report(history.Unplayed(s, history.Error, err.Error()), nil)
	}
}

// admitted reports each scenario for which refuse has a result, and returns the rest.
func (j *Job) admitted(refuse func(scenario.Scenario) *history.Result, versions map[string]string) []scenario.Scenario {
	return slices.DeleteFunc(slices.Clone(j.Scenarios), func(s scenario.Scenario) bool {
		result := refuse(s)
		if result != nil {
			j.report(*result, versions)
		}
		return result != nil
	})
}

// take returns the results so far, in the scenarios' order.
func (j *Job) take() []history.Result {
	place := func(r history.Result) int {
		return slices.IndexFunc(j.Scenarios, func(s scenario.Scenario) bool { return s.Name() == r.Scenario })
	}
	results := slices.SortedStableFunc(slices.Values(j.results),
		func(a, b history.Result) int { return place(a) - place(b) })
	j.results = nil
	return results
}

// Private plays on control planes of its own. If one does not start, the verdict of each of
// its scenarios is an error.
func (j *Job) Private(ctx context.Context, setup Setup) []history.Result {
	j.linked = setup.Links.String()
	j.Options.Function = function.Name
	if err := setup.Build(ctx); err != nil {
		j.failAll(j.Scenarios, err)
		return j.take()
	}
	// A foreign provider may bind a fixed port, and so may one with the user's flags.
	sideBySide := setup.Provider.Path == "" && setup.Older.Path == "" && len(setup.ProviderArgs) == 0 && !j.Options.Rates
	groups := map[string][]scenario.Scenario{}
	refuse := func(s scenario.Scenario) *history.Result { return setup.Refuse(s, j.Options.Allowed) }
	for _, s := range j.admitted(refuse, setup.versions) {
		key := strings.Join(s.Needs.ProviderArgs, " ")
		if sideBySide {
			key += fmt.Sprint(schedule.Run{Scenario: s}.Sharing(), s.Needs.Crossplane)
		}
		if setup.Links.Has(relink.Runtime) {
			var err error
			if s, err = onLinkedRuntime(s); err != nil {
				j.failAll([]scenario.Scenario{s}, err)
				continue
			}
		}
		groups[key] = append(groups[key], s)
	}
	var planes sync.WaitGroup
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		planes.Go(func() { j.onePlane(ctx, setup, groups[key]) })
		if !sideBySide {
			planes.Wait()
		}
	}
	planes.Wait()
	return j.take()
}

func (j *Job) onePlane(ctx context.Context, setup Setup, scenarios []scenario.Scenario) {
	if ctx.Err() != nil {
		return
	}
	mayNeedCore := func(s scenario.Scenario) bool { return s.Needs.Crossplane || !s.IsBuiltIn() }
	if len(j.Scenarios) > len(scenarios) && !slices.ContainsFunc(scenarios, mayNeedCore) {
		setup.core = nil // Another plane has it.
	}
	proxy := setup.Foreign() || j.Options.ListWrites || setup.Older.Path != "" ||
		slices.ContainsFunc(scenarios, scenario.Scenario.Intercepts)
	c, err := setup.Start(ctx, Needs{
		ProviderArgs: scenarios[0].Needs.ProviderArgs, Proxy: proxy,
		Older: slices.ContainsFunc(scenarios, scenario.Scenario.StartsOlder),
	})
	if err != nil {
		j.failAll(scenarios, err)
		return
	}
	ctx, cancel := c.Plane.Watch(ctx)
	defer cancel()
	failed := j.play(ctx, c, scenarios, setup.Versions(ctx, c))
	setup.Stop(ctx, c, failed && ctx.Err() == nil)
}

// play says whether a run ended in an error.
func (j *Job) play(
	ctx context.Context, c *cluster.Cluster, scenarios []scenario.Scenario, versions map[string]string,
) bool {
	var failed atomic.Bool
	var runs []schedule.Run
	for _, s := range scenarios {
		run := schedule.Run{Scenario: s, Options: j.Options, Done: func(o play.Outcome) {
			if o.Verdict == history.Error {
				failed.Store(true)
			}
			j.report(o.Result, versions)
		}}
		run.Options.Referee = judge.Referee{}
		run.Options.OnEvent = func(e history.Event) {
			j.mu.Lock()
			defer j.mu.Unlock()
			j.OnEvent(s.Name(), e)
		}
		runs = append(runs, run)
	}
	for range j.Runs {
		schedule.Play(ctx, c, runs, schedule.Limits{})
	}
	return failed.Load()
}
