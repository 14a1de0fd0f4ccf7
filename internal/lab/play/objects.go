package play

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// How steps find the run's objects among those that the watcher has seen.

func (w *watcher) kindAt(key kube.Key) kind {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.kinds[key.GroupKind()]
}

func (w *watcher) roleOf(o *kube.Object) crossplane.Role { return w.kindAt(kube.KeyOf(o)).role }

// first returns the key of the first object with a matching role that the run has made.
func (w *watcher) first(match func(crossplane.Role) bool) kube.Key {
	return w.ledger.first(func(key kube.Key) bool { return match(w.kindAt(key).role) })
}

func is(role crossplane.Role) func(crossplane.Role) bool {
	return func(other crossplane.Role) bool { return other == role }
}

func (w *watcher) having(match func(crossplane.Role) bool) []*kube.Object {
	return w.matching(func(o *kube.Object) bool { return match(w.roleOf(o)) })
}

func (w *watcher) resources() []*kube.Object { return w.having(isResource) }

// namespaceKey is that of the file's first namespace.
func (w *watcher) namespaceKey() kube.Key {
	for _, o := range w.scenario.Manifests {
		if o.GroupVersionKind() == kube.Namespace {
			return kube.KeyOf(o)
		}
	}
	return kube.Key{}
}

func (w *watcher) isExternal(o *kube.Object) bool {
	return o.GroupVersionKind() == inventoryLine || w.cluster.Backend.holds(o)
}

// until waits for something. Its error says how things stand instead.
func (w *watcher) until(ctx context.Context, what string, done func() (bool, error)) error {
	ok, err := poll(ctx, w.patience, done)
	if !ok && err == nil {
		return fmt.Errorf("waited %s for %s, but %s", w.patience, what, w.standing())
	}
	return err
}

// standing says how things stand, for a wait that has run out.
func (w *watcher) standing() string {
	var parts []string
	resources := w.resources()
	for _, o := range append([]*kube.Object{w.now(w.namespaceKey())}, resources[:min(len(resources), 3)]...) {
		if o != nil {
			parts = append(parts, fmt.Sprintf("%s %s says %v", o.GetKind(), o.GetName(), history.NotableConditions(o)))
		}
	}
	if !w.foreign.Load() || w.cluster.Inventory != nil {
		parts = append(parts, "the cloud holds "+text.Count(len(w.matching(w.isExternal)), "external resource"))
	}
	return cmp.Or(strings.Join(parts, "; "), "the run has no resource")
}

// lastSeen returns a resource as it was last seen, even if it has gone, or nil.
func (w *watcher) lastSeen(key kube.Key) *kube.Object {
	seen, _ := w.latest.Load(key)
	o, _ := seen.(*kube.Object)
	return o
}

// isSecond says whether a resource is one that an import makes.
func (w *watcher) isSecond(key kube.Key) bool {
	first, isSecond := strings.CutSuffix(key.Name, scenario.SecondSuffix)
	key.Name = first
	return isSecond && w.ledger.created(key) && w.scenario.Imports()
}
