package graph

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/rest"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

const (
	firstTimeout   = 7 * time.Second
	requestTimeout = 30 * time.Second
	concurrency    = 32
)

// A Focus is what a question is about: one object, one namespace, or with neither, the
// whole cluster.
type Focus struct {
	Namespace string `json:"namespace,omitempty"`
	// Kind is as the user typed it.
	Kind string `json:"kind,omitempty"`
	Name string `json:"name,omitempty"`
	// Unhealthy asks for all that is in trouble, in the namespace if there is one.
	Unhealthy bool `json:"unhealthy,omitempty"`
}

// has says whether a node is one that the question starts from.
func (f Focus) has(g *Graph, n *Node, subject kube.Key) bool {
	switch {
	case f.Unhealthy:
		return (n.Kind.IsCrossplanes() || n.Managed()) && n.Kind.Role != crossplane.ConfigUsage &&
			cmp.Or(f.Namespace, n.GetNamespace()) == n.GetNamespace()
	case f.Namespace == "" && f.Kind == "":
		return n.Deleting() || g.Phase(n.GetNamespace()) != Active
	}
	return n.Key() == subject || (f.Namespace != "" && n.GetNamespace() == f.Namespace)
}

// An AbsentError says that what was asked about does not exist.
type AbsentError string

func (e AbsentError) Error() string { return string(e) }

type reader struct {
	api discovery.CachedDiscoveryInterface

	// lazyUsages leaves the ProviderConfigUsages, one for each resource, unread until a deletion needs them.
	lazyUsages bool
	// secretKeys allows a get of a whole Secret, whose values are dropped at once.
	secretKeys bool

	mu sync.Mutex
	Snapshot
	// isWhole has the objects of which a get has read more than the metadata.
	isWhole map[kube.Key]bool
}

// Read reads all that is in focus, all of Crossplane's objects in the cluster, and what
// those in focus refer to. If the focus is one object, it returns that node too. With
// secretKeys it reads the names of the keys in the Secrets that those refer to.
func Read(ctx context.Context, cfg *rest.Config, f Focus, secretKeys bool) (*Graph, *Node, error) {
	cfg = rest.CopyConfig(cfg)
	cfg.Timeout = requestTimeout
	api, err := discovery.NewDiscoveryClientForConfig(cfg)
	if err != nil {
		return nil, nil, err
	}
	first, cancel := context.WithTimeout(ctx, firstTimeout)
	defer cancel()
	if err := api.RESTClient().Get().AbsPath("/version").Do(first).Error(); err != nil {
		return nil, nil, err
	}
	r := &reader{
		api: memory.NewMemCacheClient(api), lazyUsages: f.Unhealthy, secretKeys: secretKeys, isWhole: map[kube.Key]bool{},
	}
	if err := r.discover(); err != nil {
		return nil, nil, err
	}
	var subject kube.Key
	if f.Kind != "" {
		if subject, err = r.readSubject(ctx, f); err != nil {
			return nil, nil, err
		}
		if f.Namespace = subject.Namespace; subject == Namespaces.Key("", f.Name) {
			f.Namespace = f.Name
		}
	}
	if f.Namespace != "" || f.Kind != "" {
		err = r.readNamespace(ctx, f.Namespace)
	} else {
		err = r.readCluster(ctx)
	}
	if err != nil {
		return nil, nil, err
	}
	r.readTwinKinds(ctx, f.Namespace)
	if r.lazyUsages && slices.ContainsFunc(r.Objects, kube.Deleting) {
		for _, k := range r.Kinds {
			if k.Role == crossplane.ConfigUsage {
				r.listCrossplanes(ctx, k, f.Namespace)
			}
		}
	}
	if f.Unhealthy || f.Kind != "" && subject.Kind != Namespaces.Name {
		r.readEvents(ctx, f.Namespace)
	}
	r.readRuntimes(ctx)
	r.readPackageParts(ctx)
	g := r.follow(ctx, f, subject)
	// The events of what was not read are of no use, and have no place in a saved file.
	r.Objects = slices.DeleteFunc(r.Objects, func(o *kube.Object) bool {
		return o.GetKind() == Events.Name && g.involved(o) == nil
	})
	g.Objects = r.Objects
	r.readNamesakes(ctx, g)
	if len(r.Objects) > len(g.Objects) {
		g = New(r.Snapshot)
	}
	return g, g.Get(subject), ctx.Err()
}

// readTwinKinds lists, in the whole cluster and in both API scopes, each managed kind whose CRD lacks the category.
func (r *reader) readTwinKinds(ctx context.Context, namespace string) {
	managed := map[schema.GroupKind]bool{}
	for _, o := range r.Objects {
		if slices.Contains(o.GetFinalizers(), crossplane.ManagedFinalizer) {
			managed[twinKind(Kind{Group: o.GroupVersionKind().Group, Name: o.GetKind()})] = true
		}
	}
	for _, k := range r.Kinds {
		if managed[twinKind(k)] && !k.IsCrossplanes() {
			r.listCrossplanes(ctx, k, namespace)
		}
	}
}

// readEvents reads the warnings, and the events that show a loop.
func (r *reader) readEvents(ctx context.Context, namespace string) {
	var all []*kube.Object
	listed := Events.Key("", "")
	for _, selector := range []string{"type=Warning", "reason=" + Updated, "reason=" + Created} {
		events, err := r.list(ctx, Events, listed.Namespace, whole, "fieldSelector", selector)
		if err != nil && namespace != listed.Namespace {
			listed.Namespace = namespace
			events, err = r.list(ctx, Events, namespace, whole, "fieldSelector", selector)
		}
		if err != nil {
			r.failed("list", Events, false, err)
			return
		}
		// Each resource has had one create, and only more of them tell anything.
		all = append(all, slices.DeleteFunc(events, func(o *kube.Object) bool {
			return eventOf(o).Reason == Created && eventOf(o).Count == 1
		})...)
	}
	r.add(all, listed)
}

// readRuntimes reads the pods of core and of the packages, and the Deployments and ServiceAccounts behind them.
func (r *reader) readRuntimes(ctx context.Context) {
	if !slices.ContainsFunc(r.Kinds, Kind.IsPlatform) {
		return
	}
	namespaces := map[string]bool{}
	ofCore := "app in (" + CoreApp + "," + RBACApp + ")"
	for _, list := range []struct {
		kind     Kind
		selector string
	}{{Pods, crossplane.RevisionLabel}, {Pods, ofCore}, {Deployments, ofCore}} {
		objects, err := r.list(ctx, list.kind, "", whole, "labelSelector", list.selector)
		if err != nil {
			r.failed("list", Pods, true, err)
			return
		}
		r.add(objects)
		for _, o := range objects {
			namespaces[o.GetNamespace()] = true
		}
	}
	if len(namespaces) == 0 {
		namespaces[crossplane.Namespace] = true
	}
	for namespace := range namespaces {
		for _, k := range []Kind{Deployments, ServiceAccounts} {
			objects, err := r.list(ctx, k, namespace, whole)
			if err != nil {
				r.failed("list", Pods, true, err)
			}
			r.add(slices.DeleteFunc(objects, func(o *kube.Object) bool { return k == Deployments && !isLinked(o) }))
		}
	}
}

// readNamesakes looks in every namespace for each Secret that is missing. If it may not, none is named.
func (r *reader) readNamesakes(ctx context.Context, g *Graph) {
	const most = 20
	names := map[string]bool{}
	for _, n := range g.Nodes {
		if crossplane.Healthy(n.Object) {
			continue
		}
		for _, ref := range SecretRefs(n) {
			name := ref.Candidates[0].Name
			if len(names) == most || names[name] || !slices.ContainsFunc(ref.Candidates, g.Missing) {
				continue
			}
			names[name] = true
			if found, err := r.list(ctx, Secrets, "", metadataOnly, "fieldSelector", "metadata.name="+name); err == nil {
				r.add(found)
			}
		}
	}
}

// readPackageParts reads, if a revision is in trouble, what revisions own.
func (r *reader) readPackageParts(ctx context.Context) {
	if !slices.ContainsFunc(r.Objects, func(o *kube.Object) bool {
		return o.GroupVersionKind().Group == crossplane.Provider.Group &&
			slices.ContainsFunc(kube.Conditions(o), func(c kube.Condition) bool { return c.Status != "True" })
	}) {
		return
	}
	owned, err := r.list(ctx, CRDs, "", metadataOnly)
	if err != nil {
		r.failed("list", CRDs, true, err)
	}
	r.add(slices.DeleteFunc(owned, func(o *kube.Object) bool { return !isLinked(o) }))
}

// readDefinition finds what should have defined a kind that the cluster lacks. That then stands in for the subject.
func (r *reader) readDefinition(ctx context.Context, typed string) (kube.Key, bool) {
	var definitions []*kube.Object
	for _, k := range r.Kinds {
		if k.GroupKind() == Definitions || k.GroupKind() == ManagedDefinitions {
			found, _ := r.list(ctx, k, "", depth(!k.isBulky())) // Without them, the kind is merely unknown.
			definitions = append(definitions, found...)
		}
	}
	n := New(Snapshot{Kinds: r.Kinds, Objects: definitions}).definitionNamed(typed)
	if n == nil {
		return kube.Key{}, false
	}
	return n.Key(), r.get(ctx, n.Kind, n.Key(), whole) == nil
}

func (r *reader) readSubject(ctx context.Context, f Focus) (kube.Key, error) {
	k, err := r.kindNamed(f.Kind)
	if err != nil {
		if definition, found := r.readDefinition(ctx, f.Kind); found {
			return definition, nil
		}
		return kube.Key{}, err
	}
	key := k.Key(f.Namespace, f.Name)
	if err := r.get(ctx, k, key, whole); err != nil && strings.Contains(err.Error(), "conversion webhook") {
		// The object cannot be had, so its CRD stands in for it.
		r.failed("get", k, false, err)
		return CRDs.Key("", k.Plural()), r.get(ctx, CRDs, CRDs.Key("", k.Plural()), whole)
	} else if err != nil {
		return key, fmt.Errorf("cannot get %s: %w", key, err)
	}
	if len(r.Objects) == 0 && k != Namespaces {
		return key, r.absent(ctx, k, f)
	}
	return key, nil
}

// absent looks for a namesake in each other API group that has the kind, since kubectl's rules pick only one.
func (r *reader) absent(ctx context.Context, k Kind, f Focus) error {
	for _, other := range r.Kinds {
		key := other.Key(f.Namespace, f.Name)
		if other.Name == k.Name && other != k && r.get(ctx, other, key, metadataOnly) == nil && len(r.Objects) > 0 {
			return AbsentError(fmt.Sprintf("the API group %s has no %s, but %s has one: ask about %s/%s",
				k.Group, k.Key(f.Namespace, f.Name), other.Group, other.Plural(), f.Name))
		}
	}
	return AbsentError(fmt.Sprintf("the cluster has no %s: see `kubectl get %s --all-namespaces`",
		k.Key(f.Namespace, f.Name), k.Plural()))
}

// readNamespace lists one namespace, or with no name only Crossplane's kinds.
func (r *reader) readNamespace(ctx context.Context, name string) error {
	var denied error
	if name != "" {
		if denied = r.get(ctx, Namespaces, Namespaces.Key("", name), whole); kerrors.IsForbidden(denied) {
			r.failed("get", Namespaces, false, denied)
		} else if denied != nil {
			return denied
		}
	}
	terminating := New(r.Snapshot).Phase(name) == Terminating
	r.eachKind(ctx, func(k Kind) {
		switch {
		case k.IsCrossplanes():
			r.listCrossplanes(ctx, k, name)
		case k.Namespaced && name != "":
			r.listOthers(ctx, k, name, func(*kube.Object) bool { return true })
		case !k.Namespaced && terminating:
			r.listOthers(ctx, k, "", isLinked)
		}
	})
	if len(r.Listed) == 0 {
		return denied
	}
	return nil
}

func (r *reader) readCluster(ctx context.Context) error {
	namespaces, err := r.list(ctx, Namespaces, "", whole)
	if err != nil {
		return err
	}
	// The list is not recorded as complete: a namespace that is made during the other
	// lists must not pass for one that is gone.
	r.Objects = namespaces
	g := New(r.Snapshot)
	r.eachKind(ctx, func(k Kind) {
		if k.IsCrossplanes() {
			r.listCrossplanes(ctx, k, "")
			return
		}
		r.listOthers(ctx, k, "", func(o *kube.Object) bool {
			return g.Phase(o.GetNamespace()) != Active || g.Reopened(o.GetNamespace()) ||
				isLinked(o) && kube.Deleting(o) || !k.Namespaced && isLinked(o)
		})
	})
	return nil
}

// isLinked says whether an object outside the focus can take part in a deletion.
func isLinked(o *kube.Object) bool { return len(o.GetOwnerReferences()) > 0 || kube.Deleting(o) }

func (r *reader) eachKind(ctx context.Context, list func(Kind)) {
	var lists errgroup.Group
	lists.SetLimit(concurrency)
	// Crossplane's kinds are the long lists, so they start first.
	for _, k := range slices.SortedStableFunc(slices.Values(r.Kinds),
		func(a, b Kind) int { return cmp.Compare(b.Role, a.Role) }) {
		if k.Name != Events.Name && k != Namespaces &&
			(!r.lazyUsages || k.Role != crossplane.ConfigUsage) && ctx.Err() == nil {
			lists.Go(func() error { list(k); return nil })
		}
	}
	_ = lists.Wait() // A failure is a gap.
}

// listCrossplanes lists a kind in the whole cluster, or else in the one namespace.
func (r *reader) listCrossplanes(ctx context.Context, k Kind, namespace string) {
	objects, err := r.list(ctx, k, "", depth(!k.isBulky()))
	if err == nil {
		r.add(objects, k.Key("", ""))
		return
	}
	if namespace == "" || !k.Namespaced {
		r.failed("list", k, namespace != "" || k.IsPlatform() && !r.lazyUsages, err)
		return
	}
	if objects, inside := r.list(ctx, k, namespace, whole); inside != nil {
		r.failed("list", k, false, inside)
	} else {
		r.failed("list", k, true, err)
		r.add(objects, k.Key(namespace, ""))
	}
}

// listOthers lists a kind's metadata. A kind whose CRD has no category can still be
// Crossplane's, so where its finalizers say so, it is listed again whole.
func (r *reader) listOthers(ctx context.Context, k Kind, namespace string, keep func(*kube.Object) bool) {
	objects, err := r.list(ctx, k, namespace, metadataOnly)
	if k.Group != "" && k != CRDs && slices.ContainsFunc(objects, func(o *kube.Object) bool {
		return slices.ContainsFunc(o.GetFinalizers(), crossplane.IsFinalizer)
	}) {
		objects, err = r.list(ctx, k, namespace, whole)
		keep = func(*kube.Object) bool { return true }
	}
	objects = slices.DeleteFunc(objects, func(o *kube.Object) bool { return !keep(o) })
	switch {
	case err != nil:
		r.failed("list", k, !k.Namespaced, err)
	case namespace == "":
		r.add(objects)
	default:
		r.add(objects, k.Key(namespace, ""))
	}
}

func (r *reader) add(objects []*kube.Object, listed ...kube.Key) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Listed = append(r.Listed, listed...)
	for _, o := range objects {
		if !r.isWhole[kube.KeyOf(o)] {
			r.Objects = append(r.Objects, o)
		}
	}
}
