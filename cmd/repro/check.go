package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/lab/check"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/report"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

type checkFlags struct {
	setup   *runner.Setup
	allowed permit.Allowed

	manifests, only, allow []string
	replays                string
	strict                 bool
}

func checkCommand(cmd *kingpin.CmdClause) command {
	f := &checkFlags{setup: setupFlags(cmd)}
	cmd.Arg("manifest", "Files or folders with the provider's examples: configs, Secrets and managed resources.").
		Required().StringsVar(&f.manifests)
	cmd.Flag("only", "Run only this check. Repeat it.").PlaceHolder("CHECK").
		HintOptions(check.Names...).StringsVar(&f.only)
	cmd.Flag("allow", "A check, a finding or a known scenario whose failure leaves the status 0. Repeat it.").
		PlaceHolder("NAME").
		HintOptions(check.Names...).StringsVar(&f.allow)
	cmd.Flag("strict", "With no failure, give status 2 if a check cannot tell.").BoolVar(&f.strict)
	cmd.Flag("replays", "The folder for each finding's files.").Default("repro-replays").
		PlaceHolder("DIR").StringVar(&f.replays)
	hostCredentialsFlag(cmd, &f.allowed)
	outputFlags(cmd, "check")
	return f.run
}

func oneOf(flag string, given, known []string) error {
	if i := slices.IndexFunc(given, func(name string) bool { return !slices.Contains(known, name) }); i >= 0 {
		return fmt.Errorf("%s does not take %q: did you mean %s? The checks are %s",
			flag, given[i], text.Nearest(given[i], known), strings.Join(check.Names, ", "))
	}
	return nil
}

// checkReplays finds out whether files can be made in that folder, or in the nearest one above it that exists.
func checkReplays(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() || dir == "" {
		return fmt.Errorf("--replays must be a folder, not %q", dir)
	} else if errors.Is(err, fs.ErrNotExist) && filepath.Dir(dir) != dir {
		if _, dangling := os.Lstat(dir); dangling != nil {
			return checkReplays(filepath.Dir(dir))
		}
	}
	if err := report.CanWrite(filepath.Join(dir, ".repro")); err != nil {
		return fmt.Errorf("cannot write to the folder in --replays: %w", err)
	}
	return nil
}

// read checks the flags, and reads the examples.
func (f *checkFlags) read() (*examples.Examples, error) {
	var allow []string
	for _, name := range f.allow {
		allow = append(allow, check.WithoutKind(name))
	}
	if err := errors.Join(checkReplays(f.replays),
		oneOf("--only", f.only, check.Names), oneOf("--allow", allow, check.Allowable()),
		out.Open(false), f.setup.Check()); err != nil {
		return nil, err
	}
	e, err := examples.Read(f.manifests, f.setup.ProviderCRDs())
	if err != nil {
		return nil, err
	}
	for _, o := range e.Objects {
		out.Secrets.Learn(o)
	}
	if len(f.only) == 0 {
		f.only = check.Names
	}
	return e, nil
}

// warn says what the check will do beyond its control plane, and returns the flags that a replay needs for that.
func (f *checkFlags) warn(e *examples.Examples) (flags []string) {
	if n := len(e.Resources()); f.setup.Foreign() {
		out.Say(
			fmt.Sprintf(
				"This makes real external resources, and may leak some: up to about %d in all, as %d copies of your %s. "+
					"It lists at the end what it left. Press Ctrl-C now if that is too many.",
				check.PlansForEachResource*n*n, check.PlansForEachResource*n, text.Count(n, "resource")))
	}
	if err := (permit.Permit{Scenario: scenario.Scenario{Manifests: e.Objects}}).File(); err != nil {
		if flags = []string{"--host-credentials"}; !f.allowed.HostCredentials {
			out.Say("Warning: " + strings.ReplaceAll(err.Error(), "-"+examples.Run, "") + ". This check goes on with them.")
		}
	}
	return flags
}

func (f *checkFlags) run(ctx context.Context) (int, error) {
	e, err := f.read()
	if err != nil {
		return 0, err
	}
	r := report.Report{Args: os.Args[1:], ReplayFlags: append(f.setup.Flags(), f.warn(e)...), Strict: f.strict}
	if err := f.setup.Build(ctx); err != nil {
		return 0, err
	}
	args := check.ProviderArgs(!f.setup.Foreign() || f.setup.Inventory != "")
	cluster, err := f.setup.Start(ctx, runner.Needs{ProviderArgs: args, Proxy: true})
	if err != nil {
		return 0, err
	}
	ctx, cancel := cluster.Plane.Watch(ctx)
	defer cancel()

	session := &check.Session{
		Examples: e, Cluster: cluster, Workers: runner.Workers(cluster, f.setup.Foreign()), Checks: f.only,
		ProviderArgs: f.setup.ArgsForAFile(args), Replays: f.replays,
		Say: out.Say, OnProgress: showProgress(), Keep: out.KeepFinding,
	}
	r.Versions = f.setup.Versions(ctx, cluster)
	r.Checks, err = session.Run(ctx)
	check.Allow(r.Checks, f.allow)
	r.Left = session.Left
	if cause := context.Cause(ctx); errors.Is(cause, plane.ErrDied) {
		err = cause
	} else if cause != nil {
		err = errInterrupted
	}
	f.setup.Stop(ctx, cluster, check.Status(r.Checks, false) == runner.NoAnswer || ctx.Err() != nil)
	return check.Status(r.Checks, f.strict), errors.Join(err, out.End(r))
}

// showProgress prints a line each ten seconds, if the output is piped.
func showProgress() func(check.Progress) {
	var last time.Time
	var printed string
	return func(p check.Progress) {
		line := fmt.Sprintf("%d of %d plans are done, with %s and %s so far",
			p.Done, p.Total, text.Count(p.Suspects, "suspect"), text.Count(p.Findings, "finding"))
		due := p.Done > 0 && line != printed && (time.Since(last) > 10*time.Second || p.Done == p.Total)
		if out.Progress(line, due); due {
			last, printed = time.Now(), line
		}
	}
}
