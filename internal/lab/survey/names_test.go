package survey

import (
	"strings"
	"testing"
)

func TestWhichExampleKeepsASharedName(t *testing.T) {
	observer := func(version string) string {
		return strings.Replace(resource("same", "tags: {version: "+version+"}"),
			"spec: {", "spec: {managementPolicies: [Observe], ", 1)
	}
	s := surveyOf(t, []string{
		resource("same", ""), observer("a"), observer("b"),
		strings.Replace(observer("c"), "name: same", "name: same, annotations: {crossplane.io/external-name: id}", 1),
	})
	for name, c := range map[string]struct {
		subject     int
		name        string
		hasLostName bool
	}{
		"the first observer keeps its name":     {1, "same", false},
		"the second has lost it":                {2, "same-2", true},
		"an external name says what to observe": {3, "same-3", false},
		"one that creates gives way":            {0, "same-4", true},
	} {
		subject := s.Subjects[c.subject]
		if subject.Resource.GetName() != c.name || subject.HasLostName() != c.hasLostName {
			t.Errorf("%s: it is %s, and HasLostName is %t", name, subject.Resource.GetName(), subject.HasLostName())
		}
	}
}
