package remedy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/text"
)

// manifestOf says where an edit of an object belongs.
func (r *Remedies) manifestOf(n *graph.Node) string {
	if owner := r.ControllerOf(n); owner != nil {
		return "the Composition of " + owner.String()
	}
	if manager := n.Manager(); manager != "" {
		return "the manifest of " + n.String() + ", which " + strings.TrimPrefix(manager, "the automatic sync of ") +
			" applies"
	}
	return "the manifest of " + n.String()
}

// editInGit returns the remedy of a cause whose cure belongs in the user's own manifests. It has
// no command, since whatever applies those would undo it.
func (r *Remedies) editInGit(h cause.Hold) Remedy {
	where := r.manifestOf(h.Node)
	var step Step
	switch ref := h.Reference; h.Cause {
	case cause.ReferenceMissing:
		step.Text = fmt.Sprintf("Create %q. If the name is wrong, mend it in %s:", ref.Name, where)
		step.Edit = nested(ref.Path, "name: "+r.likelyName(h))
	case cause.SelectorEmpty:
		step.Text = "Give the resource that is meant these labels, or mend " + ref.Path + " in " + where + ":"
		labels, _ := yaml.Marshal(ref.Labels) // They are strings.
		if step.Edit = nested("metadata.labels", strings.TrimSpace(string(labels))); len(ref.Labels) == 0 {
			step = Step{Text: "Compose the resource that is meant in " + where + ", or name it in place of " + ref.Path + "."}
		}
		return Remedy{[]Step{step}, []Step{{Text: "A selector sees only the labels of managed resources, and no tag in " +
			"the cloud. If the target was made outside Crossplane, give its ID in place of the selector, or import it as " +
			"a resource with those labels and the policy Observe."}}}
	case cause.SelectorAmbiguous:
		step.Text = "In " + where + ", add a label that only the right one has, or name it:"
		step.Edit = nested(strings.TrimSuffix(ref.Path, "Selector")+"Ref", "name: NAME")
	case cause.UpdateLoop:
		step.Text = "Find the field that the cloud keeps otherwise than the spec has it; " +
			"the provider's --debug log shows its diff. " +
			"Give it the cloud's value in " + where + ". If something else changes it, such as an autoscaler, move it to " +
			"spec.initProvider. Then, or if your manifest lacks the field, " +
			"set managementPolicies to " + cause.WithoutLateInit(h.Node) +
			" and remove it from spec.forProvider. If no field differs, upgrade the provider."
		observed := kube.Leaves(kube.FieldsAt(h.Object, "status", "atProvider"), "")
		if drift := cause.Differing(h.Node); len(drift) > 0 && !strings.Contains(drift[0], "manifest.") {
			step.Edit = nestedValue("spec.forProvider."+drift[0], observed["."+drift[0]])
		}
	case cause.NeverReady:
		step.Text = "In " + where + ", mark this resource as ready. For function-patch-and-transform that is as below. " +
			`For function-go-templating, give it the annotation gotemplating.fn.crossplane.io/ready: "True", and for ` +
			`function-kcl, krm.kcl.dev/ready: "True". A recent function-auto-ready knows the common kinds of Kubernetes.`
		step.Edit = fmt.Sprintf("- name: %s\n  readinessChecks:\n  - type: None",
			cmp.Or(cause.PartName(h.Node), "NAME"))
	case cause.CompositionMissing:
		step.Text = "Apply a Composition for its kind, or name one that exists in " + where + ". A Composition for it starts:"
		step.Edit = nested("spec.compositeTypeRef", "apiVersion: "+h.GetAPIVersion()+"\nkind: "+h.Kind.Name)
	case cause.FunctionMissing:
		step.Text = "Install the function under that name, or mend functionRef in the Composition:"
		step.Edit = "apiVersion: pkg.crossplane.io/v1\nkind: Function\n" +
			nested("metadata", "name: "+h.Root.Name) + "\n" + nested("spec", "package: PACKAGE")
	}
	return Remedy{Steps: []Step{step}}
}

// likelyName returns the name of the missing target's kind that is most like the one given.
func (r *Remedies) likelyName(h cause.Hold) string {
	var names []string
	for _, n := range r.OfKindIn(h.Root) {
		if n != h.Node {
			names = append(names, n.GetName())
		}
	}
	if len(names) == 0 {
		return "NAME"
	}
	return "NAME # The nearest that exists is " + text.Nearest(h.Reference.Name, names) + "."
}

// nested returns some YAML under a path such as spec.items[0].ref.
func nested(path, content string) string {
	for _, part := range slices.Backward(strings.Split(path, ".")) {
		name, _, inList := strings.Cut(part, "[")
		content = "  " + strings.ReplaceAll(content, "\n", "\n  ")
		if inList {
			content = "-" + content[1:]
		}
		content = name + ":\n" + content
	}
	return content
}

func nestedValue(path, value string) string {
	parent, name := path[:strings.LastIndex(path, ".")], path[strings.LastIndex(path, ".")+1:]
	return nested(parent, name+": "+text.Line(value)+" # As the cloud has it.")
}
