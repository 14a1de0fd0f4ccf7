package conclusion

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// These tests play no run. They write the history that a provider would leave, with or without a trouble.

var copiesOfID = sync.OnceValues(func() (*examples.Examples, error) {
	crds, err := plane.ReadCRDs(os.DirFS("../../../package/crds"))
	if err != nil {
		return nil, err
	}
	folder, err := examples.Load([]string{"../../../examples/check/id.yaml"}, crds, nil)
	if err != nil {
		return nil, err
	}
	return folder.Copies(false)
})

func setupFor(t *testing.T, checks ...string) Setup {
	t.Helper()
	e, err := copiesOfID()
	if err != nil {
		t.Fatal(err)
	}
	return Setup{Examples: e, Setting: plan.Setting{Polls: true}, Checks: checks}
}

// A trouble is what goes wrong in one simulated run.
type trouble string

const (
	none         trouble = ""
	notReady     trouble = "not-ready"
	duplicate    trouble = "duplicate"
	renamed      trouble = "renamed"
	leak         trouble = "leak"
	notDeleted   trouble = "not-deleted"
	restless     trouble = "restless"
	panics       trouble = "panic"
	exits        trouble = "exit"
	wedges       trouble = "wedges at create-pending"
	noFault      trouble = "the fault does not fire"
	noReconcile  trouble = "no reconcile is seen"
	noCreate     trouble = "Ready with no create"
	cloudIsDead  trouble = "the cloud does not answer"
	notImported  trouble = "not-imported"
	findsNothing trouble = "finds-nothing"
	importWrites trouble = "import-changes"
)

// A simulation is one run.
type simulation struct {
	h       history.History
	key     kube.Key
	trouble trouble
	now     float64
	isGone  bool
}

func newSimulation(run string, file scenario.Scenario, resource kube.Key) *simulation {
	s := &simulation{h: history.History{Unique: []string{run}, Watched: true}}
	s.key = plan.Unmasked(s.h, resource)
	s.h.Expected = file.Expected
	s.h.Expected.Resources = slices.Clone(file.Expected.Resources)
	s.h.Expected.Resources[0].Object = s.key
	return s
}

func (s *simulation) moment() history.Moment { return history.Moment{Seconds: s.now, Object: s.key} }

func (s *simulation) write(resource, fault string) {
	w := history.Write{
		Seconds: s.now, Ended: s.now + 0.1, Intercept: len(s.h.Intercepts), Nth: 1, Code: 200, Fault: fault,
		Verb: "update", Group: s.key.Group, Kind: s.key.Kind, Name: s.key.Name, Resource: resource,
	}
	if s.trouble != noCreate {
		w.CreatePending = "then"
	}
	s.h.Writes = append(s.h.Writes, w)
}

// take takes some steps. If it stops at a symptom, it does so as a check's run would.
func (s *simulation) take(steps []scenario.Step, stops func(history.History) bool) {
	for _, step := range steps {
		s.now++
		switch {
		case step.Intercept != nil:
			s.h.Intercepts = append(s.h.Intercepts, history.Intercept{Seconds: s.now, Step: *step.Intercept})
			if step.Intercept.HasFault() && s.trouble != noFault {
				s.write("ids", "refused")
			}
		case step.Apply != "":
			s.write("ids", "")
			s.breakDown()
		case step.Patch != "" && strings.Contains(string(step.With.JSON()), "forProvider"):
			s.update()
		case step.Wake != "":
			s.h.Wakes = append(s.h.Wakes, s.moment())
			s.reconcile()
		case step.Delete != "":
			s.h.Deletions = append(s.h.Deletions, s.moment())
			s.isGone = s.trouble != notDeleted
		case step.Import != "":
			s.importAs(step.Import)
		case step.Checkpoint != "":
			s.h.Checkpoints = append(s.h.Checkpoints, s.checkpoint(step))
			if stops(s.h) {
				return
			}
		}
	}
}

func (s *simulation) breakDown() {
	ready := []kube.Condition{{Type: "Ready", Status: "True"}}
	switch s.trouble {
	case panics:
		s.h.Panics = append(s.h.Panics, history.Panic{Seconds: s.now, Line: "boom"})
	case exits:
		s.h.Exits = append(s.h.Exits, history.Exit{Seconds: s.now, Status: "exit status 1"})
	case renamed:
		s.h.States = append(s.h.States,
			history.State{Moment: s.moment(), ExternalName: "a", Conditions: ready},
			history.State{Moment: s.moment(), ExternalName: "b", Conditions: ready})
	case cloudIsDead:
		s.h.Calls = append(s.h.Calls, history.Call{Moment: s.moment(), Name: "Make", Unanswered: true, Error: "EOF"})
	}
}

// update takes an edit, and then polls twice.
func (s *simulation) update() {
	s.h.Edits = append(s.h.Edits, s.moment())
	s.now++
	s.h.Operations = append(s.h.Operations, history.Operation{Moment: s.moment(), Verb: "update"})
	for range 2 {
		s.now += 3
		s.write("ids/status", "")
	}
	s.now++
}

func (s *simulation) reconcile() {
	if s.trouble != noReconcile {
		s.write("ids/status", "")
	}
	if s.trouble == restless {
		s.h.Operations = append(s.h.Operations, history.Operation{Moment: s.moment(), Verb: "update"})
	}
}

func (s *simulation) importAs(as scenario.Import) {
	second := s.object("")
	if s.isGone || s.trouble == notImported {
		second = s.object("external resource does not exist")
	}
	s.h.Imports = append(s.h.Imports, history.Import{Moment: s.moment(), Ended: s.now + 0.5, As: as, Second: second})
	if s.trouble == importWrites && as == scenario.Manage {
		moment := history.Moment{Seconds: s.now + 0.1, Object: history.SecondOf(s.key)}
		s.h.Operations = append(s.h.Operations, history.Operation{Moment: moment, Verb: "update"})
	}
}

func (s *simulation) object(failure string) *kube.Object {
	conditions := "{type: Ready, status: 'True'}, {type: Synced, status: 'True'}"
	if failure != "" {
		conditions = "{type: Synced, status: 'False', message: " + failure + "}"
	}
	objects, _ := kube.Decode(fmt.Appendf(nil, // The text is the test's own.
		"{apiVersion: %s/v1, kind: %s, metadata: {name: %q, namespace: %q}, status: {conditions: [%s]}}",
		s.key.Group, s.key.Kind, s.key.Name, s.key.Namespace, conditions))
	return objects[0]
}

func (s *simulation) checkpoint(step scenario.Step) history.Checkpoint {
	c := history.Checkpoint{Name: step.Checkpoint, Seconds: s.now, Cloud: &history.Listing{Covers: []kube.Key{s.key}}}
	if !s.isGone || s.trouble == leak {
		c.Cloud.Externals = []string{"first"}
	}
	if s.trouble == duplicate {
		c.Cloud.Externals = append(c.Cloud.Externals, "second")
	}
	switch {
	case s.isGone:
	case s.trouble == wedges:
		c.Resources = []*kube.Object{s.object(crossplane.CreateIncompleteWords)}
	case s.trouble == notReady || s.trouble == cloudIsDead || s.trouble == notDeleted && len(s.h.Deletions) > 0:
		c.Resources = []*kube.Object{s.object("denied")}
	case s.trouble == findsNothing:
		c.Resources = []*kube.Object{s.object("external resource does not exist")}
	default:
		c.Resources = []*kube.Object{s.object("")}
	}
	return c
}

// files saves each test the writing of a plan that another has written.
var files sync.Map

func fileOf(t *testing.T, task Task) scenario.Scenario {
	t.Helper()
	key := task.Plan.ID + task.Plan.Does
	if task.Replay != nil {
		key += fmt.Sprint(task.Replay.Checkpoints, task.Replay.GivesUp)
	}
	if known, found := files.Load(key); found {
		return known.(scenario.Scenario)
	}
	whole, err := task.Plan.File(nil)
	file := whole.Scenario
	file.Provoke = file.Provoke[:whole.Steps.To]
	if err == nil && task.Replay != nil {
		file, err = task.Plan.ReplayFile(*task.Replay, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	files.Store(key, file)
	return file
}

// playCheck loops as a check does. Each task has the trouble that a function gives it.
func playCheck(t *testing.T, setup Setup, troubleOf func(Task) trouble) (attempts []*Attempt) {
	t.Helper()
	for range 20 {
		next := OfCheck(setup, attempts).Next
		if len(next) == 0 {
			return attempts
		}
		for _, task := range next {
			file := fileOf(t, task)
			s := newSimulation(fmt.Sprint("run", len(attempts)), file, task.Plan.Resources[0])
			s.trouble = troubleOf(task)
			s.take(file.Provoke, hasSymptom)
			attempts = append(attempts, NewAttempt(task, Played{History: s.h, To: len(s.h.Checkpoints), EndsRun: true}))
		}
	}
	t.Fatal("the check does not end")
	return nil
}

// isTarget picks one plan of api-errors.
func isTarget(task Task) bool {
	return task.Plan.Check == plan.APIErrors && strings.HasPrefix(task.Plan.Does, "applied") &&
		task.Plan.Fault.Phase == plan.Creating
}

func resultNamed(t *testing.T, results []Check, name string) Check {
	t.Helper()
	i := slices.IndexFunc(results, func(c Check) bool { return c.Check == name })
	if i < 0 {
		t.Fatalf("there is no result %s in %+v", name, results)
	}
	return results[i]
}
