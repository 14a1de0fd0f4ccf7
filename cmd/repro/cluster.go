package main

import (
	"errors"
	"fmt"

	"github.com/alecthomas/kingpin/v2"
	"k8s.io/client-go/rest"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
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

// load reads the kubeconfig, and says what repro is doing with which cluster.
func (f *clusterFlags) load(doing string) (*rest.Config, error) {
	cfg, name, err := kube.Load(f.kubeconfig, f.context)
	if err != nil {
		return nil, err
	}
	progress(fmt.Sprintf("%s the cluster at %s (context %s)", doing, text.Line(cfg.Host), text.Line(name)))
	return cfg, nil
}

func (f *clusterFlags) cluster() (*scenario.Cluster, error) {
	cfg, err := f.load("Using")
	if err != nil {
		return nil, err
	}
	return scenario.NewCluster(cfg)
}
