package graph

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// resolve returns the key that a reference means, if the cluster has its kind.
func (g *Graph) resolve(from *Node, apiVersion, kind, namespace, name string) (kube.Key, bool) {
	k, ok := g.kinds[schema.FromAPIVersionAndKind(apiVersion, kind).GroupKind()]
	key := k.Key(cmp.Or(namespace, from.GetNamespace()), name)
	return key, ok && name != "" && (!k.Namespaced || key.Namespace != "")
}

func (g *Graph) resolveAll(from *Node, refs ...*kube.Object) []kube.Key {
	var keys []kube.Key
	for _, ref := range refs {
		if key, ok := g.resolve(from, ref.GetAPIVersion(), ref.GetKind(),
			kube.String(ref, "namespace"), kube.String(ref, "name")); ok {
			keys = append(keys, key)
		}
	}
	return keys
}

// CompositeOf returns the composite that a claim is bound to.
func (g *Graph) CompositeOf(claim *Node) (kube.Key, bool) {
	field := func(name string) string { return claim.Field("spec", "resourceRef", name) }
	return g.resolve(claim, field("apiVersion"), field("kind"), "", field("name"))
}

// ClaimOf returns the claim that is bound to a composite, or nil.
func (g *Graph) ClaimOf(composite *Node) *Node { return g.claims[composite.Key()] }

// Composed returns what a composite has composed, in either of Crossplane's models.
func (g *Graph) Composed(composite *Node) []kube.Key {
	return g.resolveAll(composite,
		slices.Concat(kube.Maps(composite.Object, "spec", "resourceRefs"),
			kube.Maps(composite.Object, "spec", "crossplane", "resourceRefs"))...)
}

// ComposedKinds returns the kinds in a composite's resourceRefs. The plural of one that was not read is a guess.
func (g *Graph) ComposedKinds(composite *Node) (kinds []Kind) {
	for _, ref := range kube.Maps(Machinery(composite), "resourceRefs") {
		gk := ref.GroupVersionKind().GroupKind()
		k := cmp.Or(g.kinds[gk], Kind{Group: gk.Group, Resource: pluralOf(gk.Kind), Name: gk.Kind})
		if k.Name != "" && !slices.Contains(kinds, k) {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

// providerKind finds a provider's config or usage kind, by the longest API group that
// serves the resource's.
func (g *Graph) providerKind(resource Kind, role crossplane.Role, name string) (Kind, bool) {
	var best Kind
	for _, k := range g.byRole[role] {
		if k.Name == name && len(k.Group) > len(best.Group) && crossplane.Serves(k.Group, resource.Group) {
			best = k
		}
	}
	return best, best.Name != ""
}

// ConfigOf returns the config that a managed resource or a ProviderConfigUsage names.
func (g *Graph) ConfigOf(n *Node) (kube.Key, bool) {
	field := func(name string) string {
		return cmp.Or(n.Field("spec", "providerConfigRef", name), n.Field("providerConfigRef", name))
	}
	k, ok := g.providerKind(n.Kind, crossplane.Config, cmp.Or(field("kind"), crossplane.ConfigKind))
	name := field("name")
	if name == "" && g.Dump && n.Managed() {
		name = "default" // The API server fills that in, so only an edited dump lacks it.
	}
	return k.Key(n.GetNamespace(), name), ok && name != ""
}

// ClusterConfigKind returns the ClusterProviderConfig kind of a resource's provider.
func (g *Graph) ClusterConfigKind(resource *Node) (Kind, bool) {
	return g.providerKind(resource.Kind, crossplane.Config, crossplane.ClusterConfigKind)
}

// ConfigUsageOf returns a managed resource's ProviderConfigUsage, which is named after its UID.
func (g *Graph) ConfigUsageOf(resource *Node) (kube.Key, bool) {
	k, ok := g.providerKind(resource.Kind, crossplane.ConfigUsage, crossplane.ConfigUsageKind)
	return k.Key(resource.GetNamespace(), string(resource.GetUID())), ok
}

// ResourceOf returns the managed resource of a ProviderConfigUsage. With none, gone says
// whether that is because it does not exist.
func (g *Graph) ResourceOf(usage *Node) (resource *Node, gone bool) {
	if n := g.byUID[types.UID(usage.GetName())]; n != nil {
		return n, false
	}
	key, served := g.namedBy(usage)
	return nil, (!served && len(g.Dead) == 0 && !g.Dump) || g.Missing(key) || g.Get(key) != nil
}

func (g *Graph) namedBy(usage *Node) (kube.Key, bool) {
	field := func(name string) string { return usage.Field("resourceRef", name) }
	return g.resolve(usage, field("apiVersion"), field("kind"), "", field("name"))
}

// ConfigUsages returns the ProviderConfigUsages that name a config, and those that name
// a config of the same kind and name in another namespace.
func (g *Graph) ConfigUsages(config *Node) (own, namesakes []*Node) {
	for _, n := range g.Nodes {
		if n.Kind.Role != crossplane.ConfigUsage || n.Kind.Group != config.Kind.Group {
			continue
		}
		switch key, _ := g.ConfigOf(n); {
		case key == config.Key():
			own = append(own, n)
		case key.Kind == config.Kind.Name && key.Name == config.GetName():
			namesakes = append(namesakes, n)
		}
	}
	return own, namesakes
}

// usageEnd returns what one of core's Usages names as "of" or as "by".
func (g *Graph) usageEnd(usage *Node, end string) (kube.Key, bool) {
	if usage.Kind.Role != crossplane.Usage {
		return kube.Key{}, false
	}
	field := func(path ...string) string { return usage.Field(append([]string{"spec", end}, path...)...) }
	return g.resolve(usage, field("apiVersion"), field("kind"),
		field("resourceRef", "namespace"), field("resourceRef", "name"))
}

// UserOf returns the object on whose behalf a Usage protects another.
func (g *Graph) UserOf(usage *Node) (kube.Key, bool) { return g.usageEnd(usage, "by") }

// UsedOf returns the object that a Usage protects.
func (g *Graph) UsedOf(usage *Node) (kube.Key, bool) { return g.usageEnd(usage, "of") }

// UsagesOf returns the Usages that protect n from deletion.
func (g *Graph) UsagesOf(n *Node) []*Node { return g.byUsed[n.Key()] }

// Dependant returns the Object behind one of provider-kubernetes's finalizers.
func (g *Graph) Dependant(finalizer string) (n *Node, isOne bool) {
	uid, isOne := strings.CutPrefix(finalizer, crossplane.DependantFinalizer)
	return g.byUID[types.UID(uid)], isOne
}

// SeesEachObject says whether each of provider-kubernetes's Objects has been read.
func (g *Graph) SeesEachObject() bool {
	return !g.Dump && len(g.Dead) == 0 && !slices.ContainsFunc(g.Kinds, func(k Kind) bool {
		return k.Name == "Object" && strings.HasPrefix(k.Group, "kubernetes.") && !g.IsListed(k, "")
	})
}

// OnRuntimeV2 says whether the provider of a managed kind is known to be on crossplane-runtime
// v2. Only that has namespaced resources, so any other provider may be on v1.
func (g *Graph) OnRuntimeV2(k Kind) bool {
	return k.Namespaced || slices.ContainsFunc(g.byRole[crossplane.Managed], func(other Kind) bool {
		return other.Namespaced && other.Name == k.Name && strings.Replace(other.Group, ".m.", ".", 1) == k.Group
	})
}

// CRDOf returns the CRD of a kind.
func (g *Graph) CRDOf(k Kind) kube.Key { return CRDs.Key("", k.Plural()) }

// ConnectionSecretOf returns the Secret to which an object writes its connection details.
func ConnectionSecretOf(n *Node) (kube.Key, bool) {
	key := crossplane.ConnectionSecret(n.Object)
	return key, key.Name != "" && key.Namespace != ""
}

var (
	noKind  = regexp.MustCompile(`no matches for kind "(\w+)" in (version|group) "([^"]*)"`)
	noGroup = regexp.MustCompile(`server APIs: (\S+): (?:the server could not find|no matches for)`)
)

// UnservedKind returns the kind of which an error says that the cluster does not have it. Some name only its group.
func UnservedKind(message string) (schema.GroupVersionKind, bool) {
	if m := noGroup.FindStringSubmatch(message); m != nil {
		return schema.FromAPIVersionAndKind(m[1], ""), true
	}
	switch m := noKind.FindStringSubmatch(message); {
	case m == nil:
		return schema.GroupVersionKind{}, false
	case m[2] == "group":
		return schema.GroupVersionKind{Group: m[3], Kind: m[1]}, true
	default:
		return schema.FromAPIVersionAndKind(m[3], m[1]), true
	}
}

// needs returns the objects that a diagnosis of n looks at. One that is thorough looks further
// into an object that reports no trouble.
func (g *Graph) needs(n *Node, thorough bool) []kube.Key {
	var keys []kube.Key
	add := func(key kube.Key, ok bool) {
		if ok {
			keys = append(keys, key)
		}
	}
	addNodes := func(nodes ...*Node) {
		for _, other := range nodes {
			if other != nil {
				keys = append(keys, other.Key())
			}
		}
	}
	add(Namespaces.Key("", n.GetNamespace()), n.GetNamespace() != "")
	troubled := !crossplane.Healthy(n.Object) || g.Doomed(n)
	if troubled { // A resource's own Secrets matter only if its error names one.
		for _, ref := range SecretRefs(n) {
			keys = append(keys, ref.Candidates...)
		}
	}
	says := n.Condition("Synced").Message
	if thorough || strings.Contains(says, "connection") {
		add(ConnectionSecretOf(n))
	}
	if kind, unserved := UnservedKind(says); unserved {
		addNodes(g.DefinitionOf(kind.GroupKind()))
	}
	if n.Managed() && troubled {
		addNodes(g.DefinitionOf(n.Kind.GroupKind()))
	}
	addNodes(g.RevisionOf(n.Kind))
	switch {
	case n.Managed():
		add(g.ConfigOf(n))
		if troubled && !n.Deleting() {
			keys = append(keys, g.referred(n)...)
		}
	case n.IsPackage() || n.IsRevision():
		keys = append(keys, g.Under(n)...)
	case n.Kind.Role == crossplane.ConfigUsage && n.Deleting():
		add(g.namedBy(n))
	case n.Kind.Role == crossplane.Usage:
		add(g.UserOf(n))
	case n.Kind.Role == crossplane.Claim || n.Has(crossplane.ClaimFinalizer):
		add(g.CompositeOf(n))
	case n.Composes():
		keys = append(keys, g.Composed(n)...)
		if troubled || thorough {
			keys = append(keys, g.Recipe(n)...)
		}
		if (troubled || thorough) && Pinned(n) {
			addNodes(g.RevisionsOf(n)...)
		}
	}
	for _, function := range g.FunctionsOf(n) {
		addNodes(g.Function(function.Name))
	}
	addNodes(g.UsagesOf(n)...)
	// A revision or a Composition can own hundreds of large objects, which matter only to its deletion.
	if n.Deleting() || !n.IsRevision() && !n.Is(Compositions) {
		for _, other := range g.Owned(n) {
			add(other.Key(), other.Kind.Role != crossplane.ConfigUsage)
		}
	}
	for _, finalizer := range n.GetFinalizers() {
		dependant, _ := g.Dependant(finalizer)
		addNodes(dependant)
	}
	return keys
}
