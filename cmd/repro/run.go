package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/report"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// The exit statuses that `git bisect run` takes for "skip" and for "stop".
const (
	bisectSkip = 125
	bisectStop = 128
)

type runFlags struct {
	clusterFlags
	options play.Options
	setup   *runner.Setup
	secrets secretsFlags

	names, runtimes, upjets, replaces []string
	all, bisect                       bool
	runs                              int
	expect, baseline                  string
}

func runCommand(cmd *kingpin.CmdClause) command {
	f := &runFlags{setup: playFlags(cmd, coreFlags(cmd, setupFlags(cmd)))}
	cmd.Arg("scenario", "The scenarios to play, or their files; see `repro list`.").
		HintAction(scenarioNames).StringsVar(&f.names)
	cmd.Flag("all", "Play every scenario.").BoolVar(&f.all)
	cmd.Flag("expect", "The verdict that gives status 0: reproduced or not-reproduced.").
		Default(string(history.Reproduced)).
		PlaceHolder("VERDICT").HintOptions(string(history.Reproduced), string(history.NotReproduced)).StringVar(&f.expect)
	cmd.Flag("runs", "How often to play each scenario.").Default("1").SetValue(&count{"--runs", 1, 1000, &f.runs})
	cmd.Flag("resources", "How many resources a stuck namespace holds.").
		Default("1").SetValue(&count{"--resources", 1, 5000, &f.options.Resources})
	cmd.Flag("filler-crds", "How many unused kinds to add to the cluster.").
		Default("0").SetValue(&count{"--filler-crds", 0, 2000, &f.setup.Fillers})
	cmd.Flag("runtime", "Link the provider against this crossplane-runtime. Repeat it for a matrix.").
		PlaceHolder("VERSION|DIR").StringsVar(&f.runtimes)
	cmd.Flag("upjet", "Generate and link the provider with this upjet. Repeat it for a matrix.").
		PlaceHolder("VERSION|DIR").StringsVar(&f.upjets)
	cmd.Flag("replace", "Link another module from a folder. Repeat a module for a matrix.").
		PlaceHolder("MODULE=DIR").StringsVar(&f.replaces)
	cmd.Flag("baseline",
		"Judge the fix in --runtime or --upjet: play on this too, with the guards, and say what changed.").
		PlaceHolder("VERSION|DIR").PreAction(notEmpty("baseline")).StringVar(&f.baseline)
	cmd.Flag("bisect", "For `git bisect run`: status 125 for no answer, and 128 for bad flags or Ctrl-C.").
		BoolVar(&f.bisect)
	f.register(cmd, "Play on this cluster, against the provider installed there.")
	cmd.Flag("disturb-cluster", "With --kubeconfig, allow what stalls or crashes things for every tenant.").
		BoolVar(&f.options.Allowed.Disturb)
	cmd.Flag("use-config", "With --kubeconfig, let a file's resources use this config, which the cluster has. Repeat it.").
		PlaceHolder("NAME").PreAction(notEmpty("use-config")).StringsVar(&f.options.Allowed.Configs)
	hostCredentialsFlag(cmd, f.setup, &f.options.Allowed)
	cmd.Flag("writes", "List the provider's writes and its calls to the cloud, each as a step would pick it.").
		BoolVar(&f.options.ListWrites)
	cmd.Flag("empty-package", "The package with no CRDs that paused-package installs.").
		PlaceHolder("REF").StringVar(&f.options.EmptyPackage)
	f.secrets.register(cmd)
	outputFlags(cmd, "run")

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
	if err := f.secrets.load(f.setup); err != nil {
		return 0, err
	}
	scenarios, err := f.scenarios()
	if err != nil {
		return 0, err
	}
	builds, err := f.builds()
	if err != nil {
		return 0, err
	}
	if err := errors.Join(f.check(ctx, scenarios, builds), out.Open(false)); err != nil {
		return 0, err
	}
	plan := fmt.Sprintf("This makes the objects of %s, in %s each: %s",
		text.Count(len(scenarios), "scenario"), text.Count(f.runs*len(builds), "run"), kindsOf(objectsOf(scenarios)))
	if err := confirmRealCloud(ctx, f.setup, plan); err != nil {
		return 0, err
	}
	if f.baseline != "" {
		return f.judge(ctx, runner.WithGuards(scenarios), builds)
	}
	f.options.Rates = f.options.Resources > 1 || f.setup.Fillers > 0
	f.options.Allowed.Disturb = f.options.Allowed.Disturb && !f.all
	job := f.job(scenarios)
	var results []history.Result
	if f.kubeconfig != "" {
		var c *cluster.Cluster
		if c, err = f.cluster(ctx); err != nil {
			return 0, err
		}
		go c.ReportCleanUp(ctx, out.Say)
		results, err = job.OnUsersCluster(ctx, c,
			runner.ClusterOptions{Kubeconfig: f.kubeconfig, Inventory: f.setup.Inventory, Fillers: f.setup.Fillers})
	} else {
		for _, links := range builds {
			f.setup.Links = links
			if ctx.Err() == nil {
				results = append(results, job.Private(ctx, *f.setup)...)
			}
		}
	}
	if ctx.Err() != nil {
		err = errInterrupted
	}
	expect := history.Verdict(f.expect)
	reportErr := out.End(report.Report{Args: commandLine(builds), Expect: expect, Results: results})
	return runner.Status(results, expect), errors.Join(err, reportErr)
}

// job returns one that prints as it goes: line by line if it plays one scenario, and else run by run.
func (f *runFlags) job(scenarios []scenario.Scenario) *runner.Job {
	job := &runner.Job{Scenarios: scenarios, Runs: f.runs, Options: f.options}
	several := len(scenarios) > 1
	job.OnEvent = func(_ string, e history.Event) { out.Event(e) }
	job.OnResult = func(r history.Result) { out.Result(r, several) }
	if several {
		out.Say(fmt.Sprintf("Playing %d scenarios; each is printed as it ends", len(scenarios)))
		job.OnEvent = out.Standing
	}
	return job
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
		s, err := f.secrets.findScenario(name)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(all, func(other scenario.Scenario) bool { return other.Name() == s.Name() })
		if i >= 0 && all[i].Source != s.Source {
			return nil, fmt.Errorf(
				"two scenarios are named %s, so their results could not be told apart: change metadata.name in %s", s.Name(), name)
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

func (f *runFlags) check(ctx context.Context, scenarios []scenario.Scenario, builds []relink.Links) error {
	shared := f.kubeconfig != ""
	switch {
	case f.expect != string(history.Reproduced) && f.expect != string(history.NotReproduced):
		return fmt.Errorf("--expect must be one of reproduced,not-reproduced, not %q", f.expect)
	case strings.ContainsAny(f.options.EmptyPackage, " \t\n\"'#{}[],"):
		return fmt.Errorf("--empty-package must be a package's reference, not %q", f.options.EmptyPackage)
	case shared && f.setsUpPrivatePlane():
		return errors.New(
			"--provider, --provider-arg, --upgrade-from, --cloud and --crossplane set up the private control plane, " +
				"but --kubeconfig plays against what is installed there")
	case shared && (f.setup.RealCloud || len(f.setup.ProviderEnv) > 0):
		return errors.New("--real-cloud and --provider-env are for a provider that repro starts, " +
			"but --kubeconfig plays against the one installed there")
	case f.context != "" && !shared:
		return errors.New("--context needs --kubeconfig")
	case len(f.options.Allowed.Configs) > 0 && !shared:
		return errors.New("--use-config needs --kubeconfig, since a private control plane has no config")
	case f.options.ListWrites && shared:
		return errors.New(
			"--writes needs to stand between the provider and the API server, so it does not go with --kubeconfig")
	case shared && len(builds[0]) > 0:
		return errors.New(
			"--runtime, --upjet and --replace build a provider, but --kubeconfig plays against the one installed there")
	case shared && f.setup.Fillers > 0 && !f.options.Allowed.Disturb:
		return errors.New("--filler-crds slows the whole cluster, so with --kubeconfig it needs --disturb-cluster")
	case f.options.Resources > 1 && !slices.ContainsFunc(scenarios, func(s scenario.Scenario) bool { return s.Scales }):
		return errors.New("--resources needs a scenario that sticks a namespace, such as stuck-namespace")
	}
	f.setup.Links = builds[0]
	if err := f.setup.Check(ctx); err != nil {
		return err
	}
	return f.setup.Fit(objectsOf(scenarios))
}

func objectsOf(scenarios []scenario.Scenario) (objects []*kube.Object) {
	for _, s := range scenarios {
		objects = append(objects, s.Objects()...)
	}
	return objects
}

func (f *runFlags) setsUpPrivatePlane() bool {
	s := f.setup
	return s.Provider.Path != "" || s.Older.Path != "" || s.Cloud != "" || len(s.ProviderArgs) > 0 || s.Crossplane
}

// A count is a flag's number, with its limits.
type count struct {
	flag        string
	least, most float64
	value       *int
}

func (c *count) String() string { return strconv.Itoa(*c.value) }

func (c *count) Set(s string) error {
	n, err := strconv.ParseFloat(s, 64) // People write 1e3.
	if err != nil || n < c.least || n > c.most || n != math.Trunc(n) {
		return fmt.Errorf("%s must be a whole number from %g to %g, not %q", c.flag, c.least, c.most, s)
	}
	*c.value = int(n)
	return nil
}
