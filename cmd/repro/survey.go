package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/check"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/report"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/survey"
	"github.com/provider-repro/provider-repro/internal/text"
)

type surveyFlags struct {
	exampleFlags
	config, expect, share string
	resources             []string
	merge                 bool

	// shard is nil for a whole survey, and earlier has the rows of --expect.
	shard   *survey.Shard
	earlier []survey.Row
}

func surveyCommand(cmd *kingpin.CmdClause) command {
	f := &surveyFlags{}
	f.register(cmd, "resource")
	cmd.Flag("config", "A file with the config to use and its Secrets, in place of the examples' own.").
		PlaceHolder("FILE").PreAction(notEmpty("config")).StringVar(&f.config)
	cmd.Flag("expect", "The --json of an earlier survey. Only what has got worse since then gives status 1.").
		PlaceHolder("FILE").PreAction(notEmpty("expect")).StringVar(&f.expect)
	cmd.Flag("resource", "Play only this resource, with what it needs. Repeat it.").
		PlaceHolder("[FILE:]KIND/NAME").StringsVar(&f.resources)
	cmd.Flag("shard", "Play only this share of the examples, such as 2/4.").
		PlaceHolder("I/N").PreAction(notEmpty("shard")).StringVar(&f.share)
	cmd.Flag("merge", "Play nothing. Take the files as the --json of each shard, and report them as one survey.").
		BoolVar(&f.merge)
	return f.withTimeLimit(f.run)
}

func (f *surveyFlags) run(ctx context.Context) (status int, err error) {
	if f.expect != "" {
		if f.earlier, err = survey.ReadRows(f.expect); err != nil {
			return 0, err
		}
	}
	if f.share != "" {
		if f.shard, err = survey.ParseShard(f.share); err != nil {
			return 0, err
		}
	}
	if err := out.Open(false); err != nil {
		return 0, err
	}
	if f.merge {
		return f.mergeShards()
	}
	if err := f.setup.Check(ctx); err != nil {
		return 0, err
	}
	s, err := f.readBeforeStart()
	if err != nil {
		return 0, err
	}
	for _, file := range s.Broken {
		if file.Manifests {
			out.Say(fmt.Sprintf("%s: %v", file.File, file.Err))
		}
	}
	if f.setup.DryRun || len(s.Subjects) == 0 {
		return f.validate(ctx, s)
	}
	return f.play(ctx, s)
}

// readBeforeStart asks for no config where a script may yet make one, or where none will be used.
func (f *surveyFlags) readBeforeStart() (*survey.Survey, error) {
	if f.setup.Script != "" {
		return f.read(false)
	}
	s, needsConfig := f.read(true)
	if needsConfig == nil || !f.setup.DryRun || f.config != "" {
		return s, needsConfig
	}
	s, err := f.read(false)
	if err == nil {
		out.Say("A dry run goes on, but a real survey would stop here, since " + needsConfig.Error())
	}
	return s, err
}

// read returns the survey of the examples, or of the shard's share of them.
func (f *surveyFlags) read(withConfigs bool) (*survey.Survey, error) {
	folder, err := f.load(f.paths...)
	if err != nil {
		return nil, err
	}
	configs := folder.From(madeByScript)
	if f.config != "" {
		if configs, err = f.readConfigs(); err != nil {
			return nil, err
		}
	}
	if !withConfigs {
		configs = examples.NoConfigs
	}
	s := &survey.Survey{CRDs: f.crds, OlderCRDs: f.olderCRDs, Say: out.Say}
	if len(f.resources) == 0 {
		s.Broken = folder.Broken
	}
	if s.Subjects, s.Shared, err = folder.Subjects(configs); err != nil {
		return nil, err
	}
	if s.Subjects, err = examples.Only(s.Subjects, f.resources); err != nil {
		return nil, err
	}
	if f.shard != nil {
		f.shard.Take(s)
	}
	for _, subject := range s.Subjects {
		if err := f.refuseHostCredentials(subject.WithRole(crossplane.Config)); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// readConfigs reads the file of --config.
func (f *surveyFlags) readConfigs() (*examples.Folder, error) {
	configs, err := f.load(f.config)
	if err != nil {
		return nil, err
	}
	if len(configs.Broken) > 0 {
		return nil, fmt.Errorf("%s: %w", configs.Broken[0].File, configs.Broken[0].Err)
	}
	isConfig := func(e *examples.Example) bool {
		return e.File != madeByScript && configs.RoleOf(e.Object) == crossplane.Config
	}
	if !slices.ContainsFunc(configs.Examples, isConfig) {
		return nil, fmt.Errorf("--config %s holds no config of this provider's", f.config)
	}
	return configs, nil
}

func manifestsOf(s *survey.Survey) (objects []*kube.Object) {
	for _, subject := range s.Subjects {
		objects = append(objects, subject.Objects...)
	}
	return objects
}

// validate is for a dry run, and for a shard that has no resource to play.
func (f *surveyFlags) validate(ctx context.Context, s *survey.Survey) (int, error) {
	rows := s.DryRun(ctx)
	if len(rows) == 0 {
		out.Say("This shard has no example, since there are too few to share out.")
		return 0, nil
	}
	for i := range rows {
		rows[i].DryRun = f.setup.DryRun
	}
	r := f.newReport()
	err := whyStopped(ctx, nil)
	status := f.conclude(&r, rows, err)
	return status, errors.Join(err, out.End(r))
}

func (f *surveyFlags) play(ctx context.Context, s *survey.Survey) (int, error) {
	if err := f.setup.Fit(manifestsOf(s)); err != nil {
		return 0, err
	}
	f.setup.LeaveOutUnusedKinds(manifestsOf(s))
	makes := "This makes up to " + text.Count(len(s.Subjects), "external resource")
	if f.setup.Foreign() {
		out.Say(makes + ". It deletes what it has made, and lists at the end what it has left.")
	}
	if err := confirmRealCloud(ctx, f.setup, makes); err != nil {
		return 0, err
	}
	if err := f.setup.Build(ctx); err != nil {
		return 0, err
	}
	debug.SetGCPercent(40) // Each resource's history is live until its run ends.
	// Hundreds of resources that each poll every 3 s would swamp an emulator.
	args := check.ProviderArgs(f.setup.Poll(20*time.Second), f.setup.Foreign() && f.setup.Older.Path == "")
	needs := runner.Needs{ProviderArgs: args, Proxy: true, Older: f.setup.Older.Path != "", Busy: true}
	return f.onPlane(ctx, needs, f.newReport(),
		func(ctx context.Context, c *cluster.Cluster, r *report.Report) (status int, err error) {
			if f.setup.Script != "" {
				if s, err = f.readAfterScript(ctx, c); err != nil {
					return 0, err
				}
			}
			show := showProgress()
			s.Cluster = c
			s.Inventory = c.Inventory
			c.Inventory = nil
			s.OnProgress = func(p survey.Progress) {
				show(fmt.Sprintf("Of %s: %d Ready so far, %d done", text.Count(p.Total, "resource"), p.Ready, p.Done),
					p.Done, p.Total)
			}
			rows, err := s.Run(ctx)
			r.Left = s.Left
			return f.conclude(r, rows, whyStopped(ctx, err)), err
		})
}

func (f *surveyFlags) readAfterScript(ctx context.Context, c *cluster.Cluster) (s *survey.Survey, err error) {
	if err := f.runScript(ctx, c); err != nil {
		return nil, err
	}
	if s, err = f.read(true); err != nil {
		return nil, err
	}
	return s, f.setup.CheckCloudIsNamed(manifestsOf(s))
}

// conclude puts the rows in a report, and returns the status. Stopped is why there is no answer, or nil.
func (f *surveyFlags) conclude(r *report.Report, rows []survey.Row, stopped error) int {
	for _, flag := range [][2]string{{"--config=", f.config}, {"--data-source=", f.data}, {"--setup=", f.setup.Script}} {
		if flag[1] != "" {
			r.ReplayFlags = append(r.ReplayFlags, flag[0]+flag[1])
		}
	}
	if f.setup.DryRun {
		r.ReplayFlags = append(r.ReplayFlags, "--dry-run")
	}
	if f.shard != nil {
		summary := survey.Summary{Versions: r.Versions, Flags: r.ReplayFlags, Paths: f.paths, Left: r.Left}
		if stopped != nil {
			summary.Error = stopped.Error()
		}
		f.shard.Mark(rows, summary)
	}
	r.Survey = f.compare(rows, f.paths)
	return survey.Status(rows, f.strict)
}

// compare returns a survey of the examples at some paths, beside that of --expect.
func (f *surveyFlags) compare(rows []survey.Row, paths []string) *report.Survey {
	survey.Compare(rows, f.earlier)
	compared := &report.Survey{Rows: rows, Compared: f.expect != "", Paths: paths}
	if len(f.resources) == 0 && f.shard == nil {
		compared.Gone = survey.Gone(rows, f.earlier)
	}
	return compared
}

func (f *surveyFlags) mergeShards() (int, error) {
	plays := cmp.Or(f.share, f.config, f.setup.Script, f.setup.Provider.Path) != "" || len(f.resources) > 0
	if plays || f.setup.DryRun {
		return 0, errors.New("--merge plays nothing, so it takes only --expect, --strict and the flags of reports")
	}
	rows, summary, err := survey.Merge(f.paths)
	if err != nil {
		return 0, err
	}
	r := report.Report{
		Args: os.Args[1:], Strict: f.strict, Versions: summary.Versions, ReplayFlags: summary.Flags, Left: summary.Left,
		Survey: f.compare(rows, summary.Paths),
	}
	if summary.Error != "" {
		err = errors.New(summary.Error)
	}
	return survey.Status(rows, f.strict), errors.Join(err, out.End(r))
}
