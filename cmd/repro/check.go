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

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/check"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/conversion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/report"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/text"
)

type checkFlags struct {
	exampleFlags
	only, allow []string
	replays     string
	all         bool
}

func checkCommand(cmd *kingpin.CmdClause) command {
	f := &checkFlags{}
	f.register(cmd, "check")
	cmd.Flag("all", "Run the checks import and conversion too, up to 100 edits for each resource, "+
		"and each plan even if the provider runs Terraform.").BoolVar(&f.all)
	cmd.Flag("only", "Run only this check. Repeat it.").PlaceHolder("CHECK").
		HintOptions(plan.Checks...).StringsVar(&f.only)
	cmd.Flag("allow", "A check, a finding or a known scenario whose failure leaves the status 0. Repeat it.").
		PlaceHolder("NAME").
		HintOptions(plan.Checks...).StringsVar(&f.allow)
	cmd.Flag("replays", "The folder for each finding's files.").Default("repro-replays").
		PlaceHolder("DIR").StringVar(&f.replays)
	return f.withTimeLimit(f.run)
}

func oneOf(flag string, given, known []string) error {
	if i := slices.IndexFunc(given, func(name string) bool { return !slices.Contains(known, name) }); i >= 0 {
		return fmt.Errorf("%s does not take %q: did you mean %s? The checks are %s",
			flag, given[i], text.Nearest(given[i], known), strings.Join(plan.Checks, ", "))
	}
	return nil
}

// checkReplays finds out whether files can be made in that folder, or in the nearest one above it that exists.
func checkReplays(dir string) error {
	info, err := os.Stat(dir)
	if dir == "" || err == nil && !info.IsDir() {
		return fmt.Errorf("--replays must be a folder, not %q", dir)
	}
	// A link that leads nowhere is there, and no folder can be made in its place.
	_, err = os.Lstat(dir)
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		return checkReplays(parent)
	}
	if err := report.CanWrite(filepath.Join(dir, ".repro")); err != nil {
		return fmt.Errorf("cannot write to the folder in --replays: %w", err)
	}
	return nil
}

// pickChecks fills in --only, and says which other checks could run.
func (f *checkFlags) pickChecks() error {
	picked := slices.Clone(plan.UsualChecks)
	var others []string
	for _, c := range []struct {
		name, flag string
		given      bool
	}{
		{plan.CloudErrors, "--cloud", f.setup.Cloud != ""}, {plan.Import, "--all", f.all},
		{plan.Conversion, "--all", f.all}, {plan.Upgrade, "--upgrade-from", f.setup.Older.Path != ""},
	} {
		switch {
		case c.given:
			picked = append(picked, c.name)
		case slices.Contains(f.only, c.name) && c.flag != "--all":
			return fmt.Errorf("the check %s needs %s", c.name, c.flag)
		default:
			others = append(others, c.name+" with "+c.flag)
		}
	}
	if len(f.only) > 0 {
		return nil
	}
	if f.setup.RealCloud {
		picked = slices.DeleteFunc(picked, func(name string) bool { return slices.Contains(plan.DerivingChecks, name) })
		others = append(others, "edits and drift with --only, since they make up values for a real cloud")
	}
	f.only = picked
	if len(others) > 0 {
		out.Say("More checks could run: " + strings.Join(others, ", ") + ".")
	}
	return nil
}

// read checks the flags, and reads the examples.
func (f *checkFlags) read(ctx context.Context) (*examples.Examples, error) {
	var allow []string
	for _, name := range f.allow {
		allow = append(allow, conclusion.WithoutKind(name))
	}
	if err := errors.Join(checkReplays(f.replays), oneOf("--only", f.only, plan.Checks),
		oneOf("--allow", allow, conclusion.Allowable()), out.Open(false), f.setup.Check(ctx)); err != nil {
		return nil, err
	}
	e, err := f.readExamples()
	if err != nil {
		return nil, err
	}
	if err := f.setup.Fit(e.Objects); err != nil {
		return nil, err
	}
	return e, f.pickChecks()
}

func (f *checkFlags) readAfterScript(ctx context.Context, c *cluster.Cluster) (e *examples.Examples, err error) {
	if err := f.runScript(ctx, c); err != nil {
		return nil, err
	}
	if e, err = f.readExamples(); err != nil {
		return nil, err
	}
	return e, f.setup.CheckCloudIsNamed(e.Objects)
}

func (f *checkFlags) readExamples() (*examples.Examples, error) {
	folder, err := f.load(f.paths...)
	if err != nil {
		return nil, err
	}
	e, err := folder.Copies(f.setup.Adopt)
	if err != nil {
		return nil, err
	}
	if err := f.refuseHostCredentials(e.Objects); err != nil {
		return nil, err
	}
	for _, o := range e.Resources() {
		if !conversion.IsServed(o, f.setup.ProviderCRDs()) && !conversion.IsServed(o, f.setup.OlderCRDs()) {
			return nil, fmt.Errorf("%s is written in %s, which the provider does not serve",
				e.Given(kube.KeyOf(o)), o.GetAPIVersion())
		}
	}
	if f.setup.Script != "" && !f.hasRunScript {
		return e, nil // It may make the configs, or their Secrets.
	}
	return e, e.CheckConfigs()
}

// warn says what the check will do beyond its control plane.
func (f *checkFlags) warn(e *examples.Examples) {
	if copies := check.Copies(e, f.only, f.setup.Cloud != ""); f.setup.Foreign() && copies > 0 {
		out.Say(fmt.Sprintf("This makes real external resources, and may leak some: about %d copies of your %s, "+
			"and a few more to replay what it finds. Press Ctrl-C now if that is too many. It lists at the end what it left.",
			copies, text.Count(len(e.Resources()), "resource")))
	}
	for _, key := range e.SkippedKeys() {
		out.Say(fmt.Sprintf("%s is skipped, since %s.", key, e.Skipped[key]))
	}
}

func (f *checkFlags) run(ctx context.Context) (int, error) {
	e, err := f.read(ctx)
	if err != nil {
		return 0, err
	}
	if f.setup.DryRun {
		return 0, f.describe(ctx, e)
	}
	f.setup.LeaveOutUnusedKinds(e.Objects)
	f.warn(e)
	copies := check.Copies(e, f.only, f.setup.Cloud != "")
	makes := fmt.Sprintf("This makes about %d copies of %s", copies, kindsOf(e.Resources()))
	if err := confirmRealCloud(ctx, f.setup, makes); err != nil {
		return 0, err
	}
	if err := f.setup.Build(ctx); err != nil {
		return 0, err
	}
	upgrades := slices.Contains(f.only, plan.Upgrade)
	// With no inventory, only the provider's change log shows its operations. An older provider may not have one.
	changeLog := f.setup.Foreign() && f.setup.Inventory == "" && f.setup.Older.Path == ""
	args := check.ProviderArgs(f.setup.Poll(3*time.Second), changeLog)
	needs := runner.Needs{ProviderArgs: args, Proxy: true, Older: upgrades, Busy: f.setup.Cloud != ""}
	return f.onPlane(ctx, needs, f.newReport(),
		func(ctx context.Context, c *cluster.Cluster, r *report.Report) (status int, err error) {
			if f.setup.Script != "" {
				if e, err = f.readAfterScript(ctx, c); err != nil {
					return 0, err
				}
			}
			show := showProgress()
			session := &check.Session{
				Examples: e, Cluster: c, Workers: runner.Workers(c, f.setup.Foreign()), Checks: f.only, All: f.all,
				CRDs: f.setup.ProviderCRDs(), OlderCRDs: f.setup.OlderCRDs(), Family: f.setup.Provider.LacksConfigs(),
				ProviderArgs: f.setup.ArgsForAFile(args), Replays: f.replays, Say: out.Say, Keep: out.KeepFinding,
				OnProgress: func(p check.Progress) {
					show(fmt.Sprintf("%d of %d plans are done, with %s and %s so far",
						p.Done, p.Total, text.Count(p.Suspects, "suspect"), text.Count(p.Findings, "finding")), p.Done, p.Total)
				},
			}
			r.Checks, err = session.Run(ctx)
			for i := range r.Checks {
				r.Checks[i].Notes = append(r.Checks[i].Notes, refusedCalls(c)...)
			}
			conclusion.Allow(r.Checks, f.allow)
			r.Left = session.Left
			return conclusion.Status(r.Checks, f.strict), err
		})
}
