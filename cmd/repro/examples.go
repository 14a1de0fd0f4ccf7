package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/lab/report"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// exampleFlags are what check and survey have in common.
type exampleFlags struct {
	setup   *runner.Setup
	allowed permit.Allowed
	paths   []string
	data    string
	strict  bool
}

func (f *exampleFlags) register(cmd *kingpin.CmdClause, each string) {
	f.setup = playFlags(cmd, setupFlags(cmd))
	cmd.Arg("manifest", "Files or folders with the provider's examples: configs, Secrets and managed resources.").
		Required().StringsVar(&f.paths)
	cmd.Flag("data-source", "A YAML file with the values of ${data.NAME}, as for uptest.").
		PlaceHolder("FILE").PreAction(notEmpty("data-source")).StringVar(&f.data)
	cmd.Flag("strict", "With no failure, give status 2 if a verdict is unknown.").BoolVar(&f.strict)
	cmd.Flag("parallel", "The most runs at once. The default suits the provider's engine and this machine.").
		PlaceHolder("N").IntVar(&f.setup.Parallel)
	hostCredentialsFlag(cmd, f.setup, &f.allowed)
	outputFlags(cmd, each)
}

// load reads some files, and learns the values of their Secrets before anything can quote one.
func (f *exampleFlags) load(paths ...string) (*examples.Folder, error) {
	data, err := examples.ReadData(f.data)
	if err != nil {
		return nil, err
	}
	// A kind that an upgrade takes away is still known by its older CRD.
	folder, err := examples.Load(paths, slices.Concat(f.setup.OlderCRDs(), f.setup.ProviderCRDs()), data)
	if err != nil {
		return nil, err
	}
	out.Secrets.LearnManifests(folder.Objects())
	out.SecretsFlags = secretsFlags{paths: f.paths, data: f.data}.args()
	return folder, nil
}

// refuseHostCredentials returns the error of an object that would take this machine's credentials unasked, or nil.
func (f *exampleFlags) refuseHostCredentials(objects []*kube.Object) error {
	if err := (permit.Permit{Allowed: f.allowed, Scenario: scenario.Scenario{Manifests: objects}}).File(); err != nil {
		return errors.New(examples.WithoutRun(err.Error(), examples.Run))
	}
	return nil
}

// onPlane starts a control plane, has a report filled in on it, and ends with that report.
// The provider must have been built.
func (f *exampleFlags) onPlane(
	ctx context.Context, needs runner.Needs, r report.Report,
	fill func(context.Context, *cluster.Cluster, *report.Report) (int, error),
) (int, error) {
	c, err := f.setup.Start(ctx, needs)
	if err != nil {
		return 0, err
	}
	ctx, cancel := c.Plane.Watch(ctx)
	defer cancel()
	if c.Cloud != nil {
		ctx, cancel = c.Cloud.Watch(ctx)
		defer cancel()
	}
	r.Args = os.Args[1:]
	r.Strict = f.strict
	r.Versions = f.setup.Versions(ctx, c)
	status, err := fill(ctx, c, &r)
	if cause := context.Cause(ctx); errors.Is(cause, plane.ErrDied) || errors.Is(cause, proxy.ErrCloudDied) {
		err = cause
	} else if cause != nil {
		err = errInterrupted
	}
	f.setup.Stop(ctx, c, status == runner.NoAnswer || err != nil)
	return status, errors.Join(err, out.End(r))
}

// showProgress returns a function that keeps a line current. If the output is piped, it prints one each ten seconds.
func showProgress() func(line string, done, total int) {
	var last time.Time
	var printed string
	return func(line string, done, total int) {
		due := done > 0 && line != printed && (time.Since(last) > 10*time.Second || done == total)
		out.Progress(line, due)
		if due {
			last = time.Now()
			printed = line
		}
	}
}
