package cause

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
)

// closer looks further at the object that was asked about. Whoever asks expects a trouble, so it also
// reports what may be meant, and follows an object that has no status of its own to those that use it.
func (d Diagnosis) closer(n *graph.Node) (f finding) {
	switch {
	case n.Managed() || n.Composes():
		return d.connectionSecret(n)
	case n.Kind.Role == crossplane.Config:
		f = d.ailingUsers("is the config of", func(user *graph.Node) bool {
			config, _ := d.ConfigOf(user)
			return user.Managed() && config == n.Key()
		})
		if len(f.waits) == 0 {
			f.add(d.credentials(n, Failing))
		}
	case n.Is(graph.Definitions):
		return d.ailingUsers("defines", func(user *graph.Node) bool {
			return user.Composes() && d.DefinitionOf(user.Kind.GroupKind()) == n
		})
	case n.Is(graph.Compositions) || n.Is(graph.CompositionRevisions):
		f = d.ailingUsers("is followed by", func(user *graph.Node) bool {
			return user.Composes() && slices.Contains(d.Recipe(user), n.Key())
		})
		if len(f.waits) == 0 {
			f.add(d.composition(n))
		}
	case n.IsPackage():
		return d.closerAtPackage(n)
	case n.Is(graph.RuntimeConfigs) || n.Is(graph.ControllerConfigs):
		uses := func(pkg *graph.Node) bool { return pkg.IsPackage() && graph.RuntimeConfigOf(pkg) == n.Key() }
		if len(d.Packages()) > 0 && !slices.ContainsFunc(d.Packages(), uses) && n.GetName() != "default" {
			return held(Unused, Warning, "", "no package names it").advising("No package uses it, so it has no effect",
				"Name it in spec.runtimeConfigRef of each package that it is for. A dependency does not inherit it.")
		}
		return d.ailingUsers("shapes the pods of", uses)
	case n.Is(graph.ActivationPolicies) && len(stringsAt(n.Object, "status", "activated")) == 0 && !d.young(n):
		return held(Unused, Warning, "", "status.activated is empty").advising("It activates nothing",
			"Each entry must be the whole name of a ManagedResourceDefinition, or a pattern such as "+
				"*.s3.aws.m.upbound.io. See `kubectl get mrd`.")
	case n.Kind == graph.Secrets:
		if writer := d.ControllerOf(n); writer != nil {
			f = waitsFor(writer, "is written by")
			f.add(d.connectionSecret(writer))
		}
	}
	return f
}

func (d Diagnosis) ailingUsers(why string, uses func(*graph.Node) bool) (f finding) {
	for _, n := range d.Nodes {
		if uses(n) && !n.Deleting() && d.ailing(n) {
			f.add(waitsFor(n, why))
		}
	}
	return f
}

func (d Diagnosis) closerAtPackage(n *graph.Node) finding {
	revision := d.CurrentRevision(n)
	if revision == nil || d.ailing(n) {
		return finding{}
	}
	if awaitsActivation(revision) {
		return held(KindInactive, Warning, n.String(), revision.Condition("RuntimeActive").String()).advising(
			"The provider is scaled to zero, since none of its kinds is activated",
			"Name the kinds that you need in a ManagedResourceActivationPolicy. `kubectl get mrd` lists them.")
	}
	return d.ailingUsers("serves", func(user *graph.Node) bool {
		if user.Managed() {
			return d.RevisionOf(user.Kind) == revision
		}
		return user.Composes() && n.Is(graph.Functions) && crossplane.FailureOf(user.Object) != crossplane.NoFailure &&
			slices.Contains(d.FunctionsOf(user), n.Key())
	})
}

// composition checks what a Composition names, which core does not do until a composite follows it.
func (d Diagnosis) composition(n *graph.Node) (f finding) {
	for _, key := range d.FunctionsOf(n) {
		if function := d.Function(key.Name); function != nil {
			f.add(waitsFor(function, "calls"))
		} else if d.Missing(key) {
			f.add(d.functionMissing(key, "its pipeline calls it", Warning))
		}
	}
	f.add(d.namesTwice(n))
	kind := compositeType(n)
	xrd := d.DefinitionOf(kind.GroupKind())
	if xrd == nil {
		if d.SeesAll(graph.Definitions) {
			f.add(held(Unused, Warning, "", "no XRD defines "+kind.GroupKind().String()).advising(
				"No XRD defines the kind in its compositeTypeRef", "Apply the XRD, or a Composition for a kind that has one."))
		}
		return f
	}
	f.add(waitsFor(xrd, "is for a kind that is defined by"))
	if versions := crossplane.Versions(xrd.Object, "referenceable"); len(versions) == 1 && versions[0] != kind.Version {
		f.add(held(Unused, Warning, "", xrd.String()+" has the referenceable version "+versions[0]).advising(
			fmt.Sprintf("It is for the version %s, and composites follow only a Composition for %s", kind.Version, versions[0]),
			"Apply a Composition whose compositeTypeRef has the referenceable version."))
	}
	f.add(d.patchesOutsideSchema(n, kind))
	return f
}

func compositeType(composition *graph.Node) schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(composition.Field("spec", "compositeTypeRef", "apiVersion"),
		composition.Field("spec", "compositeTypeRef", "kind"))
}
