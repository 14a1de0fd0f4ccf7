package runner

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/function"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/internal/version"
)

// A Setup is what the user has asked of a private control plane.
type Setup struct {
	BinDir string
	// Without a Provider ours runs, with Links. Older is the one to upgrade from, if there is one.
	Provider, Older Source
	// Cloud and CloudHeaders are as the flags have them.
	Cloud        string
	CloudHeaders []string
	Links        relink.Links
	ProviderArgs []string
	Inventory    string
	Fillers      int
	// Parallel is the most runs of a check or a survey at once, or 0 for what suits the provider.
	Parallel int
	// Script is the user's set-up command. DryRun says that nothing will be started or reached.
	Script string
	DryRun bool
	// Adopt lets a check, a survey or a replay touch what was in the cloud before it.
	Adopt bool
	// RealCloud lets the provider reach addresses beyond this machine.
	RealCloud bool
	// HostCredentials gives the provider the user's environment and home.
	HostCredentials bool
	// ProviderEnv are variables for the provider, each as NAME or NAME=VALUE.
	ProviderEnv []string
	// Crossplane adds Crossplane core. Functions are the user's own, as NAME=PATH.
	Crossplane bool
	Functions  []string
	// Progress is told of each slow step, and KeepLog writes a log that is kept. Both hide what Secrets learns.
	Progress func(string)
	KeepLog  func(path, log string) error
	Secrets  *secret.Values

	cloud    *cluster.Cloud
	versions map[string]string
	core     *plane.CoreOptions
	// cloudAddress is the HOST:PORT at which the cloud really is.
	cloudAddress string
	// givenEnv is ProviderEnv, with each value.
	givenEnv []string
	// sayProtection speaks once, however many control planes start.
	sayProtection func()
	runsTerraform bool
}

// Check finds bad flags before any process starts.
func (s *Setup) Check(ctx context.Context) error {
	switch {
	case s.Parallel < 0:
		return errors.New("--parallel must be 1 or more")
	case s.Provider.Path == "" && s.Provider.CRDs != "":
		return errors.New("--crds needs --provider")
	case s.Older.Path == "" && s.Older.CRDs != "":
		return errors.New("--upgrade-from-crds needs --upgrade-from")
	case s.Provider.Path != "" && len(s.Links) > 0:
		return errors.New("--runtime, --upjet and --replace build our provider, so they do not go with --provider")
	}
	if err := s.checkCore(); err != nil {
		return err
	}
	if err := s.checkCloud(ctx); err != nil {
		return err
	}
	if err := s.checkConfinement(); err != nil {
		return err
	}
	if s.Provider.Path == "" {
		s.Provider.options = *Ours("")
	} else if err := s.Provider.read(ctx, "--provider", "--crds", s.Progress); err != nil {
		return err
	}
	if s.Older.Path != "" {
		if err := s.Older.read(ctx, "--upgrade-from", "--upgrade-from-crds", s.Progress); err != nil {
			return err
		}
	}
	if !s.DryRun {
		s.warnOfPackages()
	}
	return nil
}

func (s *Setup) checkCore() error {
	if !s.Crossplane {
		if len(s.Functions) > 0 {
			return errors.New("--function needs --crossplane")
		}
		return nil
	}
	self, err := os.Executable()
	s.core = Core(self)
	for _, pair := range s.Functions {
		name, path, _ := strings.Cut(pair, "=")
		if len(validation.IsDNS1123Label(name)) > 0 || path == "" {
			return fmt.Errorf("--function takes NAME=PATH, with the name that a Composition calls it by, not %q", pair)
		}
		absolute, _ := filepath.Abs(path)
		if _, err := exec.LookPath(absolute); err != nil {
			return fmt.Errorf("--function %s needs the function's binary: %w", name, err)
		}
		s.core.Functions[name] = []string{absolute}
	}
	return err
}

// Core returns the options that run Crossplane core, with the function that a binary of repro serves.
func Core(repro string) *plane.CoreOptions {
	return &plane.CoreOptions{Repro: repro, Functions: map[string][]string{function.Name: {repro, "function"}}}
}

// Build finds or builds the provider's binary. Check must come first.
func (s *Setup) Build(ctx context.Context) (err error) {
	if s.Provider.Path == "" {
		s.Provider.options.Binary, err = relink.Provider(ctx, s.Links, s.Progress)
	} else {
		err = s.Provider.build(ctx, s)
	}
	if err == nil && s.Older.Path != "" {
		err = s.Older.build(ctx, s)
	}
	s.versions = relink.Versions(s.Provider.options.Binary, s.Links)
	for part, digest := range map[string]string{"package": s.Provider.digests(), "older package": s.Older.digests()} {
		if digest != "" {
			s.versions[part] = digest
		}
	}
	for name, modules := range s.versions {
		if strings.HasSuffix(name, relink.UnlikePins) {
			s.Progress(name + ": " + modules)
		}
	}
	return err
}

// ProviderCRDs returns the provider's CRDs. Check must come first.
func (s *Setup) ProviderCRDs() []*kube.Object { return s.Provider.options.CRDs }

// OlderCRDs returns those of the provider to upgrade from, or nil.
func (s *Setup) OlderCRDs() []*kube.Object { return s.Older.options.CRDs }

// Flags returns those with which another command gets the same providers, cloud and inventory.
func (s *Setup) Flags() (flags []string) {
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				flags = append(flags, flag+"="+value)
			}
		}
	}
	add("--provider", s.Provider.paths()...)
	add("--crds", s.Provider.CRDs)
	add("--upgrade-from", s.Older.paths()...)
	add("--upgrade-from-crds", s.Older.CRDs)
	add("--cloud", s.Cloud)
	add("--cloud-header", s.CloudHeaders...)
	add("--inventory", s.Inventory)
	add("--provider-arg", s.ProviderArgs...)
	if s.Adopt {
		flags = append(flags, "--adopt")
	}
	return append(flags, s.confinementFlags()...)
}

// ArgsForAFile returns some default flags, with those of the user's in their place that a file may set.
func (s *Setup) ArgsForAFile(defaults []string) []string {
	var args []string
	for _, arg := range defaults {
		if _, given := plane.FlagValue(s.ProviderArgs, flagName(arg)); !given {
			args = append(args, arg)
		}
	}
	for _, arg := range s.ProviderArgs {
		if isHarmless(arg) {
			args = append(args, arg)
		}
	}
	return args
}

func flagName(arg string) string {
	name, _, _ := strings.Cut(arg, "=")
	return name
}

func isHarmless(arg string) bool { return slices.Contains(harmless, flagName(arg)) }

// Foreign says whether the provider is someone else's. Check must come first.
func (s *Setup) Foreign() bool {
	return !names.IsOurs(s.ProviderCRDs()[0].GetName())
}

// harmless are the flags that a scenario file may set by itself. They change timing and
// logging, and make no provider listen, read or write anywhere else.
var harmless = []string{
	"--stock-wiring", "--max-reconcile-rate", "--max-concurrent-reconciles", "--poll", "--sync",
	"--creation-grace-period", "--debug", "--enable-management-policies", "--enable-secret-cache",
	"--enable-changelogs",
}

// Refuse returns the result of a scenario that is not to be played with this setup, or nil.
func (s *Setup) Refuse(sc scenario.Scenario, allowed permit.Allowed) *history.Result {
	if reason := s.lacks(sc); reason != "" {
		return new(history.Unplayed(sc, history.Skipped, reason))
	}
	if err := (permit.Permit{Allowed: allowed, Scenario: sc}).File(); err != nil {
		return new(history.Unplayed(sc, history.Error, err.Error()))
	}
	return nil
}

func (s *Setup) lacks(sc scenario.Scenario) string {
	for _, arg := range sc.Needs.ProviderArgs {
		if !isHarmless(arg) && !slices.Contains(s.ProviderArgs, arg) {
			return "it needs a flag that a file may not set by itself: if you trust it, add --provider-arg=" + arg
		}
	}
	switch {
	case strings.Contains(sc.Source, scenario.PackagePlaceholder):
		return "it needs Crossplane core to install a package, " +
			"which the private control plane never does: play it with --kubeconfig"
	case sc.NeedsCloud() && s.Cloud == "":
		return "it needs to stand between the provider and its cloud: add --cloud"
	case sc.StartsOlder() && s.Older.Path == "":
		return "it needs the provider to upgrade from: add --upgrade-from"
	case sc.Needs.Crossplane && !s.Crossplane:
		return "it needs Crossplane core: add --crossplane"
	case setsUsageFinalizer(sc) && s.versions[relink.UsageFinalizer] == relink.Absent:
		return names.NoUsageFinalizer
	}
	return ""
}

// Needs are what some scenarios ask of the control plane that they share.
type Needs struct {
	ProviderArgs []string
	Proxy        bool
	// Older starts the provider to upgrade from, and Busy is for hundreds of runs at once.
	Older, Busy bool
}

// Start starts a control plane. Build must come first, and the caller must stop the plane.
func (s *Setup) Start(ctx context.Context, needs Needs) (*cluster.Cluster, error) {
	options := func(source Source) *plane.ProviderOptions {
		o := source.options
		o.Defaults = needs.ProviderArgs
		o.Args = s.ProviderArgs
		o.Proxied = needs.Proxy
		o.GivenEnv = s.givenEnv
		return &o
	}
	o := plane.Options{
		BinDir: s.BinDir, Progress: s.Progress, Provider: options(s.Provider), Other: options(s.Older),
		Core: s.core, Install: cluster.NewFillers(s.Fillers).Install, Busy: needs.Busy, Allowed: s.allowed(),
	}
	if needs.Older {
		o.Provider, o.Other = o.Other, o.Provider
	}
	s.sayProtection()
	p, err := plane.Start(ctx, o)
	if err != nil {
		return nil, err
	}
	c, err := PrivateCluster(p, s.Secrets)
	if err == nil {
		c.Cloud = s.cloud
		c.Older = needs.Older
		c.RealCloud = s.RealCloud
		c.Adopt = s.Adopt
		c.RunsTerraform = s.runsTerraform
		c.Parallel = s.Parallel
		go c.ReportCleanUp(ctx, s.Progress)
		err = c.LearnSecrets(ctx)
	}
	if err == nil && s.Script == "" { // Else it may need what that makes.
		err = useInventory(ctx, c, s.Inventory, p.Kubeconfig)
	}
	if err != nil {
		return nil, errors.Join(err, p.Stop())
	}
	return c, nil
}

// Versions returns the version of each part of a cluster that Start has returned.
func (s *Setup) Versions(ctx context.Context, c *cluster.Cluster) map[string]string {
	versions := c.Plane.Versions(ctx)
	maps.Copy(versions, s.versions)
	versions["repro"] = version.String()
	return versions
}

// PrivateCluster returns a control plane of our own, with its provider, as scenarios see it.
func PrivateCluster(p *plane.Plane, secrets *secret.Values) (*cluster.Cluster, error) {
	c, err := cluster.New(p.Config, secrets)
	if err != nil {
		return nil, err
	}
	c.Plane = p
	c.Backend = ourBackend
	c.Exits = func(context.Context) (int, error) { return len(p.Provider.Exits()), nil }
	return c, nil
}

// useInventory tries the command once, so that a bad one fails before anything is made.
func useInventory(ctx context.Context, c *cluster.Cluster, command, kubeconfig string) error {
	if command == "" {
		return nil
	}
	c.Inventory = &cluster.Inventory{Command: command, Kubeconfig: kubeconfig}
	var err error
	if c.Cloud != nil {
		if c.Inventory.Cloud, err = c.Cloud.AddressFor(ctx, cluster.NewAccount()); err != nil {
			return err
		}
	}
	_, err = c.Inventory.Lines(ctx)
	return err
}

// Stop ends a private control plane. It keeps the logs if asked to, or if a part of it has died.
func (s *Setup) Stop(ctx context.Context, c *cluster.Cluster, keepLogs bool) {
	var err error
	if keepLogs || errors.Is(context.Cause(ctx), plane.ErrDied) {
		var logs string
		logs, err = c.Plane.StopKeepingLogs(s.KeepLog)
		s.Progress("The logs are kept in " + logs)
	} else {
		err = c.Plane.Stop()
	}
	if err != nil {
		s.Progress("Cannot remove the control plane's folder: " + err.Error())
	}
}
