package main

import (
	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
)

// setupFlags registers what up, run, check and survey have in common.
func setupFlags(cmd *kingpin.CmdClause) *runner.Setup {
	s := &runner.Setup{Progress: out.Say, KeepLog: out.KeepLog, Secrets: out.Secrets}
	cmd.Flag("provider", "Another provider: its binary, its checkout, an .xpkg file, or a package in a registry. "+
		"Repeat it for the packages of a family.").
		PlaceHolder("PATH").PreAction(notEmpty("provider")).SetValue(&s.Provider)
	cmd.Flag("crds", "The folder of its CRDs. For a checkout the default is package/crds.").
		PlaceHolder("DIR").StringVar(&s.Provider.CRDs)
	cmd.Flag("provider-arg", "One more argument for the provider, as in --provider-arg=--debug. Repeat it.").
		PlaceHolder("ARG").StringsVar(&s.ProviderArgs)
	cmd.Flag("adopt", "Let a check, a survey or a replay update and delete what was in the cloud before it.").
		BoolVar(&s.Adopt)
	cmd.Flag("provider-env", "A variable for the provider, which gets almost none of yours. Repeat it.").
		PlaceHolder("NAME[=VALUE]").StringsVar(&s.ProviderEnv)
	cmd.Flag("real-cloud", "Let the provider reach addresses beyond this machine. On a terminal, repro asks first.").
		BoolVar(&s.RealCloud)
	cmd.Flag("inventory", "A shell command that prints one line for each external resource.").
		PlaceHolder("COMMAND").PreAction(notEmpty("inventory")).StringVar(&s.Inventory)
	cmd.Flag("bin-dir", "A folder that holds etcd, kube-apiserver and kube-controller-manager.").
		Envar("REPRO_BIN_DIR").PlaceHolder("DIR").StringVar(&s.BinDir)
	return s
}

// playFlags registers what run, check and survey have in common.
func playFlags(cmd *kingpin.CmdClause, s *runner.Setup) *runner.Setup {
	cmd.Flag("cloud", "The HTTP address of the provider's cloud, as the manifests spell it, or SPELLED=ACTUAL. "+
		"repro stands a proxy before it.").PlaceHolder("URL").PreAction(notEmpty("cloud")).StringVar(&s.Cloud)
	cmd.Flag("cloud-header", "A header for each call to the cloud. In it ${Account} is twelve digits, unique to the run.").
		PlaceHolder("'NAME: VALUE'").StringsVar(&s.CloudHeaders)
	cmd.Flag("upgrade-from", "An older version of the provider, given as for --provider.").
		PlaceHolder("PATH").PreAction(notEmpty("upgrade-from")).SetValue(&s.Older)
	cmd.Flag("upgrade-from-crds", "The folder of its CRDs, if it is a binary.").PlaceHolder("DIR").StringVar(&s.Older.CRDs)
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

// hostCredentialsFlag registers a flag that both the provider's start and the review of a file need.
func hostCredentialsFlag(cmd *kingpin.CmdClause, s *runner.Setup, allowed *permit.Allowed) {
	tellSetup := func(*kingpin.ParseContext) error {
		s.HostCredentials = allowed.HostCredentials
		return nil
	}
	cmd.Flag("host-credentials",
		"Give the provider your environment and your home, and let a config take this machine's identity.").
		Action(tellSetup).BoolVar(&allowed.HostCredentials)
}
