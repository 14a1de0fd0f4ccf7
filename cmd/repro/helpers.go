package main

import (
	"context"
	"os"

	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/lab/function"
	"github.com/provider-repro/provider-repro/internal/lab/netns"
)

// repro starts itself with these commands, as parts of a control plane.

func functionCommand(cmd *kingpin.CmdClause) command {
	serve := function.Flags(cmd)
	return func(ctx context.Context) (int, error) {
		context.AfterFunc(ctx, func() { os.Exit(0) })
		return 0, serve()
	}
}

func confineCommand(cmd *kingpin.CmdClause) command {
	var c netns.Confinement
	cmd.Flag("sockets", "").StringVar(&c.Sockets)
	cmd.Flag("reach", "").StringsVar(&c.Reach)
	cmd.Flag("offer", "").StringsVar(&c.Offer)
	program := cmd.Arg("program", "").Required().Strings()
	return func(ctx context.Context) (int, error) { return 0, c.Inside(ctx, *program) }
}
