// Package runner carries out `repro run`: it finds or starts a cluster, and plays
// scenarios on it.
package runner

import (
	"context"
	"errors"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"k8s.io/client-go/discovery"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Job is what to play, and whom to tell.
type Job struct {
	Scenarios []scenario.Scenario
	Runs      int
	Fillers   int
	Options   scenario.Options

	Progress func(string)
	// OnResult is told of each run as it ends, one at a time.
	OnResult func(scenario.Result)
}

// Private plays on a control plane of its own, against a provider with these
// links. If that does not start, each scenario's verdict is an error.
func (j Job) Private(ctx context.Context, binDir string, links relink.Links) []scenario.Result {
	j.Options.Stock = links.Has(relink.Runtime)
	results, err := j.private(ctx, binDir, links)
	if err == nil {
		return results
	}
	for _, s := range j.Scenarios {
		result := s.Unplayed(scenario.Error, err.Error())
		result.Linked = links.String()
		j.OnResult(result)
		results = append(results, result)
	}
	return results
}

func (j Job) private(ctx context.Context, binDir string, links relink.Links) ([]scenario.Result, error) {
	binary, err := relink.Provider(ctx, links, j.Progress)
	if err != nil {
		return nil, err
	}
	versions, err := relink.Versions(binary)
	if err != nil {
		return nil, err
	}
	p, err := plane.Start(ctx, plane.Options{Provider: Ours(binary), BinDir: binDir, Progress: j.Progress, Install: scenario.NewFillers(j.Fillers).Install})
	if err != nil {
		return nil, err
	}
	parts, versionsErr := p.Versions(ctx)
	cluster, err := scenario.PrivateCluster(p, p.Provider)
	if err = errors.Join(err, versionsErr); err != nil {
		return nil, errors.Join(err, p.Stop())
	}
	maps.Copy(versions, parts)
	results := j.play(ctx, cluster, links.String(), versions)

	if ctx.Err() == nil && slices.ContainsFunc(results, func(r scenario.Result) bool { return r.Verdict == scenario.Error }) {
		var logs string
		logs, err = p.StopKeepingLogs()
		j.Progress("The logs are kept in " + logs)
	} else {
		err = p.Stop()
	}
	if err != nil {
		j.Progress("Cannot remove the control plane's folder: " + err.Error())
	}
	return results, nil
}

// Shared plays on a user's cluster, against the provider installed there. It
// skips the scenarios that disturb the whole cluster unless disturb is set.
func (j Job) Shared(ctx context.Context, cluster *scenario.Cluster, disturb bool) (results []scenario.Result, err error) {
	var skipped []scenario.Result
	j.Scenarios = slices.DeleteFunc(slices.Clone(j.Scenarios), func(s scenario.Scenario) bool {
		if s.Disturbs == "" || disturb {
			return false
		}
		skipped = append(skipped, s.Unplayed(scenario.Skipped, s.Disturbs+", so on your cluster it is played only by name, with --disturb-cluster"))
		return true
	})
	if err := cluster.Preflight(ctx, j.Scenarios); err != nil {
		return nil, err
	}
	for _, result := range skipped {
		j.OnResult(result)
	}
	versions, err := sharedVersions(ctx, cluster)
	if err != nil {
		return nil, kube.Advise(cluster.Config.Host, err)
	}
	if j.Fillers > 0 {
		fillers := scenario.NewFillers(j.Fillers)
		defer func() {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Minute)
			defer cancel()
			err = errors.Join(err, fillers.Remove(ctx, cluster))
		}()
		if err := fillers.Install(ctx, cluster.Client); err != nil {
			return nil, kube.Advise(cluster.Config.Host, err)
		}
	}
	return append(j.play(ctx, cluster, "", versions), skipped...), nil
}

func sharedVersions(ctx context.Context, cluster *scenario.Cluster) (map[string]string, error) {
	api, err := discovery.NewDiscoveryClientForConfig(cluster.Config)
	if err != nil {
		return nil, err
	}
	server, err := api.ServerVersion()
	if err != nil {
		return nil, err
	}
	versions := map[string]string{"kube-apiserver": server.GitVersion, "provider": "unknown"}
	if pkg, err := cluster.Package(ctx); err == nil {
		versions["provider"] = pkg
	}
	return versions, nil
}

// play plays side by side those scenarios that cannot disturb each other, and
// then the rest one at a time. The results are in the scenarios' order.
func (j Job) play(ctx context.Context, cluster *scenario.Cluster, linked string, versions map[string]string) []scenario.Result {
	if info, ok := debug.ReadBuildInfo(); ok {
		versions["repro"] = info.Main.Version
	}
	byScenario := make([][]scenario.Result, len(j.Scenarios))
	var mu sync.Mutex
	one := func(i int) {
		if ctx.Err() != nil {
			return
		}
		result := scenario.Play(ctx, cluster, j.Scenarios[i], j.Options)
		result.Linked, result.Versions = linked, versions
		mu.Lock()
		defer mu.Unlock()
		byScenario[i] = append(byScenario[i], result)
		j.OnResult(result)
	}
	// Rates are the whole cluster's, so a run that measures them needs it alone.
	alone := func(s scenario.Scenario) bool { return s.Disturbs != "" || j.Options.Rates }
	for range j.Runs {
		var together sync.WaitGroup
		for i, s := range j.Scenarios {
			if !alone(s) {
				together.Go(func() { one(i) })
			}
		}
		together.Wait()
		for i, s := range j.Scenarios {
			if alone(s) {
				one(i)
			}
		}
	}
	return slices.Concat(byScenario...)
}
