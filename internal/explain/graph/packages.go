package graph

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

var packageKinds = []string{crossplane.Provider.Kind, crossplane.Configuration.Kind, Functions.Kind}

// IsPackage says whether a node is a provider, a configuration or a function.
func (n *Node) IsPackage() bool {
	return n.Kind.Group == crossplane.Provider.Group && slices.Contains(packageKinds, n.Kind.Name)
}

// IsRevision says whether a node is the revision of a package.
func (n *Node) IsRevision() bool {
	return n.Kind.Group == crossplane.Provider.Group && strings.HasSuffix(n.Kind.Name, "Revision")
}

// Active says whether a revision is the one that should run.
func (n *Node) Active() bool { return n.Field("spec", "desiredState") == "Active" }

var sourceEnd = regexp.MustCompile(`(:[\w.+-]+)?(@.*)?$`)

// Source returns the image of a package or a revision, without its version.
func (n *Node) Source() string {
	return sourceEnd.ReplaceAllString(cmp.Or(n.Field("spec", "package"), n.Field("spec", "image")), "")
}

// Packages returns each provider, configuration and function.
func (g *Graph) Packages() (all []*Node) {
	for _, kind := range packageKinds {
		all = append(all, g.OfKind(crossplane.Provider.Group, kind)...)
	}
	return all
}

// PackageName returns the name of a revision's package.
func PackageName(revision *Node) string {
	if owner := metav1.GetControllerOf(revision); owner != nil {
		return owner.Name
	}
	return revision.GetLabels()[crossplane.PackageLabel]
}

// PackageOf returns the package of a revision, or nil.
func (g *Graph) PackageOf(revision *Node) *Node {
	if revision == nil {
		return nil
	}
	kind := strings.TrimSuffix(revision.Kind.Name, "Revision")
	return g.Get(kube.Key{Group: revision.Kind.Group, Kind: kind, Name: PackageName(revision)})
}

// RevisionNamed returns the revision of any kind of package that has a name, or nil.
func (g *Graph) RevisionNamed(name string) *Node {
	for _, n := range g.byName[name] {
		if n.IsRevision() {
			return n
		}
	}
	return nil
}

// RevisionOf returns the package revision that should serve a kind, or nil. That is the one
// which has installed it, unless that is inactive and its package has an active one.
func (g *Graph) RevisionOf(k Kind) *Node {
	revision, asked := g.revisions[k]
	if !asked {
		revision = g.installerOf(k)
		if revision != nil {
			revision = cmp.Or(g.Successor(revision), revision)
		}
		g.revisions[k] = revision
	}
	return revision
}

func (g *Graph) installerOf(k Kind) *Node {
	// Since Crossplane v2 a ManagedResourceDefinition can stand between a revision and a CRD, and has the CRD's name.
	for _, definition := range []*Node{g.Get(g.CRDOf(k)), g.Named(ManagedDefinitions, k.Plural())} {
		if definition != nil && g.ControllerOf(definition).Is(crossplane.ProviderRevision.GroupKind()) {
			return g.ControllerOf(definition)
		}
	}
	if k.Role == "" {
		return nil
	}
	var refused, likely *Node
	for _, revision := range g.All(crossplane.ProviderRevision.GroupKind()) {
		installed := kube.Maps(revision.Object, "status", "objectRefs")
		switch {
		case !revision.Active():
		case slices.ContainsFunc(installed, func(ref *kube.Object) bool { return kube.String(ref, "name") == k.Plural() }):
			return revision
		case strings.Contains(fmt.Sprint(kube.Conditions(revision.Object)), " "+k.Plural()+" is already controlled"):
			refused = revision
		case len(installed) == 0 && NamedAfter(revision, k.Group):
			likely = revision
		}
	}
	return cmp.Or(refused, likely)
}

// NamedAfter says whether a provider's image has the name that goes with an API group by convention, as
// provider-aws-s3 and provider-aws go with s3.aws.upbound.io.
func NamedAfter(provider *Node, group string) bool {
	words := append(strings.Split(strings.Replace(group, ".m.", ".", 1), "."), "")
	return slices.ContainsFunc([]string{words[0], words[1], words[1] + "-" + words[0]}, func(name string) bool {
		return strings.HasSuffix(provider.Source(), "provider-"+name)
	})
}

func (g *Graph) activeRevision(kind, pkg string) *Node {
	for _, revision := range g.OfKind(crossplane.Provider.Group, kind) {
		if revision.Active() && pkg != "" && PackageName(revision) == pkg {
			return revision
		}
	}
	return nil
}

// CurrentRevision returns that of a package, or nil.
func (g *Graph) CurrentRevision(pkg *Node) *Node {
	kind := pkg.Kind.Name + "Revision"
	return cmp.Or(g.Get(kube.Key{Group: pkg.Kind.Group, Kind: kind, Name: pkg.Field("status", "currentRevision")}),
		g.activeRevision(kind, pkg.GetName()))
}

// Successor returns the active revision of an inactive one's package, or nil.
func (g *Graph) Successor(revision *Node) *Node {
	if revision.Active() {
		return nil
	}
	return g.activeRevision(revision.Kind.Name, PackageName(revision))
}

// Lock returns the package manager's record of what is installed, or nil.
func (g *Graph) Lock() *Node { return g.Named(Locks, "lock") }

// Locked returns the entries of the Lock. Each has a revision's name, its source, its version and its dependencies.
func (g *Graph) Locked() []*kube.Object {
	if g.Lock() == nil {
		return nil
	}
	return kube.Maps(g.Lock().Object, "packages")
}

// Dependencies returns the packages that the Lock gives for a revision, or that its conditions name.
func (g *Graph) Dependencies(revision *Node) (all []*Node) {
	if revision == nil || !revision.IsRevision() {
		return nil
	}
	sources := strings.FieldsFunc(fmt.Sprint(kube.Conditions(revision.Object)), func(r rune) bool {
		return strings.ContainsRune(` "@,;()[]{}`, r)
	})
	for _, entry := range g.Locked() {
		if kube.String(entry, "name") != revision.GetName() {
			continue
		}
		for _, dependency := range kube.Maps(entry, "dependencies") {
			sources = append(sources, kube.String(dependency, "package"))
		}
	}
	for _, pkg := range g.Packages() {
		if pkg.GetName() != PackageName(revision) && slices.Contains(sources, pkg.Source()) {
			all = append(all, pkg)
		}
	}
	return all
}

// RuntimeConfigOf returns the key of the config that shapes the pods of a package or a revision.
func RuntimeConfigOf(n *Node) kube.Key {
	if name := n.Field("spec", "controllerConfigRef", "name"); name != "" {
		return ClusterKey(ControllerConfigs, name)
	}
	return ClusterKey(RuntimeConfigs, cmp.Or(n.Field("spec", "runtimeConfigRef", "name"), "default"))
}

// PodsOf returns those that run a revision.
func (g *Graph) PodsOf(revision *Node) []*Node { return g.pods[revision.GetName()] }

// DeploymentsOf returns those that run a revision.
func (g *Graph) DeploymentsOf(revision *Node) (found []*Node) {
	for _, n := range slices.Concat(g.Owned(revision), g.byName[revision.GetName()]) {
		if n.Kind == Deployments && !slices.Contains(found, n) {
			found = append(found, n)
		}
	}
	return found
}

// AccountOf returns the ServiceAccount under which a revision runs. It has no name if nothing shows it.
func (g *Graph) AccountOf(revision *Node) kube.Key {
	for _, n := range slices.Concat(g.PodsOf(revision), g.DeploymentsOf(revision)) {
		name := cmp.Or(n.Field("spec", "serviceAccountName"), n.Field("spec", "template", "spec", "serviceAccountName"))
		if name != "" {
			return ServiceAccounts.Key(n.GetNamespace(), name)
		}
	}
	for _, n := range g.Owned(revision) {
		if n.Kind == ServiceAccounts {
			return n.Key()
		}
	}
	return kube.Key{}
}

// The values of the label app on the Deployments and the pods of Crossplane's chart.
const (
	CoreApp = "crossplane"
	RBACApp = "crossplane-rbac-manager"
)

// App returns CoreApp or RBACApp for a Deployment or a pod of those, and else "".
func (n *Node) App() string {
	if n.Kind != Pods && n.Kind != Deployments {
		return ""
	}
	if app := n.Field("metadata", "labels", "app"); app == CoreApp || app == RBACApp {
		return app
	}
	return ""
}

// Running returns the Deployments and the pods of one of those.
func (g *Graph) Running(app string) []*Node { return g.apps[app] }
