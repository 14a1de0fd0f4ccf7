// Package runner carries out `repro run` and `repro up`: it finds or starts clusters, and
// decides which scenarios play side by side.
package runner

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/provider-repro/provider-repro/internal/lab/function"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Job is what to play, and whom to tell.
type Job struct {
	Scenarios []scenario.Scenario
	Runs      int
	Options   play.Options

	// OnEvent is told of each line of each timeline, and OnResult of each run as it ends.
	// Only one call is made at a time.
	OnEvent  func(scenario string, e history.Event)
	OnResult func(scenario.Result)

	mu      sync.Mutex
	linked  string
	results []scenario.Result
}

// A company says which other runs a scenario can be played beside.
type company int

const (
	anyone company = iota
	thoseThatRestart
	noOne
)

func (j *Job) companyOf(s scenario.Scenario) company {
	switch {
	// Rates are the whole cluster's, so a run that measures them needs it alone.
	case s.Needs.WholeCluster != "" || s.HasFixedNames() || j.Options.Rates:
		return noOne
	case s.Restarts():
		return thoseThatRestart
	}
	return anyone
}

func (j *Job) report(r scenario.Result, versions map[string]string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	r.Linked, r.Versions = j.linked, versions
	j.results = append(j.results, r)
	j.OnResult(r)
}

func (j *Job) unplayed(scenarios []scenario.Scenario, v scenario.Verdict, reason string) {
	for _, s := range scenarios {
		j.report(s.Unplayed(v, reason), nil)
	}
}

// playable reports as skipped each scenario for which lacks gives a reason, and returns the rest.
func (j *Job) playable(lacks func(scenario.Scenario) string, versions map[string]string) []scenario.Scenario {
	return slices.DeleteFunc(slices.Clone(j.Scenarios), func(s scenario.Scenario) bool {
		reason := lacks(s)
		if reason != "" {
			j.report(s.Unplayed(scenario.Skipped, reason), versions)
		}
		return reason != ""
	})
}

// take returns the results so far, in the scenarios' order.
func (j *Job) take() []scenario.Result {
	place := func(r scenario.Result) int {
		return slices.IndexFunc(j.Scenarios, func(s scenario.Scenario) bool { return s.Name() == r.Scenario })
	}
	results := slices.SortedStableFunc(slices.Values(j.results), func(a, b scenario.Result) int { return place(a) - place(b) })
	j.results = nil
	return results
}

// Private plays on control planes of its own. If one does not start, the verdict of each of
// its scenarios is an error.
func (j *Job) Private(ctx context.Context, stage Stage) []scenario.Result {
	j.linked, j.Options.Function = stage.Links.String(), function.Name
	if err := stage.Build(ctx); err != nil {
		j.unplayed(j.Scenarios, scenario.Error, err.Error())
		return j.take()
	}
	// A foreign provider may bind a fixed port, and so may one with the user's flags.
	sideBySide := stage.Provider == "" && len(stage.ProviderArgs) == 0 && !j.Options.Rates
	groups := map[string][]scenario.Scenario{}
	for _, s := range j.playable(stage.Lacks, stage.versions) {
		key := strings.Join(s.Needs.ProviderArgs, " ")
		if sideBySide {
			key += fmt.Sprint(j.companyOf(s), s.Needs.Crossplane)
		}
		if stage.Links.Has(relink.Runtime) {
			s = onLinkedRuntime(s)
		}
		groups[key] = append(groups[key], s)
	}
	var planes sync.WaitGroup
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		if planes.Go(func() { j.onePlane(ctx, stage, groups[key]) }); !sideBySide {
			planes.Wait()
		}
	}
	planes.Wait()
	return j.take()
}

func (j *Job) onePlane(ctx context.Context, stage Stage, scenarios []scenario.Scenario) {
	if ctx.Err() != nil {
		return
	}
	if len(j.Scenarios) > len(scenarios) && !slices.ContainsFunc(scenarios, func(s scenario.Scenario) bool { return s.Needs.Crossplane || !s.IsBuiltIn() }) {
		stage.core = nil // Another plane has it.
	}
	cluster, err := stage.Start(ctx, Needs{scenarios[0].Needs.ProviderArgs, stage.Foreign() || slices.ContainsFunc(scenarios, scenario.Scenario.Intercepts)})
	if err != nil {
		j.unplayed(scenarios, scenario.Error, err.Error())
		return
	}
	ctx, cancel := cluster.Plane.Watch(ctx)
	defer cancel()
	stage.Stop(ctx, cluster, j.play(ctx, cluster, scenarios, stage.Versions(ctx, cluster)))
}

// play says whether a run ended in an error.
func (j *Job) play(ctx context.Context, cluster *play.Cluster, scenarios []scenario.Scenario, versions map[string]string) (failed bool) {
	waves := [][]scenario.Scenario{anyone: nil, thoseThatRestart: nil}
	for _, s := range scenarios {
		if company := j.companyOf(s); company == noOne {
			waves = append(waves, []scenario.Scenario{s})
		} else {
			waves[company] = append(waves[company], s)
		}
	}
	for range j.Runs {
		for _, wave := range waves {
			if ctx.Err() != nil {
				return failed
			}
			var together sync.WaitGroup
			barrier, errors := cluster.NewBarrier(len(wave)), make([]bool, len(wave))
			for i, s := range wave {
				o := j.Options
				o.Restarts, o.OnEvent = barrier, func(e history.Event) {
					j.mu.Lock()
					defer j.mu.Unlock()
					j.OnEvent(s.Name(), e)
				}
				together.Go(func() {
					result := play.Play(ctx, cluster, s, o).Result
					errors[i] = result.Verdict == scenario.Error
					j.report(result, versions)
				})
			}
			together.Wait()
			failed = failed || slices.Contains(errors, true)
		}
	}
	return failed
}
