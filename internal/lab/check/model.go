package check

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A model is what the clean runs agree on.
type model struct {
	took map[phase]time.Duration
	// writes are where a fault can strike.
	writes []fault
	// externals is 0 where the cloud cannot be seen.
	externals, creates int
	// fields has the end state of each resource, by its selector and path.
	fields map[string]map[string]string
	// secrets has the keys, as CEL strings, of each connection Secret.
	secrets map[string][]string
}

// learn keeps what each of some clean runs did, and masks what varies between them.
func (e *Examples) learn(runs []play.Outcome) *model {
	m := e.modelOf(runs[0])
	for _, o := range runs[1:] {
		other := e.modelOf(o)
		m.externals, m.creates = min(m.externals, other.externals), min(m.creates, other.creates)
		m.writes = slices.DeleteFunc(m.writes, func(f fault) bool { return !slices.Contains(other.writes, f) })
		for ph, took := range other.took {
			m.took[ph] = max(m.took[ph], took)
		}
		for object, fields := range m.fields {
			maps.DeleteFunc(fields, func(path, value string) bool { return other.fields[object][path] != value })
		}
		maps.DeleteFunc(m.secrets, func(name string, keys []string) bool { return !slices.Equal(keys, other.secrets[name]) })
	}
	return m
}

func (e *Examples) modelOf(o play.Outcome) *model {
	m := &model{took: map[phase]time.Duration{}, fields: map[string]map[string]string{}, secrets: map[string][]string{}}
	m.externals, m.creates = int(number(o, "externals")), int(number(o, "creates"))
	phases, last := []phase{create, update, deletion}, 0.0
	if len(e.updates) == 0 {
		phases = []phase{create, deletion}
	}
	for _, ph := range phases {
		m.took[ph], last = time.Duration((number(o, string(ph))-last)*float64(time.Second)), number(o, string(ph))
	}
	counts := map[fault]int{}
	for _, entry := range history.All[history.Wrote](o.History) {
		w := entry.Fact
		at := fault{phases[max(w.Intercept, 1)-1], scenario.Intercept{Verb: w.Verb, Resource: w.Resource, Object: strings.ReplaceAll(cmp.Or(w.Owner, w.Name), o.Name, run)}}
		if counts[at]++; counts[at] <= len(ordinals) && !isOfAConfig(w) {
			at.Nth = counts[at]
			m.writes = append(m.writes, at)
		}
	}
	for _, now := range e.stateOf(o) {
		if e.kind(now).role == crossplane.Managed {
			m.fields[selector(now)] = leaves(fieldsOf(now, "spec"), "spec")
			maps.Copy(m.fields[selector(now)], leaves(fieldsOf(now, "status", "atProvider"), "status.atProvider"))
			maps.DeleteFunc(m.fields[selector(now)], func(path, value string) bool { return changesWithTime.MatchString(path + "=" + value) })
		} else if slices.ContainsFunc(e.resources(), func(r *kube.Object) bool { return connectionSecret(r).Name == now.GetName() }) {
			for _, key := range slices.Sorted(maps.Keys(fieldsOf(now, "data"))) {
				if kube.String(now, "data", key) != "" {
					m.secrets[now.GetName()] = append(m.secrets[now.GetName()], quote(key))
				}
			}
		}
	}
	return m
}

// isOfAConfig picks out a config's count of its users, which is no part of a resource's life.
func isOfAConfig(w history.Wrote) bool { return strings.Contains(w.Resource+"/", "providerconfigs/") }

// changesWithTime matches fields on which clean runs agree only because they ran at once, or
// made the same number of writes. It matches the run's name too.
var changesWithTime = regexp.MustCompile(`(?i)(time|date|stamp|version|generation|revision|etag|At)=|=.*(\d\d:\d\d:\d\d|\d{4}-\d\d-\d\d|\d{10}|` + run + `)`)

func number(o play.Outcome, name string) float64 {
	if o.Saved[name] == nil {
		return 0
	}
	if n, ok := o.Saved[name].Value().(int64); ok {
		return float64(n)
	}
	seconds, _ := o.Saved[name].Value().(float64)
	return seconds
}

// stateOf returns the objects as they were before the deletion, with the run's name masked.
func (e *Examples) stateOf(o play.Outcome) (state []*kube.Object) {
	for _, now := range scenario.ObjectsIn(o.Saved["state"]) {
		state = append(state, &kube.Object{Object: kube.MapStrings(now.Object, func(_ []string, s string) string { return strings.ReplaceAll(s, o.Name, run) })})
	}
	return state
}

func fieldsOf(o *kube.Object, path ...string) map[string]any {
	value, _ := kube.Field(o, path...)
	fields, _ := value.(map[string]any)
	return fields
}

// leaves returns the short values below some fields, as field() in an expression gives them.
func leaves(fields map[string]any, path string) map[string]string {
	all := map[string]string{}
	for name, value := range fields {
		text, isText := value.(string)
		if !isText {
			b, _ := json.Marshal(value) // It was read from JSON.
			text = string(b)
		}
		if inner, ok := value.(map[string]any); strings.Contains(name, ".") || value == nil {
			continue
		} else if ok {
			maps.Copy(all, leaves(inner, path+"."+name))
		} else if len(path+name+text) < 150 && !strings.ContainsAny(name+text, "{}") {
			all[path+"."+name] = text
		}
	}
	return all
}

var identifying = regexp.MustCompile(`(?i)\.(id|uid|arn)$`)

// shared names a resource whose copies in two clean runs stand for one external resource, or returns "".
func (e *Examples) shared(a, b play.Outcome) string {
	identities := func(o play.Outcome) map[string]map[string]string {
		all := map[string]map[string]string{}
		for _, now := range scenario.ObjectsIn(o.Saved["state"]) {
			if e.kind(now).role == crossplane.Managed && crossplane.DeletesExternal(now) {
				ids := leaves(fieldsOf(now, "status", "atProvider"), "")
				if maps.DeleteFunc(ids, func(path, _ string) bool { return !identifying.MatchString(path) }); len(ids) == 0 {
					ids[""] = cmp.Or(kube.Annotation(now, crossplane.ExternalName), o.Name)
				}
				all[now.GetKind()+" "+strings.TrimSuffix(now.GetName(), "-"+o.Name)] = ids
			}
		}
		return all
	}
	theirs := identities(b)
	for name, ids := range identities(a) {
		if maps.Equal(ids, theirs[name]) {
			return name
		}
	}
	return ""
}
