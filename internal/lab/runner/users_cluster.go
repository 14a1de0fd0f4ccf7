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
	"github.com/provider-repro/provider-repro/internal/lab/function"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/internal/version"
)

// UsersCluster returns a user's cluster, once it has answered.
func UsersCluster(ctx context.Context, cfg *rest.Config, secrets *secret.Values) (*play.Cluster, error) {
	c, err := play.NewCluster(cfg, secrets)
	if err != nil {
		return nil, err
	}
	c.Backend, c.Exits = ourBackend, func(ctx context.Context) (int, error) { return podExits(ctx, c.Client) }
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
	ctx context.Context, cluster *play.Cluster, v ClusterOptions,
) (results []history.Result, err error) {
	server, err := discovery.NewDiscoveryClientForConfigOrDie(cluster.Config).ServerVersion()
	if err != nil {
		return nil, kube.Advise(cluster.Config.Host, err)
	}
	if _, _, err := cluster.RoleOf(names.Usage); err != nil && slices.ContainsFunc(j.Scenarios, usesOurs) {
		return nil,
			fmt.Errorf(
				"provider-repro is not installed in the cluster at %s: install it with `crossplane xpkg install provider`, "+
					"or leave --kubeconfig out to play on a private control plane", cluster.Config.Host)
	}
	installed, empty := ourPackage(ctx, cluster.Client)
	j.Options.EmptyPackage = cmp.Or(j.Options.EmptyPackage, empty)
	j.Options.Function = usableFunction(ctx, cluster)
	scenarios := j.admitted(func(s scenario.Scenario) *history.Result {
		var lacks string
		switch {
		case strings.Contains(s.Source, scenario.FunctionPlaceholder) && j.Options.Function == "":
			lacks = "it needs Crossplane core and function-patch-and-transform, " +
				"and no active revision of that function can be seen"
		case strings.Contains(s.Source, scenario.PackagePlaceholder) && j.Options.EmptyPackage == "":
			lacks = "it needs Crossplane core, and a package with no CRDs: name one with --empty-package"
		default:
			return cluster.Admit(ctx, s, j.Options)
		}
		return new(history.Unplayed(s, history.Skipped, lacks))
	}, nil)
	if len(scenarios) == 0 {
		return j.take(), nil
	}
	if err := cmp.Or(preflight(ctx, cluster, scenarios),
		useInventory(ctx, cluster, v.Inventory, v.Kubeconfig)); err != nil {
		return nil, err
	}
	if v.Fillers > 0 {
		fillers := play.NewFillers(v.Fillers)
		defer func() {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Minute)
			defer cancel()
			err = errors.Join(err, fillers.Remove(ctx, cluster))
		}()
		if err := fillers.Install(ctx, cluster.Client); err != nil {
			return j.take(), kube.Advise(cluster.Config.Host, err)
		}
	}
	j.play(ctx, cluster, scenarios,
		map[string]string{
			"repro": version.String(), "kube-apiserver": server.GitVersion, "provider": cmp.Or(installed, "unknown"),
		})
	return j.take(), nil
}

// usableFunction returns the name of an installed function that takes a list of resources, or "".
func usableFunction(ctx context.Context, cluster *play.Cluster) string {
	revisions := kube.ListOf(crossplane.FunctionRevision)
	_ = cluster.Client.List(ctx, revisions) // If that fails, none can be seen.
	for _, o := range revisions.Items {
		image := kube.String(&o, "spec", "image")
		if (strings.Contains(image, "/function-patch-and-transform") || strings.Contains(image, "/"+function.Name)) &&
			kube.String(&o, "spec", "desiredState") == "Active" && kube.String(&o, "status", "endpoint") != "" {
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
func preflight(ctx context.Context, cluster *play.Cluster, scenarios []scenario.Scenario) error {
	if !slices.ContainsFunc(scenarios, usesOurs) {
		return cluster.CheckRights(ctx, scenarios)
	}
	s, err := scenario.Parse(probe)
	if err := cmp.Or(err, cluster.CheckRights(ctx, append(scenarios, s))); err != nil {
		return err
	}
	if result := play.Play(ctx, cluster, s, play.Options{}); result.Verdict != history.Reproduced {
		return fmt.Errorf(
			"the cluster at %s has provider-repro's CRDs, but no provider reconciles them, or the cluster is slow: "+
				"look at `kubectl get providers` and at the provider's pod (%s)", cluster.Config.Host, result.Reason)
	}
	return nil
}
