package judge

import (
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

const (
	// quietFrom3 has three reconciles, which end at 3 s, 5 s and 7 s.
	quietFrom3 = `writes: [{group: a.org, name: x, resource: things/status, seconds: 3},
    {group: a.org, name: x, resource: things/status, seconds: 5},
    {group: a.org, name: x, resource: things/status, seconds: 7}]`
	sized = "{THING}, spec: {forProvider: {size: big}}, status: {HEALTHY}}"
	read1 = "{object: KEY, method: GET, code: 200, name: Get, seconds: "
)

// derived has an edit at 2 s, from small to big, that the cloud shows after a fresh create and not after the edit.
func derived(calls string) string {
	return words.Replace(`expected: {resources: [{object: KEY, calls: {reads: [Get]}, edit: {field: size, name: size,
    old: [small], new: [big], fresh: {sent: [new Make size], held: [new Get size]}}}]},
  edits: [{object: KEY, seconds: 2}], wakes: [{object: KEY, seconds: 6}], ` + quietFrom3 + `,
  calls: [` + read1 + `0.5, shown: [old Get size]}, ` + calls + read1 + `6.5, shown: [old Get size]}],
  checkpoints: [IDLE, {name: edited, seconds: 9, resources: [` + sized + `]}]`)
}

// drifted has a drift at 2 s, after which the provider changes nothing.
func drifted(how string) string {
	return `expected: {resources: [{object: KEY, edit: {field: size, new: [big], fresh: {}}}]}, ` + quietFrom3 + `,
  drifts: [{object: KEY, seconds: 1.5, ended: 2, how: ` + how + `, direct: true}], operations: [],
  checkpoints: [IDLE, {name: repaired, seconds: 9, resources: [READY]}]`
}

const rotated = `plantings: [{seconds: 0}, {seconds: 2}], operations: [], ` + quietFrom3 + `,
  checkpoints: [{name: rotated, seconds: 9, about: [KEY], resources: [READY]}]`

var editPairs = []pair{
	{
		EditIgnored, derived(""), "6.5, shown: [old", "6.5, shown: [new",
		"size was edited, but the provider has changed nothing for it, and size in the answer to Get lacks it", "",
	},
	// What the provider has sent, and the cloud has dropped, is not the provider's fault.
	{
		EditIgnored, derived("{CALL, name: Set, seconds: 2.5, sent: []}, "), "sent: []", "sent: [new Set size]",
		"update has left it out", "",
	},
	// A false that a fresh create has sent must be in the update too. Else the SDK leaves it out of both.
	{
		EditIgnored, strings.Replace(derived("{CALL, name: Set, seconds: 2.5}, "), "[big]", "['false']", 1),
		"sent: [new Make size], ", "", "has left it out", "",
	},
	// The new value has come, and the old one has stayed beside it.
	{
		EditIgnored, strings.Replace(derived(""), "6.5, shown: [", "6.5, shown: [new Get size, ", 1),
		"new Get size, old Get size", "new Get size", "still shows what was there before", "",
	},
	{EditIgnored, derived(""), "edits: [", "refusedPatches: [immutable], edits: [", "changed nothing", ""},
	{
		Mistaken, `expected: {resources: [{object: KEY,
    edit: {field: schema, beside: {group: a.org, kind: Thing, name: b}}}]},
  writes: [{group: a.org, name: b, seconds: 1, verb: update}], checkpoints: [{name: beside, seconds: 2,
    resources: [{apiVersion: a.org/v1, kind: Thing, metadata: {name: b}, status: {HEALTHY}}]}]`,
		"verb: update", "createPending: now", "another schema, has become Ready with no create", "",
	},
	{DriftStays, drifted("change"), "operations: [", "operations: [{object: KEY, seconds: 2.5}", "changed nothing", ""},
	{DriftStays, drifted("change"), "direct: true", "direct: false", "size was changed in the cloud", ""},
	{NotRemade, drifted("delete"), "seconds: 3}", "seconds: 3, createPending: now}", "not been created again", ""},
	{NotRemade, drifted("delete"), "direct: true", "direct: false", "not been created again", ""},
	{Exposed, "checkpoints: [{name: searched, search: {found: [the log has it]}}]", "the log has it", "", "the log", ""},
	{SecretIgnored, rotated, "operations: [", "operations: [{object: KEY, seconds: 2.5}", "changed nothing", ""},
	// One that updates at each reconcile soon runs out of events.
	{
		SecretIgnored, strings.Replace(rotated, "checkpoints: [", "checkpoints: [IDLE, ", 1), "operations: [",
		"operations: [{object: KEY, seconds: 0.5}, {object: KEY, seconds: 0.8}", "changed nothing", "",
	},
	{
		SecretIgnored, rotated + ", calls: [{CALL, name: Make, seconds: 1, sent: [old Make]}]",
		"[old Make]}", "[old Make]}, {CALL, name: Set, seconds: 2.5, sent: [new Set]}", "never its new one", "",
	},
	{
		ConnectionChanges, "checkpoints: [{name: idle, secrets: {x token: a}}, {name: restarted, secrets: {x token: b}}]",
		"token: b", "token: a", "x token", "",
	},
	{
		Leak, `expected: {resources: [{object: KEY, edit: {}}]}, deletions: [{object: KEY, seconds: 1}],
  imports: [{object: KEY, seconds: 2, as: observe, second: ABSENT},
    {object: KEY, seconds: 3, as: original, second: READY}],
  checkpoints: [{name: cloud-empty, seconds: 4}]`, "original, second: READY", "original, second: ABSENT",
		"before its edit", "",
	},
}

func TestWhatAnEditProves(t *testing.T) {
	const set = "{CALL, name: Set, seconds: 2.5, sent: [new Set size]}, "
	for name, c := range map[string]struct {
		history string
		edits   []string
		want    Proof
	}{
		"it arrives":         {derived(set), []string{"6.5, shown: [old", "6.5, shown: [new"}, Proof{Seen: "has arrived"}},
		"the cloud drops it": {derived(set), nil, Proof{Lacks: "the cloud may have dropped it"}},
		"the cloud never shows the field": {
			derived(""), []string{", held: [new Get size]", "", "shown: [old Get size]", "shown: []"},
			Proof{Lacks: "does not show that field"},
		},
		"the field means nothing to the cloud": {
			derived(""), []string{"sent: [new Make size], held: [new Get size]", "", "shown: [old Get size]", "shown: []"},
			Proof{Remark: "even a fresh create"},
		},
		"the provider fills it in again": {
			derived(""), []string{"spec: {forProvider: {size: big}}, ", ""}, Proof{Remark: "filled the field in again"},
		},
		"the resource says why not": {
			derived(""), []string{"big}}, status: {" + healthy, "big}}, status: {conditions: [{type: Synced, " +
				"status: 'False', message: it needs a replacement}]"}, Proof{Seen: "refused, with a reason"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := read(t, strings.NewReplacer(c.edits...).Replace(c.history))
			got := ProofOf(h, kube.Key{Group: "a.org", Kind: "Thing", Name: "x"})
			if !strings.Contains(got.Seen, c.want.Seen) || !strings.Contains(got.Lacks, c.want.Lacks) ||
				!strings.Contains(got.Remark, c.want.Remark) {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}

func TestAStatusAloneDoesNotShowThatAnEditHasArrived(t *testing.T) {
	shown := []string{scenario.NewValue + " size"}
	for name, c := range map[string]struct {
		editing editing
		want    updateState
	}{
		"it has then rested":       {editing{after: scenario.Traces{Status: shown}, sent: 1, isQuiet: true}, updateArrived},
		"it has not looked again":  {editing{after: scenario.Traces{Status: shown}, sent: 1}, updatePending},
		"it sends again and again": {editing{after: scenario.Traces{Status: shown}, sent: 3}, updateUnseen},
		"the cloud holds it":       {editing{after: scenario.Traces{Held: shown}, sent: 1}, updateArrived},
		"it has run out of events": {
			editing{after: scenario.Traces{Status: shown}, isQuiet: true, updatesAnyway: true}, updateUnseen,
		},
	} {
		c.editing.ExpectedEdit = &scenario.ExpectedEdit{New: []string{"big"}}
		if got := c.editing.withChanges(); got.state != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
