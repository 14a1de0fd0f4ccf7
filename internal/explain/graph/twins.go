package graph

import (
	"cmp"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// An identity is a name for an external resource, within one kind of either API scope.
type identity struct{ group, kind, name string }

func identities(n *Node) []identity {
	if !n.Managed() {
		return nil
	}
	var all []identity
	for _, name := range []string{kube.Annotation(n.Object, crossplane.ExternalName), n.Field("status", "atProvider", "manifest", "metadata", "uid")} {
		if name != "" {
			all = append(all, identity{strings.Replace(n.Kind.Group, ".m.", ".", 1), n.Kind.Name, name})
		}
	}
	return all
}

// observed is what the provider has seen of the external resource's identity, in the
// places where upjet, provider-kubernetes and provider-http keep that. Many kinds take
// the object's own name as the external name, so that alone proves little.
func observed(n *Node) string {
	return cmp.Or(
		n.Field("status", "atProvider", "arn"), n.Field("status", "atProvider", "id"),
		n.Field("status", "atProvider", "manifest", "metadata", "uid"), n.Field("status", "requestDetails", "url"),
	)
}

// TwinOf returns another managed resource that may stand for n's external resource, and
// that does not ask for its deletion. It returns nil if there is none.
func (g *Graph) TwinOf(n *Node) *Node {
	for _, id := range identities(n) {
		for _, other := range g.byIdentity[id] {
			differ := observed(n) != "" && observed(other) != "" && observed(n) != observed(other)
			agrees := other.Deleting() && crossplane.DeletesExternal(other.Object)
			if other != n && !differ && !agrees {
				return other
			}
		}
	}
	return nil
}
