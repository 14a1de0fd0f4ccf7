package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/text"
)

func cleanCommand(cmd *kingpin.CmdClause) command {
	var f clusterFlags
	f.register(cmd, "The cluster to clean.").Required()
	return func(ctx context.Context) (int, error) {
		cluster, err := f.cluster(ctx)
		if err != nil {
			return 0, err
		}
		ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
		defer cancel()
		removed, unlisted, err := cluster.Clean(ctx)
		if err != nil {
			return 0, err
		}
		for _, name := range removed {
			fmt.Println("removed", text.Line(name))
		}
		if len(unlisted) > 0 {
			fmt.Printf("Whether a run left any of %s is unknown, since they could not be listed: %.300s\n",
				text.Count(len(unlisted), "kind"), text.Line(strings.Join(unlisted, ", ")))
		} else if len(removed) == 0 {
			fmt.Println("No run has left anything.")
		}
		return 0, nil
	}
}
