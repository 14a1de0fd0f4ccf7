package play

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/process"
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

// An Inventory is a user's command that prints one line for each external resource.
type Inventory struct {
	Command, Kubeconfig string

	mu             sync.Mutex
	started, ended time.Time
	lines          []string
}

// Lines returns a listing that started after the call. Callers that wait together share one.
func (i *Inventory) Lines(ctx context.Context) ([]string, error) {
	asked := time.Now()
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.started.After(asked) {
		return i.lines, nil
	}
	// The pause keeps the command from taking more than a third of the time.
	if err := sleep(ctx, time.Until(i.ended.Add(min(2*time.Second, max(200*time.Millisecond, 2*i.ended.Sub(i.started)))))); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	started := time.Now()
	out, err := process.Output(ctx, "", []string{"KUBECONFIG=" + i.Kubeconfig}, "sh", "-c", i.Command)
	if err != nil {
		return nil, fmt.Errorf("the --inventory command must succeed, even with nothing to list: %w", err)
	}
	i.started, i.ended, i.lines = started, time.Now(), strings.FieldsFunc(out, func(r rune) bool { return r == '\n' || r == '\r' })
	return i.lines, nil
}

// A line of the inventory stands in the history as an object of this kind.
var inventoryLine = schema.GroupVersionKind{Group: "repro.crossplane.io", Version: "v1alpha1", Kind: "External"}

func (r *Run) isExternal(o *kube.Object) bool {
	return o.GetKind() == inventoryLine.Kind || kube.String(o, "metadata", "labels", r.cluster.Backend.TypeLabel) != ""
}

// externals returns the run's external resources.
func (r *Run) externals(ctx context.Context) ([]*kube.Object, error) {
	if r.cluster.Inventory == nil {
		if r.foreign.Load() {
			return nil, unseen("the external resources, which need --inventory")
		}
		return r.history.Objects(r.isExternal), nil
	}
	lines, err := r.cluster.Inventory.Lines(ctx)
	if err != nil {
		return nil, err
	}
	var listed []*kube.Object
	repeats := map[string]int{}
	for _, line := range lines {
		if line = strings.Join(strings.Fields(line), " "); !r.scenario.Mentions(line) {
			continue
		}
		if repeats[line]++; repeats[line] > 1 {
			line += " (" + strconv.Itoa(repeats[line]) + ")"
		}
		o := kube.Named(inventoryLine, "", line)
		o.SetAnnotations(map[string]string{crossplane.ExternalName: line})
		listed = append(listed, o)
		r.history.Observe(o, true, &history.Cast{Lane: history.LaneExternal, Name: line})
	}
	for _, o := range r.history.Objects(r.isExternal) {
		if !slices.ContainsFunc(listed, func(l *kube.Object) bool { return l.GetName() == o.GetName() }) {
			r.history.Observe(o, false, &history.Cast{Lane: history.LaneExternal, Name: o.GetName()})
		}
	}
	r.listed, r.otherLines = r.listed || len(listed) > 0, len(lines)-len(listed)
	return listed, nil
}

// orphans returns the external resources that no resource points to, and the one that the
// first managed resource does.
func (r *Run) orphans() (orphans []*kube.Object, external *kube.Object, err error) {
	if r.cluster.Inventory != nil || r.foreign.Load() {
		return nil, nil, unseen("which external resource is whose, which an inventory does not show")
	}
	named := map[string]bool{}
	for _, o := range r.withRole(crossplane.Managed) {
		named[externalName(o)] = true
	}
	for _, o := range r.history.Objects(r.isExternal) {
		if !named[externalName(o)] {
			orphans = append(orphans, o)
		} else if externalName(o) == externalName(r.lead(crossplane.Managed)) {
			external = o
		}
	}
	return orphans, external, nil
}

func externalName(o *kube.Object) string { return kube.Annotation(o, crossplane.ExternalName) }

func externalNames(objects []*kube.Object) (names []string) {
	for _, o := range objects {
		names = append(names, externalName(o))
	}
	return names
}
