package scenario

import (
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// HasFixedNames says whether two runs, of this scenario or of others, could make the same object.
func (s Scenario) HasFixedNames() bool {
	return slices.ContainsFunc(s.Objects(), func(o *kube.Object) bool {
		return !s.Mentions(o.GetNamespace() + "/" + o.GetName())
	})
}

// Mentions says whether a text holds the run's name, or the value of another placeholder.
func (s Scenario) Mentions(text string) bool {
	return slices.ContainsFunc(s.Unique, func(value string) bool { return strings.Contains(text, value) })
}
