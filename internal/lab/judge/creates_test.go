package judge

import (
	"fmt"
	"strings"
	"testing"
)

// replaced has a login with the same name as the create, as Vault's tokens do.
const replaced = `expected: {resources: [{object: KEY}]}, deletions: [{object: KEY, seconds: 5}],
  writes: [{group: a.org, name: x, seconds: 1, createPending: a},
    {group: a.org, name: x, seconds: 3, resource: things/status}],
  calls: [{CALL, seconds: 0.5, name: Token, request: login}, {CALL, seconds: 1.5, name: Token, request: login},
    {CALL, seconds: 2, name: Token, request: make}, {CALL, seconds: 6, name: Token, request: login},
    {CALL, seconds: 7, name: Revoke, request: old}, {CALL, seconds: 8, name: Token, request: make}]`

// storm has twelve creates, each with a write like this one, in which %d is its number.
func storm(write string) string {
	var writes []string
	for i := 1; i <= 12; i++ {
		writes = append(writes,
			fmt.Sprintf("{group: a.org, name: x, seconds: %d, createPending: t%[1]d, "+write+"}", i))
	}
	return "expected: {resources: [{object: KEY}]}, warnings: [], intercepts: [], calls: [], writes: [" +
		strings.Join(writes, ", ") + "]"
}

var createPairs = []pair{
	{
		CreatesInDeletion, replaced, "8, name: Token, request: make", "8, name: Token, request: login",
		"1 new external resource", "delete-creates-replacement",
	},
	// A login that has first come with the create goes on while the resource is at rest.
	{
		CreatesInDeletion, replaced,
		"{CALL, seconds: 6,", "{CALL, seconds: 4, name: Token, request: make}, {CALL, seconds: 6,",
		"1 new", "delete-creates-replacement",
	},
	// Some APIs delete by the call that creates.
	{CreatesInDeletion, replaced, "name: Revoke", "name: GetToken", "1 new", "delete-creates-replacement"},
	{
		CreatesInDeletion, `expected: {resources: [{object: KEY}]}, deletions: [{object: KEY, seconds: 5}],
  made: [{object: {name: x}, seconds: 1}, {object: {name: x}, seconds: 6}]`,
		"{object: {name: x}, seconds: 1}, ", "", "1 new", "delete-creates-replacement",
	},
	{
		Storm, `expected: {resources: [{object: KEY}]}, kills: [],
  made: [{object: {name: x}, seconds: 1}, {object: {name: x}, seconds: 31}, {object: {name: x}, seconds: 61}],
  writes: [{group: a.org, name: x, seconds: 1, createPending: a},
    {group: a.org, name: x, seconds: 31, createPending: b}, {group: a.org, name: x, seconds: 61, createPending: c}]`,
		"kills: []", "kills: [2]", "3 of", "",
	},
	{
		Storm, `expected: {resources: [{object: KEY}]}, states: [], operations: [{object: KEY, verb: create, seconds: 1},
    {object: KEY, verb: create, seconds: 31}, {object: KEY, verb: create, seconds: 61}],
  writes: [{group: a.org, name: x, seconds: 1, createPending: a},
    {group: a.org, name: x, seconds: 31, createPending: b}, {group: a.org, name: x, seconds: 61, createPending: c}]`,
		"states: [", "states: [{object: KEY, seconds: 5, conditions: [{type: LastAsyncOperation, status: 'False'}]}",
		"3 of", "",
	},
	// Its events have stopped before the checkpoints.
	{
		KeepsChanging, "checkpoints: [IDLE, {name: settled, seconds: 2, resources: [READY]}], edits: [], operations: [" +
			strings.Repeat("{object: KEY, verb: update, seconds: 0.5}, ", endlessUpdates) + "]",
		"edits: [", "edits: [{object: KEY}", "10 changes", "",
	},
	{Storm, storm("ids: {status.id: i%[1]d}"), "warnings: []", "warnings: [{object: KEY, seconds: 1}]", "12 of", ""},
	{
		Storm, storm("ids: {external name: i%[1]d}"), "intercepts: [], calls: []",
		"intercepts: [{step: {refuse: 500}}], calls: [{fault: refused, ended: 6}]", "12 of", "",
	},
}

// edited has an update that the status does not show, and three reconciles after it.
func edited(operations string) string {
	return `expected: {resources: [{object: KEY, update: {status.atProvider.size: "2"}}]},
  edits: [{object: KEY, seconds: 1}], checkpoints: [{name: updated, seconds: 12, resources: [READY]}],
  writes: [{group: a.org, name: x, resource: things/status, seconds: 2},
    {group: a.org, name: x, resource: things/status, seconds: 5},
    {group: a.org, name: x, resource: things/status, seconds: 8},
    {group: a.org, name: x, resource: things/status, seconds: 8.1}], operations: [` + operations + "]"
}

// echoed has one that the status does show.
func echoed(operations string) string {
	return strings.Replace(edited(operations), "READY", "{THING}, status: {HEALTHY, atProvider: {size: 2}}}", 1)
}

const (
	sentOnce   = "{object: KEY, seconds: 2, verb: update}"
	sentAgain  = ", {object: KEY, seconds: 5, verb: update}, {object: KEY, seconds: 8, verb: update}"
	sentBefore = "{object: KEY, seconds: 0.3, verb: update}, {object: KEY, seconds: 0.6, verb: update}, "
)

var updatePairs = []pair{
	{NotUpdated, edited(""), "operations: [", "operations: [" + sentOnce, "has changed nothing", ""},
	{
		NotUpdated, edited("") + ", calls: [{object: KEY, seconds: 2, name: Set, method: PUT, code: 422}]",
		"code: 422", "code: 200", "the cloud has refused it", "",
	},
	{ // The status repeats what the cloud has refused, and the provider then rests.
		NotUpdated, echoed("") + ", calls: [{object: KEY, seconds: 2, name: Set, method: PUT, code: 422}]",
		"code: 422", "code: 200", "the cloud has refused it", "",
	},
	// Some kinds update through Create.
	{NotUpdated, edited(""), "operations: [", "operations: [{object: KEY, seconds: 2, verb: create}", "nothing", ""},
	{NotUpdated, edited(sentOnce + sentAgain), sentAgain, "", "update in 3 reconciles", ""},
	{NotUpdated, edited(sentOnce + sentAgain), sentOnce, sentBefore + sentOnce, "still finds a difference", ""},
	{ // One that has updated just after its create may do so at each reconcile.
		NotUpdated,
		strings.Replace(echoed("{object: KEY, seconds: 0.1, verb: create}, "+sentOnce+sentAgain),
			"writes: [", "writes: [{group: a.org, name: x, resource: things/status, seconds: 0.2}, ", 1),
		sentOnce, "{object: KEY, seconds: 0.5, verb: update}, " + sentOnce, "still finds a difference", "",
	},
	// A status can repeat what the cloud has ignored.
	{NotUpdated, echoed(sentOnce + sentAgain), sentAgain, "", "update in 3 reconciles", ""},
	{NotTried, echoed("{object: KEY, seconds: 8, verb: update}"), "8, verb", "2, verb", "no quiet reconcile", ""},
	// A slow update comes between two writes of the status.
	{NotTried, edited("{object: KEY, seconds: 5.01, verb: update}"), "5.01, verb", "2, verb", "no quiet reconcile", ""},
	{NotTried, edited("{object: KEY, seconds: 8, verb: update}"), "8, verb", "2, verb", "no quiet reconcile", ""},
}

func TestAnUpdatePassesOnlyOnEvidence(t *testing.T) {
	unedited := strings.Replace(echoed(""), "edits: [{object: KEY, seconds: 1}], ", "", 1)
	for name, c := range map[string]struct {
		history string
		want    Proof
	}{
		"it is sent, and the provider rests": {edited(sentOnce), Proof{Seen: "has then found nothing more"}},
		"the status shows it too":            {echoed(sentOnce), Proof{Seen: "its status shows"}},
		"it is never sent":                   {edited(""), Proof{Lacks: "has changed nothing"}},
		"the status alone shows it":          {echoed(""), Proof{Lacks: "may only repeat its spec"}},
		"it changes nothing in the spec":     {unedited, Proof{Lacks: "those values already"}},
		"the provider always updates":        {edited(sentBefore + sentOnce + sentAgain), Proof{Lacks: "anyway"}},
		"and the status repeats that":        {echoed(sentBefore + sentOnce + sentAgain), Proof{Lacks: "anyway"}},
	} {
		h := read(t, c.history)
		got := ProofOf(h, h.Expected.Resources[0].Object)
		if !strings.Contains(got.Seen, c.want.Seen) || !strings.Contains(got.Lacks, c.want.Lacks) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestWhatIsNoFaultOfTheProviders(t *testing.T) {
	const (
		failing = "checkpoints: [{name: ready, seconds: 9, resources: [FAILING denied}]}}]}], "
		found   = "{object: KEY, method: GET, name: Get, request: a, seconds: 1, code: 200}, "
		lost    = "{object: KEY, method: GET, name: Get, request: a, seconds: 3, code: 404}"
	)
	says := func(message string) string { return strings.Replace(failing, "denied", message, 1) }
	for _, c := range []struct{ fields, want string }{
		{failing + "calls: [{object: KEY, code: 502}]", ""},
		{failing + "calls: [{object: KEY, name: Make, unanswered: true}]", "did not answer Make"},
		{failing + "calls: [" + found + lost + "]", "has lost what it held"},
		{failing + "calls: [" + found + "{CALL, seconds: 2}, " + lost + "]", ""},
		{failing + "calls: [" + strings.Replace(found, ": a", ": b", 1) + lost + "]", ""},
		{says("'dial tcp 127.0.0.1:1: connection refused'"), "could not reach"},
		{says("context deadline exceeded"), "in time"},
		{says("context deadline exceeded") + "calls: [{fault: held}]", ""},
		{failing + "calls: [{unanswered: true}], panics: [{line: boom}]", ""},
	} {
		h := read(t, c.fields)
		if got := OutsideCause(h, Symptoms(h)[0]); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s gives %q", c.fields, got)
		}
	}
}
