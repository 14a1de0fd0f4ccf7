package judge

import (
	"reflect"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

const (
	madeTwice = `KNOWN, calls: [{CALL, seconds: 1, name: Make, id: a, token: t1, fault: lost},
  {CALL, seconds: 3, name: Make, id: b, token: t2}], checkpoints: [{name: ready, seconds: 9, resources: [READY]}]`
	deleted = `deletions: [{object: KEY, seconds: 5}], checkpoints: [{name: cloud-empty, seconds: 9}], `
	// A clean run has no model, so its first import shows which calls read.
	clean = `expected: {resources: [{object: KEY}]}, ` + deleted + `
  imports: [{object: KEY, as: observe, seconds: 1, ended: 2, second: READY},
    {object: KEY, as: observe, seconds: 7, second: READY}],
  calls: [{object: SECOND, method: POST, seconds: 1.5, name: Get}, {CALL, seconds: 6, name: Get}]`
	looping = `KNOWN, calls: [{CALL, seconds: 2, name: Set}],
  checkpoints: [IDLE, {name: settled, seconds: 3, resources: [READY],
  exchanges: [{object: KEY, call: Set, unconfirmed: [Policy]}]}]`
)

var cloudPairs = []pair{
	{Duplicate, madeTwice, "id: b", "id: a", "Make 2 times, and has made a, b", ""},
	{Duplicate, madeTwice, "t2", "t1", "a, b", ""},
	{Duplicate, madeTwice, "fault: lost},", "fault: lost}, {CALL, seconds: 2, name: Drop},", "a, b", ""},
	{
		SecondCreate, `expected: {resources: [{object: KEY, calls: {create: Make, creates: 1, byName: false}}]},
  calls: [{CALL, seconds: 1, name: Make}, {CALL, seconds: 2, name: Make}],
    checkpoints: [{name: ready, seconds: 9, resources: [READY]}]`,
		"false", "true", "have no ID", "",
	},
	{
		Stops, `KNOWN, calls: [{CALL, seconds: 1, ended: 1, name: Make, fault: lost},
  {object: KEY, method: POST, seconds: 2, name: Make, code: 409, error: Taken}],
  checkpoints: [{name: ready, seconds: 9, resources: [FAILING Taken}]}}]}]`,
		"seconds: 2", "seconds: 0.5", "the cloud answered Make with 409 Conflict: Taken", "",
	},
	{
		Leak, "KNOWN, " + deleted + `calls: [{CALL, seconds: 6, name: Drop}],
  imports: [{object: KEY, as: observe, seconds: 7, externalName: a, second: READY}]`,
		"READY", "ABSENT", "still finds a", "",
	},
	// What stays in sight after a delete is no leak, unless a clean run has shown that it should not.
	{Leak, clean, "seconds: 6, name: Get", "seconds: 6, name: Drop", "no call has deleted", ""},
	{
		Leak, `expected: {resources: [{object: KEY, calls: {reads: [Get]}}]}, deletions: [{object: KEY, seconds: 5}],
  calls: [{CALL, seconds: 1, name: Make}, {CALL, seconds: 6, name: Get}],
  checkpoints: [{name: ready, seconds: 2, resources: [READY]}, {name: cloud-empty, seconds: 9}]`,
		"name: Get}", "name: Drop}", "no call has changed the cloud", "",
	},
	{
		LeakUnseen, "KNOWN, " + deleted + `imports: [{object: KEY, as: observe, seconds: 7, second: FAILING throttled}]}}}]`,
		"FAILING throttled}]}}", "ABSENT", "throttled", "",
	},
	{KeepsChanging, looping, "name: Set}", "name: Get}", "Set sends Policy", ""},
	{KeepsChanging, looping, "name: Set}", "name: ListTags}", "(Set)", ""},
	{NotTried, "KNOWN, calls: [{CALL, seconds: 0.5, name: Get}], " +
		"checkpoints: [IDLE, {name: settled, seconds: 3, resources: [READY]}]",
		"0.5", "2", "not seen to reconcile", ""},
	{NotTried, "KNOWN, calls: [{CALL, name: Get}], writes: [{group: a.org, kind: Namesake, name: x, seconds: 2}], " +
		"checkpoints: [IDLE, {name: settled, seconds: 3, resources: [READY]}]",
		"Namesake", "Thing", "not seen to reconcile", ""},
	{
		BreaksPolicy,
		"KNOWN, operations: [{seconds: 2, object: KEY, verb: update}], calls: [{CALL, seconds: 2, name: Set}], " +
			"checkpoints: [IDLE, {name: left-alone, seconds: 3, about: [KEY]}]", "name: Set", "name: Get", "went on to: Set", "",
	},
}

const managed = `KNOWN, calls: [{object: SECOND, method: POST, seconds: 5, name: Set}],
  checkpoints: [{name: imported, seconds: 9}],
  operations: [], imports: [{object: KEY, as: manage, seconds: 4, ended: 6,
    second: {THING}, spec: {forProvider: {tag: a}}, status: {HEALTHY}}}]`

var importPairs = []pair{
	{
		NotImported, "imports: [{object: KEY, as: observe, second: ABSENT}], checkpoints: [{name: imported}]",
		"ABSENT", "FAILING managementPolicies are off}]}}",
		"with Observe alone, Thing says external resource does not exist", "",
	},
	{
		NotImported, `imports: [{object: KEY, as: restore, externalName: a,
  second: {THING, annotations: {crossplane.io/external-name: b}}, status: {HEALTHY}}}],
    checkpoints: [{name: imported}]`,
		"externalName: a", "externalName: b", "from a to b", "",
	},
	{ImportChanges, managed, "name: Set", "name: Get", "with full policies, the second resource went on to: Set", ""},
	{ImportChanges, managed, "tag: a", "tag: x-second", "Set", ""},
}

// upgraded is a history with one resource before and after an upgrade.
func upgraded(before, after, more string) string {
	return "kills: [2], writes: [{group: a.org, name: x, seconds: " +
		"3}], checkpoints: [{name: idle, seconds: 1, resources: [" +
		before + "], secrets: {x key: a}}, {name: upgraded, seconds: 9, resources: [" + after +
		"], secrets: {x key: a}}]" + more
}

var upgradePairs = []pair{
	{CRDRefused, upgraded("READY", "READY", ", refusedCRDs: [invalid]"), "[invalid]", "[]", "invalid", ""},
	{Unreadable, "checkpoints: [{name: upgraded, unreadable: [webhook]}]", "[webhook]", "[]", "webhook", ""},
	{
		FieldLost, upgraded("{THING}, spec: {a: b}, status: {HEALTHY}}", "{THING}, spec: {c: d}, status: {HEALTHY}}", ""),
		"{c: d}", "{a: b, c: d}", "spec.a is [], not [b]", "",
	},
	{
		UpgradeChanges, upgraded("READY", "{THING}, spec: {c: d}, status: {HEALTHY}}",
			", operations: [{object: KEY, seconds: 3, verb: update}]"),
		"seconds: 3, verb", "seconds: 0.5, verb", "update; the spec has gained spec.c", "",
	},
	{UpgradeChanges, upgraded("READY", "FAILING denied}]}}", ""), "FAILING denied}]}}", "READY", "denied", ""},
	{UpgradeChanges, strings.Replace(upgraded("READY", "READY", ""),
		"key: a", "key: b", 1), "key: b", "key: a", "x key", ""},
	{NotTried, strings.Replace(upgraded("READY", "READY", ""), "seconds: 3",
		"seconds: 1.5", 1), "1.5", "3", "not seen to reconcile", ""},
}

func TestCleanRunsTeachWhichCallsChangeTheCloud(t *testing.T) {
	const life = `deletions: [{object: KEY, seconds: 7}],
  calls: [{CALL, seconds: 0.1, name: Prepare}, {CALL, seconds: 0.2, name: Make}, {CALL, seconds: 1.5, name: Get},
    {CALL, seconds: 8, name: Drop}, {object: KEY, method: POST, seconds: 8.5, name: Get, code: 404}],
  checkpoints: [{name: ready, seconds: 0.5}, IDLE,
    {name: steady, seconds: 2, exchanges: [{object: KEY, call: Make, nameAt: vpc.id}]}]`
	key := kube.Key{Group: "a.org", Kind: "Thing", Name: "x"}
	want := scenario.ExpectedCalls{
		Reads: []string{"Get"}, Deletes: []string{"Drop"}, Create: "Make",
		Creates: 1, ID: "vpc.id", ByName: true, SeesDeletion: true,
	}
	if got := LearnCalls(read(t, life), key); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	// An update loop must not pass for reads.
	if got := LearnCalls(read(t, life+", operations: [{object: KEY, seconds: 1.6, verb: update}]"),
		key); got.Reads != nil {
		t.Errorf("got %+v", got)
	}
}
