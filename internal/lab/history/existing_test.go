package history

import (
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
)

func TestAReleaseSaysOnlyWhatIsKnown(t *testing.T) {
	for _, c := range []struct {
		spec            string
		isLate          bool
		reason, outcome string
	}{
		{"{}", false, "was there already", "is unchanged"},
		{"{managementPolicies: ['*']}", true, "was there already", "may have updated"},
		{"{managementPolicies: [Observe, Create, Delete]}", true, "was there already", "is unchanged"},
		{"{managementPolicies: [Observe, Delete]}", true, "have no Create", "is unchanged"},
		{"{managementPolicies: [Observe, Update]}", true, "have no Create", "may have updated"},
	} {
		objects, err := kube.Decode([]byte("{apiVersion: a/v1, kind: Thing, metadata: {name: r}, spec: " + c.spec + "}"))
		if err != nil {
			t.Fatal(err)
		}
		e := ExistingOf(objects[0], 1, c.isLate)
		if says := e.String(); !strings.Contains(says, c.reason) || !strings.Contains(says, c.outcome) ||
			!strings.Contains(e.Cause(), c.reason) {
			t.Errorf("%s: %s: %s", c.spec, e.Cause(), says)
		}
	}
}
