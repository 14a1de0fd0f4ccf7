// Package graph reads a cluster once, and says how its objects are related. It only
// gets and lists, and of a Secret it keeps no value.
package graph

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Snapshot is all that was read. Its JSON is a part of the file that --save writes.
type Snapshot struct {
	Now     time.Time      `json:"now"`
	Kinds   []Kind         `json:"kinds"`
	Objects []*kube.Object `json:"objects"`
	// Listed has a key without a name for each complete list. One without a namespace
	// covers the whole cluster.
	Listed []kube.Key `json:"listed"`
	// Missing has the objects that a get did not find.
	Missing []kube.Key `json:"missing,omitempty"`
	Gaps    []Gap      `json:"gaps,omitempty"`
	// Dead has the API groups on which discovery fails.
	Dead []schema.GroupVersion `json:"dead,omitempty"`
	// Dump says that it is what kubectl printed. It then knows only the kinds that it has objects of.
	Dump bool `json:"dump,omitempty"`
	// NoWarnings says that its lists of events have only those of updates.
	NoWarnings bool `json:"-"`
}

// A Kind is a resource type, in its preferred version.
type Kind struct {
	Group      string          `json:"group,omitempty"`
	Version    string          `json:"version"`
	Resource   string          `json:"resource"`
	Name       string          `json:"name"`
	Namespaced bool            `json:"namespaced,omitempty"`
	Role       crossplane.Role `json:"role,omitempty"`
}

// GroupKind returns the kind's identity.
func (k Kind) GroupKind() schema.GroupKind { return schema.GroupKind{Group: k.Group, Kind: k.Name} }

// Plural returns the name that kubectl cannot mistake, which is also its CRD's.
func (k Kind) Plural() string { return strings.TrimSuffix(k.Resource+"."+k.Group, ".") }

// IsCrossplanes says whether a diagnosis looks at all objects of the kind.
func (k Kind) IsCrossplanes() bool {
	return k.Role != "" || k.IsPlatform()
}

// Key returns the key of an object of this kind. A cluster-scoped kind drops the namespace.
func (k Kind) Key(namespace, name string) kube.Key {
	if !k.Namespaced {
		namespace = ""
	}
	return kube.Key{Group: k.Group, Kind: k.Name, Namespace: namespace, Name: name}
}

// The kinds that are read whether or not discovery lists them.
var (
	Namespaces  = Kind{Version: "v1", Resource: "namespaces", Name: "Namespace"}
	Secrets     = Kind{Version: "v1", Resource: "secrets", Name: "Secret", Namespaced: true}
	Pods        = Kind{Version: "v1", Resource: "pods", Name: "Pod", Namespaced: true}
	Events      = Kind{Version: "v1", Resource: "events", Name: "Event", Namespaced: true}
	Deployments = Kind{Group: "apps", Version: "v1", Resource: "deployments", Name: "Deployment", Namespaced: true}
	CRDs        = Kind{Group: kube.CRD.Group, Version: "v1", Resource: "customresourcedefinitions", Name: kube.CRD.Kind}
	APIServices = Kind{Group: kube.APIService.Group, Version: "v1", Resource: "apiservices", Name: kube.APIService.Kind}

	ServiceAccounts = Kind{Version: "v1", Resource: "serviceaccounts", Name: "ServiceAccount", Namespaced: true}
)

// A Gap is a request that failed.
type Gap struct {
	Verb   string `json:"verb"`
	Kind   Kind   `json:"kind"`
	Reason string `json:"reason"`
	// Outside says that it hides only surroundings, which may matter to a remedy but
	// cannot hide that something is stuck.
	Outside bool `json:"outside,omitempty"`
}

// Forbidden is the reason of a gap that the user's rights cause.
const Forbidden = "forbidden"

// A Node is an object. It has only metadata, unless a diagnosis needs more of it.
type Node struct {
	*kube.Object
	Kind Kind
}

// Key returns the node's key.
func (n *Node) Key() kube.Key { return n.Kind.Key(n.GetNamespace(), n.GetName()) }

func (n *Node) String() string { return n.Key().String() }

// Has says whether the node has a finalizer.
func (n *Node) Has(finalizer string) bool { return slices.Contains(n.GetFinalizers(), finalizer) }

// Deleting says whether the node exists, and its deletion has been asked for.
func (n *Node) Deleting() bool { return n != nil && kube.Deleting(n.Object) }

// Field returns a string field, or "".
func (n *Node) Field(path ...string) string { return kube.String(n.Object, path...) }

// Condition returns one of the node's conditions. It is Unknown if there is no such one.
func (n *Node) Condition(typ string) kube.Condition {
	if n == nil {
		return kube.ConditionOf(nil, typ)
	}
	return kube.ConditionOf(n.Object, typ)
}

// Policies returns a managed resource's management policies, or nil if they are not set.
func (n *Node) Policies() []string {
	policies, _, _ := unstructured.NestedStringSlice(n.Object.Object, "spec", "managementPolicies")
	return policies
}

// Managed says whether the node is a managed resource.
func (n *Node) Managed() bool {
	return n.Kind.Role == crossplane.Managed || n.Has(crossplane.ManagedFinalizer)
}

// MetadataOnly says whether the node has nothing but its kind and its metadata.
func (n *Node) MetadataOnly() bool {
	for field := range n.Object.Object {
		if field != "apiVersion" && field != "kind" && field != "metadata" {
			return false
		}
	}
	return true
}

// Composes says whether the node is a composite or a claim.
func (n *Node) Composes() bool {
	return n.Kind.Role == crossplane.Composite || n.Kind.Role == crossplane.Claim ||
		n.Has(crossplane.CompositeFinalizer) || n.Has(crossplane.ClaimFinalizer)
}

// A Graph is a snapshot with its indexes.
type Graph struct {
	Snapshot
	// Nodes are in the order of their keys.
	Nodes []*Node

	kinds       map[schema.GroupKind]Kind
	byRole      map[crossplane.Role][]Kind
	byKey       map[kube.Key]*Node
	byUID       map[types.UID]*Node
	byOwner     map[types.UID][]*Node
	byNamespace map[string][]*Node
	byList      map[kube.Key][]*Node // By kind and namespace.
	byUsed      map[kube.Key][]*Node // Core's Usages, by what they protect.
	byIdentity  map[identity][]*Node
	claims      map[kube.Key]*Node // By their composites.
	twinKinds   map[schema.GroupKind][]Kind
	absent      map[kube.Key]bool
	byName      map[string][]*Node
	byLabel     map[string][]*Node // The managed resources, by each label as key=value.
	pods        map[string][]*Node // By the name of their package revision.
	apps        map[string][]*Node
	events      map[*Node][]*kube.Object
	// These remember answers that thousands of resources ask for.
	revisions  map[Kind]*Node
	hints      map[hint]Kind
	cloudNames map[identity][]*Node
}

// New indexes a snapshot.
func New(s Snapshot) *Graph {
	g := &Graph{
		Snapshot: s, kinds: map[schema.GroupKind]Kind{}, byRole: map[crossplane.Role][]Kind{},
		byKey: map[kube.Key]*Node{}, byUID: map[types.UID]*Node{},
		byOwner: map[types.UID][]*Node{}, byNamespace: map[string][]*Node{},
		byList: map[kube.Key][]*Node{}, byUsed: map[kube.Key][]*Node{},
		byIdentity: map[identity][]*Node{}, absent: map[kube.Key]bool{}, claims: map[kube.Key]*Node{},
		byName: map[string][]*Node{}, byLabel: map[string][]*Node{}, events: map[*Node][]*kube.Object{},
		pods: map[string][]*Node{}, apps: map[string][]*Node{},
		revisions: map[Kind]*Node{}, hints: map[hint]Kind{}, twinKinds: map[schema.GroupKind][]Kind{},
	}
	builtIn := []Kind{Namespaces, Secrets, Pods, Events, Deployments, ServiceAccounts, CRDs, APIServices}
	for _, k := range slices.Concat(builtIn, s.Kinds) {
		g.kinds[k.GroupKind()] = k
		g.twinKinds[twinKind(k)] = append(g.twinKinds[twinKind(k)], k)
		g.byRole[k.Role] = append(g.byRole[k.Role], k)
	}
	for _, key := range slices.Concat(s.Listed, s.Missing) {
		g.absent[key] = true
	}
	var events []*kube.Object
	for _, o := range s.Objects { // A later read of an object replaces an earlier one.
		if key := kube.KeyOf(o); key.GroupKind() == Events.GroupKind() {
			events = append(events, o)
		} else {
			g.byKey[key] = &Node{o, g.kinds[key.GroupKind()]}
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(g.byKey), compareKeys) {
		g.index(g.byKey[key])
	}
	for _, event := range events {
		if n := g.involved(event); n != nil {
			g.events[n] = append(g.events[n], event)
		}
	}
	return g
}

func compareKeys(a, b kube.Key) int {
	return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Group, b.Group),
		cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
}

func (g *Graph) index(n *Node) {
	namespace := n.GetNamespace()
	g.Nodes = append(g.Nodes, n)
	if n.GetUID() != "" {
		g.byUID[n.GetUID()] = n
	}
	g.byName[n.GetName()] = append(g.byName[n.GetName()], n)
	g.byNamespace[namespace] = append(g.byNamespace[namespace], n)
	list := n.Kind.Key(namespace, "")
	g.byList[list] = append(g.byList[list], n)
	for _, owner := range n.GetOwnerReferences() {
		if owner.UID != "" {
			g.byOwner[owner.UID] = append(g.byOwner[owner.UID], n)
		}
	}
	if used, ok := g.usageEnd(n, "of"); ok {
		g.byUsed[used] = append(g.byUsed[used], n)
	}
	if composite, ok := g.CompositeOf(n); ok && n.Composes() {
		g.claims[composite] = n
	}
	if revision := n.Field("metadata", "labels", crossplane.RevisionLabel); n.Kind == Pods && revision != "" {
		g.pods[revision] = append(g.pods[revision], n)
	}
	if app := n.App(); app != "" {
		g.apps[app] = append(g.apps[app], n)
	}
	if n.Managed() {
		for key, value := range n.GetLabels() {
			g.byLabel[key+"="+value] = append(g.byLabel[key+"="+value], n)
		}
	}
	if n.Deleting() && crossplane.DeletesExternal(n.Object) {
		return // It does not want its external resource kept, so it is nobody's twin.
	}
	for _, id := range identities(n) {
		g.byIdentity[id] = append(g.byIdentity[id], n)
	}
}

// Get returns a node, or nil if it is missing or was not read.
func (g *Graph) Get(key kube.Key) *Node { return g.byKey[key] }

// WithUID returns the node that has a UID, or nil.
func (g *Graph) WithUID(uid types.UID) *Node { return g.byUID[uid] }

// Missing says whether an object is known not to exist.
func (g *Graph) Missing(key kube.Key) bool {
	inNamespace, inCluster := key, kube.Key{Group: key.Group, Kind: key.Kind}
	inNamespace.Name = ""
	return g.byKey[key] == nil && (g.absent[key] || g.absent[inNamespace] || g.absent[inCluster])
}

// IsListed says whether each object of a kind is known, in a namespace or with none in the whole cluster.
func (g *Graph) IsListed(k Kind, namespace string) bool {
	return g.absent[k.Key(namespace, "")] || g.absent[k.Key("", "")]
}

// OfKind returns the nodes of a cluster-scoped kind.
func (g *Graph) OfKind(group, kind string) []*Node {
	return g.byList[kube.Key{Group: group, Kind: kind}]
}

// OfKindIn returns the nodes of a key's kind in its namespace.
func (g *Graph) OfKindIn(key kube.Key) []*Node {
	key.Name = ""
	return g.byList[key]
}

// KindOf returns the kind that a key is of.
func (g *Graph) KindOf(key kube.Key) Kind { return g.kinds[key.GroupKind()] }

// In returns the nodes in a namespace.
func (g *Graph) In(namespace string) []*Node { return g.byNamespace[namespace] }

// Siblings returns the nodes of n's kind in its namespace, with n among them.
func (g *Graph) Siblings(n *Node) []*Node { return g.byList[n.Kind.Key(n.GetNamespace(), "")] }

// Owned returns the nodes that have n as an owner.
func (g *Graph) Owned(n *Node) []*Node { return g.byOwner[n.GetUID()] }

// Unlisted returns the kinds of which a namespace may hold objects that were not seen.
func (g *Graph) Unlisted() []Gap {
	return slices.DeleteFunc(slices.Clone(g.Gaps), func(gap Gap) bool {
		return gap.Verb != "list" || gap.Outside || gap.Kind == Events
	})
}
