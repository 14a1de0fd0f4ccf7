package runner

import (
	"cmp"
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
	"github.com/provider-repro/provider-repro/internal/lab/function"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/internal/version"
)

// A Setup is what the user has asked of a private control plane.
type Setup struct {
	BinDir string
	// Provider is a binary or a checkout, and CRDs a folder. Without them ours runs, with Links.
	Provider, CRDs string
	Links          relink.Links
	ProviderArgs   []string
	Inventory      string
	Fillers        int
	// Crossplane adds Crossplane core. Functions are the user's own, as NAME=PATH.
	Crossplane bool
	Functions  []string
	// Progress is told of each slow step, and KeepLog writes a log that is kept. Both hide what Secrets learns.
	Progress func(string)
	KeepLog  func(path, log string) error
	Secrets  *secret.Values

	provider *plane.ProviderOptions
	versions map[string]string
	core     *plane.CoreOptions
}

// Check finds bad flags before any process starts.
func (s *Setup) Check() error {
	if err := s.checkCore(); err != nil {
		return err
	}
	info, err := os.Stat(s.Provider)
	switch {
	case s.Provider == "" && s.CRDs != "":
		return errors.New("--crds needs --provider")
	case s.Provider == "":
		s.provider = Ours("")
		return nil
	case err != nil:
		return fmt.Errorf("--provider must be a provider's binary or its checkout: %w", err)
	case len(s.Links) > 0:
		return errors.New("--runtime, --upjet and --replace build our provider, so they do not go with --provider")
	case info.IsDir():
		if _, err := os.Stat(filepath.Join(s.Provider, "cmd", "provider")); err != nil {
			return fmt.Errorf(
				"--provider %s is a folder without cmd/provider: build the provider, and name its binary", s.Provider)
		}
		s.CRDs = cmp.Or(s.CRDs, filepath.Join(s.Provider, "package", "crds"))
	case info.Mode()&0o111 == 0:
		return fmt.Errorf("--provider %s is not executable", s.Provider)
	case s.CRDs == "":
		return errors.New("with a binary, --provider needs --crds, the folder of its CRDs")
	}
	crds, err := plane.ReadCRDs(os.DirFS(s.CRDs))
	if err != nil {
		return fmt.Errorf("cannot read the CRDs in %s: %w", s.CRDs, err)
	}
	s.provider = &plane.ProviderOptions{CRDs: crds}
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
	var binary string
	if s.Provider == "" {
		binary, err = relink.Provider(ctx, s.Links, s.Progress)
	} else {
		binary, err = relink.Foreign(ctx, s.Provider, s.Progress)
	}
	s.provider = &plane.ProviderOptions{Binary: binary, CRDs: s.provider.CRDs, Args: s.ProviderArgs}
	s.versions = relink.Versions(binary, s.Links)
	for name, modules := range s.versions {
		if strings.HasSuffix(name, relink.UnlikePins) {
			s.Progress(name + ": " + modules)
		}
	}
	return err
}

// ProviderCRDs returns the provider's CRDs. Check must come first.
func (s *Setup) ProviderCRDs() []*kube.Object { return s.provider.CRDs }

// Flags returns those with which `repro run` gets the same provider and inventory.
func (s *Setup) Flags() (flags []string) {
	for _, flag := range []string{"--provider=" + s.Provider, "--crds=" + s.CRDs, "--inventory=" + s.Inventory} {
		if !strings.HasSuffix(flag, "=") || strings.Count(flag, "=") > 1 {
			flags = append(flags, flag)
		}
	}
	for _, arg := range s.ProviderArgs {
		flags = append(flags, "--provider-arg="+arg)
	}
	return flags
}

// ArgsForAFile returns some default flags, with those of the user's in their place that a file may set.
func (s *Setup) ArgsForAFile(defaults []string) []string {
	own := slices.DeleteFunc(slices.Clone(s.ProviderArgs), func(arg string) bool { return !isHarmless(arg) })
	return append(slices.DeleteFunc(slices.Clone(defaults), func(arg string) bool {
		_, given := plane.FlagValue(s.ProviderArgs, strings.Split(arg, "=")[0])
		return given
	}), own...)
}

func isHarmless(arg string) bool { return slices.Contains(harmless, strings.Split(arg, "=")[0]) }

// Foreign says whether the provider is someone else's. Check must come first.
func (s *Setup) Foreign() bool {
	return !names.IsOurs(s.provider.CRDs[0].GetName())
}

// harmless are the flags that a scenario file may set by itself. They change timing and
// logging, and make no provider listen, read or write anywhere else.
var harmless = []string{
	"--stock-wiring", "--max-reconcile-rate", "--poll", "--sync", "--creation-grace-period", "--debug",
	"--enable-management-policies", "--enable-secret-cache", "--enable-changelogs",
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
	case sc.Needs.Crossplane && !s.Crossplane:
		return "it needs Crossplane core: add --crossplane"
	case usageFinalizer.MatchString(sc.Source) && s.versions[relink.UsageFinalizer] == relink.Absent:
		return names.NoUsageFinalizer
	}
	return ""
}

// Needs are what some scenarios ask of the control plane that they share.
type Needs struct {
	ProviderArgs []string
	Proxy        bool
}

// Start starts a control plane. Build must come first, and the caller must stop the plane.
func (s *Setup) Start(ctx context.Context, needs Needs) (*play.Cluster, error) {
	provider := *s.provider
	provider.Defaults, provider.Proxied = needs.ProviderArgs, needs.Proxy
	o := plane.Options{
		BinDir: s.BinDir, Progress: s.Progress, Provider: &provider,
		Core: s.core, Install: play.NewFillers(s.Fillers).Install,
	}
	p, err := plane.Start(ctx, o)
	if err != nil {
		return nil, err
	}
	c, err := PrivateCluster(p, s.Secrets)
	if err == nil {
		err = cmp.Or(c.LearnSecrets(ctx), useInventory(ctx, c, s.Inventory, p.Kubeconfig))
	}
	if err != nil {
		return nil, errors.Join(err, p.Stop())
	}
	return c, nil
}

// Versions returns the version of each part of a cluster that Start has returned.
func (s *Setup) Versions(ctx context.Context, c *play.Cluster) map[string]string {
	versions := c.Plane.Versions(ctx)
	maps.Copy(versions, s.versions)
	versions["repro"] = version.String()
	return versions
}

// PrivateCluster returns a control plane of our own, with its provider, as scenarios see it.
func PrivateCluster(p *plane.Plane, secrets *secret.Values) (*play.Cluster, error) {
	c, err := play.NewCluster(p.Config, secrets)
	if err != nil {
		return nil, err
	}
	c.Plane, c.Backend, c.Exits = p, ourBackend, func(context.Context) (int, error) { return len(p.Provider.Exits()), nil }
	return c, nil
}

// useInventory tries the command once, so that a bad one fails before anything is made.
func useInventory(ctx context.Context, c *play.Cluster, command, kubeconfig string) error {
	if command == "" {
		return nil
	}
	c.Inventory = &play.Inventory{Command: command, Kubeconfig: kubeconfig}
	_, err := c.Inventory.Lines(ctx)
	return err
}

// Stop ends a private control plane. It keeps the logs if asked to, or if a part of it has died.
func (s *Setup) Stop(ctx context.Context, c *play.Cluster, keepLogs bool) {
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
