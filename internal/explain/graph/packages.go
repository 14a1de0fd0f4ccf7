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

// IsRevision says whether a node is the revision of a package.
func (n *Node) IsRevision() bool {
	return n.Kind.Group == crossplane.Provider.Group && strings.HasSuffix(n.Kind.Name, "Revision")
}

// Active says whether a revision is the one that should run.
func (n *Node) Active() bool { return n.Field("spec", "desiredState") == "Active" }

// RevisionOf returns the package revision that should serve a kind, or nil. That is the one
// which has installed it, unless that is inactive and its package has an active one.
func (g *Graph) RevisionOf(k Kind) *Node {
	revision, asked := g.revisions[k]
	if !asked {
		if revision = g.installerOf(k); revision != nil && !revision.Active() {
			revision = cmp.Or(g.activeRevision(revision.Kind.Name, revision.GetLabels()[crossplane.PackageLabel]), revision)
		}
		g.revisions[k] = revision
	}
	return revision
}

func (g *Graph) installerOf(k Kind) *Node {
	crd := g.Get(g.CRDOf(k))
	for _, revision := range g.OfKind(crossplane.Provider.Group, crossplane.ProviderRevision.Kind) {
		// Since Crossplane v2 a ManagedResourceDefinition can stand between the two, and has the
		// CRD's name. The revision lists either, or names it as what it could not take over.
		lists := slices.ContainsFunc(kube.Maps(revision.Object, "status", "objectRefs"),
			func(ref *kube.Object) bool { return kube.String(ref, "name") == k.Plural() })
		names := slices.ContainsFunc(kube.Conditions(revision.Object),
			func(c kube.Condition) bool {
				return strings.Contains(c.Message, " "+k.Plural()+" is already controlled")
			})
		if crd != nil && metav1.IsControlledBy(crd, revision) || (lists || names) && revision.Active() && k.Role != "" {
			return revision
		}
	}
	return nil
}

func (g *Graph) activeRevision(kind, pkg string) *Node {
	for _, revision := range g.OfKind(crossplane.Provider.Group, kind) {
		if revision.Active() && pkg != "" && revision.GetLabels()[crossplane.PackageLabel] == pkg {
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
	return g.activeRevision(revision.Kind.Name, revision.GetLabels()[crossplane.PackageLabel])
}

// Dependencies returns the packages that a revision's conditions name by their sources.
func (g *Graph) Dependencies(revision *Node) (all []*Node) {
	says := fmt.Sprint(kube.Conditions(revision.Object))
	for _, kind := range []string{"Provider", "Configuration", "Function"} {
		for _, pkg := range g.OfKind(crossplane.Provider.Group, kind) {
			source := sourceEnd.ReplaceAllString(pkg.Field("spec", "package"), "")
			if revision.IsRevision() && source != "" && pkg.GetName() != revision.GetLabels()[crossplane.PackageLabel] &&
				regexp.MustCompile(regexp.QuoteMeta(source)+`([^\w-]|$)`).MatchString(says) {
				all = append(all, pkg)
			}
		}
	}
	return all
}

var sourceEnd = regexp.MustCompile(`(:[\w.+-]+)?(@.*)?$`)

// PodsOf returns those that run a revision.
func (g *Graph) PodsOf(revision *Node) []*Node {
	return slices.DeleteFunc(slices.Clone(g.pods), func(pod *Node) bool {
		return pod.GetLabels()[crossplane.RevisionLabel] != revision.GetName()
	})
}
