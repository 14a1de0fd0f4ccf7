package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
)

// suspendFirst names each manager of these objects, or of what owns them.
func (r *Remedies) suspendFirst(nodes []*graph.Node, otherwise string) []Step {
	var managers []string
	seen := map[*graph.Node]bool{}
	for _, n := range nodes {
		for ; n != nil && !seen[n]; n = r.ControllerOf(n) {
			seen[n] = true
			if manager := n.Manager(); manager != "" && !slices.Contains(managers, manager) {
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

// ownersFirst names what would undo an edit of these objects: a manager, or a composite.
func (r *Remedies) ownersFirst(nodes []*graph.Node) []Step {
	steps := r.suspendFirst(nodes, "it can undo the edit, or apply a deleted object again")
	for _, n := range nodes {
		if owner := r.ControllerOf(n); owner != nil && !owner.Deleting() {
			return append(steps, Step{Text: fmt.Sprintf("%s owns %s, and undoes an edit of a field that it sets. "+
				"If so, make the change in it or in its Composition.", owner, n)})
		}
	}
	return steps
}
