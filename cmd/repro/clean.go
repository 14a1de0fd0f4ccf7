package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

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
