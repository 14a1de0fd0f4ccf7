package record

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// How steps find the run's objects among those that the watcher has seen.

// Kinds returns those that the run watches.
func (w *Watcher) Kinds() []cluster.Kind {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Collect(maps.Values(w.kinds))
}

// KindOf returns an object's, if the run watches that.
func (w *Watcher) KindOf(key kube.Key) cluster.Kind {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.kinds[key.GroupKind()]
}

// RoleOf returns what an object is to Crossplane.
func (w *Watcher) RoleOf(o *kube.Object) crossplane.Role { return w.KindOf(kube.KeyOf(o)).Role }

// First returns the key of the first object with a matching role that the run has made.
func (w *Watcher) First(match func(crossplane.Role) bool) kube.Key {
	return w.Ownership.First(func(key kube.Key) bool { return match(w.KindOf(key).Role) })
}

// Is matches one role.
func Is(role crossplane.Role) func(crossplane.Role) bool {
	return func(other crossplane.Role) bool { return other == role }
}

// Having returns the objects with a matching role.
func (w *Watcher) Having(match func(crossplane.Role) bool) []*kube.Object {
	return w.Matching(func(o *kube.Object) bool { return match(w.RoleOf(o)) })
}

// Resources returns the managed resources, the composites and the claims.
func (w *Watcher) Resources() []*kube.Object { return w.Having(cluster.IsResource) }

// NamespaceKey is that of the file's first namespace.
func (w *Watcher) NamespaceKey() kube.Key {
	for _, o := range w.Scenario.Manifests {
		if o.GroupVersionKind() == kube.Namespace {
			return kube.KeyOf(o)
		}
	}
	return kube.Key{}
}

// IsExternal says whether an object stands for an external resource.
func (w *Watcher) IsExternal(o *kube.Object) bool {
	return o.GroupVersionKind() == InventoryLine || w.Cluster.Backend.Holds(o)
}

// Until waits for something. Its error says how things stand instead.
func (w *Watcher) Until(ctx context.Context, what string, done func() (bool, error)) error {
	ok, err := cluster.Poll(ctx, w.Patience, done)
	if !ok && err == nil {
		return fmt.Errorf("waited %s for %s, but %s", w.Patience, what, w.Standing())
	}
	return err
}

// Standing says how things stand, for a wait that has run out.
func (w *Watcher) Standing() string {
	var parts []string
	resources := w.Resources()
	for _, o := range append([]*kube.Object{w.Get(w.NamespaceKey())}, resources[:min(len(resources), 3)]...) {
		if o != nil {
			parts = append(parts, fmt.Sprintf("%s %s says %v", o.GetKind(), o.GetName(), history.NotableConditions(o)))
		}
	}
	if !w.IsForeign() || w.Cluster.Inventory != nil {
		parts = append(parts, "the cloud holds "+text.Count(len(w.Matching(w.IsExternal)), "external resource"))
	}
	return cmp.Or(strings.Join(parts, "; "), "the run has no resource")
}

// LastSeen returns a resource as it was last seen, even if it has gone, or nil.
func (w *Watcher) LastSeen(key kube.Key) *kube.Object {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.latest[key]
}

// IsSecond says whether a resource is one that an import or a drift makes.
func (w *Watcher) IsSecond(key kube.Key) bool {
	first, isSecond := strings.CutSuffix(key.Name, scenario.SecondSuffix)
	key.Name = first
	return isSecond && w.Ownership.HasCreated(key) && w.Scenario.MakesSeconds()
}
