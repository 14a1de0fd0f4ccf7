package main

import (
	"context"
	"errors"
	"fmt"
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
	config, expect string
	resources      []string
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
	return f.run
}

// read checks the flags, and reads the examples.
func (f *surveyFlags) read(ctx context.Context) (s *survey.Survey, err error) {
	if err := errors.Join(out.Open(false), f.setup.Check(ctx)); err != nil {
		return nil, err
	}
	folder, err := f.load(f.paths...)
	if err != nil {
		return nil, err
	}
	var configs *examples.Folder
	if f.config != "" {
		if configs, err = f.readConfigs(); err != nil {
			return nil, err
		}
	}
	for _, file := range folder.Broken {
		if file.Manifests {
			out.Say(fmt.Sprintf("%s: %v", file.File, file.Err))
		}
	}
	s = &survey.Survey{CRDs: f.setup.ProviderCRDs(), OlderCRDs: f.setup.OlderCRDs(), Say: out.Say}
	if len(f.resources) == 0 {
		s.Broken = folder.Broken
	}
	if s.Subjects, s.Shared, err = folder.Subjects(configs); err != nil {
		return nil, err
	}
	if s.Subjects, err = examples.Only(s.Subjects, f.resources); err != nil {
		return nil, err
	}
	var objects []*kube.Object
	for _, subject := range s.Subjects {
		if err := f.refuseHostCredentials(subject.WithRole(crossplane.Config)); err != nil {
			return nil, err
		}
		objects = append(objects, subject.Objects...)
	}
	return s, f.setup.Fit(objects)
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
	isConfig := func(o *kube.Object) bool { return configs.RoleOf(o) == crossplane.Config }
	if !slices.ContainsFunc(configs.Objects(), isConfig) {
		return nil, fmt.Errorf("--config %s holds no config of this provider's", f.config)
	}
	return configs, nil
}

func (f *surveyFlags) run(ctx context.Context) (int, error) {
	var earlier []survey.Row
	if f.expect != "" {
		var err error
		if earlier, err = survey.ReadRows(f.expect); err != nil {
			return 0, err
		}
	}
	s, err := f.read(ctx)
	if err != nil {
		return 0, err
	}
	makes := "This makes up to " + text.Count(len(s.Subjects), "external resource")
	if f.setup.Foreign() {
		out.Say(makes + ", and then deletes them. It lists at the end what it left.")
	}
	if err := confirmRealCloud(ctx, f.setup, makes); err != nil {
		return 0, err
	}
	if err := f.setup.Build(ctx); err != nil {
		return 0, err
	}
	debug.SetGCPercent(40) // Each resource's history is live until its run ends.
	flags := f.setup.Flags()
	if f.config != "" {
		flags = append(flags, "--config="+f.config)
	}
	if f.data != "" {
		flags = append(flags, "--data-source="+f.data)
	}
	// Hundreds of resources that each poll every 3 s would swamp an emulator.
	args := check.ProviderArgs(f.setup.Poll(20*time.Second), f.setup.Foreign() && f.setup.Older.Path == "")
	needs := runner.Needs{ProviderArgs: args, Proxy: true, Older: f.setup.Older.Path != "", Busy: true}
	return f.onPlane(ctx, needs, report.Report{ReplayFlags: flags},
		func(ctx context.Context, c *cluster.Cluster, r *report.Report) (int, error) {
			show := showProgress()
			s.Cluster = c
			s.Inventory = c.Inventory
			c.Inventory = nil
			s.OnProgress = func(p survey.Progress) {
				show(fmt.Sprintf("Of %s, %d have become Ready, and %d are done", text.Count(p.Total, "resource"), p.Ready, p.Done),
					p.Done, p.Total)
			}
			rows, err := s.Run(ctx)
			survey.Compare(rows, earlier)
			r.Survey = &report.Survey{Rows: rows, Compared: f.expect != "", Paths: f.paths}
			if len(f.resources) == 0 {
				r.Survey.Gone = survey.Gone(rows, earlier)
			}
			r.Left = s.Left
			return survey.Status(rows, f.strict), err
		})
}
