package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// A Stage is what the user has asked of a private control plane.
type Stage struct {
	BinDir string
	// Provider is a binary or a checkout, and CRDs a folder. Without them ours runs, with Links.
	Provider, CRDs string
	Links          relink.Links
	ProviderArgs   []string
	Inventory      string
	Fillers        int
	// Crossplane adds Crossplane core. Functions are the binaries of the user's own, by name.
	Crossplane bool
	Functions  map[string]string
	Progress   func(string)

	provider *plane.ProviderOptions
	versions map[string]string
}

// Check finds bad flags before any process starts.
func (s *Stage) Check() error {
	info, err := os.Stat(s.Provider)
	switch {
	case len(s.Functions) > 0 && !s.Crossplane:
		return errors.New("--function needs --crossplane")
	case s.Provider == "" && s.CRDs != "":
		return errors.New("--crds needs --provider")
	case s.Provider == "":
		return nil
	case err != nil:
		return fmt.Errorf("--provider must be a provider's binary or its checkout: %w", err)
	case len(s.Links) > 0:
		return errors.New("--runtime, --upjet and --replace build our provider, so they do not go with --provider")
	case info.IsDir():
		if _, err := os.Stat(filepath.Join(s.Provider, "cmd", "provider")); err != nil {
			return fmt.Errorf("--provider %s is a folder without cmd/provider: build the provider, and name its binary", s.Provider)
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

// Build finds or builds the provider's binary. Check must come first.
func (s *Stage) Build(ctx context.Context) (err error) {
	var binary string
	if s.Provider == "" {
		s.provider = Ours("")
		binary, err = relink.Provider(ctx, s.Links, s.Progress)
	} else {
		binary, err = relink.Foreign(ctx, s.Provider, s.Progress)
	}
	s.provider.Binary, s.provider.Args, s.versions = binary, s.ProviderArgs, relink.Versions(binary, s.Links)
	return err
}

// Foreign says whether the provider is someone else's. It needs Build.
func (s *Stage) Foreign() bool {
	return !names.IsOurs(s.provider.CRDs[0].GetName())
}

// harmless are the flags that a scenario file may set by itself. They change timing and
// logging, and make no provider listen, read or write anywhere else.
var harmless = []string{
	"--stock-wiring", "--max-reconcile-rate", "--poll", "--sync", "--creation-grace-period", "--debug",
	"--enable-management-policies", "--enable-secret-cache", "--enable-changelogs",
}

// Lacks says why a scenario cannot be played on this stage, or returns "".
func (s *Stage) Lacks(sc scenario.Scenario) string {
	for _, arg := range sc.Needs.ProviderArgs {
		if name, _, _ := strings.Cut(arg, "="); !slices.Contains(harmless, name) && !slices.Contains(s.ProviderArgs, arg) {
			return "it needs a flag that a file may not set by itself: if you trust it, add --provider-arg=" + arg
		}
	}
	switch {
	case strings.Contains(sc.Source, scenario.PackagePlaceholder):
		return "it needs Crossplane core to install a package, which the private control plane never does: play it with --kubeconfig"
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
func (s *Stage) Start(ctx context.Context, needs Needs) (*play.Cluster, error) {
	provider := *s.provider
	provider.Defaults, provider.Proxied = needs.ProviderArgs, needs.Proxy
	o := plane.Options{BinDir: s.BinDir, Progress: s.Progress, Provider: &provider, Install: play.NewFillers(s.Fillers).Install}
	p, err := plane.Start(ctx, o)
	if err != nil {
		return nil, err
	}
	c, err := PrivateCluster(p)
	if err == nil {
		err = useInventory(ctx, c, s.Inventory, p.Kubeconfig)
	}
	if err != nil {
		return nil, errors.Join(err, p.Stop())
	}
	return c, nil
}

// Versions returns the version of each part of a cluster that Start has returned.
func (s *Stage) Versions(ctx context.Context, c *play.Cluster) map[string]string {
	versions := c.Plane.Versions(ctx)
	maps.Copy(versions, s.versions)
	return versions
}

// PrivateCluster returns a control plane of our own, with its provider, as scenarios see it.
func PrivateCluster(p *plane.Plane) (*play.Cluster, error) {
	c, err := play.NewCluster(p.Config)
	if err != nil {
		return nil, err
	}
	c.Plane, c.Backend, c.Exits = p, ourBackend, func(context.Context) (int, error) { return p.Provider.Exits(), nil }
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
func (s *Stage) Stop(ctx context.Context, c *play.Cluster, keepLogs bool) {
	var err error
	if keepLogs && ctx.Err() == nil || errors.Is(context.Cause(ctx), plane.ErrDied) {
		var logs string
		logs, err = c.Plane.StopKeepingLogs()
		s.Progress("The logs are kept in " + logs)
	} else {
		err = c.Plane.Stop()
	}
	if err != nil {
		s.Progress("Cannot remove the control plane's folder: " + err.Error())
	}
}
