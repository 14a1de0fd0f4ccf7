package check

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A model is what the clean runs agree on.
type model struct {
	scenario.Expected
	took map[phase]time.Duration
	// These are the requests that can meet a fault: writes, and calls that change the cloud or read it.
	writes, changes, reads []fault
	// comesAt is how long after a run's start each comes, and comesIn how long after its phase's.
	comesAt, comesIn map[fault]time.Duration
}

// learn keeps what each of some clean runs did. So a field that varies between them, or
// from one reconcile to the next, is masked, and none is masked by its name.
func learn(runs []history.History) *model {
	m := modelOf(runs[0])
	for _, h := range runs[1:] {
		other := modelOf(h)
		m.Externals = min(m.Externals, other.Externals)
		rare := func(f fault) bool { _, came := other.comesAt[f]; return !came }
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
			ours.SecretKeys = slices.DeleteFunc(ours.SecretKeys,
				func(key string) bool { return !slices.Contains(theirs.SecretKeys, key) })
		}
	}
	return m
}

func keepAgreed(fields, other scenario.FieldValues) {
	maps.DeleteFunc(fields, func(path, value string) bool { return other[path] != value })
}

// masked returns one of a run's keys as a plan has it.
func masked(h history.History, key kube.Key) kube.Key {
	key.Namespace = strings.ReplaceAll(key.Namespace, h.Unique[0], examples.Run)
	key.Name = strings.ReplaceAll(key.Name, h.Unique[0], examples.Run)
	return key
}

// unmasked undoes that.
func unmasked(h history.History, key kube.Key) kube.Key {
	key.Namespace = strings.ReplaceAll(key.Namespace, examples.Run, h.Unique[0])
	key.Name = strings.ReplaceAll(key.Name, examples.Run, h.Unique[0])
	return key
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

func modelOf(h history.History) *model {
	m := &model{took: map[phase]time.Duration{}, comesAt: map[fault]time.Duration{}, comesIn: map[fault]time.Duration{}}
	ready, idle, steady := h.Last(scenario.Ready), h.Last(scenario.Idle), h.Last(scenario.Steady)
	if ready.Cloud != nil {
		m.Externals = len(ready.Cloud.Externals)
	}
	for _, want := range h.Expected.Resources {
		o := cmp.Or(steady.Get(want.Object), &kube.Object{})
		r := scenario.ExpectedResource{
			Object: masked(h, want.Object), Creates: h.Count("create", want.Object, ready.Seconds),
			Update: maps.Clone(want.Update), Fields: judge.Fields(h, o), SecretKeys: judge.SecretKeys(steady, o),
			Calls: judge.LearnCalls(h, want.Object),
		}
		keepAgreed(r.Fields, judge.Fields(h, cmp.Or(idle.Get(want.Object), o)))
		keepAgreed(r.Update, r.Fields)
		m.Resources = append(m.Resources, r)
	}
	m.learnRequests(h)
	return m
}

func (m *model) learnRequests(h history.History) {
	// An intercept step starts each phase.
	phases := []phase{create, update, rest, deletion}
	ends := []history.Checkpoint{
		h.Last(scenario.Ready), h.Last(scenario.Updated), h.Last(scenario.Steady), h.Last(scenario.Deleted),
	}
	if ends[1].Name == "" {
		phases, ends = slices.Delete(phases, 1, 2), slices.Delete(ends, 1, 2)
	}
	for i, ph := range phases {
		m.took[ph] = seconds(ends[i].Seconds - h.Intercepts[i].Seconds)
	}
	add := func(list *[]fault, f fault, step int, at float64) {
		f.Object = masked(h, kube.Key{Name: f.Object}).Name
		if f.Nth <= len(ordinals) && !strings.HasSuffix(f.Object, scenario.SecondSuffix) && !slices.Contains(*list, f) {
			*list, m.comesAt[f], m.comesIn[f] = append(*list, f), seconds(at), seconds(at-h.Intercepts[step].Seconds)
		}
	}
	for _, w := range h.Writes {
		if step := max(w.Intercept, 1) - 1; phases[step] != rest && !isOfAConfig(w) {
			kind, name := w.For()
			add(&m.writes, fault{phase: phases[step], Intercept: scenario.Intercept{
				Verb: w.Verb, Group: w.Group, Resource: w.Resource, Kind: kind, Object: name, Nth: w.Nth,
			}}, step, w.Seconds)
		}
	}
	for _, c := range h.Calls {
		step, reads := max(c.Intercept, 1)-1, m.Of(masked(h, c.Object)).Calls.Reads
		f := fault{phase: phases[step], Intercept: scenario.Intercept{
			Call: c.Name, Kind: c.Object.Kind, Object: c.Object.Name, Nth: c.Nth,
		}}
		switch isChange := judge.IsChange(c, reads); {
		case len(reads) == 0 && c.Method == http.MethodPost && c.Nth > 1: // It may be a read, which each poll repeats.
		case isChange && f.phase != rest && c.Nth <= mostRepeatedCalls:
			add(&m.changes, f, step, c.Seconds)
		case !isChange && c.Nth == 1 && f.phase != update:
			f.afterGrace = f.phase != create
			add(&m.reads, f, step, c.Seconds)
		}
	}
}

// mostRepeatedCalls is how many changes of one sort meet a fault in a phase.
const mostRepeatedCalls = 2

// isOfAConfig picks out a config's count of its users, which is no part of a resource's life.
func isOfAConfig(w history.Write) bool { return strings.Contains(w.Resource+"/", "providerconfigs/") }

// sharedExternal returns a resource whose copies in two clean runs stand for one external resource.
func sharedExternal(a, b history.History) (resource kube.Key, found bool) {
	identity := func(h history.History, key kube.Key) map[string]string {
		o := h.Last(scenario.Ready).Get(key)
		if o == nil || !crossplane.AsAwaited(o) || !crossplane.DeletesExternal(o) {
			return map[string]string{"run": h.Unique[0]}
		}
		ids := crossplane.IDs(o)
		if len(ids) == 0 {
			ids["external name"] = cmp.Or(kube.Annotation(o, crossplane.ExternalName), h.Unique[0])
		}
		return ids
	}
	for i, r := range a.Expected.Resources {
		if len(b.Expected.Resources) > i && maps.Equal(identity(a, r.Object), identity(b, b.Expected.Resources[i].Object)) {
			return masked(a, r.Object), true
		}
	}
	return kube.Key{}, false
}
