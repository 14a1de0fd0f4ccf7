package main

import (
	"context"
	"fmt"

	"github.com/alecthomas/kingpin/v2"
	"k8s.io/client-go/rest"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/text"
)

// clusterFlags name a user's cluster.
type clusterFlags struct{ kubeconfig, context string }

func (f *clusterFlags) register(cmd *kingpin.CmdClause, help string) *kingpin.FlagClause {
	cmd.Flag("context", "The kubeconfig's context, if not its current one.").PlaceHolder("NAME").StringVar(&f.context)
	flag := cmd.Flag("kubeconfig", help).PlaceHolder("FILE").PreAction(notEmpty("kubeconfig"))
	flag.StringVar(&f.kubeconfig)
	return flag
}

// load reads the kubeconfig, and says what repro is doing with which cluster.
func (f *clusterFlags) load(doing string) (*rest.Config, error) {
	cfg, name, err := kube.Load(f.kubeconfig, f.context)
	if err != nil {
		return nil, err
	}
	out.Say(fmt.Sprintf("%s the cluster at %s (context %s)", doing, text.Line(cfg.Host), text.Line(name)))
	return cfg, nil
}

func (f *clusterFlags) cluster(ctx context.Context) (*cluster.Cluster, error) {
	cfg, err := f.load("Using")
	if err != nil {
		return nil, err
	}
	return runner.UsersCluster(ctx, cfg, out.Secrets)
}
