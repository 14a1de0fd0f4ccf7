package check

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func family(t *testing.T, more ...string) *examples.Examples {
	t.Helper()
	crds, err := plane.ReadCRDs(os.DirFS("../../../package/crds"))
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, name := range append([]string{"family.yaml", "id.yaml"}, more...) {
		paths = append(paths, "../../../examples/check/"+name)
	}
	folder, err := examples.Load(paths, crds, nil)
	if err != nil {
		t.Fatal(err)
	}
	e, err := folder.Copies(false)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestEachPlanAndEachReplayIsAScenario(t *testing.T) {
	w := planner{Examples: family(t)}
	w.model = &model{
		Expected: w.wanted(), took: map[phase]time.Duration{create: time.Second},
		writes:  []fault{{phase: update, Intercept: scenario.Intercept{Verb: "update", Resource: "resources", Nth: 2}}},
		changes: []fault{{phase: create, Intercept: scenario.Intercept{Call: "POST /a/*", Nth: 1}}},
		reads:   []fault{{phase: rest, Intercept: scenario.Intercept{Call: "Get", Nth: 1}, afterGrace: true}},
	}
	w.model.Resources[0].Fields = scenario.FieldValues{"spec.a": `it's "${quoted}"`, "spec.b": "", "spec.c": "later"}
	for name, want := range map[string]int{
		Settles: 1, Policies: 3, NamespaceDeletion: 2, ConfigInUse: 6, Crash: 4, APIErrors: 5, StaleCache: 1,
		CloudErrors: 13, Import: 3, Upgrade: 5,
	} {
		plans, _ := w.plans(name)
		if len(plans) != want {
			t.Errorf("%s has %d plans, want %d", name, len(plans), want)
		}
		for _, p := range plans {
			s, err := p.whole(nil)
			if err != nil || s.HasFixedNames() || s.Restarts() != slices.Contains([]string{Crash, Import, Upgrade}, name) {
				t.Fatalf("when it %s: %v\n%s", p.does, err, s.Source)
			}
			s, err = p.replay(name, judge.Symptom{Rule: judge.Differs, Fields: []string{"spec.a"}}, nil)
			last := len(s.Provoke) - 1
			if err != nil || s.Provoke[last].Checkpoint == "" ||
				len(s.Expected.Resources[0].Fields) != 1 || len(p.expected.Resources[0].Fields) != 3 {
				t.Errorf("when it %s: %v\n%s", p.does, err, s.Source)
			}
		}
	}
}

func TestNoWaitOfAFaultyLifeWakesAProviderThatPolls(t *testing.T) {
	w := planner{Examples: family(t), model: &model{}, polls: true}
	for _, step := range w.life(APIErrors, "", fault{phase: create, Intercept: scenario.Intercept{Refuse: 500}}).steps {
		if step.Wake != "" || step.Repeat > 0 {
			t.Errorf("it has the step %+v", step)
		}
	}
}

func read(t *testing.T, fields string) (h history.History) {
	t.Helper()
	if err := yaml.UnmarshalStrict([]byte("{"+fields+"}"), &h); err != nil {
		t.Fatalf("%s: %v", fields, err)
	}
	return h
}

func TestOnlyWhatVariesIsMasked(t *testing.T) {
	clean := func(run, made string) history.History {
		state := func(name string, reconciles int) string {
			return fmt.Sprintf(`{name: %s,
  resources: [{apiVersion: a.org/v1, kind: Thing, metadata: {name: %s}, status: {atProvider: {
  runtime: go, engineVersion: "8", format: x, arn: "arn:aws:iam::123456789012:role/%[2]s", made: "%s", polled: %d}}}]}`,
				name, run, made, reconciles)
		}
		return read(t, "unique: ["+run+"], expected: {resources: [{object: {group: a.org, kind: Thing, name: "+run+"}}]}, "+
			"intercepts: [{}, {}, {}], checkpoints: ["+state("ready", 1)+", "+
			state("idle", 1)+", "+state("steady", 2)+", {name: deleted}]")
	}
	got := learn([]history.History{clean("run-1", "10:00:01"), clean("run-2", "10:00:02")}).Resources[0]
	want := scenario.FieldValues{
		"status.atProvider.runtime": "go", "status.atProvider.engineVersion": "8", "status.atProvider.format": "x",
		"status.atProvider.arn": "arn:aws:iam::123456789012:role/<run>",
	}
	if !maps.Equal(got.Fields, want) || got.Object.Name != examples.Run {
		t.Errorf("got %+v", got)
	}
}

func TestEachKindWithOneNameMeetsItsOwnFaults(t *testing.T) {
	w := planner{Examples: family(t, "pet.yaml")}
	const id, pet = "kind: ID, name: examplerun", "kind: Pet, name: examplerun"
	w.model = learn([]history.History{read(t, "unique: [run], intercepts: [{}, {}, {}], "+
		"writes: [{verb: update, resource: ids, nth: 1, "+id+"}, {verb: update, resource: pets, nth: 1, "+pet+"}], "+
		"calls: [{name: Tag, method: PUT, nth: 1, object: {"+id+"}}, {name: Tag, method: PUT, nth: 1, object: {"+pet+"}}]")})
	var got []string
	for _, p := range w.under(Crash, kills[:1], slices.Concat(w.model.writes, w.model.changes)) {
		got = append(got, p.resource.Kind+": "+strings.TrimPrefix(p.does, "killed the provider before the first "))
	}
	if want := []string{
		"ID: update of ids in the create of ID example", "Pet: update of pets in the create of Pet example",
		"ID: Tag in the create of ID example", "Pet: Tag in the create of Pet example",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWhatAnAttemptSays(t *testing.T) {
	const refused, unready = "intercepts: [{step: {refuse: 500}}], ", "{name: ready, " +
		"resources: [{apiVersion: a/v1, kind: A}]}"
	const held = "intercepts: [{step: {hold: before}}], kills: [5], writes: [{fault: held, ended: 4}]"
	for fields, want := range map[string]string{
		refused + "writes: [{fault: refused}], checkpoints: [{name: ready}]":                     "",
		refused + "writes: [{fault: refused}], checkpoints: [{}, " + unready + "]":               "not-ready",
		refused + "writes: [{fault: refused}], checkpoints: [" + unready + "]":                   "untested again",
		refused + "writes: [{fault: refused}], checkpoints: [{cloud: {error: down}}]":            "untested again",
		refused + "writes: [{fault: refused}], exits: [{status: exit 1}], checkpoints: [{}, {}]": "exit again",
		refused + "checkpoints: [{name: ready}]":                                                 "untested again",
		held + ", checkpoints: [{}, " + unready + "]":                                            "untested again",
	} {
		a := attempt{plan: &plan{fault: fault{phase: update}, prelude: 1, part: &part{planner: planner{model: &model{}}}}}
		a.Verdict, a.History = history.Reproduced, read(t, fields)
		var got []string
		found := a.assess()
		if found.symptom != nil {
			got = append(got, found.symptom.Name)
		}
		for word, is := range map[string]bool{"untested": found.untested != "", "again": found.again, "spare": found.spare} {
			if is {
				got = append(got, word)
			}
		}
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(strings.FieldsSeq(want))) {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}

func TestASuspectPassesOnlyIfItsReplaysEndRight(t *testing.T) {
	for _, c := range []struct {
		rule    *judge.Rule
		replays []history.Verdict
		want    judge.Verdict
	}{
		{judge.NotReady, []history.Verdict{history.NotReproduced, history.NotReproduced}, judge.Pass},
		{judge.NotReady, []history.Verdict{history.Error, history.Error}, judge.Unknown},
		{judge.NotReady, []history.Verdict{history.NotReproduced, history.Reproduced}, judge.Unknown},
		{judge.NotReady, nil, judge.Unknown},
		{judge.Duplicate, []history.Verdict{history.NotReproduced, history.NotReproduced}, judge.Unknown},
		{judge.Leak, []history.Verdict{history.NotReproduced, history.NotReproduced}, judge.Unknown},
		{judge.CreatePending, []history.Verdict{history.NotReproduced, history.Reproduced}, judge.Pass},
	} {
		s := &suspect{symptom: judge.Symptom{Rule: c.rule}}
		for _, verdict := range c.replays {
			s.replays = append(s.replays, &attempt{Outcome: play.Outcome{Result: history.Result{Verdict: verdict}}})
		}
		if got, _ := unconfirmed([]*suspect{s}); got != c.want {
			t.Errorf("%s with the replays %v is %s", c.rule.Name, c.replays, got)
		}
	}
}

func TestStatus(t *testing.T) {
	failing := Result{Check: Crash, Verdict: judge.Fail, Findings: []Finding{
		{Name: "crash-create-pending", Verdict: judge.Pass, Known: "create-pending"},
		{Name: "crash-duplicate-after-restart", Verdict: judge.Fail, Known: "duplicate-after-restart"},
		{Name: "crash-leak.vpc", Verdict: judge.Fail},
	}}
	blind := failing
	blind.note(judge.Unknown, nil, "it cannot see")
	partly := []Result{{Verdict: judge.Pass}, {Verdict: judge.Unknown}}
	for _, c := range []struct {
		results []Result
		allow   string
		strict  bool
		want    int
	}{
		{partly, "", false, 0}, {partly, "", true, 2},
		{[]Result{{Verdict: judge.Pass}, {Verdict: judge.Skipped}}, "", true, 0},
		{[]Result{{Verdict: judge.Skipped}, {Verdict: judge.Unknown}}, "", false, 2},
		{append(partly, failing), "", true, 1},
		{[]Result{failing}, "create-pending duplicate-after-restart", false, 1},
		{[]Result{failing}, "crash-leak", false, 1},
		{[]Result{failing}, "crash-leak.role duplicate-after-restart", false, 1},
		{[]Result{failing}, "crash-leak.vpc duplicate-after-restart", false, 0},
		{[]Result{failing}, "crash-leak crash-duplicate-after-restart", false, 0},
		{[]Result{failing}, Crash, true, 0}, {[]Result{blind}, Crash, true, 2},
	} {
		if Allow(c.results, strings.Fields(c.allow)); Status(c.results, c.strict) != c.want {
			t.Errorf("%+v: want status %d", c, c.want)
		}
	}
}

func TestTheCountOfCopiesFollowsTheChecks(t *testing.T) {
	if got := Copies(family(t), []string{Lifecycle}, false); got != 3*cleanRuns {
		t.Errorf("three resources make %d copies", got)
	}
	if apart, together := Copies(family(t), Usual, true), Copies(family(t), Usual, false); apart >= together {
		t.Errorf("they make %d copies in parts, and %d together", apart, together)
	}
}

func TestACheckAppliesIfItDoesToAnyResource(t *testing.T) {
	r := newResult(Import, family(t))
	for i, own := range r.Resources {
		if r.note(judge.Skipped, []kube.Key{own.Key}, "no policies"); (r.Verdict == judge.Skipped) != (i == 2) {
			t.Errorf("with %d of 3 resources skipped, the check is %s", i+1, r.Verdict)
		}
	}
}
