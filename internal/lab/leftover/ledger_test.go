package leftover

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A life feeds a ledger what a provider does to one resource.
type life struct {
	Ledger
	// cached is the resource as it was before its last create began.
	o, cached *kube.Object
	seconds   int
	cancel    func()
}

func (l *life) stamp(annotation string) {
	l.seconds++
	kube.FieldsAt(l.o, "metadata", "annotations")[annotation] = fmt.Sprintf("2026-01-01T00:00:%02dZ", l.seconds)
}

func (l *life) status(ready, reason, synced, message string) {
	l.o.Object["status"] = map[string]any{"conditions": []any{
		map[string]any{"type": "Ready", "status": ready, "reason": reason},
		map[string]any{"type": "Synced", "status": synced, "message": message},
	}}
}

func (l *life) take(event string) {
	verb, value, _ := strings.Cut(event, "=")
	key := kube.KeyOf(l.o)
	switch verb {
	case "begin":
		l.cached = l.o.DeepCopy()
		l.stamp(crossplane.CreatePending)
		l.cancel = l.Begin(l.o.DeepCopy())
	case "restored":
		l.stamp(crossplane.CreatePending)
		l.Add(l.o)
		l.Begin(l.o.DeepCopy())
	case "refused":
		l.cancel()
	case "named":
		l.stamp(crossplane.CreateSucceeded)
		kube.FieldsAt(l.o, "metadata", "annotations")[crossplane.ExternalName] = value
	case "failed":
		l.stamp(crossplane.CreateFailed)
		l.status("False", "Creating", "False", "create failed: "+value)
	case "unstored", "unstored-from-cache":
		refused := l.o.DeepCopy()
		if verb == "unstored-from-cache" {
			refused = l.cached.DeepCopy()
		}
		refused.Object["status"] = map[string]any{"atProvider": map[string]any{"id": value}}
		l.Saw(refused)
	case "ready":
		l.status("True", "Available", "True", "")
	case "lost":
		l.status("False", "Creating", "False", crossplane.CreateIncompleteWords)
	case "unpend":
		delete(kube.FieldsAt(l.o, "metadata", "annotations"), crossplane.CreatePending)
	case "orphan":
		kube.FieldsAt(l.o, "spec")["deletionPolicy"] = "Orphan"
	case "deleted":
		l.status("False", "Deleting", "True", "")
	case "undeletable":
		l.status("False", "Deleting", "False", "delete failed: locked")
	case "absent":
		l.NotFound(key)
	case "released":
		l.Released(key)
	case "leaked":
		l.Prove(key, ProvedLeaked)
	case "read":
		l.Called(key, Call{Name: "Get"})
	case "login":
		l.Called(key, Call{Name: "Login", Changed: true})
	case "throttled":
		l.Called(key, Call{Name: "Create", Refused: true})
	case "sending":
		l.Sending(key, "Create")
	case "sent":
		l.Sending(key, "Create")()
	case "upserted":
		l.Called(key, Call{Name: "Change", Changed: true, IsCreate: true, IsDelete: true, ID: value})
	case "made":
		l.Called(key, Call{Name: "Create", Changed: true, IsCreate: true, ID: value})
	}
	l.Saw(l.o.DeepCopy())
}

func lifeOf(t *testing.T, events string) *life {
	t.Helper()
	objects, err := kube.Decode([]byte(`---
{apiVersion: a.org/v1, kind: Mount, spec: {forProvider: {path: kv-1, type: kv, roleRef: {name: r}}},
 metadata: {name: m, annotations: {}, finalizers: [` + crossplane.ManagedFinalizer + `]}}`))
	if err != nil {
		t.Fatal(err)
	}
	l := &life{o: objects[0]}
	for event := range strings.FieldsSeq(events) {
		l.take(event)
	}
	return l
}

func leftAfter(t *testing.T, events string) []string {
	t.Helper()
	return NotIn(nil, lifeOf(t, events).List())
}

func TestWhenAProviderIsInItsCreate(t *testing.T) {
	for events, want := range map[string]bool{
		"read":                      false,
		"restored":                  false,
		"begin":                     true,
		"begin unstored=7":          true,
		"begin failed=denied begin": true,
		"begin refused":             false,
		"begin named=a":             false,
		"begin failed=denied":       false,
		"begin lost":                false,
		"begin ready":               false,
		"begin named=a ready begin": true,
		"begin lost unpend ready":   false,
	} {
		l := lifeOf(t, events)
		if got := l.IsInCreate(kube.KeyOf(l.o)); got != want {
			t.Errorf("after %s it is %t", events, got)
		}
	}
}

func TestWhatIsLeft(t *testing.T) {
	for events, want := range map[string]string{
		"restored named=a ready orphan released":                                "",
		"begin unstored=7 failed=conflict begin named=a ready deleted released": "Mount 7 .*has lost track",
		"read begin sending failed=EOF":                                         "may have made",
		"read begin throttled named=a released":                                 "",
		"read begin throttled made=a named=a released":                          "Mount a .*not seen to delete",
		"read begin sent failed=denied":                                         "",
		"read begin upserted=a named=a ready":                                   "has made",
		"begin named=a ready deleted released":                                  "",
		"begin named=a ready deleted absent":                                    "",
		"begin named=a ready absent deleted":                                    "Mount a .*had not ended",
		"begin named=a ready undeletable":                                       "Mount a .*stopped waiting.*locked",
		"begin named=a ready released":                                          "Mount a .*not seen to delete",
		"begin named=a ready deleted released leaked":                           "Mount a .*still there",
		"orphan begin named=a ready released":                                   "Mount a .*its policies",
		"begin refused released":                                                "",
		"begin failed=denied released":                                          "",
		"begin failed=EOF released":                                             "may have made",
		"begin unpend released":                                                 `no known name \(path kv-1\).*may`,
		"read begin unpend released":                                            "",
		"login begin login unpend released":                                     "",
		"read begin made= unpend released":                                      `no known name \(path kv-1\).*has made`,
		"begin named=a begin named=b ready deleted released":                    "Mount a .*lost track",
		"begin named=a begin named=a ready deleted released":                    "",
		"read begin made=a made=b named=b ready deleted released":               "Mount a .*lost track",
		"read begin made=a made=a named=a ready deleted released":               "",
		"read begin made=a failed=EOF begin made=b named=b deleted absent":      "Mount a .*lost track",
	} {
		got := leftAfter(t, events)
		if want == "" && len(got) > 0 || want != "" && (len(got) != 1 || !regexp.MustCompile(want).MatchString(got[0])) {
			t.Errorf("%s leaves %q, want %q", events, got, want)
		}
	}
}

// A Create can read its resource again from a cache that lags, and two creates in one second have one annotation.
// So the write that shows a new ID need not show that a create is pending.
func TestAnIDInAnyWriteIsAccountedFor(t *testing.T) {
	const retry = " failed=conflict begin named=a ready deleted released"
	for events, want := range map[string]int{
		"begin unstored-from-cache=7" + retry:                                  1,
		"begin failed=denied begin unstored-from-cache=7" + retry:              1,
		"begin failed=denied unstored=7" + retry:                               1,
		"begin unstored=7 failed=conflict begin unstored-from-cache=8" + retry: 2,
		"begin unstored=7 failed=conflict begin unstored-from-cache=7" + retry: 1,
		"begin unstored-from-cache=7 named=a ready deleted released":           0,
	} {
		if got := leftAfter(t, events); len(got) != want {
			t.Errorf("%s leaves %q, want %d", events, got, want)
		}
	}
}

func TestCreatesThatWereNeverFoundAreEachListed(t *testing.T) {
	got := leftAfter(t, "read begin made= named=a begin made= named=a released")
	if len(got) != 2 {
		t.Errorf("two creates leave %q", got)
	}
}

func TestAnInventoryNamesAnEntryOnlyByAWholeName(t *testing.T) {
	entry := Entry{Text: "it", Names: []string{"12", "db"}}
	for line, want := range map[string]bool{"12 a": true, `"prod/db"`: true, "112 a": false, "db-2": false} {
		if got := entry.IsNamedBy(line); got != want {
			t.Errorf("%q names it: %v", line, got)
		}
	}
}
