package traffic

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// A part is an object's status, or all the rest of it. The API server stores only one of them from each write.
type part struct {
	object   kube.Key
	isStatus bool
}

// changeable matches the start of a path that tells a reader what a write is for.
var changeable = regexp.MustCompile(`^\.(metadata\.((annotations|labels)\..*|finalizers)|(spec|status)\.\w+)`)

// describe adds what a write's body shows. One that is no whole object in JSON shows nothing.
// The caller holds the lock. Once it no longer does, it calls noteStored if the write has succeeded.
func (i *Interceptor) describe(w *history.Write, body []byte) (noteStored func()) {
	o := &kube.Object{}
	if o.UnmarshalJSON(body) != nil {
		return func() {}
	}
	w.CreatePending = kube.Annotation(o, crossplane.CreatePending)
	w.IDs = crossplane.IDs(o)
	if name := crossplane.ExternalNameOf(o); name != "" && name != o.GetName() {
		w.IDs[history.ExternalNameID] = name
	}
	if !i.withChanges {
		return func() {}
	}
	written := part{object: kube.KeyOf(o), isStatus: strings.HasSuffix(w.Resource, "/status")}
	before, now := i.stored[written], kube.Leaves(o.Object, "")
	if seen := i.watcher.Get(written.object); before == nil && seen != nil {
		before = kube.Leaves(seen.Object, "")
	}
	if before != nil {
		w.Changes = written.changes(before, now)
	}
	return func() {
		i.mu.Lock()
		defer i.mu.Unlock()
		i.stored[written] = now
	}
}

// changes returns the fields of the part that differ.
func (p part) changes(before, now map[string]string) (fields []string) {
	for _, path := range slices.Concat(slices.Collect(maps.Keys(now)), slices.Collect(maps.Keys(before))) {
		field := changeable.FindString(path)
		if field != "" && before[path] != now[path] && strings.HasPrefix(field, ".status.") == p.isStatus {
			fields = append(fields, field[1:])
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(fields)))
}
