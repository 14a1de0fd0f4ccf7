package graph

import (
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/kube"
)

const updatedReason = "UpdatedExternalResource"

// Updates are those that a resource's events tell of.
type Updates struct {
	Count       int
	First, Last time.Time
}

// UpdatesOf counts them.
func (g *Graph) UpdatesOf(n *Node) (u Updates) {
	for _, event := range g.updates[n.GetUID()] {
		first := timeAt(event, []string{"firstTimestamp"}, []string{"eventTime"})
		last := timeAt(event, []string{"series", "lastObservedTime"}, []string{"lastTimestamp"}, []string{"eventTime"})
		u.Count += int(max(1, kube.Int(event, "count"), kube.Int(event, "series", "count")))
		if u.First.IsZero() || first.Before(u.First) {
			u.First = first
		}
		if last.After(u.Last) {
			u.Last = last
		}
	}
	return u
}

// timeAt returns the time at the first of some paths that has one.
func timeAt(o *kube.Object, paths ...[]string) time.Time {
	for _, path := range paths {
		if at, err := time.Parse(time.RFC3339, kube.String(o, path...)); err == nil {
			return at
		}
	}
	return time.Time{}
}

// LastEdit returns when a field manager of the spec last wrote, or else when the object was made.
func (n *Node) LastEdit() time.Time {
	last := n.GetCreationTimestamp().Time
	for _, entry := range kube.Maps(n.Object, "metadata", "managedFields") {
		if at := timeAt(entry, []string{"time"}); at.After(last) {
			last = at
		}
	}
	return last
}

// slim takes out of an object what no diagnosis reads.
func slim(o *kube.Object) *kube.Object {
	metadata := kube.FieldsAt(o, "metadata")
	switch o.GroupVersionKind().GroupKind() {
	case Namespaces.GroupKind(): // Its field managers show who else looks after it.
		return o
	case Pods.GroupKind():
		delete(o.Object, "spec")
	case Deployments.GroupKind():
		unstructured.RemoveNestedField(o.Object, "spec", "template")
	case CRDs.GroupKind():
		unstructured.RemoveNestedField(o.Object, "spec", "versions")
	}
	unstructured.RemoveNestedField(metadata, "annotations", "kubectl.kubernetes.io/last-applied-configuration")
	var edits []any
	for _, entry := range kube.Maps(o, "metadata", "managedFields") {
		if _, ofSpec := kube.Field(entry, "fieldsV1", "f:spec"); ofSpec {
			edits = append(edits, map[string]any{"time": entry.Object["time"]})
		}
	}
	if delete(metadata, "managedFields"); edits != nil {
		metadata["managedFields"] = edits
	}
	return o
}
