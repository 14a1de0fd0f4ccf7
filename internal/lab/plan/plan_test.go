package plan

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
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
	w := Planner{Examples: family(t)}
	w.Model = &Model{
		Expected: w.wanted(), took: map[Phase]time.Duration{Creating: time.Second},
		writes:  []Fault{{Phase: Updating, Intercept: scenario.Intercept{Verb: "update", Resource: "resources", Nth: 2}}},
		changes: []Fault{{Phase: Creating, Intercept: scenario.Intercept{Call: "POST /a/*", Nth: 1}}},
		reads:   []Fault{{Phase: Resting, Intercept: scenario.Intercept{Call: "Get", Nth: 1}, afterGrace: true}},
	}
	w.Model.Resources[0].Fields = scenario.FieldValues{"spec.a": `it's "${quoted}"`, "spec.b": "", "spec.c": "later"}
	differs := judge.Symptom{Rule: judge.Differs, Fields: []string{"spec.a"}}
	for name, want := range map[string]int{
		Settles: 1, Policies: 3, NamespaceDeletion: 2, ConfigInUse: 6, Crash: 4, APIErrors: 5, StaleCache: 1,
		CloudErrors: 13, Import: 3, Upgrade: 5,
	} {
		plans, _ := w.Plans(name)
		if len(plans) != want {
			t.Errorf("%s has %d plans, want %d", name, len(plans), want)
		}
		for _, p := range plans {
			file, err := p.File(nil)
			s := file.Scenario
			if err != nil || s.HasFixedNames() || s.Restarts() != slices.Contains([]string{Crash, Import, Upgrade}, name) {
				t.Fatalf("when it %s: %v\n%s", p.Does, err, s.Source)
			}
			s, err = p.ReplayFile(Replay{Finding: name + ".kind", Symptom: differs, Checkpoints: 1}, nil)
			if err != nil {
				t.Fatalf("when it %s: %v", p.Does, err)
			}
			compares := len(s.Expected.Resources[0].Fields) == 1 && len(p.expected.Resources[0].Fields) == 3
			if s.Provoke[len(s.Provoke)-1].Checkpoint == "" || compares == (name == Import || name == Upgrade) {
				t.Errorf("when it %s: %v\n%s", p.Does, err, s.Source)
			}
		}
	}
}

func TestNoWaitOfAFaultyLifeWakesAProviderThatPolls(t *testing.T) {
	w := Planner{Examples: family(t), Model: &Model{}, Setting: Setting{Polls: true}}
	for _, step := range w.life(APIErrors, "", Fault{Phase: Creating, Intercept: scenario.Intercept{Refuse: 500}}).steps {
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
	got := Learn([]history.History{clean("run-1", "10:00:01"), clean("run-2", "10:00:02")}).Resources[0]
	want := scenario.FieldValues{
		"status.atProvider.runtime": "go", "status.atProvider.engineVersion": "8", "status.atProvider.format": "x",
		"status.atProvider.arn": "arn:aws:iam::123456789012:role/<run>",
	}
	if !maps.Equal(got.Fields, want) || got.Object.Name != examples.Run {
		t.Errorf("got %+v", got)
	}
}

func TestEachKindWithOneNameMeetsItsOwnFaults(t *testing.T) {
	w := Planner{Examples: family(t, "pet.yaml")}
	const id, pet = "kind: ID, name: examplerun", "kind: Pet, name: examplerun"
	w.Model = Learn([]history.History{read(t, "unique: [run], intercepts: [{}, {}, {}], "+
		"writes: [{verb: update, resource: ids, nth: 1, "+id+"}, {verb: update, resource: pets, nth: 1, "+pet+"}], "+
		"calls: [{name: Tag, method: PUT, nth: 1, object: {"+id+"}}, {name: Tag, method: PUT, nth: 1, object: {"+pet+"}}]")})
	var got []string
	for _, p := range w.under(Crash, kills[:1], slices.Concat(w.Model.writes, w.Model.changes)) {
		got = append(got, p.Target.Kind+": "+strings.TrimPrefix(p.Does, "killed the provider before the first "))
	}
	if want := []string{
		"ID: update of ids in the create of ID example", "Pet: update of pets in the create of Pet example",
		"ID: Tag in the create of ID example", "Pet: Tag in the create of Pet example",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestFindingsWithLongNamesGetScenariosOfTheirOwn(t *testing.T) {
	const start = "namespace-deletion-credentials-swept.securitygroup"
	a, b := scenarioName(start), scenarioName(start+"ingressrule")
	if a == b || len(b) > 50 || strings.Contains(a+b, ".") {
		t.Errorf("got %s and %s", a, b)
	}
}
