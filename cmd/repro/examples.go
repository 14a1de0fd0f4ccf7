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

	timeLimit timeLimit
	// crds and olderCRDs are all that the providers have, whichever of them are installed.
	crds, olderCRDs []*kube.Object
	// made are the configs and the Secrets that --setup has made, once it has run.
	made         []*kube.Object
	hasRunScript bool
}

// madeByScript stands for the file of those.
const madeByScript = "--setup"

func (f *exampleFlags) register(cmd *kingpin.CmdClause, each string) {
	f.setup = playFlags(cmd, setupFlags(cmd))
	cmd.Arg("manifest", "Files or folders with the provider's examples: configs, Secrets and managed resources.").
		Required().StringsVar(&f.paths)
	cmd.Flag("data-source", "A YAML file with the values of ${data.NAME}, as for uptest.").
		PlaceHolder("FILE").PreAction(notEmpty("data-source")).StringVar(&f.data)
	cmd.Flag("strict", "With no failure, give status 2 if a verdict is unknown.").BoolVar(&f.strict)
	cmd.Flag("parallel", "The most runs at once. The default suits the provider's engine and this machine.").
		PlaceHolder("N").IntVar(&f.setup.Parallel)
	cmd.Flag("time-limit", "After this long, start nothing more, clean up and report. What was not tried is unknown.").
		PlaceHolder("DURATION").SetValue(&f.timeLimit)
	cmd.Flag("dry-run", "Validate the examples, and say what would be played. No provider is built or started.").
		BoolVar(&f.setup.DryRun)
	cmd.Flag("setup", "A shell command to run once with KUBECONFIG set, before the first example, as for uptest.").
		PlaceHolder("COMMAND").PreAction(notEmpty("setup")).StringVar(&f.setup.Script)
	hostCredentialsFlag(cmd, f.setup, &f.allowed)
	outputFlags(cmd, each)
}

// load reads some files, and learns the values of their Secrets before anything can quote one.
func (f *exampleFlags) load(paths ...string) (*examples.Folder, error) {
	data, err := examples.ReadData(f.data)
	if err != nil {
		return nil, err
	}
	if f.crds == nil {
		f.crds = slices.Clone(f.setup.ProviderCRDs())
		f.olderCRDs = slices.Clone(f.setup.OlderCRDs())
	}
	// A kind that an upgrade takes away is still known by its older CRD.
	folder, err := examples.Load(paths, slices.Concat(f.olderCRDs, f.crds), data)
	if err != nil {
		return nil, err
	}
	if err := folder.Add(madeByScript, f.made); err != nil {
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
	r.Versions = f.setup.Versions(ctx, c)
	status, err := fill(ctx, c, &r)
	if r.Checks != nil || r.Survey != nil {
		err = whyStopped(ctx, err)
	}
	f.setup.Stop(ctx, c, status == runner.NoAnswer || err != nil)
	return status, errors.Join(err, out.End(r))
}

// runScript runs --setup. From then on, load has what that has made among the examples.
func (f *exampleFlags) runScript(ctx context.Context, c *cluster.Cluster) (err error) {
	f.made, err = f.setup.RunScript(ctx, c)
	f.hasRunScript = true
	return err
}

func (f *exampleFlags) newReport() report.Report {
	return report.Report{Args: os.Args[1:], Strict: f.strict, ReplayFlags: f.setup.Flags()}
}

// whyStopped returns the error of work that has ended with err. At the time limit, it has an answer.
func whyStopped(ctx context.Context, err error) error {
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, plane.ErrDied) || errors.Is(cause, proxy.ErrCloudDied):
		return cause
	case errors.Is(cause, errTimeLimit) && errors.Is(err, context.Canceled):
		return nil
	case cause != nil && !errors.Is(cause, errTimeLimit):
		return errInterrupted
	}
	return err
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
