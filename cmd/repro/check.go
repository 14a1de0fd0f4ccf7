package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/lab/check"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/report"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/text"
)

type checkFlags struct {
	outputFlags
	stage *runner.Stage

	manifests, only, allow []string
	replays                string
}

func checkCommand(cmd *kingpin.CmdClause) command {
	f := &checkFlags{stage: stageFlags(cmd)}
	cmd.Arg("manifest", "Files or folders with the provider's examples: configs, Secrets and managed resources.").Required().StringsVar(&f.manifests)
	cmd.Flag("only", "Run only this check. Repeat it.").PlaceHolder("CHECK").HintOptions(check.Names...).StringsVar(&f.only)
	cmd.Flag("allow", "A check, or a known scenario, whose failure leaves the status 0. Repeat it.").PlaceHolder("NAME").HintAction(allowable).StringsVar(&f.allow)
	cmd.Flag("replays", "The folder for each finding's scenario file.").Default("repro-replays").PlaceHolder("DIR").StringVar(&f.replays)
	f.register(cmd, "check")
	return f.run
}

func allowable() []string { return append(scenarioNames(), check.Names...) }

func oneOf(flag string, given, known []string) error {
	if i := slices.IndexFunc(given, func(name string) bool { return !slices.Contains(known, name) }); i >= 0 {
		return fmt.Errorf("%s does not take %q: did you mean %s? The checks are %s", flag, given[i], text.Nearest(given[i], known), strings.Join(check.Names, ", "))
	}
	return nil
}

func (f *checkFlags) run(ctx context.Context) (int, error) {
	if info, err := os.Stat(f.replays); err == nil && !info.IsDir() || f.replays == "" {
		return 0, fmt.Errorf("--replays must be a folder, not %q", f.replays)
	}
	if err := errors.Join(oneOf("--only", f.only, check.Names), oneOf("--allow", f.allow, allowable()), f.check(), f.stage.Check()); err != nil {
		return 0, err
	}
	examples, err := check.ReadExamples(f.manifests, f.stage.ProviderCRDs())
	if err != nil {
		return 0, err
	}
	if len(f.only) == 0 {
		f.only = check.Names
	}
	if n := examples.Resources(); f.stage.Foreign() {
		progress(fmt.Sprintf("This makes real external resources, and may leak some: up to about %d in all, as %d copies of your %s. It lists at the end what it left. Press Ctrl-C now if that is too many.",
			check.PlansForEachResource*n*n, check.PlansForEachResource*n, text.Count(n, "resource")))
	}
	if err := f.stage.Build(ctx); err != nil {
		return 0, err
	}
	args := check.ProviderArgs(!f.stage.Foreign() || f.stage.Inventory != "")
	cluster, err := f.stage.Start(ctx, runner.Needs{ProviderArgs: args, Proxy: true})
	if err != nil {
		return 0, err
	}
	ctx, cancel := cluster.Plane.Watch(ctx)
	defer cancel()

	terminal := f.open()
	session := &check.Session{Examples: examples, Cluster: cluster, Workers: runner.Workers(cluster, f.stage.Foreign()), Checks: f.only, ProviderArgs: f.stage.ArgsForAFile(args), Replays: f.replays, Say: progress, OnProgress: showProgress(terminal)}
	r := report.Report{Versions: f.stage.Versions(ctx, cluster), ReplayFlags: f.stage.Flags()}
	r.Checks, err = session.Run(ctx)
	check.Allow(r.Checks, f.allow)
	r.Left = session.Left
	terminal.Checks(r)
	for _, result := range r.Checks {
		printJSON(&f.outputFlags, result)
	}
	if cause := context.Cause(ctx); errors.Is(cause, plane.ErrDied) {
		err = cause
	} else if cause != nil {
		err = errInterrupted
	}
	f.stage.Stop(ctx, cluster, check.Status(r.Checks) == runner.NoAnswer)
	return check.Status(r.Checks), errors.Join(err, f.write(r))
}

// showProgress keeps one line current on a terminal. Piped, it prints one each ten seconds.
func showProgress(terminal *report.Terminal) func(check.Progress) {
	var last time.Time
	return func(p check.Progress) {
		line := fmt.Sprintf("%d of %d plans are done, with %s and %s so far", p.Done, p.Total, text.Count(p.Suspects, "suspect"), text.Count(p.Findings, "finding"))
		if terminal.Size != nil {
			terminal.Pin("", line)
		} else if p.Done > 0 && (time.Since(last) > 10*time.Second || p.Done == p.Total) {
			progress(line)
			last = time.Now()
		}
	}
}
