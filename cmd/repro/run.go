package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// The exit statuses that `git bisect run` takes for "skip" and for "stop".
const (
	bisectSkip = 125
	bisectStop = 128
)

type runFlags struct {
	clusterFlags
	outputFlags
	binDir *string

	names, runtimes, upjets, replaces []string
	all, disturb, bisect              bool
	runs, resources, fillers          int
	expect, emptyPackage              string
}

func runCommand(cmd *kingpin.CmdClause) command {
	f := &runFlags{binDir: binDirFlag(cmd)}
	cmd.Arg("scenario", "The scenarios to play; see `repro list`.").StringsVar(&f.names)
	cmd.Flag("all", "Play every scenario.").BoolVar(&f.all)
	cmd.Flag("expect", "The verdict that gives status 0: reproduced or not-reproduced.").Default(string(scenario.Reproduced)).
		EnumVar(&f.expect, string(scenario.Reproduced), string(scenario.NotReproduced))
	cmd.Flag("runs", "How often to play each scenario.").Default("1").IntVar(&f.runs)
	cmd.Flag("resources", "How many resources a stuck namespace holds.").Default("1").IntVar(&f.resources)
	cmd.Flag("filler-crds", "How many unused kinds to add to the cluster.").Default("0").IntVar(&f.fillers)
	cmd.Flag("runtime", "Link the provider against this crossplane-runtime. Repeat it for a matrix.").PlaceHolder("VERSION|DIR").StringsVar(&f.runtimes)
	cmd.Flag("upjet", "Generate and link the provider with this upjet. Repeat it for a matrix.").PlaceHolder("VERSION|DIR").StringsVar(&f.upjets)
	cmd.Flag("replace", "Link another module from a folder. Repeat a module for a matrix.").PlaceHolder("MODULE=DIR").StringsVar(&f.replaces)
	cmd.Flag("bisect", "For `git bisect run`: status 125 for no answer, and 128 for bad flags or Ctrl-C.").BoolVar(&f.bisect)
	f.clusterFlags.register(cmd, "Play on this cluster, against the provider installed there.")
	cmd.Flag("disturb-cluster", "With --kubeconfig, allow what stalls or crashes things for every tenant.").BoolVar(&f.disturb)
	cmd.Flag("empty-package", "The package with no CRDs that paused-package installs.").PlaceHolder("REF").StringVar(&f.emptyPackage)
	f.outputFlags.register(cmd)

	return func(ctx context.Context) (int, error) {
		status, err := f.run(ctx)
		switch {
		case f.bisect && err != nil:
			return bisectStop, err
		case f.bisect && status == runner.NoAnswer:
			return bisectSkip, nil
		}
		return status, err
	}
}

func (f *runFlags) run(ctx context.Context) (int, error) {
	scenarios, err := f.scenarios()
	if err != nil {
		return 0, err
	}
	builds, err := f.builds()
	if err != nil {
		return 0, err
	}
	if err := errors.Join(f.check(scenarios, builds), f.outputFlags.check()); err != nil {
		return 0, err
	}
	job := runner.Job{
		Scenarios: scenarios, Runs: f.runs, Fillers: f.fillers, Progress: progress,
		Options: scenario.Options{Resources: f.resources, Rates: f.resources > 1 || f.fillers > 0, EmptyPackage: f.emptyPackage},
	}
	f.attach(&job)

	var results []scenario.Result
	if f.kubeconfig != "" {
		var cluster *scenario.Cluster
		if cluster, err = f.cluster(); err != nil {
			return 0, err
		}
		results, err = job.Shared(ctx, cluster, f.disturb && !f.all)
	} else {
		for _, links := range builds {
			if ctx.Err() == nil {
				results = append(results, job.Private(ctx, *f.binDir, links)...)
			}
		}
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	expect := scenario.Verdict(f.expect)
	return runner.Status(results, expect), errors.Join(err, f.finish(results, expect))
}

func (f *runFlags) scenarios() ([]scenario.Scenario, error) {
	if f.all == (len(f.names) > 0) {
		return nil, errors.New("name some scenarios, or give --all, but not both; `repro list` shows them")
	}
	if f.all {
		return scenario.All(), nil
	}
	var all []scenario.Scenario
	for _, name := range f.names {
		s, err := scenario.Find(name)
		if err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	return all, nil
}

func (f *runFlags) builds() ([]relink.Links, error) {
	pairs := slices.Clone(f.replaces)
	for _, target := range f.runtimes {
		pairs = append(pairs, relink.Runtime+"="+target)
	}
	for _, target := range f.upjets {
		pairs = append(pairs, relink.Upjet+"="+target)
	}
	var links []relink.Link
	for _, pair := range pairs {
		module, target, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, fmt.Errorf("--replace takes MODULE=DIR, not %q", pair)
		}
		link, err := relink.ParseLink(module, target)
		if err != nil {
			return nil, err
		}
		links = append(links, link)
	}
	return relink.Matrix(links), nil
}

func (f *runFlags) check(scenarios []scenario.Scenario, builds []relink.Links) error {
	shared := f.kubeconfig != ""
	switch {
	case f.runs < 1 || f.resources < 1 || f.fillers < 0:
		return errors.New("--runs and --resources must be 1 or more, and --filler-crds 0 or more")
	case f.context != "" && !shared:
		return errors.New("--context needs --kubeconfig")
	case shared && len(builds[0]) > 0:
		return errors.New("--runtime, --upjet and --replace build a provider, but --kubeconfig plays against the one installed there")
	case shared && f.fillers > 0 && !f.disturb:
		return errors.New("--filler-crds slows the whole cluster, so with --kubeconfig it needs --disturb-cluster")
	case f.resources > 1 && !slices.ContainsFunc(scenarios, func(s scenario.Scenario) bool { return s.Scales }):
		return errors.New("--resources needs a scenario that sticks a namespace, such as stuck-namespace")
	}
	return nil
}
