package cluster

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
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

// IsUsedBy says whether there is a backend, and an API group's resources use it.
func (b Backend) IsUsedBy(group string) bool { return b.Serves != nil && b.Serves(group) }

// Holds says whether an object is one of the backend's external resources.
func (b Backend) Holds(o *kube.Object) bool {
	return kube.String(o, "metadata", "labels", b.TypeLabel) != ""
}

// ExternalName returns that of an external resource, or of a resource.
func (b Backend) ExternalName(o *kube.Object) string {
	if b.Holds(o) {
		return kube.Annotation(o, b.IDAnnotation)
	}
	return crossplane.ExternalNameOf(o)
}
