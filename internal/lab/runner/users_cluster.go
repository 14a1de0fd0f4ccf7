package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/function"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/internal/version"
)

// UsersCluster returns a user's cluster, once it has answered.
func UsersCluster(ctx context.Context, cfg *rest.Config, secrets *secret.Values) (*cluster.Cluster, error) {
	c, err := cluster.New(cfg, secrets)
	if err != nil {
		return nil, err
	}
	c.Backend = ourBackend
	c.Exits = func(ctx context.Context) (int, error) { return podExits(ctx, c.Client) }
	return c, c.Reach(ctx)
}

// ClusterOptions are the flags that go with a user's cluster.
type ClusterOptions struct {
	Kubeconfig, Inventory string
	Fillers               int
}

// OnUsersCluster plays against the provider that is installed there. It refuses what is not
// allowed before it creates anything.
func (j *Job) OnUsersCluster(
	ctx context.Context, c *cluster.Cluster, v ClusterOptions,
) (results []history.Result, err error) {
	server, err := discovery.NewDiscoveryClientForConfigOrDie(c.Config).ServerVersion()
	if err != nil {
		return nil, kube.Advise(c.Config.Host, err)
	}
	if _, _, err := c.RoleOf(names.Usage); err != nil && slices.ContainsFunc(j.Scenarios, usesOurs) {
		return nil, fmt.Errorf(
			"provider-repro is not installed in the cluster at %s: install it with `crossplane xpkg install provider`, "+
				"or leave --kubeconfig out to play on a private control plane", c.Config.Host)
	}
	installed, empty := ourPackage(ctx, c.Client)
	j.Options.EmptyPackage = cmp.Or(j.Options.EmptyPackage, empty)
	j.Options.Referee = judge.Referee{}
	j.Options.Function = usableFunction(ctx, c)
	scenarios := j.admitted(func(s scenario.Scenario) *history.Result {
		var lacks string
		switch {
		case strings.Contains(s.Source, scenario.FunctionPlaceholder) && j.Options.Function == "":
			lacks = "it needs Crossplane core and function-patch-and-transform, " +
				"and no active revision of that function can be seen"
		case strings.Contains(s.Source, scenario.PackagePlaceholder) && j.Options.EmptyPackage == "":
			lacks = "it needs Crossplane core, and a package with no CRDs: name one with --empty-package"
		default:
			return play.Admit(ctx, c, s, j.Options)
		}
		return new(history.Unplayed(s, history.Skipped, lacks))
	}, nil)
	if len(scenarios) == 0 {
		return j.take(), nil
	}
	if err := preflight(ctx, c, scenarios); err != nil {
		return nil, err
	}
	if err := useInventory(ctx, c, v.Inventory, v.Kubeconfig); err != nil {
		return nil, err
	}
	if v.Fillers > 0 {
		fillers := cluster.NewFillers(v.Fillers)
		defer func() {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Minute)
			defer cancel()
			err = errors.Join(err, fillers.Remove(ctx, c))
		}()
		if err := fillers.Install(ctx, c.Client); err != nil {
			return j.take(), kube.Advise(c.Config.Host, err)
		}
	}
	j.play(ctx, c, scenarios, map[string]string{
		"repro":          version.String(),
		"kube-apiserver": server.GitVersion,
		"provider":       cmp.Or(installed, "unknown"),
	})
	return j.take(), nil
}

// usableFunction returns the name of an installed function that takes a list of resources, or "".
func usableFunction(ctx context.Context, c *cluster.Cluster) string {
	revisions := kube.ListOf(crossplane.FunctionRevision)
	_ = c.Client.List(ctx, revisions) // If that fails, none can be seen.
	for _, o := range revisions.Items {
		image := kube.String(&o, "spec", "image")
		takesList := strings.Contains(image, "/function-patch-and-transform") || strings.Contains(image, "/"+function.Name)
		runs := kube.String(&o, "spec", "desiredState") == "Active" && kube.String(&o, "status", "endpoint") != ""
		if takesList && runs {
			return o.GetLabels()[crossplane.PackageLabel]
		}
	}
	return ""
}

// probe is a config to which a running provider soon adds its finalizer.
const probe = `{apiVersion: ` + scenario.APIVersion + `, kind: Scenario, metadata: {name: probe},
  signature: [{wait: "config.field('metadata.finalizers') != ''", within: 6s}]}
---
{apiVersion: repro.m.crossplane.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: "${Run}"}}`

// preflight checks the user's rights, and that our provider runs if a scenario needs it.
func preflight(ctx context.Context, c *cluster.Cluster, scenarios []scenario.Scenario) error {
	if !slices.ContainsFunc(scenarios, usesOurs) {
		return c.CheckRights(ctx, scenarios)
	}
	s, err := scenario.Parse(probe)
	if err != nil {
		return err
	}
	if err := c.CheckRights(ctx, append(scenarios, s)); err != nil {
		return err
	}
	if result := play.Play(ctx, c, s, play.Options{}); result.Verdict != history.Reproduced {
		return fmt.Errorf(
			"the cluster at %s has provider-repro's CRDs, but no provider reconciles them, or the cluster is slow: "+
				"look at `kubectl get providers` and at the provider's pod (%s)", c.Config.Host, result.Reason)
	}
	return nil
}
