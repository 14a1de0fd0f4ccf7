package remedy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A terminating namespace refuses every create. To reopen it is to remove the namespace
// object through its finalize subresource, and to create it again. What was in it stays,
// with its finalizers, its status and its deletion, so each provider can finish as usual.

// A reopening is the plan for one namespace.
type reopening struct {
	name string
	// self is nil if the namespace is gone.
	self *graph.Node
	// from identifies this reopening, in the mark on the new namespace.
	from string
	// freed are the resources that it waits for. kept are released before it starts.
	freed, kept []*graph.Node
	// doubtful have a possible twin, and the user has not chosen their deletion by name.
	doubtful []*graph.Node
	restoration
}

// reopen returns the remedy, or the reasons why there is none. The user has chosen
// to delete the resources in anyway, though the intent is unclear.
func (r *Remedies) reopen(name string, anyway []*graph.Node) Remedy {
	o := reopening{name: name, self: r.Namespace(name)}
	switch {
	case r.Reopened(name):
		o.from = kube.Annotation(o.self.Object, graph.ReopenedFrom)
	case o.self != nil:
		o.from = string(o.self.GetUID())
	default:
		o.from = string(r.In(name)[0].GetUID()) // Only this cluster has that.
	}
	chosen := map[*graph.Node]bool{}
	for _, n := range anyway {
		chosen[n] = true
	}
	for _, n := range r.In(name) {
		var danger risk
		if !chosen[n] && crossplane.DeletesExternal(n.Object) {
			danger = r.deletionConflict(n).risk
		}
		switch {
		case !n.Deleting() || !n.Has(crossplane.ManagedFinalizer):
		case danger == twinCertain:
			o.kept = append(o.kept, n)
		case danger != noRisk:
			if o.doubtful = append(o.doubtful, n); r.canFinish(n, nil) && !crossplane.PausedByAnnotation(n.Object) {
				o.freed = append(o.freed, n)
			}
		case r.canFinish(n, nil) && (chosen[n] || !crossplane.PausedByPolicies(n.Object)):
			o.freed = append(o.freed, n)
		}
	}
	o.restoration = r.restoration(slices.DeleteFunc(slices.Clone(o.freed), func(n *graph.Node) bool {
		return !crossplane.DeletesExternal(n.Object) && !chosen[n]
	}), name)

	if reasons := r.refusals(o); len(reasons) > 0 {
		m := advice(
			"Namespace " + name + " cannot be reopened safely yet. Settle what follows, and then run repro explain again.")
		for _, reason := range reasons {
			m.add(advice(reason))
		}
		if o.self == nil {
			m.Alternatives = []Step{
				{Text: "If all that may happen, create the namespace again. Then run repro explain again " +
					"before you delete it.", Command: r.command(r.In(name), r.kubectl("create", "namespace", name))},
			}

		} else {
			m.Alternatives = r.releaseInstead("Release the resources without reopening.", o.freed)
		}
		return m
	}
	steps := slices.Concat(
		r.suspendFirst(r.In(name),
			"it applies the objects again as soon as the namespace is open, which makes new external resources"),
		r.unnamed(o),
		[]Step{{Text: r.describe(o), Command: subshell(slices.Concat(r.open(o), r.finish(o))...)}},
	)
	if len(o.doubtful) > 0 && anyway == nil {
		return r.choice(r.deletionConflict(o.doubtful[0]), o.doubtful, steps)
	}
	return Remedy{Steps: steps}
}

// canFinish says whether n waits only for its provider, or for dependants beside it that do.
func (r *Remedies) canFinish(n *graph.Node, path []*graph.Node) bool {
	return !slices.Contains(path, n) && !slices.ContainsFunc(meta.NonGCFinalizers(n), func(finalizer string) bool {
		dependant, _ := r.Dependant(finalizer)
		return finalizer != crossplane.ManagedFinalizer &&
			(!dependant.Deleting() || dependant.GetNamespace() != n.GetNamespace() || !r.canFinish(dependant, append(path, n)))
	})
}

func (r *Remedies) describe(o reopening) string {
	says := []string{
		"Reopen the namespace in place, so that the provider can finish each deletion with every protection still on.",
	}
	if r.Reopened(o.name) {
		says = []string{"Finish the reopening."}
	}
	says = append(says,
		fmt.Sprintf(
			"The command waits up to %.0f minutes for %s to go, "+
				"and then deletes the namespace again. If it stops, paste it again.",
			patience.Minutes(), text.Count(len(o.freed), "resource")))
	if len(o.kept) > 0 {
		says = append(says, "It first releases what has a twin."+leavesBehind(o.kept))
	}
	if len(o.doubtful) > 0 {
		says = append(says, fmt.Sprintf("It lets the deletion of each possible twin in the namespace go on, such as %s, "+
			"so first release any that shares its external resource.", o.doubtful[0]))
	}
	if len(o.asks) > 0 {
		says = append(says, o.ask())
	}
	switch {
	case o.self == nil:
		says = append(says,
			"The old namespace's labels and annotations are not known. "+
				"If you have the command that began to reopen it, paste that one instead.")
	case !r.Reopened(o.name):
		says = append(says, "Whatever waits for the namespace to go will take it as gone, so stop any such pipeline first.")
	}
	return strings.Join(says, " ")
}

// unnamed asks for the external names that only a provider's memory holds.
func (r *Remedies) unnamed(o reopening) []Step {
	nodes := slices.DeleteFunc(slices.Clone(o.freed), func(n *graph.Node) bool {
		return !crossplane.DeletesExternal(n.Object) ||
			meta.GetExternalName(n) != "" || meta.GetExternalCreateSucceeded(n).IsZero()
	})
	var steps []Step
	for _, n := range nodes[:min(len(nodes), few)] {
		variable := r.nameVariable(n, len(nodes))
		step := Step{Text: fmt.Sprintf(
			"%s began a create at %s, but has no external name stored: "+
				"only the provider's memory has it. If the provider has restarted since, "+
				"the external resource may leak. In that case, look for it in the cloud, and set %s to its name.",
			n, kube.Annotation(n.Object, crossplane.CreateSucceeded), variable), Command: r.command(selection{n},
			"[[ -n ${"+variable+"-} ]] || exit 0", r.setExternalName(n, variable))}

		if r.restartedSinceCreate(n) {
			step.Text += " Its pod has restarted since then."
		}
		steps = append(steps, step)
	}
	if len(nodes) > few {
		steps = append(steps,
			Step{Text: fmt.Sprintf("%d more resources have no external name, and may leak in the same way.", len(nodes)-few)})
	}
	return steps
}

func (r *Remedies) restartedSinceCreate(n *graph.Node) bool {
	revision := r.RevisionOf(n.Kind)
	return revision != nil && slices.ContainsFunc(r.Nodes, func(pod *graph.Node) bool {
		return pod.Kind == graph.Pods && pod.GetLabels()[crossplane.RevisionLabel] == revision.GetName() &&
			slices.ContainsFunc(kube.Maps(pod.Object, "status", "containerStatuses"), func(c *kube.Object) bool {
				return kube.String(c, "state", "running", "startedAt") > kube.Annotation(n.Object, crossplane.CreateSucceeded)
			})
	})
}

// manifest returns the new namespace. It has the old one's labels and annotations, on
// which admission rules may depend.
func (o reopening) manifest() string {
	namespace := corev1.Namespace{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"},
		ObjectMeta: metav1.ObjectMeta{Name: o.name, Annotations: map[string]string{}},
	}
	if o.self != nil {
		namespace.Labels = o.self.GetLabels()
		maps.Copy(namespace.Annotations, o.self.GetAnnotations())
	}
	namespace.Annotations[graph.ReopenedFrom] = o.from
	if len(encode(namespace)) > longestManifest {
		delete(namespace.Annotations, corev1.LastAppliedConfigAnnotation) // It only repeats the rest.
	}
	return encode(namespace)
}

// open returns the lines that lead from any state of this reopening to an Active namespace.
// The namespace's UID, or its mark, proves the cluster. With no namespace, its objects do.
func (r *Remedies) open(o reopening) []string {
	state := "jsonpath={.metadata.uid} {.metadata.annotations." + strings.ReplaceAll(graph.ReopenedFrom, ".", `\.`) +
		"} {.status.phase} {.spec.finalizers}{.metadata.finalizers}"
	changed := stop("Nothing is changed: namespace " + o.name + " is not the one that was explained. " +
		"Check the context, and run repro explain again.")
	const done = "{ echo 'None of the resources is left.'; exit 0; }"
	witnesses := o.freed
	if len(witnesses) == 0 {
		witnesses = r.In(o.name) // What is left needs no provider, only the namespace.
	}
	gone := []string{done}
	if len(witnesses) > 0 {
		gone = r.prove(witnesses)
	}
	states := []string{"if [[ -z $now ]]; then", indent(gone...)}
	if o.self.Deleting() {
		states = append(states, "elif [[ $now == "+text.Shell(o.from+" ")+`*' Terminating ["kubernetes"]' ]]; then`,
			indent(append([]string{"[[ -n $rest ]] || " + done}, r.finalize(o)...)...))
	}
	states = append(states,
		"elif [[ -z $rest && \" $now\" == *"+text.Shell(" "+o.from+" ")+"* ]]; then", indent(done),
		"else", indent(changed), "fi")
	return slices.Concat(o.checks, []string{
		"namespace=" + text.Shell(o.manifest()),
		r.defineLeft(o.freed),
		"reopened() { now=$(" + r.kubectl("get", "namespace", o.name, "--ignore-not-found", "-o", state) + ") || exit",
		indent("[[ $now == *" + text.Shell(" "+o.from+" Active ") + "* ]]; }"),
		"if ! reopened; then",
		indent(slices.Concat([]string{must("rest=$(left)")}, states,
			[]string{must(r.kubectl("create", "-f", "-") + ` <<<"$namespace"`)})...),
		"fi",
	})
}

// finalize returns the lines that remove the terminating namespace, if it can be made again.
func (r *Remedies) finalize(o reopening) []string {
	finalized := kube.Named(kube.Namespace, "", o.name)
	finalized.SetUID(types.UID(o.from))
	return []string{
		// The API server says that a name is taken only after rights and admission have passed.
		"answer=$(" + r.kubectl("create", "--dry-run=server", "-f", "-") + ` <<<"$namespace" 2>&1)`,
		"[[ $answer == *'(AlreadyExists)'* ]] || " +
			stop("The namespace could not be created again, so it is left as it is:", "answer"),
		r.kubectl("auth", "can-i", "--quiet", "--all-namespaces", "delete", "namespace/"+o.name) + " || " +
			stop("You may not delete the namespace again, so it is left as it is."),
		r.releaseFirst(o),
		must(r.kubectl("replace", "--raw", "/api/v1/namespaces/"+o.name+"/finalize", "-f", "-") +
			" <<<" + text.Shell(encode(finalized.Object)) + " >/dev/null"),
	}
}

// releaseFirst keeps each twin, even if the remedy that does so was not pasted.
func (r *Remedies) releaseFirst(o reopening) string {
	if len(o.kept) == 0 {
		return ""
	}
	return must("(\n" + indent(r.release(o.kept)...) + "\n)")
}

// finish returns the lines that wait for the providers, and delete the namespace again.
func (r *Remedies) finish(o reopening) []string {
	// A sweep that was under way can delete what was put back, so each round checks.
	meanwhile := slices.Clone(o.commands)
	if wake := r.wake(o.freed); wake != "" {
		meanwhile = append(meanwhile, "(( ++round > 2 && round % 4 )) || "+wake)
	}
	const live = `go-template={{range .items}}{{if not ` +
		`.metadata.deletionTimestamp}}{{.apiVersion}} {{.kind}}/{{.metadata.name}}` +
		`{{if .metadata.finalizers}} held{{end}}{{"\n"}}{{end}}{{end}}`
	// Meshes and certificate managers put these into each Active namespace at once.
	const plain = `/^(v1 (ConfigMap|Secret|ServiceAccount)|(rbac\.authorization\.k8s|authorization\.openshift)\.io\/v1 ` +
		`Role(Binding)?)\// && !/ held$/`
	const expected = `!(` + plain + ` || /^((events\.k8s\.io\/)?v1 Event|[^ ]+ ProviderConfigUsage)\//) {print $2}`
	return []string{
		"round=0",
		waitUntilNoneIsLeft("The resources are still there, and the namespace stays open. Run repro explain again.",
			meanwhile...),
		"newcomers() { kinds=$(" + r.kubectl("api-resources", "--namespaced",
			"--verbs=list,delete", "-o", "name") + " | paste -s -d , -) &&",
		indent(pipe(r.kubectl("get", "-n", o.name)+` "$kinds" `+text.Shell("-l", "!"+putBackLabel, "-o", live),
			text.Shell("awk", expected)) + "; }"),
		// The list fails if a kind is removed from the cluster between those two commands.
		"new=$(newcomers) || new=$(newcomers) || new=$(newcomers) || " +
			stop("What is in the namespace could not be listed, so it stays open. Paste this again."),
		"[[ -z $new ]] || " +
			stop("These have appeared, so the namespace stays open. Delete it yourself if they may go:", "new"),
		and("reopened", r.deleteByUID("/api/v1/namespaces/"+o.name, `"${now%% *}"`),
			text.Shell("echo", "Namespace "+o.name+" is deleted again.")),
	}
}
