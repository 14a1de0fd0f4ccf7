package graph

import (
	"cmp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

const operationsGroup = "ops.crossplane.io"

// Core's kinds, in any version.
var (
	Definitions          = crossplane.Definition.GroupKind()
	Compositions         = schema.GroupKind{Group: Definitions.Group, Kind: "Composition"}
	CompositionRevisions = schema.GroupKind{Group: Definitions.Group, Kind: "CompositionRevision"}
	EnvironmentConfigs   = schema.GroupKind{Group: Definitions.Group, Kind: "EnvironmentConfig"}
	ManagedDefinitions   = schema.GroupKind{Group: Definitions.Group, Kind: "ManagedResourceDefinition"}
	ActivationPolicies   = schema.GroupKind{Group: Definitions.Group, Kind: "ManagedResourceActivationPolicy"}
	Functions            = schema.GroupKind{Group: crossplane.Provider.Group, Kind: "Function"}
	Locks                = schema.GroupKind{Group: crossplane.Provider.Group, Kind: "Lock"}
	ImageConfigs         = schema.GroupKind{Group: crossplane.Provider.Group, Kind: "ImageConfig"}
	RuntimeConfigs       = schema.GroupKind{Group: crossplane.Provider.Group, Kind: "DeploymentRuntimeConfig"}
	ControllerConfigs    = schema.GroupKind{Group: crossplane.Provider.Group, Kind: "ControllerConfig"}
	Operations           = schema.GroupKind{Group: operationsGroup, Kind: "Operation"}
)

// IsPlatform says whether the kind is one of core's own.
func (k Kind) IsPlatform() bool {
	return k.Group == crossplane.Provider.Group || k.Group == Definitions.Group || k.Group == operationsGroup
}

// isBulky says whether a kind has so many large objects that only those which matter are read whole.
func (k Kind) isBulky() bool {
	return k.GroupKind() == ManagedDefinitions || k.GroupKind() == CompositionRevisions
}

// Is says whether the node exists, and is of a kind.
func (n *Node) Is(kind schema.GroupKind) bool { return n != nil && n.Kind.GroupKind() == kind }

// All returns the nodes of a cluster-scoped kind.
func (g *Graph) All(kind schema.GroupKind) []*Node { return g.OfKind(kind.Group, kind.Kind) }

// Named returns a node of a cluster-scoped kind, or nil.
func (g *Graph) Named(kind schema.GroupKind, name string) *Node { return g.Get(ClusterKey(kind, name)) }

// ClusterKey returns the key of a cluster-scoped object.
func ClusterKey(kind schema.GroupKind, name string) kube.Key {
	return kube.Key{Group: kind.Group, Kind: kind.Kind, Name: name}
}

// ControllerOf returns the node that controls n, or nil.
func (g *Graph) ControllerOf(n *Node) *Node {
	if owner := metav1.GetControllerOf(n); owner != nil {
		return g.WithUID(owner.UID)
	}
	return nil
}

// DefinitionOf returns the XRD or the ManagedResourceDefinition of a kind, or nil.
func (g *Graph) DefinitionOf(kind schema.GroupKind) *Node {
	for _, xrd := range g.All(Definitions) {
		named := xrd.Field("spec", "names", "kind") == kind.Kind || xrd.Field("spec", "claimNames", "kind") == kind.Kind
		if named && kind.Kind != "" && xrd.Field("spec", "group") == kind.Group {
			return xrd
		}
	}
	return g.Named(ManagedDefinitions, cmp.Or(g.kinds[kind].Resource, pluralOf(kind.Kind))+"."+kind.Group)
}

// pluralOf guesses a kind's resource, where no CRD says it.
func pluralOf(kind string) string {
	word := strings.ToLower(kind)
	ends := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
	}
	switch {
	case ends("ss", "us", "as", "x", "ch", "sh"):
		return word + "es"
	case ends("s"):
		return word
	case ends("y") && !ends("ay", "ey", "oy"):
		return strings.TrimSuffix(word, "y") + "ies"
	}
	return word + "s"
}

// definitionNamed returns the definition that would serve a kind as the user typed it, or nil.
func (g *Graph) definitionNamed(typed string) *Node {
	name, group, _ := strings.Cut(strings.ToLower(typed), ".")
	for _, n := range slices.Concat(g.All(Definitions), g.All(ManagedDefinitions)) {
		plural, itsGroup, _ := strings.Cut(n.GetName(), ".")
		plurals := []string{plural, n.Field("spec", "claimNames", "plural")}
		if (slices.Contains(plurals, name) || slices.Contains(plurals, pluralOf(name))) &&
			strings.HasPrefix(itsGroup, group) {
			return n
		}
	}
	return nil
}

// SeesAll says whether each object of a cluster-scoped kind is known.
func (g *Graph) SeesAll(kind schema.GroupKind) bool { return g.absent[ClusterKey(kind, "")] }

// Machinery returns the fields that core keeps in a composite or a claim, in either of Crossplane's models.
func Machinery(n *Node) *kube.Object {
	if fields := kube.FieldsAt(n.Object, "spec", "crossplane"); fields != nil {
		return &kube.Object{Object: fields}
	}
	return &kube.Object{Object: kube.FieldsAt(n.Object, "spec")}
}

// Recipe returns the keys of the Composition that a composite has chosen, and of its revision.
func (g *Graph) Recipe(composite *Node) (keys []kube.Key) {
	for _, kind := range []schema.GroupKind{Compositions, CompositionRevisions} {
		name := kube.String(Machinery(composite), "c"+kind.Kind[1:]+"Ref", "name")
		if _, served := g.kinds[kind]; served && name != "" {
			keys = append(keys, ClusterKey(kind, name))
		}
	}
	return keys
}

// RecipeOf returns what a composite follows: its revision if that was read, else its Composition, or nil.
func (g *Graph) RecipeOf(composite *Node) *Node {
	for _, key := range slices.Backward(g.Recipe(composite)) {
		if recipe := g.Get(key); recipe != nil && recipe.Object.Object["spec"] != nil {
			return recipe
		}
	}
	return nil
}

// RevisionsOf returns those of the Composition that a composite has chosen.
func (g *Graph) RevisionsOf(composite *Node) (revisions []*Node) {
	name := kube.String(Machinery(composite), "compositionRef", "name")
	for _, revision := range g.All(CompositionRevisions) {
		if name != "" && revision.GetLabels()["crossplane.io/composition-name"] == name {
			revisions = append(revisions, revision)
		}
	}
	return revisions
}

// Pinned says whether a composite does not simply take the latest revision of its Composition.
func Pinned(composite *Node) bool {
	fields := Machinery(composite)
	return fields.Object["compositionUpdatePolicy"] == "Manual" || fields.Object["compositionRevisionSelector"] != nil
}

// Steps returns the pipeline of a composite, a Composition, a revision of one, or any kind of operation.
func (g *Graph) Steps(n *Node) []*kube.Object {
	if n != nil && n.Composes() {
		n = g.RecipeOf(n)
	}
	if n == nil {
		return nil
	}
	return slices.Concat(kube.Maps(n.Object, "spec", "pipeline"),
		kube.Maps(n.Object, "spec", "operationTemplate", "spec", "pipeline"))
}

// FunctionsOf returns the keys of the functions in a pipeline.
func (g *Graph) FunctionsOf(n *Node) (keys []kube.Key) {
	for _, step := range g.Steps(n) {
		key := ClusterKey(Functions, kube.String(step, "functionRef", "name"))
		if key.Name != "" && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// Function returns what stands for a function, or nil. Core needs only an active revision with its name in a label.
func (g *Graph) Function(name string) *Node {
	return cmp.Or(g.Named(Functions, name), g.activeRevision(crossplane.FunctionRevision.Kind, name))
}

// Namesakes returns the other objects that have a key's name, and a kind like its own: in any group or
// namespace, and for a config of either scope.
func (g *Graph) Namesakes(key kube.Key) (found []*Node) {
	for _, n := range g.byName[key.Name] {
		alike := n.Kind.Name == key.Kind ||
			n.Kind.Role == crossplane.Config && strings.HasSuffix(key.Kind, crossplane.ConfigKind) ||
			n.Kind.Name == kube.ConfigMap.Kind && key.Kind == Secrets.Name
		if alike && n.Key() != key {
			found = append(found, n)
		}
	}
	return found
}

// Under returns the keys of what stands directly under an object in its tree.
func (g *Graph) Under(n *Node) (keys []kube.Key) {
	if composite, ok := g.CompositeOf(n); ok && n.Composes() {
		return []kube.Key{composite}
	}
	var nodes []*Node
	switch {
	case n.Composes():
		return g.Composed(n)
	case n.IsPackage():
		nodes = append(g.Dependencies(g.CurrentRevision(n)), g.CurrentRevision(n))
		slices.Reverse(nodes)
	case n.IsRevision():
		nodes = slices.Concat(g.DeploymentsOf(n), g.PodsOf(n))
		for _, owned := range g.Owned(n) {
			if owned.Is(Definitions) || owned.Is(Compositions) {
				nodes = append(nodes, owned)
			}
		}
	case !n.Is(Compositions) && !n.Is(Definitions) && n.Kind != Namespaces:
		nodes = g.Owned(n)
	}
	for _, other := range nodes {
		if other != nil && other.Kind.Role != crossplane.ConfigUsage {
			keys = append(keys, other.Key())
		}
	}
	return keys
}

// Manager names the Flux or Argo CD object that has applied n, or returns "".
func (n *Node) Manager() string {
	labels := n.GetLabels()
	for _, flux := range [][2]string{{"kustomize", "Kustomization"}, {"helm", "HelmRelease"}} {
		if prefix := flux[0] + ".toolkit.fluxcd.io/"; labels[prefix+"name"] != "" {
			name := strings.TrimPrefix(labels[prefix+"namespace"]+"/"+labels[prefix+"name"], "/")
			return "Flux's " + flux[1] + " " + name
		}
	}
	tracked, _, _ := strings.Cut(kube.Annotation(n.Object, "argocd.argoproj.io/tracking-id"), ":")
	if application := cmp.Or(tracked, labels["argocd.argoproj.io/instance"]); application != "" {
		return "the automatic sync of Argo CD's Application " + application
	}
	if instance := labels["app.kubernetes.io/instance"]; instance != "" {
		return "the automatic sync of Argo CD's Application " + instance + " (if the label app.kubernetes.io/instance is its)"
	}
	return ""
}
