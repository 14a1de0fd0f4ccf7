package plan

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Model is what the clean runs agree on.
type Model struct {
	scenario.Expected
	took map[Phase]time.Duration
	pace Pace
	// isListed says that the cloud has listed the external resources, even if Externals no longer counts them.
	isListed bool
	// atReady has each resource's fields before its update.
	atReady []scenario.FieldValues
	// These are the requests that can meet a fault: writes, and calls that change the cloud or read it.
	writes, changes, reads []Fault
	// sinceStart is how long after a run's start each comes, and sincePhase how long after its phase's.
	sinceStart, sincePhase map[Fault]time.Duration
}

// Learn keeps what each of some clean runs did. So a field that varies between them, or
// from one reconcile to the next, is masked, and none is masked by its name.
func Learn(runs []history.History) *Model {
	m := modelOf(runs[0])
	m.pace = MeasurePace(runs)
	for _, h := range runs[1:] {
		other := modelOf(h)
		m.Externals = min(m.Externals, other.Externals)
		rare := func(f Fault) bool {
			_, came := other.sinceStart[f]
			return !came
		}
		m.writes = slices.DeleteFunc(m.writes, rare)
		m.changes = slices.DeleteFunc(m.changes, rare)
		m.reads = slices.DeleteFunc(m.reads, rare)
		for ph, took := range other.took {
			m.took[ph] = max(m.took[ph], took)
		}
		for i, theirs := range other.Resources {
			ours := &m.Resources[i]
			ours.Creates = min(ours.Creates, theirs.Creates)
			ours.Calls.Reads = slices.Compact(slices.Sorted(slices.Values(slices.Concat(ours.Calls.Reads, theirs.Calls.Reads))))
			ours.Calls.Creates = max(ours.Calls.Creates, theirs.Calls.Creates)
			ours.Calls.SeesDeletion = ours.Calls.SeesDeletion && theirs.Calls.SeesDeletion
			keepAgreed(ours.Fields, theirs.Fields)
			keepAgreed(ours.Update, theirs.Update)
			keepAgreed(m.atReady[i], other.atReady[i])
			ours.SecretKeys = slices.DeleteFunc(ours.SecretKeys,
				func(key string) bool { return !slices.Contains(theirs.SecretKeys, key) })
		}
	}
	return m
}

// KeepFieldsOf masks the fields on which one more clean run does not agree.
func (m *Model) KeepFieldsOf(h history.History) {
	for i, theirs := range modelOf(h).Resources {
		keepAgreed(m.Resources[i].Fields, theirs.Fields)
	}
}

// withoutFields returns a copy that compares no field.
func (m *Model) withoutFields() *Model {
	bare := *m
	bare.Resources = slices.Clone(m.Resources)
	for i := range bare.Resources {
		bare.Resources[i].Fields = nil
	}
	return &bare
}

// only returns a copy for a run with some of the resources, which makes none of their updates.
func (m *Model) only(resources []kube.Key) *Model {
	part := m.withoutFields()
	part.Resources = slices.DeleteFunc(part.Resources,
		func(r scenario.ExpectedResource) bool { return !slices.Contains(resources, r.Object) })
	for i := range part.Resources {
		part.Resources[i].Update = nil
	}
	if len(part.Resources) < len(m.Resources) {
		part.Externals = 0 // It is not known how many of them are theirs.
	}
	part.isListed = m.Externals > 0
	return part
}

// beforeUpdate returns a copy that compares only the fields which an update leaves as they are.
func (m *Model) beforeUpdate() *Model {
	before := m.withoutFields()
	for i, r := range m.Resources {
		before.Resources[i].Update = nil
		before.Resources[i].Fields = maps.Clone(r.Fields)
		keepAgreed(before.Resources[i].Fields, m.atReady[i])
	}
	return before
}

// Requests counts the writes and the changes to the cloud in a life.
func (m *Model) Requests() (writes, changes int) { return len(m.writes), len(m.changes) }

func keepAgreed(fields, other scenario.FieldValues) {
	maps.DeleteFunc(fields, func(path, value string) bool { return other[path] != value })
}

// Masked returns one of a run's keys as a plan has it.
func Masked(h history.History, key kube.Key) kube.Key {
	return replaceIn(key, h.RunName(), examples.Run)
}

// Unmasked undoes that.
func Unmasked(h history.History, key kube.Key) kube.Key {
	return replaceIn(key, examples.Run, h.RunName())
}

func replaceIn(key kube.Key, old, with string) kube.Key {
	if old != "" && with != "" {
		key.Namespace = strings.ReplaceAll(key.Namespace, old, with)
		key.Name = strings.ReplaceAll(key.Name, old, with)
	}
	return key
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

func modelOf(h history.History) *Model {
	m := &Model{
		took:       map[Phase]time.Duration{},
		sinceStart: map[Fault]time.Duration{},
		sincePhase: map[Fault]time.Duration{},
	}
	ready, idle, steady := h.Last(scenario.Ready), h.Last(scenario.Idle), h.Last(scenario.Steady)
	if ready.Cloud != nil {
		m.Externals = len(ready.Cloud.Externals)
	}
	for _, want := range h.Expected.Resources {
		o := cmp.Or(steady.Get(want.Object), &kube.Object{})
		r := scenario.ExpectedResource{
			Object: Masked(h, want.Object), Creates: h.Count("create", want.Object, ready.Seconds),
			Update: maps.Clone(want.Update), Fields: judge.Fields(h, o), SecretKeys: judge.SecretKeys(steady, o),
			Calls: judge.LearnCalls(h, want.Object),
		}
		keepAgreed(r.Fields, judge.Fields(h, cmp.Or(idle.Get(want.Object), o)))
		keepAgreed(r.Update, r.Fields)
		m.Resources = append(m.Resources, r)
		m.atReady = append(m.atReady, judge.Fields(h, cmp.Or(ready.Get(want.Object), &kube.Object{})))
	}
	m.learnRequests(h)
	return m
}

func (m *Model) learnRequests(h history.History) {
	// An intercept step starts each phase.
	phases := []Phase{Creating, Updating, Resting, Deleting}
	ends := []history.Checkpoint{
		h.Last(scenario.Ready), h.Last(scenario.Updated), h.Last(scenario.Steady), h.Last(scenario.Deleted),
	}
	if ends[1].Name == "" {
		phases = slices.Delete(phases, 1, 2)
		ends = slices.Delete(ends, 1, 2)
	}
	for i, ph := range phases {
		m.took[ph] = seconds(ends[i].Seconds - h.Intercepts[i].Seconds)
	}
	add := func(list *[]Fault, f Fault, step int, at float64) {
		f.Object = Masked(h, kube.Key{Name: f.Object}).Name
		if f.Nth <= len(ordinals) && !strings.HasSuffix(f.Object, scenario.SecondSuffix) && !slices.Contains(*list, f) {
			*list = append(*list, f)
			m.sinceStart[f] = seconds(at)
			m.sincePhase[f] = seconds(at - h.Intercepts[step].Seconds)
		}
	}
	for _, w := range h.Writes {
		if step := max(w.Intercept, 1) - 1; phases[step] != Resting && !w.IsToConfig() {
			kind, name := w.For()
			add(&m.writes, Fault{Phase: phases[step], Intercept: scenario.Intercept{
				Verb: w.Verb, Group: w.Group, Resource: w.Resource, Kind: kind, Object: name, Nth: w.Nth,
			}}, step, w.Seconds)
		}
	}
	for _, c := range h.Calls {
		step := max(c.Intercept, 1) - 1
		reads := m.Of(Masked(h, c.Object)).Calls.Reads
		f := Fault{Phase: phases[step], Intercept: scenario.Intercept{
			Call: c.Name, Kind: c.Object.Kind, Object: c.Object.Name, Nth: c.Nth,
		}}
		switch isChange := c.IsChange(reads); {
		case len(reads) == 0 && c.Method == http.MethodPost && c.Nth > 1: // It may be a read, which each poll repeats.
		case isChange && f.Phase != Resting && c.Nth <= mostRepeatedCalls:
			add(&m.changes, f, step, c.Seconds)
		case !isChange && c.Nth == 1 && f.Phase != Updating:
			f.afterGrace = f.Phase != Creating
			add(&m.reads, f, step, c.Seconds)
		}
	}
}

// mostRepeatedCalls is how many changes of one sort meet a fault in a phase.
const mostRepeatedCalls = 2
