package remedy

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// reopenAnyway is the annotation by which a user says that what watches the
// namespace from outside has been dealt with.
const reopenAnyway = "repro.crossplane.io/reopen-anyway"

// refusals returns each reason why reopening could do harm.
func (r *Remedies) refusals(o reopening) []string {
	reasons := slices.Clone(o.obstacles)
	refuse := func(format string, args ...any) { reasons = append(reasons, fmt.Sprintf(format, args...)) }
	if r.Phase(o.name) == graph.Unknown || slices.ContainsFunc(r.Gaps, mattersToReopening) {
		refuse(
			"Some of the cluster could not be read, so what would come alive, or who else uses these resources, " +
				"is not known. Someone who may list every kind must run repro explain.")
		return reasons
	}
	if len(r.Dead) > 0 {
		refuse("The API group %s does not answer, so its objects in the namespace cannot be seen.", r.Dead[0])
	}
	if len(o.kept) > 0 && !o.self.Deleting() {
		refuse(
			"%s has a twin, %s, which may stand for the same external resource. It must be released first; in a namespace "+
				"that is gone, stop the provider, create the namespace, and run repro explain.", o.kept[0], r.TwinOf(o.kept[0]))
	}
	if r.Reopened(o.name) {
		return reasons // It is open already, and the command stops at any newcomer.
	}
	if i := slices.IndexFunc(r.In(o.name), func(n *graph.Node) bool { return !n.Deleting() }); i >= 0 {
		why := "If the namespace was deleted only just now, wait for its first sweep."
		if failure := o.self.Condition(cause.ContentFailure); failure.Status == "True" {
			why = fmt.Sprintf("Its deletion may be what this refuses, and nothing here goes round that: %.500s", failure.Message)
		}
		refuse("%s is not being deleted, and would come alive again. %s", r.In(o.name)[i], why)
	}
	if o.self != nil {
		reasons = append(reasons, r.ownRefusals(o)...)
	}
	if o.self == nil || kube.Annotation(o.self.Object, reopenAnyway) != "true" {
		for _, watcher := range r.watchers(o) {
			refuse("%s Once that is stopped, or sure to do no harm, annotate the namespace with %s=true.", watcher, reopenAnyway)
		}
	}
	return reasons
}

// mattersToReopening leaves out what only names a provider's package or pod.
func mattersToReopening(gap graph.Gap) bool {
	return !gap.Outside || gap.Verb == "list" && gap.Kind.Role != crossplane.Package && gap.Kind != graph.Pods
}

func (r *Remedies) ownRefusals(o reopening) (reasons []string) {
	finalizers, _, _ := unstructured.NestedStringSlice(o.self.Object.Object, "spec", "finalizers")
	if others := slices.DeleteFunc(append(finalizers, o.self.GetFinalizers()...), func(f string) bool {
		return f == "kubernetes"
	}); len(others) > 0 {
		reasons = append(reasons,
			"The namespace has the finalizer "+others[0]+", which reopening would go round. Its controller must finish first.")
	}
	if i := slices.IndexFunc(r.Owned(o.self), func(n *graph.Node) bool { return !n.Deleting() }); i >= 0 {
		reasons = append(reasons,
			fmt.Sprintf("The namespace owns %s, which the garbage collector would delete before the resources have gone.",
				r.Owned(o.self)[i]))
	}
	return reasons
}

// managerMark matches the labels, annotations and field managers of the tools that wait
// for a namespace to go.
var managerMark = regexp.MustCompile(
	`(?i)argocd|fluxcd|kustomize-controller|helm|terraform|pulumi|` +
		`crossplane-kubernetes|provider-kubernetes|^app\.kubernetes\.io/(managed-by|instance)$`)

// watchers names what would take the namespace as gone, or would write to it once it is open.
func (r *Remedies) watchers(o reopening) (found []string) {
	if o.self != nil {
		marks := slices.Concat(slices.Sorted(maps.Keys(o.self.GetLabels())),
			slices.Sorted(maps.Keys(o.self.GetAnnotations())))
		for _, fields := range o.self.GetManagedFields() {
			marks = append(marks, fields.Manager)
		}
		if owners := o.self.GetOwnerReferences(); len(owners) > 0 {
			found = append(found,
				fmt.Sprintf("%s %s owns the namespace, and would take it as gone.", owners[0].Kind, owners[0].Name))
		} else if manager := o.self.Manager(); manager != "" {
			found = append(found, "Suspend "+manager+", which manages the namespace, and would take it as gone.")
		} else if i := slices.IndexFunc(marks, managerMark.MatchString); i >= 0 {
			found = append(found, fmt.Sprintf("A tool manages the namespace, as %q shows, and would take it as gone.", marks[i]))
		}
	}
	for _, n := range r.Nodes {
		composes := n.Kind.Role == crossplane.Composite || n.Kind.Role == crossplane.Claim
		if (n.Managed() || composes) && n.GetNamespace() != o.name && !n.Deleting() && graph.Targets(n, o.name) {
			return append(found,
				fmt.Sprintf("%s is not being deleted and names this namespace, so it could create objects there.", n))
		}
	}
	return found
}
