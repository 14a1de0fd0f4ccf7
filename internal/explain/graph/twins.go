package graph

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Twin is another managed resource that may stand for the same external resource, and
// that does not ask for its deletion.
type Twin struct {
	*Node
	// Certain says that the observed IDs show it. Else only a name does, which another
	// cloud account can have too.
	Certain bool
}

// An identity is a name for an external resource, within one kind of either API scope.
type identity struct {
	kind schema.GroupKind
	name string
}

// twinKind is the same for a kind's cluster-scoped API and its namespaced one.
func twinKind(k Kind) schema.GroupKind {
	return schema.GroupKind{Group: strings.Replace(k.Group, ".m.", ".", 1), Kind: k.Name}
}

func identities(n *Node) []identity {
	if !n.Managed() {
		return nil
	}
	var all []identity
	for _, name := range []string{
		kube.Annotation(n.Object, crossplane.ExternalName),
		n.Field("status", "atProvider", "manifest", "metadata", "uid"),
	} {
		if name != "" {
			all = append(all, identity{twinKind(n.Kind), name})
		}
	}
	return all
}

// observedIDs are the places where upjet, provider-kubernetes and provider-http keep what
// they have seen of an external resource's identity.
var observedIDs = [][]string{
	{"status", "atProvider", "arn"},
	{"status", "atProvider", "manifest", "metadata", "uid"},
	{"status", "atProvider", "id"},
	{"status", "requestDetails", "url"},
}

// unique matches an ID that two accounts cannot share: an ARN, or one with a UUID or a long random number.
var unique = regexp.MustCompile(`^arn:|[0-9a-f]{16}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-`)

// TwinOf returns n's twin, a certain one if there is one, or else nil.
func (g *Graph) TwinOf(n *Node) *Twin {
	var possible *Twin
	for _, id := range identities(n) {
		for _, other := range g.byIdentity[id] {
			if other == n {
				continue
			}
			switch same, settled := g.sameExternal(n, other); {
			case same:
				return &Twin{other, true}
			case !settled && possible == nil:
				possible = &Twin{Node: other}
			}
		}
	}
	return possible
}

// sameExternal compares the first ID that both resources have observed.
func (g *Graph) sameExternal(a, b *Node) (same, settled bool) {
	for _, path := range observedIDs {
		switch id, other := a.Field(path...), b.Field(path...); {
		case id == "" || other == "":
		case id != other:
			return false, true
		case unique.MatchString(id) || g.samePlace(a, b):
			return true, true
		}
	}
	return false, false
}

// samePlace says whether two resources use one config and name one region, where a name is unique.
func (g *Graph) samePlace(a, b *Node) bool {
	config, known := g.ConfigOf(a)
	other, _ := g.ConfigOf(b)
	return known && config == other && a.Field("spec", "forProvider", "region") == b.Field("spec", "forProvider", "region")
}

// SeesTwinsOf says whether each resource has been read that could be a twin of n.
func (g *Graph) SeesTwinsOf(n *Node) bool {
	kind := twinKind(n.Kind)
	if g.Dump || slices.ContainsFunc(g.Dead, func(gv schema.GroupVersion) bool {
		return twinKind(Kind{Group: gv.Group, Name: n.Kind.Name}) == kind
	}) {
		return false
	}
	return !slices.ContainsFunc(g.twinKinds[kind], func(k Kind) bool { return !g.IsListed(k, "") })
}

// SeesPartsOf says whether all has been read that a claim or a composite stands for.
func (g *Graph) SeesPartsOf(n *Node) bool {
	parts := g.Composed(n)
	if composite, ok := g.CompositeOf(n); ok {
		parts = append(parts, composite)
	}
	return !g.Dump && !slices.ContainsFunc(parts, func(key kube.Key) bool { return g.Get(key) == nil && !g.Missing(key) })
}

// HolderOfName returns the resource that has the name in the cloud which n's create finds taken, or nil.
func (g *Graph) HolderOfName(n *Node) *Twin {
	if twin := g.TwinOf(n); twin != nil {
		return twin
	}
	for _, name := range cloudNames(n) {
		for _, other := range g.byCloudName()[identity{twinKind(n.Kind), name}] {
			if other != n {
				return &Twin{Node: other}
			}
		}
	}
	return nil
}

// byCloudName indexes the resources that have an external resource, by each name that this may have.
func (g *Graph) byCloudName() map[identity][]*Node {
	if g.cloudNames != nil {
		return g.cloudNames
	}
	g.cloudNames = map[identity][]*Node{}
	for _, n := range g.Nodes {
		if !n.Managed() || n.Condition("Ready").Status != "True" && len(crossplane.IDs(n.Object)) == 0 {
			continue
		}
		for _, name := range cloudNames(n) {
			id := identity{twinKind(n.Kind), name}
			g.cloudNames[id] = append(g.cloudNames[id], n)
		}
	}
	return g.cloudNames
}

// cloudNames returns what may be a resource's name in the cloud. Where the cloud assigns the external name,
// the name that must be unique is in the spec: in a field such as name, or bucket for a Bucket, or in all fields.
func cloudNames(n *Node) []string {
	kind := strings.ToLower(n.Kind.Name)
	naming := []string{"name", "displayname", "identifier", kind, kind + "name", kind + "id", kind + "identifier"}
	names := []string{kube.Annotation(n.Object, crossplane.ExternalName)}
	fields := kube.FieldsAt(n.Object, "spec", "forProvider")
	for field, value := range fields {
		if text, _ := value.(string); slices.Contains(naming, strings.ToLower(field)) {
			names = append(names, text)
		}
	}
	if len(fields) > 0 {
		names = append(names, fmt.Sprint(fields))
	}
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// OtherWithExternalName returns a resource of n's kind, other than n, that keeps an external name, or nil.
func (g *Graph) OtherWithExternalName(n *Node, name string) *Node {
	for _, other := range g.byIdentity[identity{twinKind(n.Kind), name}] {
		if other != n {
			return other
		}
	}
	return nil
}
