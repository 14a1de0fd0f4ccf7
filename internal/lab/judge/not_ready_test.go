package judge

import "testing"

func TestOnlyAStopThatWaitsForAPersonIsNotWaitedFor(t *testing.T) {
	const (
		pending   = "crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'"
		succeeded = "crossplane.io/external-create-succeeded: '2026-01-01T00:00:01Z'"
		stop      = "cannot determine creation result"
	)
	for name, c := range map[string]struct {
		annotations, message string
		mayEnd               bool
	}{
		"the create's end was never stored": {pending, stop, false},
		"the create's end is stored by now": {pending + ", " + succeeded, stop, true},
		"a create is under way":             {pending, "an earlier error", true},
	} {
		t.Run(name, func(t *testing.T) {
			h := read(t, "checkpoints: [{name: ready, resources: [{THING, annotations: {"+c.annotations+"}}, "+
				"status: {conditions: [{type: Synced, status: 'False', message: "+c.message+"}]}}]}]")
			if rule, mayEnd := (Referee{}).FirstSymptom(h); rule != NotReady.Name || mayEnd != c.mayEnd {
				t.Errorf("got %q, and mayEnd is %t", rule, mayEnd)
			}
		})
	}
}
