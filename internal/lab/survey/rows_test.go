package survey

import (
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
)

func TestAProviderIsNotBlamedForANameThatTheSurveyHasPicked(t *testing.T) {
	const absent = "Resource says observe failed: external resource does not exist"
	observer := func(version string) string {
		return strings.Replace(resource("same", "tags: {version: "+version+"}"),
			"spec: {", "spec: {managementPolicies: [Observe], ", 1)
	}
	s := surveyOf(t, []string{
		resource("same", ""), observer("a"), observer("b"),
		strings.Replace(observer("c"), "name: same", "name: same, annotations: {crossplane.io/external-name: id}", 1),
	})
	for name, c := range map[string]struct {
		subject      int
		name, reason string
		want         judge.Verdict
	}{
		"the first observer keeps its name":     {1, "same", absent, judge.Fail},
		"the second has lost it":                {2, "same-2", absent, judge.Unknown},
		"another error is still a failure":      {2, "same-2", "the reconcile panics", judge.Fail},
		"an external name says what to observe": {3, "same-3", absent, judge.Fail},
		"one that creates gives way":            {0, "same-4", "the create fails", judge.Fail},
	} {
		subject := s.Subjects[c.subject]
		got := excuseLostName(subject, conclusion.Result{Verdict: judge.Fail, Reason: c.reason})
		if subject.Resource.GetName() != c.name || got.Verdict != c.want {
			t.Errorf("%s: %s is %s: %s", name, subject.Resource.GetName(), got.Verdict, got.Reason)
		}
	}
}
