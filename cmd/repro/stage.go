package main

import (
	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/lab/runner"
)

// stageFlags registers what up, run and check have in common.
func stageFlags(cmd *kingpin.CmdClause) *runner.Stage {
	s := &runner.Stage{Progress: progress}
	cmd.Flag("provider", "Another provider's binary, or its checkout.").PlaceHolder("PATH").PreAction(notEmpty("provider")).StringVar(&s.Provider)
	cmd.Flag("crds", "The folder of its CRDs. For a checkout the default is package/crds.").PlaceHolder("DIR").StringVar(&s.CRDs)
	cmd.Flag("provider-arg", "One more argument for the provider, as in --provider-arg=--debug. Repeat it.").PlaceHolder("ARG").StringsVar(&s.ProviderArgs)
	cmd.Flag("inventory", "A shell command that prints one line for each external resource.").PlaceHolder("COMMAND").PreAction(notEmpty("inventory")).StringVar(&s.Inventory)
	cmd.Flag("bin-dir", "A folder that holds etcd, kube-apiserver and kube-controller-manager.").Envar("REPRO_BIN_DIR").PlaceHolder("DIR").StringVar(&s.BinDir)
	return s
}

// coreFlags registers what up and run have in common.
func coreFlags(cmd *kingpin.CmdClause, s *runner.Stage) *runner.Stage {
	cmd.Flag("crossplane", "Add the real Crossplane core, for claims, composites and Usages.").BoolVar(&s.Crossplane)
	cmd.Flag("function", "Run a composition function's binary under this name. Repeat it.").PlaceHolder("NAME=PATH").StringsVar(&s.Functions)
	return s
}
