package graph

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// notFound matches the API server's words for an object that does not exist, as controllers quote them.
var notFound = regexp.MustCompile(`(\w+)(?:\.([a-z0-9.-]+))? "([^"]+)" not found`)

// NotFound returns the objects that an error says do not exist. They have no namespace.
func NotFound(message string) (keys []kube.Key) {
	if !strings.Contains(message, `" not found`) {
		return nil
	}
	for _, m := range notFound.FindAllStringSubmatch(message, -1) {
		key := kube.Key{Group: m[2], Kind: m[1], Name: m[3]}
		// A request that passes no cache names the resource, and not the kind.
		for _, kind := range []string{Secrets.Name, crossplane.ConfigKind, crossplane.ClusterConfigKind} {
			if key.Kind == pluralOf(kind) {
				key.Kind = kind
			}
		}
		keys = append(keys, key)
	}
	return keys
}

// A Lead is what a reference leads to.
type Lead struct {
	Nodes []*Node
	// Kind is the one that the reference most likely means, if anything hints at one.
	Kind Kind
	// Complete says that no other object can match.
	Complete bool
}

// Follow finds the objects that a resource's reference names or selects. Their kind is not in the
// spec, so it is the one that the resource's error names, or that the field's name hints at.
func (g *Graph) Follow(n *Node, r crossplane.Reference) Lead {
	if key, explicit := g.explicit(n, r); explicit {
		t := Lead{Kind: g.KindOf(key), Complete: g.Missing(key)}
		if g.Get(key) != nil {
			t.Nodes = []*Node{g.Get(key)}
		}
		return t
	}
	t := Lead{Kind: g.hintedKind(n, r)}
	candidates := g.byName[r.Name]
	if owner := metav1.GetControllerOfNoCopy(n); r.SameController && owner != nil {
		candidates = g.byOwner[owner.UID]
	}
	for i, key := range slices.Sorted(maps.Keys(r.Labels)) {
		if labelled := g.byLabel[key+"="+r.Labels[key]]; !r.SameController && (i == 0 || len(labelled) < len(candidates)) {
			candidates = labelled
		}
	}
	var objects []*kube.Object
	for _, other := range candidates {
		if other.Managed() && r.Selects(other.Object) &&
			(other != n || r.Labels == nil) && sameProvider(n.Kind, other.Kind) &&
			(t.Kind.Name == "" || t.Kind.Name == other.Kind.Name || r.Hints(other.Kind.Name) > 0 && !g.namesKind(n, r)) {
			objects = append(objects, other.Object)
		}
	}
	// A resource may well have the name of the one that it refers to.
	if len(objects) > 1 {
		objects = slices.DeleteFunc(objects, func(o *kube.Object) bool { return o == n.Object })
	}
	for _, o := range r.Likeliest(n.Object, objects) {
		t.Nodes = append(t.Nodes, g.Get(kube.KeyOf(o)))
	}
	t.Complete = !g.Dump && !slices.ContainsFunc(g.byRole[crossplane.Managed], func(k Kind) bool {
		return (k == t.Kind || t.Kind.Name == "" && sameProvider(n.Kind, k)) && !g.IsListed(k, r.Namespace)
	})
	if says := n.Condition("Synced").Message; g.Dump {
		// A dump may hold only some objects of a kind, so the provider must agree.
		t.Complete = t.Kind.Name != "" && g.namesKind(n, r) ||
			r.Labels != nil && strings.Contains(says, "no resources matched")
	}
	return t
}

// explicit returns the key of a reference that says its kind.
func (g *Graph) explicit(n *Node, r crossplane.Reference) (kube.Key, bool) {
	apiVersion, _ := r.Fields["apiVersion"].(string)
	if r.Kind == "" || r.Labels != nil || apiVersion == "" {
		return kube.Key{}, false
	}
	return g.resolve(n, apiVersion, r.Kind, r.Namespace, r.Name)
}

// sameProvider says whether two kinds' groups end alike, and they have one scope.
func sameProvider(a, b Kind) bool {
	root := func(k Kind) string { return k.Group[strings.Index(k.Group, ".")+1:] }
	return a.Namespaced == b.Namespaced && root(a) == root(b)
}

// namedKind returns the kind that a resource's error gives for a reference's name.
func namedKind(n *Node, r crossplane.Reference) (kind schema.GroupKind) {
	if m := notFound.FindStringSubmatch(n.Condition("Synced").Message); m != nil && m[3] == r.Name {
		return schema.GroupKind{Group: m[2], Kind: m[1]}
	}
	return kind
}

func (g *Graph) namesKind(n *Node, r crossplane.Reference) bool {
	return g.kinds[namedKind(n, r)].Name != ""
}

func (g *Graph) hintedKind(n *Node, r crossplane.Reference) (best Kind) {
	if g.namesKind(n, r) {
		return g.kinds[namedKind(n, r)]
	}
	question := hint{n.Kind, r.Field}
	if known, asked := g.hints[question]; asked {
		return known
	}
	most := crossplane.SureHint - 1
	for _, k := range g.byRole[crossplane.Managed] {
		if !sameProvider(n.Kind, k) {
			continue
		}
		// A kind of the resource's own group wins a tie.
		if score := r.Hints(k.Name); score > most || score == most && best.Name != "" && k.Group == n.Kind.Group {
			best, most = k, score
		}
	}
	g.hints[question] = best
	return best
}

// A hint is a field of a kind, whose name may say what it refers to.
type hint struct {
	user  Kind
	field string
}

// referred returns what a resource's references lead to.
func (g *Graph) referred(n *Node) (keys []kube.Key) {
	for _, r := range crossplane.References(n.Object) {
		if key, explicit := g.explicit(n, r); explicit {
			keys = append(keys, key)
		} else if r.Kind != Secrets.Name {
			for _, target := range g.Follow(n, r).Nodes {
				keys = append(keys, target.Key())
			}
		}
	}
	return keys
}
