package runner

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/terraform"
)

// withTerraform returns a program's environment, with what its Makefile says of Terraform. If it runs
// the terraform CLI, that also leads it to Terraform and to the plugin.
func (s *Setup) withTerraform(ctx context.Context, p part, checkout string) ([]string, error) {
	env := p.Env
	if checkout != "" {
		var err error
		if env, err = terraform.MakefileVariables(checkout); err != nil {
			return nil, err
		}
	}
	runsCLI, err := terraform.IsRunBy(p.Binary)
	if err != nil || !runsCLI {
		return env, err
	}
	s.runsTerraform = true

	variables := map[string]string{}
	for _, variable := range slices.Concat(s.allowed().Inherited(), env, s.givenEnv) {
		name, value, _ := strings.Cut(variable, "=")
		variables[name] = value
	}
	for _, name := range []string{terraform.VersionVariable, terraform.SourceVariable, terraform.PluginVersionVariable} {
		flag := "--" + strings.ToLower(strings.ReplaceAll(name, "_", "-"))
		if value, given := plane.FlagValue(slices.Concat(p.Command, s.ProviderArgs), flag); given {
			variables[name] = value
		}
	}
	found, err := terraform.Prepare(ctx,
		terraform.Request{Variables: variables, Checkout: checkout, Image: p.image, Progress: s.Progress})
	return slices.Concat(env, found), err
}

// Poll returns how often the provider is to look at each resource, where a quick one would get that time.
// A look by Terraform takes seconds of a core, so frequent ones would leave no time for anything else.
// Build must come first.
func (s *Setup) Poll(quick time.Duration) time.Duration {
	if s.runsTerraform {
		return time.Minute
	}
	return quick
}
