package check

import (
	"cmp"
	"maps"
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
	// writes are those that can meet a fault.
	writes []fault
}

// learn keeps what each of some clean runs did. So a field that varies between them, or
// from one reconcile to the next, is masked, and none is masked by its name.
func learn(runs []history.History) *model {
	m := modelOf(runs[0])
	for _, h := range runs[1:] {
		other := modelOf(h)
		m.Externals = min(m.Externals, other.Externals)
		m.writes = slices.DeleteFunc(m.writes, func(f fault) bool { return !slices.Contains(other.writes, f) })
		for ph, took := range other.took {
			m.took[ph] = max(m.took[ph], took)
		}
		for i, theirs := range other.Resources {
			ours := &m.Resources[i]
			ours.Creates = min(ours.Creates, theirs.Creates)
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

func modelOf(h history.History) *model {
	m := &model{took: map[phase]time.Duration{}}
	ready, idle, steady := h.Last(scenario.Ready), h.Last(scenario.Idle), h.Last(scenario.Steady)
	if ready.Cloud != nil {
		m.Externals = len(ready.Cloud.Externals)
	}
	for _, want := range h.Expected.Resources {
		o := cmp.Or(steady.Get(want.Object), &kube.Object{})
		r := scenario.ExpectedResource{
			Object: masked(h, want.Object), Creates: h.Count("create", want.Object, ready.Seconds),
			Update: maps.Clone(want.Update), Fields: judge.Fields(h, o), SecretKeys: judge.SecretKeys(steady, o),
		}
		keepAgreed(r.Fields, judge.Fields(h, cmp.Or(idle.Get(want.Object), o)))
		keepAgreed(r.Update, r.Fields)
		m.Resources = append(m.Resources, r)
	}
	// An intercept step starts each phase, and also the reconcile between the last two, which is in none.
	phases := []phase{create, update, "", deletion}
	ends := []history.Checkpoint{ready, h.Last(scenario.Updated), steady, h.Last(scenario.Deleted)}
	if ends[1].Name == "" {
		phases, ends = slices.Delete(phases, 1, 2), slices.Delete(ends, 1, 2)
	}
	for i, ph := range phases {
		m.took[ph] = time.Duration((ends[i].Seconds - h.Intercepts[i].Seconds) * float64(time.Second))
	}
	for _, w := range h.Writes {
		if ph := phases[max(w.Intercept, 1)-1]; ph != "" && w.Nth <= len(ordinals) && !isOfAConfig(w) {
			object := masked(h, kube.Key{Name: cmp.Or(w.Owner, w.Name)}).Name
			m.writes = append(m.writes,
				fault{ph, scenario.Intercept{Verb: w.Verb, Group: w.Group, Resource: w.Resource, Object: object, Nth: w.Nth}})
		}
	}
	return m
}

// isOfAConfig picks out a config's count of its users, which is no part of a resource's life.
func isOfAConfig(w history.Write) bool { return strings.Contains(w.Resource+"/", "providerconfigs/") }

// sharedExternal returns a resource whose copies in two clean runs stand for one external resource.
func sharedExternal(a, b history.History) (resource kube.Key, found bool) {
	identity := func(h history.History, key kube.Key) map[string]string {
		o := h.Last(scenario.Ready).Get(key)
		if o == nil || !crossplane.Healthy(o) || !crossplane.DeletesExternal(o) {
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
