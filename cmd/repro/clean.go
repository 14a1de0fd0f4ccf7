package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// clusterFlags name a user's cluster.
type clusterFlags struct{ kubeconfig, context string }

func (f *clusterFlags) register(cmd *kingpin.CmdClause, help string) *kingpin.FlagClause {
	cmd.Flag("context", "The kubeconfig's context, if not its current one.").PlaceHolder("NAME").StringVar(&f.context)
	flag := cmd.Flag("kubeconfig", help).PlaceHolder("FILE")
	flag.StringVar(&f.kubeconfig)
	// An unset shell variable must not pass for "no flag".
	return flag.Action(func(*kingpin.ParseContext) error {
		if f.kubeconfig == "" {
			return errors.New("--kubeconfig is empty")
		}
		return nil
	})
}

func (f *clusterFlags) cluster() (*scenario.Cluster, error) {
	cfg, name, err := kube.Load(f.kubeconfig, f.context)
	if err != nil {
		return nil, err
	}
	progress(fmt.Sprintf("Using the cluster at %s (context %s)", text.Line(cfg.Host), text.Line(name)))
	return scenario.NewCluster(cfg)
}

func cleanCommand(cmd *kingpin.CmdClause) command {
	var f clusterFlags
	f.register(cmd, "The cluster to clean.").Required()
	return func(ctx context.Context) (int, error) {
		cluster, err := f.cluster()
		if err != nil {
			return 0, err
		}
		// A run's objects can outlive the provider's CRDs.
		if err := cluster.Reach(ctx); err != nil && !errors.Is(err, scenario.ErrNoProvider) {
			return 0, err
		}
		ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
		defer cancel()
		removed, err := cluster.Clean(ctx)
		if err != nil {
			return 0, err
		}
		for _, name := range removed {
			fmt.Println("removed", text.Line(name))
		}
		if len(removed) == 0 {
			fmt.Println("No run has left anything.")
		}
		return 0, nil
	}
}
