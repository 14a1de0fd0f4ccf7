package cluster

import (
	"path"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
)

// An Ownership knows which objects are one run's own. A label alone never makes one so.
type Ownership struct {
	// Run is the run's name.
	Run     string
	backend Backend

	mu sync.Mutex
	// made has, in order, what the run has set out to create.
	made []kube.Key
	keys map[kube.Key]bool
	// names has those without their groups, and also without their kinds, which a request need not show.
	names map[kube.Key]bool
	uids  map[types.UID]bool
	// externalNames are those that its resources and external resources have had.
	externalNames map[string]bool
}

// NewOwnership returns that of a run which has made nothing yet.
func NewOwnership(run string, backend Backend) *Ownership {
	return &Ownership{
		Run: run, backend: backend, keys: map[kube.Key]bool{}, names: map[kube.Key]bool{},
		uids: map[types.UID]bool{}, externalNames: map[string]bool{},
	}
}

// Claim comes before a create, since what a controller makes for an object can be seen before the object is.
func (l *Ownership) Claim(key kube.Key) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.made = append(l.made, key)
	l.keys[key] = true
	for _, kind := range []string{"", key.Kind} {
		l.names[kube.Key{Kind: kind, Namespace: key.Namespace, Name: key.Name}] = true
	}
}

// Disclaim follows a create that has found someone else's object.
func (l *Ownership) Disclaim(key kube.Key) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.keys, key)
}

// HasCreated says whether the run itself has created an object.
func (l *Ownership) HasCreated(key kube.Key) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.keys[key]
}

// First returns the first key that matches, of those that the run has created.
func (l *Ownership) First(match func(kube.Key) bool) kube.Key {
	l.mu.Lock()
	made := l.made
	l.mu.Unlock()
	if i := slices.IndexFunc(made, match); i >= 0 {
		return made[i]
	}
	return kube.Key{}
}

// Has says whether the run has made an object's namespace, or an object of its name and, if that is known, its kind.
func (l *Ownership) Has(key kube.Key) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	key.Group = ""
	return l.names[key] || l.inOwnNamespace(key.Namespace)
}

func (l *Ownership) inOwnNamespace(namespace string) bool {
	return l.keys[kube.Key{Kind: kube.Namespace.Kind, Name: namespace}]
}

// Owns says whether the run has made an object, or a controller has made it for one of the run's.
func (l *Ownership) Owns(o *kube.Object) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	labelled := kube.String(o, "metadata", "labels", names.RunLabel) == l.Run
	owner := l.principal(o)
	own := l.uids[o.GetUID()] || l.inOwnNamespace(owner.Namespace) ||
		l.inOwnNamespace(kube.String(o, "metadata", "labels", crossplane.ClaimNamespaceLabel))
	switch {
	case owner == kube.KeyOf(o):
		own = own || labelled && l.keys[owner]
	case owner.Kind == "": // An external resource does not say the kind that it was made for.
		own = own || labelled
	default: // A composite's own UID may not have been seen yet.
		own = own || labelled || l.keys[owner] ||
			slices.ContainsFunc(o.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return l.uids[ref.UID] })
	}
	if own {
		l.uids[o.GetUID()] = true
		l.externalNames[l.backend.ExternalName(o)] = true
	}
	return own
}

// principal returns the object that o is there for: the resource of an event or of an
// external resource, the controller of another object, or else o itself.
func (l *Ownership) principal(o *kube.Object) kube.Key {
	if kube.IsEvent(o) {
		involved := &kube.Object{Object: kube.FieldsAt(o, "involvedObject")}
		return kube.KeyOf(
			kube.Named(involved.GroupVersionKind(), kube.String(involved, "namespace"), kube.String(involved, "name")))
	}
	if l.backend.Holds(o) {
		namespace, name := path.Split(kube.Annotation(o, l.backend.OwnerAnnotation))
		return kube.Key{Namespace: strings.TrimSuffix(namespace, "/"), Name: name}
	}
	if ref := metav1.GetControllerOf(o); ref != nil {
		key := kube.KeyOf(kube.Named(schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind), "", ref.Name))
		if !l.keys[key] { // It is not one of the run's cluster-scoped objects.
			key.Namespace = o.GetNamespace()
		}
		return key
	}
	return kube.KeyOf(o)
}

// PrincipalOf returns the object that o is there for, or else o itself.
func (l *Ownership) PrincipalOf(o *kube.Object) kube.Key {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.principal(o)
}

// MadeExternal says whether one of the run's objects has had an external name.
func (l *Ownership) MadeExternal(name string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.externalNames[name]
}
