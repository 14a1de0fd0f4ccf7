package record

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
)

// InventoryLine is the kind as which a line of the inventory stands among the run's objects.
var InventoryLine = schema.GroupVersionKind{Group: "repro.crossplane.io", Version: "v1alpha1", Kind: "External"}

// Unseen is the error of something that cannot be seen on this cluster.
type Unseen string

func (u Unseen) Error() string { return string(u) }

// Externals is a run's view of its external resources: through the inventory if there is
// one, and else through the backend.
type Externals struct {
	watcher *Watcher
	// inventory is the cluster's, or the run's own if its calls get a header.
	inventory *cluster.Inventory
	// before is set if the run has an account of its own. It has the lines that were in it at the start.
	before map[string]bool
	// everListed has each line of this run's that the inventory has ever had.
	everListed []string
	// ids are the IDs of the run's resources that such a line has had, and no other line of the same listing.
	ids []string
	// covered are the resources that such a line has been for.
	covered    []kube.Key
	otherLines int
}

// NewExternals returns a run's.
func NewExternals(w *Watcher) *Externals {
	return &Externals{watcher: w, inventory: w.Cluster.Inventory}
}

// UseAddress makes the inventory call the cloud as the run does. It comes before the run's first write.
func (e *Externals) UseAddress(ctx context.Context, address string) error {
	e.inventory = &cluster.Inventory{Command: e.inventory.Command, Kubeconfig: e.inventory.Kubeconfig, Cloud: address}
	if !e.watcher.Cluster.Cloud.HasAccounts() {
		return nil
	}
	lines, err := e.inventory.Lines(ctx)
	e.before = map[string]bool{}
	for _, line := range lines {
		e.before[line] = true
	}
	return err
}

// List returns those that exist now.
func (e *Externals) List(ctx context.Context) ([]*kube.Object, error) {
	w := e.watcher
	switch {
	case e.inventory == nil && w.IsForeign():
		return nil, Unseen("the external resources, which need --inventory")
	case e.inventory == nil:
		return w.Matching(w.IsExternal), nil
	}
	lines, err := e.inventory.Lines(ctx)
	if err != nil {
		return nil, err
	}
	own := e.ownLines(lines)
	e.otherLines = len(lines) - len(own)
	var listed []*kube.Object
	for _, line := range own {
		o := kube.Named(InventoryLine, "", line)
		o.SetAnnotations(map[string]string{crossplane.ExternalName: line})
		listed = append(listed, o)
		if !slices.Contains(e.everListed, line) {
			e.everListed = append(e.everListed, line)
		}
		w.Observe(o, true, history.Label{Lane: history.LaneExternal, Name: line})
	}
	for _, o := range w.Matching(w.IsExternal) {
		if !slices.Contains(own, o.GetName()) {
			w.Observe(o, false, history.Label{Lane: history.LaneExternal, Name: o.GetName()})
		}
	}
	return listed, nil
}

// ownLines returns the lines that have the run's name or one of its random values, or that are new in
// its own account. An update can take the name out of a line, so one is followed by its ID too.
func (e *Externals) ownLines(lines []string) (own []string) {
	var others []string
	repeats := map[string]int{}
	for _, line := range lines {
		isNew := e.before != nil && !e.before[line]
		hasID := slices.ContainsFunc(e.ids, func(id string) bool { return leftover.HasWord(line, id) })
		if !isNew && !hasID && !e.watcher.Scenario.Mentions(line) {
			others = append(others, line)
			continue
		}
		line = strings.Join(strings.Fields(line), " ")
		repeats[line]++
		if repeats[line] > 1 {
			line += " (" + strconv.Itoa(repeats[line]) + ")"
		}
		own = append(own, line)
	}
	e.learnIDs(own, others)
	e.learnOwners(own)
	return own
}

func (e *Externals) learnIDs(own, others []string) {
	for _, o := range e.watcher.Resources() {
		// A status can have the IDs of other things too, so only its outermost one counts.
		for _, id := range []string{crossplane.ExternalNameOf(o), leftover.Outermost(crossplane.IDs(o))} {
			hasID := func(line string) bool { return leftover.HasWord(line, id) }
			if slices.ContainsFunc(own, hasID) && !slices.ContainsFunc(others, hasID) && !slices.Contains(e.ids, id) {
				e.ids = append(e.ids, id)
			}
		}
	}
}

// learnOwners notes each resource that one of the run's lines names, by an ID or by a value that is random.
func (e *Externals) learnOwners(lines []string) {
	w := e.watcher
	for _, o := range w.Having(Is(crossplane.Managed)) {
		names := []string{crossplane.ExternalNameOf(o), leftover.Outermost(crossplane.IDs(o))}
		for _, value := range kube.Leaves(kube.FieldsAt(o, "spec", "forProvider"), "") {
			for word := range strings.FieldsFuncSeq(value, isNoPartOfName) {
				if word != w.Ownership.Run && w.Scenario.Mentions(word) {
					names = append(names, word)
				}
			}
		}
		isListed := slices.ContainsFunc(lines, leftover.Entry{Names: names}.IsNamedBy)
		isAlone := len(w.Scenario.Expected.Resources) == 1 && len(lines) > 0
		if key := kube.KeyOf(o); (isListed || isAlone) && !w.IsSecond(key) && !slices.Contains(e.covered, key) {
			e.covered = append(e.covered, key)
		}
	}
}

func isNoPartOfName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.-", r)
}

// covers returns the resources whose external resources have been seen.
func (e *Externals) covers() []kube.Key {
	keys := slices.Clone(e.covered)
	h := e.watcher.History()
	for _, want := range h.Expected.Resources {
		isItsOwn := func(made history.Moment) bool {
			return made.Object.Name == want.Object.Name && made.Object.Namespace == want.Object.Namespace
		}
		if slices.ContainsFunc(h.Made, isItsOwn) {
			keys = append(keys, want.Object)
		}
	}
	return keys
}

// HasListed says whether the inventory has ever had a line of the run's.
func (e *Externals) HasListed() bool { return len(e.everListed) > 0 }

// OtherLines counts the lines of the last listing that were not the run's.
func (e *Externals) OtherLines() int { return e.otherLines }

// ListsAll says whether the inventory has been seen to have a line for each of the run's resources.
func (e *Externals) ListsAll() bool {
	expected := e.watcher.Scenario.Expected
	switch {
	case e.inventory == nil:
		return false
	case len(expected.Resources) <= 1:
		return len(e.everListed)+expected.Externals > 0
	}
	return len(e.covered) == len(expected.Resources)
}

// Covers says whether the inventory would list an entry, if that were left.
func (e *Externals) Covers(entry leftover.Entry) bool {
	return e.ListsAll() || slices.ContainsFunc(e.everListed, entry.IsNamedBy)
}

// Listing returns the external resources for a checkpoint, or nil if they cannot be seen.
func (e *Externals) Listing(ctx context.Context) *history.Listing {
	externals, err := e.List(ctx)
	if _, isUnseen := errors.AsType[Unseen](err); isUnseen {
		return nil
	}
	if err != nil {
		return &history.Listing{Error: err.Error()}
	}
	listing := &history.Listing{Externals: ExternalNames(externals), Covers: e.covers()}
	for _, want := range e.watcher.Scenario.Expected.Resources {
		for _, o := range externals {
			values := kube.Leaves(o.Object["data"], "")
			values[""] = crossplane.ExternalNameOf(o)
			listing.Traces = append(listing.Traces, want.Edit.TracesIn(history.InListing, values)...)
		}
	}
	return listing
}

// Orphans returns the external resources that no resource points to, and the one that the
// first managed resource does.
func (e *Externals) Orphans() (orphans []*kube.Object, external *kube.Object, err error) {
	w := e.watcher
	if e.inventory != nil || w.IsForeign() {
		return nil, nil, Unseen("which external resource is whose, which an inventory does not show")
	}
	named := ExternalNames(w.Having(Is(crossplane.Managed)))
	first := w.Get(w.First(Is(crossplane.Managed)))
	for _, o := range w.Matching(w.IsExternal) {
		switch name := crossplane.ExternalNameOf(o); {
		case !slices.Contains(named, name):
			orphans = append(orphans, o)
		case name == crossplane.ExternalNameOf(first):
			external = o
		}
	}
	return orphans, external, nil
}

// ExternalNames returns that of each of some objects.
func ExternalNames(objects []*kube.Object) (names []string) {
	for _, o := range objects {
		names = append(names, crossplane.ExternalNameOf(o))
	}
	return names
}
