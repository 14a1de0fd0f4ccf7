package backend

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/names"
)

// A Store keeps each external resource as a ConfigMap, or as a Secret where it
// holds a sensitive value.
type Store struct {
	Client    client.Client
	Namespace string
}

// A record is an external resource: its attributes by name. A map attribute is
// JSON, so that kubectl edit can change it.
type record map[string]string

var plainID = regexp.MustCompile(`^[a-z0-9]{1,63}$`)

// objectName is the type and the ID, or the ID's hash if it cannot be in a name.
func objectName(typ, id string) string {
	if !plainID.MatchString(id) {
		sum := sha256.Sum256([]byte(id))
		id = "sha-" + hex.EncodeToString(sum[:16])
	}
	return strings.ReplaceAll(typ, "_", "-") + "-" + id
}

func (s Store) object(t resourceType, id string) client.Object {
	meta := metav1.ObjectMeta{Namespace: s.Namespace, Name: objectName(t.name, id)}
	if t.sensitive {
		return &corev1.Secret{ObjectMeta: meta}
	}
	return &corev1.ConfigMap{ObjectMeta: meta}
}

func (s Store) create(ctx context.Context, t resourceType, r record, owner metav1.Object) error {
	o := s.object(t, r["id"])
	labels := maps.Clone(owner.GetLabels())
	maps.DeleteFunc(labels, func(k, _ string) bool { return !strings.HasPrefix(k, names.Prefix) })
	if labels == nil {
		labels = map[string]string{}
	}
	labels[names.TypeLabel] = t.name
	o.SetLabels(labels)
	o.SetAnnotations(map[string]string{
		names.IDAnnotation:         r["id"],
		names.CreatedForAnnotation: strings.TrimPrefix(owner.GetNamespace()+"/"+owner.GetName(), "/"),
	})
	setRecord(o, r)
	return wrap("create", o, s.Client.Create(ctx, o))
}

func (s Store) read(ctx context.Context, t resourceType, id string) (record, error) {
	o := s.object(t, id)
	if err := s.Client.Get(ctx, client.ObjectKeyFromObject(o), o); err != nil {
		return nil, wrap("read", o, err)
	}
	return getRecord(o), nil
}

// update changes some attributes, and leaves the others alone.
func (s Store) update(ctx context.Context, t resourceType, id string, changed record) error {
	o := s.object(t, id)
	setRecord(o, changed)
	return wrap("update", o, s.Client.Patch(ctx, o, client.MergeFrom(s.object(t, id))))
}

func (s Store) delete(ctx context.Context, t resourceType, id string) error {
	o := s.object(t, id)
	return wrap("delete", o, client.IgnoreNotFound(s.Client.Delete(ctx, o)))
}

func wrap(verb string, o client.Object, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot %s backend object %s: %w", verb, client.ObjectKeyFromObject(o), err)
}

func setRecord(o client.Object, r record) {
	switch o := o.(type) {
	case *corev1.ConfigMap:
		o.Data = maps.Clone(r)
	case *corev1.Secret:
		o.Data = map[string][]byte{}
		for k, v := range r {
			o.Data[k] = []byte(v)
		}
	}
}

func getRecord(o client.Object) record {
	r := record{}
	switch o := o.(type) {
	case *corev1.ConfigMap:
		maps.Copy(r, o.Data)
	case *corev1.Secret:
		for k, v := range o.Data {
			r[k] = string(v)
		}
	}
	return r
}
