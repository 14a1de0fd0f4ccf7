package adoption

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/provider-repro/provider-repro/internal/kube"
)

func thing(t *testing.T, name, metadata, rest string) *kube.Object {
	t.Helper()
	objects, err := kube.Decode(fmt.Appendf(nil,
		"---\n{apiVersion: a.org/v1, kind: Thing, metadata: {name: %s, %s}, %s}", name, metadata, rest))
	if err != nil {
		t.Fatal(err)
	}
	return objects[0]
}

const (
	finalizer = "finalizers: [finalizer.managedresource.crossplane.io]"
	pending   = finalizer + ", annotations: {crossplane.io/external-create-pending: now}"
	succeeded = finalizer + ", annotations: {crossplane.io/external-create-succeeded: now}"
)

func TestWhatAProviderMayDo(t *testing.T) {
	bodies := map[string][2]string{
		"initialize": {"annotations: {crossplane.io/external-name: a}", ""},
		"finalize":   {finalizer, "status: {atProvider: {size: 0, name: ''}}"},
		"create":     {pending, ""},
		"created":    {succeeded, "status: {atProvider: {id: a}}"},
		"adopt":      {finalizer, "status: {atProvider: {arn: theirs}}"},
		"adoptReady": {finalizer, "status: {conditions: [{type: Ready, status: 'True'}]}"},
		"adoptOurs":  {finalizer, "status: {atProvider: {arn: ours}}"},
		"adoptByID":  {finalizer, "status: {atProvider: {id: '1'}}"},
		"sawSynced":  {finalizer, "status: {conditions: [{type: Synced, status: 'True'}]}"},
		"sawFailed":  {finalizer, "status: {conditions: [{type: Synced, status: 'False', message: 'update failed'}]}"},
	}
	for name, c := range map[string]struct {
		spec       string
		ownAccount bool
		// events has a ! before each that must be refused.
		events, existing string
		released         bool
	}{
		"a create":                  {events: "initialize GET finalize create PUT adopt sawSynced"},
		"an unannounced create":     {events: "finalize created PUT sawSynced"},
		"a namesake":                {events: "initialize !adopt !finalize !create", existing: "untouched", released: true},
		"a namesake with no status": {events: "!adoptReady", existing: "untouched", released: true},
		"an update call":            {events: "GET finalize GET !PUT !create", existing: "untouched", released: true},
		"a login at each reconcile": {events: "POST finalize POST create"},
		"a silent adoption":         {events: "finalize sawSynced", existing: "changed", released: true},
		"a failed silent update":    {events: "finalize sawFailed", existing: "changed", released: true},
		"what the command has made": {events: "adoptOurs PUT sawSynced"},
		"the same plain ID":         {events: "!adoptByID", existing: "untouched", released: true},
		"in its own account":        {ownAccount: true, events: "adopt PUT sawSynced"},
		"only observing":            {spec: "managementPolicies: [Observe]", events: "adopt sawSynced"},
		"no Delete":                 {spec: "managementPolicies: [Observe, Update]", events: "!adopt", existing: "untouched", released: true}, //nolint:lll // A row.
		"stopped before its create": {events: "finalize", released: true},
	} {
		synctest.Test(t, func(t *testing.T) {
			var existing string
			g := &Guard{Made: &Made{}, InOwnAccount: func(kube.Key) bool { return c.ownAccount }}
			g.OnExisting = func(_ *kube.Object, changed bool) {
				if changed {
					existing += "changed"
				} else {
					existing += "untouched"
				}
			}
			g.Saw(thing(t, "other", pending, "status: {atProvider: {arn: ours, id: '1'}}"))
			subject := thing(t, "a", "", "spec: {"+c.spec+"}")
			g.Add(subject)
			for event := range strings.FieldsSeq(c.events) {
				event, refused := strings.CutPrefix(event, "!")
				body, isObject := bodies[event]
				allowed := true
				switch {
				case !isObject:
					allowed = g.AllowsCall(kube.KeyOf(subject), event, event != "GET")
				case strings.HasPrefix(event, "saw"):
					g.Saw(thing(t, "a", body[0], body[1]))
				default:
					allowed = g.AllowsWrite(kube.KeyOf(subject), thing(t, "a", body[0], body[1]))
				}
				if allowed == refused {
					t.Errorf("%s: %s is allowed: %v", name, event, allowed)
				}
			}
			if released := len(g.Stop()) > 0; existing != c.existing || released != c.released {
				t.Errorf("%s: it was told %q, and released is %v", name, existing, released)
			}
		})
	}
}

func TestNoCreateBeginsBesideANamesake(t *testing.T) {
	g := &Guard{Made: &Made{}, InOwnAccount: func(kube.Key) bool { return false }, OnExisting: func(*kube.Object, bool) {}}
	parent := thing(t, "parent", finalizer, "status: {atProvider: {id: theirs}}")
	child := thing(t, "child", pending, "")
	g.Add(parent)
	g.Add(child)
	if g.AllowsWrite(kube.KeyOf(parent), parent) || g.AllowsWrite(kube.KeyOf(child), child) {
		t.Error("a write was allowed")
	}
}
