// Package scenario plays known bugs through the Kubernetes API, as a user would.
// Each family of scenarios has a file; the other files are what they stand on.
package scenario

import (
	"fmt"
	"slices"

	"github.com/agext/levenshtein"

	repro "github.com/provider-repro/provider-repro"
)

// A Scenario reads like its bug report: given these manifests, do this, see
// that, it stays, do this, it clears.
type Scenario struct {
	Name    string
	Symptom string
	// Reports are upstream's, as owner/repository#number.
	Reports []string
	// Disturbs, if set, says what the scenario does to the whole cluster.
	Disturbs string
	// Scales says whether it obeys Options.Resources.
	Scales bool
	// Manifests are applied first. They are examples/<Name>/manifests.yaml.
	Manifests string

	Provoke, Signature, Remedy []Step

	// rights are those that it needs beyond its manifests' kinds.
	rights []right
}

// A Step is one thing that a run does or waits for.
type Step func(*Run) error

// All returns the catalogue.
func All() []Scenario {
	all := slices.Concat(stuckNamespaces(), misleadingConditions(), providerErrors(), leaksAndRaces(), withCrossplane())
	for i := range all {
		b, err := repro.Source.ReadFile("examples/" + all[i].Name + "/manifests.yaml")
		if err != nil {
			panic(err) // The file is compiled in.
		}
		all[i].Manifests = string(b)
	}
	return all
}

// Find returns a scenario by name.
func Find(name string) (Scenario, error) {
	nearest := slices.MaxFunc(All(), func(a, b Scenario) int {
		return int(1000 * (levenshtein.Match(name, a.Name, nil) - levenshtein.Match(name, b.Name, nil)))
	})
	if nearest.Name != name {
		return Scenario{}, fmt.Errorf("there is no scenario %q: did you mean %s? `repro list` shows them all", name, nearest.Name)
	}
	return nearest, nil
}
