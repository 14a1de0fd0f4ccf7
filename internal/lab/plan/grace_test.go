package plan

import (
	"fmt"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func TestAnOldErrorDoesNotEndTheWaitForTheGracePeriod(t *testing.T) {
	const resource = `{apiVersion: a.org/v1, kind: Thing, metadata: {name: x, uid: x, deletionTimestamp: %s,
  annotations: {%s: then}}, status: {conditions: [{type: Synced, status: "%s"}]}}`
	const deleted = "'2026-01-01T00:00:10Z'"
	event := func(uid, eventType, reason string, second int) string {
		return fmt.Sprintf("\n---\n{apiVersion: v1, kind: Event, metadata: {name: e}, involvedObject: {uid: %s}, "+
			"type: %s, reason: %s, lastTimestamp: '2026-01-01T00:00:%02dZ'}", uid, eventType, reason, second)
	}
	pending := func(uid string, second int) string { return event(uid, "Normal", crossplane.PendingReason, second) }
	warning := func(second int) string { return event("x", "Warning", "CannotDeleteExternalResource", second) }
	for name, c := range map[string]struct {
		deletedAt, synced, events string
		isAwaited                 bool
	}{
		"no error":                          {deleted, "True", pending("x", 11), true},
		"no word of the period":             {deleted, "True", "", false},
		"a lost reply, and then the period": {deleted, "False", warning(11) + pending("x", 12), true},
		"both in one second":                {deleted, "False", warning(11) + pending("x", 11), true},
		"an error since":                    {deleted, "False", pending("x", 11) + warning(12), false},
		"the period was in the create":      {deleted, "False", pending("x", 2), false},
		"the period is another's":           {deleted, "False", warning(11) + pending("other", 12), false},
		"it is not deleted yet":             {"null", "False", pending("x", 2), false},
	} {
		t.Run(name, func(t *testing.T) {
			stream := fmt.Sprintf(resource, c.deletedAt, crossplane.CreatePending, c.synced) + c.events
			objects, err := kube.Decode([]byte(stream))
			if err != nil {
				t.Fatal(err)
			}
			variables := map[string]scenario.Value{
				"resources": scenario.ListOf(objects[:1]), "events": scenario.ListOf(objects[1:]),
			}
			hasEnded, err := awaitGrace.Wait.Eval(t.Context(), func(name string) scenario.Value { return variables[name] })
			if err != nil || hasEnded == c.isAwaited {
				t.Errorf("the wait has ended: %t, %v", hasEnded, err)
			}
		})
	}
}
