package graph

import (
	"regexp"
	"strings"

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
type identity struct{ group, kind, name string }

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
			all = append(all, identity{strings.Replace(n.Kind.Group, ".m.", ".", 1), n.Kind.Name, name})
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
			if other == n || other.Deleting() && crossplane.DeletesExternal(other.Object) {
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
