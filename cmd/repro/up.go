package main

import (
	"context"
	"fmt"

	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/text"
)

func binDirFlag(cmd *kingpin.CmdClause) *string {
	return cmd.Flag("bin-dir", "A folder that holds etcd, kube-apiserver and kube-controller-manager.").Envar("REPRO_BIN_DIR").PlaceHolder("DIR").String()
}

func upCommand(cmd *kingpin.CmdClause) command {
	binDir := binDirFlag(cmd)
	args := cmd.Arg("provider-flags", "Flags for the provider, after --.").Strings()
	return func(ctx context.Context) (int, error) {
		binary, err := relink.Provider(ctx, nil, progress)
		if err != nil {
			return 0, err
		}
		p, err := plane.Start(ctx, plane.Options{BinDir: *binDir, Progress: progress, Provider: runner.Ours(binary, *args...)})
		if err != nil {
			return 0, err
		}
		fmt.Println("export KUBECONFIG=" + text.Shell(p.Kubeconfig))
		progress(fmt.Sprintf("The provider's log: %s\nIts metrics: http://%s/metrics\nThe audit log: %s\nCtrl-C removes everything.",
			p.Log("provider"), p.Provider.Metrics, p.Log("audit")))
		<-ctx.Done()
		return 0, p.Stop()
	}
}
