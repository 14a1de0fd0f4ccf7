package explain

import (
	"testing"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// The states that real providers reach and ours does not, or not on demand.
func TestResourceCause(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	const failed = "{type: Synced, status: 'False', reason: ReconcileError, "
	for name, c := range map[string]struct {
		age              time.Duration
		spec, conditions string
		needs            needs
		want             string
	}{
		"just deleted, and not yet answered":      {conditions: "{type: Synced, status: 'True'}"},
		"an old provider that never answers":      {age: time.Hour, conditions: "{type: Synced, status: 'True'}", want: "stuck not-reconciling"},
		"an error from before the deletion":       {age: time.Hour, conditions: failed + "observedGeneration: 1, message: observe failed}", want: "stuck not-reconciling"},
		"an old provider's error":                 {conditions: failed + "message: observe failed}", want: "stuck observe-failing"},
		"an RBAC 403 is not the namespace's":      {conditions: failed + "message: 'connect failed: cannot track ProviderConfig usage: is forbidden'}", want: "stuck connect-failing"},
		"a delete that waits for an update":       {conditions: failed + "message: 'delete failed: update operation that started at 1 is still running'}", want: "waiting async-running"},
		"the CLI client's operation":              {age: time.Hour, conditions: "{type: AsyncOperation, status: 'False', reason: Ongoing}", want: "waiting async-running"},
		"a failed delete, Synced in its retry":    {conditions: "{type: Ready, reason: Deleting}, {type: LastAsyncOperation, status: 'False', reason: AsyncDeleteFailure}", want: "stuck delete-failing"},
		"an orphaning resource needs no config":   {spec: "managementPolicies: [Observe]", needs: needs{config: lookup{missing: true}}},
		"the config comes before the Secret":      {needs: needs{config: lookup{missing: true}, secretGone: true}, want: "stuck config-gone"},
		"a pause comes before everything":         {spec: "managementPolicies: []", needs: needs{config: lookup{missing: true}}, want: "stuck paused"},
		"an error that has no other name is told": {age: time.Hour, conditions: failed + "message: cannot unpublish connection details}", want: "stuck reconcile-error"},
	} {
		objects, err := kube.Decode([]byte("{apiVersion: a/v1, kind: A, metadata: {generation: 2, deletionTimestamp: '" + now.Add(-c.age).Format(time.RFC3339) +
			"'}, spec: {" + c.spec + "}, status: {conditions: [" + c.conditions + "]}}"))
		if err != nil {
			t.Fatal(err)
		}
		d := &diagnosis{view: &view{namespace: objects[0]}, now: now, options: Options{Patience: time.Minute}}
		got := ""
		if h, ok := d.resourceCause(object{Object: objects[0]}, c.needs); ok {
			got = string(h.severity) + " " + string(h.cause)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
