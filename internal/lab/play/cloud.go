package play

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
)

// A Backend is a cloud that is kept in the cluster itself, as our provider's is.
type Backend struct {
	// Serves says whether an API group's resources use it.
	Serves func(group string) bool
	Kinds  []schema.GroupVersionKind
	// Each external resource has this label, and these two annotations.
	TypeLabel, IDAnnotation, OwnerAnnotation string
	// Agent is the user agent of the provider's calls to it.
	Agent string
}

func (b Backend) serves(group string) bool { return b.Serves != nil && b.Serves(group) }

// holds says whether an object is one of the backend's external resources.
func (b Backend) holds(o *kube.Object) bool {
	return kube.String(o, "metadata", "labels", b.TypeLabel) != ""
}

func (b Backend) externalName(o *kube.Object) string {
	if b.holds(o) {
		return kube.Annotation(o, b.IDAnnotation)
	}
	return externalName(o)
}

// A line of the inventory stands among the run's objects as one of this kind.
var inventoryLine = schema.GroupVersionKind{Group: "repro.crossplane.io", Version: "v1alpha1", Kind: "External"}

// A cloud is a run's view of its external resources: through the inventory if there is
// one, and else through the backend.
type cloud struct {
	watcher *watcher
	// everListed has each line of this run's that the inventory has ever had.
	everListed []string
	otherLines int
	// inventory is the cluster's, or the run's own if its calls get a header.
	inventory *Inventory
	// before is set if the run has an account of its own. It has the lines that were in it at the start.
	before map[string]bool
}

// prepare comes before the run's first write.
func (c *cloud) prepare(ctx context.Context, r *router) error {
	cluster := c.watcher.cluster
	if c.inventory = cluster.Inventory; c.inventory == nil || r == nil || len(cluster.Cloud.Header) == 0 {
		return nil
	}
	address, err := r.address(kube.Key{})
	c.inventory = &Inventory{Command: c.inventory.Command, Kubeconfig: c.inventory.Kubeconfig, Cloud: address}
	if err != nil || !cluster.Cloud.HasAccounts() {
		return err
	}
	lines, err := c.inventory.Lines(ctx)
	c.before = map[string]bool{}
	for _, line := range lines {
		c.before[line] = true
	}
	return err
}

func (c *cloud) externals(ctx context.Context) ([]*kube.Object, error) {
	w := c.watcher
	if w.cluster.Inventory == nil {
		if w.foreign.Load() {
			return nil, unseen("the external resources, which need --inventory")
		}
		return w.matching(w.isExternal), nil
	}
	lines, err := cmp.Or(c.inventory, w.cluster.Inventory).Lines(ctx)
	if err != nil {
		return nil, err
	}
	var listed []*kube.Object
	repeats := map[string]int{}
	for _, line := range lines {
		if !w.scenario.Mentions(line) && (c.before == nil || c.before[line]) {
			continue
		}
		line = strings.Join(strings.Fields(line), " ")
		if repeats[line]++; repeats[line] > 1 {
			line += " (" + strconv.Itoa(repeats[line]) + ")"
		}
		o := kube.Named(inventoryLine, "", line)
		o.SetAnnotations(map[string]string{crossplane.ExternalName: line})
		listed = append(listed, o)
		if !slices.Contains(c.everListed, line) {
			c.everListed = append(c.everListed, line)
		}
		w.observe(o, true, history.Label{Lane: history.LaneExternal, Name: line})
	}
	for _, o := range w.matching(w.isExternal) {
		if !slices.ContainsFunc(listed, func(l *kube.Object) bool { return l.GetName() == o.GetName() }) {
			w.observe(o, false, history.Label{Lane: history.LaneExternal, Name: o.GetName()})
		}
	}
	c.otherLines = len(lines) - len(listed)
	return listed, nil
}

// listsAll says whether the inventory has been seen to have a line for each of the run's resources.
func (c *cloud) listsAll() bool {
	w := c.watcher
	lines := max(len(c.everListed), w.scenario.Expected.Externals)
	return w.cluster.Inventory != nil && lines > 0 && lines >= len(w.scenario.Expected.Resources)
}

// covers says whether the inventory would list an entry, if that were left.
func (c *cloud) covers(e leftover.Entry) bool {
	return c.listsAll() || slices.ContainsFunc(c.everListed, e.IsNamedBy)
}

// listing returns the external resources for a checkpoint, or nil if they cannot be seen.
func (c *cloud) listing(ctx context.Context) *history.Cloud {
	externals, err := c.externals(ctx)
	if _, hidden := errors.AsType[unseen](err); hidden {
		return nil
	} else if err != nil {
		return &history.Cloud{Error: err.Error()}
	}
	return &history.Cloud{Externals: externalNames(externals)}
}

// orphans returns the external resources that no resource points to, and the one that the
// first managed resource does.
func (c *cloud) orphans() (orphans []*kube.Object, external *kube.Object, err error) {
	w := c.watcher
	if w.cluster.Inventory != nil || w.foreign.Load() {
		return nil, nil, unseen("which external resource is whose, which an inventory does not show")
	}
	named, first := map[string]bool{}, w.now(w.first(is(crossplane.Managed)))
	for _, o := range w.having(is(crossplane.Managed)) {
		named[externalName(o)] = true
	}
	for _, o := range w.matching(w.isExternal) {
		if !named[externalName(o)] {
			orphans = append(orphans, o)
		} else if externalName(o) == externalName(first) {
			external = o
		}
	}
	return orphans, external, nil
}

func externalNames(objects []*kube.Object) (names []string) {
	for _, o := range objects {
		names = append(names, externalName(o))
	}
	return names
}
