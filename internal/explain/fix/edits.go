package fix

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
)

// The actions that edit or delete objects that exist.

// unchecked is a part of each action that has nothing to check beforehand.
type unchecked struct{}

func (unchecked) check(context.Context, *cluster) error { return nil }

// Fields are a JSON merge patch. A nil annotation is removed.
type Fields struct {
	Metadata struct {
		// UID makes the patch fail on a later object of the same name.
		UID         types.UID          `json:"uid,omitempty"`
		Annotations map[string]*string `json:"annotations,omitempty"`
	} `json:"metadata,omitzero"`
	Spec struct {
		ManagementPolicies []string          `json:"managementPolicies,omitempty"`
		DeletionPolicy     string            `json:"deletionPolicy,omitempty"`
		ProviderConfigRef  map[string]string `json:"providerConfigRef,omitempty"`
	} `json:"spec,omitzero"`
}

// Annotating returns the fields that set one annotation, or with nil remove it.
func Annotating(key string, value *string) (f Fields) {
	f.Metadata.Annotations = map[string]*string{key: value}
	return f
}

func (f Fields) String() string {
	encoded, _ := json.Marshal(f) // It holds only strings.
	return string(encoded)
}

// Patch merges some fields into each object.
type Patch struct {
	unchecked
	Objects []*graph.Node
	Fields  Fields
}

func (p Patch) describe() description {
	return description{what: "Patch with " + p.Fields.String(), objects: p.Objects}
}

func (p Patch) apply(ctx context.Context, c *cluster) error {
	return forEach(ctx, p.Objects, func(ctx context.Context, n *graph.Node) error {
		fields := p.Fields
		fields.Metadata.UID = n.GetUID()
		return sendPatch(ctx, c, n, types.MergePatchType, fields)
	})
}

const wakeAnnotation = "repro.crossplane.io/wake"

// Wake changes an annotation of each object, so that its controller looks at it at once.
type Wake struct {
	unchecked
	Objects []*graph.Node
	// Hurry says that the controller would retry by itself, so that a failure does not matter.
	Hurry bool
}

func (w Wake) describe() description {
	return description{what: "Set the annotation " + wakeAnnotation + ", to start a reconcile", objects: w.Objects}
}

func (w Wake) apply(ctx context.Context, c *cluster) error {
	now := time.Now().UTC().Format(time.RFC3339Nano)
	err := Patch{Objects: w.Objects, Fields: Annotating(wakeAnnotation, &now)}.apply(ctx, c)
	if w.Hurry {
		return ctx.Err()
	}
	return err
}

// SetExternalName tells a resource which external resource is its own. It refuses one that another resource has.
type SetExternalName struct {
	Object *graph.Node
	Name   *Input
	// Optional says that nothing is done if the variable is not set.
	Optional bool
	// Holder returns the other resource that has an external name, or nil.
	Holder func(name string) *graph.Node
}

func (s SetExternalName) describe() description {
	what := "Set the annotation " + crossplane.ExternalName
	if s.Optional {
		what += " if you give one"
	}
	return description{what: what, objects: []*graph.Node{s.Object}, inputs: []*Input{s.Name}}
}

func (s SetExternalName) check(_ context.Context, c *cluster) error {
	name, err := c.value(s.Name)
	if err != nil && !s.Optional {
		return err
	}
	if holder := s.Holder(name); holder != nil {
		return fmt.Errorf("%s has the external name %q already, and two resources must not manage one external "+
			"resource. If the two are in different accounts, set the annotation yourself", holder, name)
	}
	key := s.Object.Kind.Key("", name)
	if other := c.named[key]; other != nil && other != s.Object && name != "" {
		return fmt.Errorf("%s and %s would both get the external name %q, and two resources must not manage one "+
			"external resource", other, s.Object, name)
	}
	c.named[key] = s.Object
	return nil
}

func (s SetExternalName) apply(ctx context.Context, c *cluster) error {
	name := c.Getenv(s.Name.String())
	if name == "" {
		return nil
	}
	return Patch{Objects: []*graph.Node{s.Object}, Fields: Annotating(crossplane.ExternalName, &name)}.apply(ctx, c)
}

// An operation is a part of a JSON patch.
type operation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value string `json:"value,omitempty"`
}

// removeIf removes one path, if another still has the value that was read.
func removeIf(ctx context.Context, c *cluster, n *graph.Node, tested, value, removed string) error {
	return sendPatch(ctx, c, n, types.JSONPatchType, []operation{
		{Op: "test", Path: "/metadata/uid", Value: string(n.GetUID())},
		{Op: "test", Path: tested, Value: value},
		{Op: "remove", Path: removed},
	})
}

// RemoveFinalizer removes one finalizer from each object, and leaves any other.
type RemoveFinalizer struct {
	unchecked
	Objects   []*graph.Node
	Finalizer string
}

func (r RemoveFinalizer) describe() description {
	return description{what: "Remove the finalizer " + r.Finalizer, objects: r.Objects}
}

func (r RemoveFinalizer) apply(ctx context.Context, c *cluster) error {
	return forEach(ctx, r.Objects, func(ctx context.Context, n *graph.Node) error {
		path := fmt.Sprint("/metadata/finalizers/", slices.Index(n.GetFinalizers(), r.Finalizer))
		return removeIf(ctx, c, n, path, r.Finalizer, path)
	})
}

// LoosenOwner takes one field, such as controller, out of each object's reference to an owner. The reference stays.
type LoosenOwner struct {
	unchecked
	Objects []*graph.Node
	Owner   *graph.Node
	Field   string
}

func (l LoosenOwner) describe() description {
	return description{
		what:    fmt.Sprintf("Remove %s from the owner reference to %s (UID %s)", l.Field, l.Owner, l.Owner.GetUID()),
		objects: l.Objects,
	}
}

func (l LoosenOwner) apply(ctx context.Context, c *cluster) error {
	return forEach(ctx, l.Objects, func(ctx context.Context, n *graph.Node) error {
		path := fmt.Sprint("/metadata/ownerReferences/", slices.IndexFunc(n.GetOwnerReferences(),
			func(o metav1.OwnerReference) bool { return o.UID == l.Owner.GetUID() }))
		return removeIf(ctx, c, n, path+"/uid", string(l.Owner.GetUID()), path+"/"+l.Field)
	})
}

// Delete deletes one object.
type Delete struct {
	unchecked
	Object *graph.Node
}

func (d Delete) describe() description {
	return description{what: "Delete", objects: []*graph.Node{d.Object}}
}

func (d Delete) apply(ctx context.Context, c *cluster) error {
	err := c.metadataOf(d.Object.Kind, d.Object.GetNamespace()).
		Delete(ctx, d.Object.GetName(), *metav1.NewPreconditionDeleteOptions(string(d.Object.GetUID())))
	if err != nil && !kerrors.IsNotFound(err) {
		return fmt.Errorf("cannot delete %s: %w", d.Object, err)
	}
	return nil
}

// AwaitGone waits until the objects' controllers have let them go.
type AwaitGone struct {
	unchecked
	Objects []*graph.Node
}

func (a AwaitGone) describe() description {
	return description{what: "Wait until they are gone", objects: a.Objects}
}

func (a AwaitGone) apply(ctx context.Context, c *cluster) error {
	return c.awaitGone(ctx, a.Objects, func(int, []*graph.Node) error { return nil })
}
