package remedy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// managerOf names the Flux or Argo CD object that has applied n, or returns "".
func managerOf(n *graph.Node) string {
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

// suspendFirst names each manager of these objects, or of what owns them.
func (r *Remedies) suspendFirst(nodes []*graph.Node, otherwise string) []Step {
	var managers []string
	seen := map[*graph.Node]bool{}
	for _, n := range nodes {
		for ; n != nil && !seen[n]; n = r.controllerOf(n) {
			seen[n] = true
			if manager := managerOf(n); manager != "" && !slices.Contains(managers, manager) {
				managers = append(managers, manager)
			}
		}
	}
	if len(managers) == 0 {
		return nil
	}
	if more := len(managers) - few; more > 0 {
		managers = append(managers[:few], fmt.Sprintf("%d more that the objects' labels and annotations name", more))
	}
	return []Step{{Text: "First suspend " + strings.Join(managers, ", and ") + ". Otherwise " + otherwise + "."}}
}

func (r *Remedies) controllerOf(n *graph.Node) *graph.Node {
	if owner := metav1.GetControllerOf(n); owner != nil {
		return r.WithUID(owner.UID)
	}
	return nil
}

// ownersFirst names what would undo an edit of these objects: a manager, or a composite.
func (r *Remedies) ownersFirst(nodes []*graph.Node) []Step {
	steps := r.suspendFirst(nodes, "it can undo the edit, or apply a deleted object again")
	for _, n := range nodes {
		if owner := r.controllerOf(n); owner != nil && !owner.Deleting() {
			return append(steps, Step{Text: fmt.Sprintf("%s owns %s, and undoes an edit of a field that it sets. "+
				"If so, make the change in it or in its Composition.", owner, n)})
		}
	}
	return steps
}
