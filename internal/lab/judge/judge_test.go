package judge

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// Each case is a history in YAML, with these words in place of what is long.
var words = strings.NewReplacer(
	"KEY", "{group: a.org, kind: Thing, name: x}",
	"CONFIG", "{group: a.org, kind: ProviderConfig, name: c}",
	"NAMESPACE", "{kind: Namespace, name: ns}",
	"READY", "{"+thing+"}, status: {"+healthy+"}}",
	"THING", thing,
	"HEALTHY", healthy,
	"FAILING", "{"+thing+"}, status: {conditions: [{type: Synced, status: 'False', message: ",
	"IDLE", "{name: idle, seconds: 1, resources: [{"+thing+"}, status: {"+healthy+"}}]}",
	"REFUSED", "{fault: refused}",
	"SECOND", "{group: a.org, kind: Thing, name: x-second}",
	"ABSENT",
	"{"+thing+"}, status: {conditions: [{type: Synced, status: 'False', message: external resource does not exist}]}}",
	"KNOWN", "expected: {resources: [{object: {group: a.org, kind: Thing, name: x}, calls: {reads: [Get], "+
		"create: Make, creates: 1, deletes: [Drop], id: id, byName: true, imports: true, seesDeletion: true}}]}",
	"CALL", "object: {group: a.org, kind: Thing, name: x}, method: POST, code: 200",
)

const (
	thing   = "apiVersion: a.org/v1, kind: Thing, metadata: {name: x"
	healthy = "conditions: [{type: Ready, status: 'True'}, {type: Synced, status: 'True'}]"
)

func read(t *testing.T, fields string) (h history.History) {
	t.Helper()
	if err := yaml.UnmarshalStrict([]byte("{"+words.Replace(fields)+"}"), &h); err != nil {
		t.Fatalf("%s: %v", fields, err)
	}
	return h
}

// A pair is a history in which a rule fires, and an edit of it after which the rule does not.
type pair struct {
	rule            *Rule
	fires           string
	old, cure       string
	evidence, known string
}

var pairs = []pair{
	{Panic, "panics: [{seconds: 1, line: oops}], checkpoints: [{seconds: 2}]", "{seconds: 1, line: oops}", "", "oops", ""},
	{Panic, "panics: [{seconds: 1, line: oops}]", "{seconds: 1, line: oops}", "", "oops", ""},
	{
		Panic, `checkpoints: [{seconds: 2}], panics: [{seconds: 1, line: 'ERROR {"panic": "a \"b\"", "stacktrace":
  "log()\n\tlog.go:1\npanic(0)\n\tpanic.go:2 +0x1\nObserve()\n\tthing.go:3\nrun()\n\trun.go:4"}'}]`,
		"panics: [{seconds: 1, line", "exits: [{seconds: 1, log", `says a \"b\", at thing.go:3`, "",
	},
	{Exit, "exits: [{seconds: 1, status: exit status 1, log: bye}], " +
		"checkpoints: [{seconds: 2}]", "{seconds: 1, status: exit status 1, log: bye}", "", "bye", ""},
	{Duplicate, "expected: {externals: 1}, checkpoints: [{name: " +
		"ready, cloud: {externals: [a, b]}}]", "[a, b]", "[a]", "a, b", ""},
	{
		Duplicate, "kills: [1], expected: {externals: 1}, checkpoints: [{name: updated, cloud: {externals: [a, b]}}]",
		"externals: 1", "externals: 2", "holds 2", "duplicate-after-restart",
	},
	{
		Duplicate, `expected: {resources: [{object: KEY, creates: 1}]},
  operations: [{object: KEY, verb: create}, {object: KEY, verb: create}],
  writes: [{group: a.org, name: x, ids: {status.id: "1"}}, {group: a.org, name: x, ids: {status.id: "2"}}],
    checkpoints: [{name: ready, resources: [READY]}]`,
		`"2"`, `"1"`, "first 1 and then 2", "",
	},
	{
		Duplicate, `expected: {resources: [{object: KEY, creates: 1}]}, checkpoints: [{name: ready, resources: [READY]}],
  writes: [{group: a.org, name: x, createPending: early, ids: {status.id: "1"}},
    {group: a.org, name: x, createPending: late, ids: {status.id: "2"}}]`,
		"late", "early", "first 1 and then 2", "",
	},
	{
		Duplicate, `expected: {resources: [{object: KEY, creates: 1}]}, checkpoints: [{name: ready, resources: [READY]}],
  writes: [{group: a.org, kind: Thing, name: x, createPending: early, ids: {status.id: "1"}},
    {group: a.org, name: x, kind: Thing, createPending: late, ids: {status.id: "2"}}]`,
		"x, kind: Thing", "x, kind: Namesake", "first 1 and then 2", "",
	},
	{
		SecondCreate, `expected: {resources: [{object: KEY, creates: 1}]},
  operations: [{object: KEY, verb: create}, {object: KEY, verb: create}],
  checkpoints: [{name: ready, resources: [READY]}]`, "creates: 1", "creates: 2", "2 creates", "",
	},
	{
		Renamed, "states: [{object: KEY, externalName: a, HEALTHY}, {object: KEY, externalName: b}], checkpoints: [{}]",
		", HEALTHY", "", "from a to b", "",
	},
	{
		CreatePending,
		"writes: [REFUSED], checkpoints: [{name: ready, resources: [FAILING cannot determine creation result}]}}]}]",
		"REFUSED", "", "cannot determine", "create-pending",
	},
	{
		CreatePending, "intercepts: [{step: {refuse: 500}}], writes: [REFUSED], " +
			"checkpoints: [{name: ready, resources: [FAILING cannot determine creation result}]}}]}]",
		"refuse: 500", "lag: 3", "cannot determine", "create-pending",
	},
	{NotTried, "checkpoints: [{name: idle, resources: " +
		"[FAILING managementPolicies is off}]}}]}]", "managementPolicies", "it", "policies", ""},
	{NotTried, "checkpoints: [{name: connected, resources: " +
		"[FAILING a}]}}]}]", "resources", "usages: [READY], resources", "config", ""},
	{NotReady, "checkpoints: [{name: ready, resources: [FAILING quota}]}}]}]", "FAILING quota}]}}", "READY", "quota", ""},
	{NotReady, "expected: {resources: [{object: KEY}]}, checkpoints: " +
		"[{name: ready, resources: []}]", "[]", "[READY]", "gone", ""},
	{
		NotUpdated, `expected: {resources: [{object: KEY, update: {status.atProvider.tags.k: new}}]},
  operations: [{object: KEY, verb: update}],
  checkpoints: [{name: updated, resources: [{THING}, status: {HEALTHY, atProvider: {tags: {k: old}}}}]}]`,
		"old", "new", "is [old], not [new]", "",
	},
	{NotDeleted, "checkpoints: [{name: deleted, resources: " +
		"[FAILING denied}]}}]}]", "FAILING denied}]}}", "", "denied", ""},
	{Stuck, stuck(
		"ProviderConfigUsage because it is being " +
			"terminated"), "name: ns}}", "name: other}}", "terminated", "stuck-namespace"},
	{Stuck, stuck("ProviderConfig c not found"), "name: ns}}", "name: other}}", "not found", "config-swept"},
	{Stuck, stuck(
		"ProviderConfig names Secret s which is not found"), "name: ns}}", "name: other}}", "Secret", "credentials-swept"},
	{Missing, "expected: {externals: 1}, checkpoints: [{name: ready, " +
		"cloud: {}}]", "cloud: {}", "cloud: {error: down}", "holds 0", ""},
	{
		Differs, `unique: [run-1], expected: {resources: [{object: KEY, fields: {status.atProvider.engineVersion: <run>-8}}]},
  checkpoints: [{name: steady, resources: [{THING}, status: {atProvider: {engineVersion: run-1-9}}}]}]`,
		"-9", "-8", "engineVersion is [<run>-9]", "",
	},
	{
		Differs, `expected: {resources: [{object: KEY, secretKeys: [token]}]}, checkpoints: [{name: steady,
  resources: [{THING}, spec: {writeConnectionSecretToRef: {name: s}}}],
    others: [{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {token: ""}}]}]`,
		`""`, "REDACTED", "no value for token", "write-once-secret",
	},
	{Leak, "checkpoints: [{name: cloud-empty, cloud: {externals: [a]}}]", "[a]", "[]", "holds a", ""},
	{UsageLeft, "checkpoints: [{name: usages-gone, usages: [{THING, " +
		"finalizers: [f]}}]}]", "{THING, finalizers: [f]}}", "", `"f"`, ""},
	{
		KeepsChanging,
		"operations: [{seconds: 2, object: KEY, verb: update}], " +
			"checkpoints: [IDLE, {name: settled, seconds: 3, resources: [READY]}]",
		"seconds: 2", "seconds: 0.5", "1 change to", "",
	},
	{
		KeepsChanging, "checkpoints: [IDLE, {name: settled, resources: [{THING, generation: 7}, status: {HEALTHY}}]}]",
		", generation: 7", "", "from 0 to 7", "",
	},
	{
		KeepsChanging, "writes: [" + strings.Repeat("{name: x, seconds: 2}, ", 21) +
			"], checkpoints: [IDLE, {name: settled, seconds: 3, resources: [READY]}]",
		"[{name: x, seconds: 2},", "[", "21 writes", "",
	},
	{
		KeepsChanging, "writes: [" + strings.Repeat("{name: usage, owner: x, ownerKind: Thing, seconds: 2}, ", 21) +
			"], checkpoints: [IDLE, {name: settled, seconds: 3, resources: [READY]}]",
		"ownerKind: Thing", "ownerKind: Namesake", "21 writes", "",
	},
	{
		BreaksPolicy,
		"operations: [{seconds: 2, object: KEY, verb: delete}], " +
			"checkpoints: [IDLE, {name: left-alone, seconds: 3, about: [KEY]}]",
		"object: KEY", "object: {group: b.org, kind: Thing, name: x}", "went on to: delete", "",
	},
	{
		BreaksPolicy, "expected: {externals: 1}, checkpoints: [IDLE, {name: released, about: [KEY], cloud: {}}]",
		"cloud: {}", "cloud: {externals: [a]}", "was deleted", "",
	},
	{
		NotReleased,
		"checkpoints: [{name: released, about: [KEY], resources: [{THING, " +
			"finalizers: [finalizer.managedresource.crossplane.io]}}]}]",
		"finalizer.managedresource", "hold", "Thing says", "",
	},
	{
		ConfigNotHeld, "checkpoints: [{name: config-held, about: [CONFIG], others: []}]",
		"[]", "[{apiVersion: a.org/v1, kind: ProviderConfig, metadata: {name: c}}]", "is gone", "",
	},
	{
		NamesakeHolds,
		"checkpoints: [{name: config-gone, about: [CONFIG], others: [{apiVersion: " +
			"a.org/v1, kind: ProviderConfig, metadata: {name: c}, status: {users: 1}}]}]",
		"metadata: {name: c}", "metadata: {name: d}", "counts 1 users", "",
	},
	{InventoryFailed, "checkpoints: [{name: cloud-empty, cloud: {error: down}}]", "error: down", "", "down", ""},
}

func stuck(message string) string {
	return "checkpoints: [{name: namespace-gone, about: [NAMESPACE], resources: [FAILING " + message + "}]}}], " +
		"others: [{apiVersion: v1, kind: Namespace, metadata: {name: ns}}]}]"
}

func TestEachRuleFiresAndHolds(t *testing.T) {
	pairs := slices.Concat(pairs, cloudPairs, importPairs, upgradePairs, refusedCallPairs, createPairs, updatePairs,
		editPairs)
	for _, c := range pairs {
		t.Run(c.rule.Name, func(t *testing.T) {
			found := Symptoms(read(t, c.fires))
			if len(found) == 0 || found[0].Rule != c.rule ||
				!strings.Contains(found[0].Evidence, c.evidence) || found[0].Known != c.known {
				t.Errorf("want %q, known as %q, and got %+v", c.evidence, c.known, found)
			}
			cured := strings.Replace(c.fires, c.old, c.cure, 1)
			if slices.ContainsFunc(Symptoms(read(t, cured)), func(s Symptom) bool { return s.Rule == c.rule }) {
				t.Errorf("it fires on %s", cured)
			}
		})
	}
	for _, rule := range Rules {
		if !slices.ContainsFunc(pairs, func(c pair) bool { return c.rule == rule }) {
			t.Errorf("%s has no case", rule.Name)
		}
	}
}

func TestNothingIsJudgedAfterAPhaseThatDidNotEnd(t *testing.T) {
	const leak = "{name: cloud-empty, cloud: {externals: [a]}}"
	for before, want := range map[string]string{
		"{name: ready, resources: [FAILING quota}]}}]}":                            "not-ready",
		"{name: ready, resources: [FAILING cannot determine creation result}]}}]}": "create-pending",
		"{name: deleted, resources: [READY]}":                                      "not-deleted",
		// The create has ended, so the leak is real too.
		"{name: ready, cloud: {externals: [a, b]}}": "duplicate leak",
	} {
		var got []string
		for _, s := range Symptoms(
			read(t, "writes: [REFUSED], expected: {externals: 1}, checkpoints: ["+before+", "+leak+"]")) {
			got = append(got, s.Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("after %s it finds %q, want %s", before, got, want)
		}
	}
}

func TestAFaultMustBeSeenToBeInjected(t *testing.T) {
	for fields, want := range map[string]Injection{
		"intercepts: [{step: {}}]":                                                                          Injected,
		"intercepts: [{step: {refuse: 500}}], writes: [REFUSED]":                                            Injected,
		"intercepts: [{step: {refuse: 500}}], writes: [{code: 200}]":                                        NoWrite,
		"intercepts: [{step: {hold: before}}], kills: [5], writes: [{fault: held, seconds: 1, ended: 5.1}]": Injected,
		"intercepts: [{step: {hold: before}}], kills: [5], writes: [{fault: held, seconds: 1, ended: 4}]":   GaveUp,
		"intercepts: [{step: {hold: before}}], kills: [5], writes: [{fault: held, seconds: 6, ended: 7}]":   NoWrite,
		"intercepts: [{step: {lag: 1}}], writes: [{fault: lag}], watched: true":                             Injected,
		"intercepts: [{step: {hold: after, for: 1}}], calls: [{fault: held}]":                               Injected,
		"intercepts: [{step: {call: Make, loseReply: true}}], calls: [{code: 200}]":                         NoWrite,
		"intercepts: [{step: {lag: 1}}], writes: [{fault: lag}]":                                            NotWatched,
	} {
		if got := InjectionOf(read(t, fields)); got != want {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}

// The files in testdata are histories that repro check kept of real providers. Each is named
// PROVIDER.RULE, after what it shows.
func TestRecordedHistories(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.json")
	if len(files) < 4 {
		t.Fatalf("found only %v", files)
	}
	for _, file := range files {
		h, err := history.Load(file)
		if err != nil {
			t.Fatal(err)
		}
		found := Symptoms(h)
		if len(found) == 0 || found[0].Name != strings.Split(filepath.Base(file), ".")[1] || InjectionOf(h) != Injected {
			t.Errorf("%s shows %+v, and %s", file, found, InjectionOf(h))
		}
	}
}
