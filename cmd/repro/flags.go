package main

import (
	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// setupFlags registers what up, run and check have in common.
func setupFlags(cmd *kingpin.CmdClause) *runner.Setup {
	s := &runner.Setup{Progress: out.Say, KeepLog: out.KeepLog, Secrets: out.Secrets}
	cmd.Flag("provider", "Another provider's binary, or its checkout.").
		PlaceHolder("PATH").PreAction(notEmpty("provider")).StringVar(&s.Provider)
	cmd.Flag("crds", "The folder of its CRDs. For a checkout the default is package/crds.").
		PlaceHolder("DIR").StringVar(&s.CRDs)
	cmd.Flag("provider-arg", "One more argument for the provider, as in --provider-arg=--debug. Repeat it.").
		PlaceHolder("ARG").StringsVar(&s.ProviderArgs)
	cmd.Flag("inventory", "A shell command that prints one line for each external resource.").
		PlaceHolder("COMMAND").PreAction(notEmpty("inventory")).StringVar(&s.Inventory)
	cmd.Flag("bin-dir", "A folder that holds etcd, kube-apiserver and kube-controller-manager.").
		Envar("REPRO_BIN_DIR").PlaceHolder("DIR").StringVar(&s.BinDir)
	return s
}

// coreFlags registers what up and run have in common.
func coreFlags(cmd *kingpin.CmdClause, s *runner.Setup) *runner.Setup {
	cmd.Flag("crossplane", "Add the real Crossplane core, for claims, composites and Usages.").BoolVar(&s.Crossplane)
	cmd.Flag("function", "Run a composition function's binary under this name. Repeat it.").
		PlaceHolder("NAME=PATH").StringsVar(&s.Functions)
	return s
}

// outputFlags registers where results go.
func outputFlags(cmd *kingpin.CmdClause, each string) {
	cmd.Flag("json", "Print one JSON object for each "+each+"; the rest goes to standard error.").BoolVar(&out.JSON)
	cmd.Flag("junit", "Write JUnit XML.").PlaceHolder("FILE").StringVar(&out.JUnit)
	cmd.Flag("report", "Write a report, as .md or .html.").PlaceHolder("FILE").StringVar(&out.Page)
}

func hostCredentialsFlag(cmd *kingpin.CmdClause, allowed *permit.Allowed) {
	cmd.Flag("host-credentials", "Let a config take this machine's credentials: any source but Secret or None.").
		BoolVar(&allowed.HostCredentials)
}

// findScenario reads a scenario, and learns the values of its Secrets before anything can quote one.
func findScenario(name string) (scenario.Scenario, error) {
	s, err := scenario.Find(name)
	if err == nil {
		out.Secrets.LearnFile(s)
	}
	return s, err
}
