package scenario

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/provider-repro/provider-repro/internal/text"
	"github.com/provider-repro/provider-repro/scenarios"
)

// Families are the groups of the catalogue, in order.
var Families = []string{
	"Namespaces that do not finish terminating", "Conditions that mislead", "Errors that a provider meets",
	"Leaks and races", "State that goes wrong", "With Crossplane itself",
}

var catalogue = sync.OnceValue(func() (all []Scenario) {
	files, _ := fs.Glob(scenarios.Files, "*.yaml") // The pattern is valid.
	for _, file := range files {
		b, _ := scenarios.Files.ReadFile(file)
		s, err := Parse(string(b))
		if err != nil {
			panic(fmt.Errorf("%s: %w", file, err)) // The file is compiled in.
		}
		all = append(all, s)
	}
	slices.SortStableFunc(all, func(a, b Scenario) int {
		return cmp.Compare(slices.Index(Families, a.Family), slices.Index(Families, b.Family))
	})
	return all
})

// All returns the built-in scenarios.
func All() []Scenario { return slices.Clone(catalogue()) }

// HasBuiltIn says whether a built-in scenario has this name.
func HasBuiltIn(name string) bool {
	_, err := fs.Stat(scenarios.Files, name+".yaml")
	return err == nil
}

// Find returns the built-in scenario with this name, or else the one in this file.
func Find(name string) (Scenario, error) {
	if b, err := scenarios.Files.ReadFile(name + ".yaml"); err == nil {
		return Parse(string(b))
	}
	if _, err := os.Stat(name); err == nil || strings.ContainsAny(name, "./") {
		return ReadFile(name)
	}
	var names []string
	for _, s := range All() {
		names = append(names, s.Name())
	}
	return Scenario{}, fmt.Errorf("there is no scenario %q: did you mean %s? `repro list` shows them all",
		name, text.Nearest(name, names))
}

// Matches says whether a scenario has a word, or a report with this number or address.
func (s Scenario) Matches(word string) bool {
	word = strings.NewReplacer("https://github.com/", "", "/issues/", "#", "/pull/", "#").Replace(strings.ToLower(word))
	if isReportNumber(word) {
		word = "#" + word
	}
	if strings.Contains(word, "#") {
		return s.hasReport(word)
	}
	words := fmt.Sprint(s.Name(), " ", s.Family, " ", s.Symptom, " ", s.Description, s.Reports)
	return strings.Contains(strings.ToLower(words), word)
}

// isReportNumber tells the number of a report in the catalogue from another, such as 403.
func isReportNumber(word string) bool {
	if _, err := strconv.Atoi(word); err != nil {
		return false
	}
	return slices.ContainsFunc(catalogue(), func(s Scenario) bool { return s.hasReport("#" + word) })
}

func (s Scenario) hasReport(ending string) bool {
	return slices.ContainsFunc(s.Reports, func(r string) bool { return strings.HasSuffix(strings.ToLower(r), ending) })
}

// IsBuiltIn says whether the catalogue has this very scenario.
func (s Scenario) IsBuiltIn() bool {
	return slices.ContainsFunc(catalogue(), func(other Scenario) bool { return other.Source == s.Source })
}
