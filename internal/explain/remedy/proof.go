package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A command is pasted later, and perhaps with another cluster as the current context. So
// each starts by looking for the UIDs that were explained, with the right to get those
// objects and no other.

// mostWitnesses is how many objects of a kind a command looks for. kubectl allows itself
// ten quick requests.
const mostWitnesses = 8

// command returns lines as a command that runs only where these objects were explained.
func (r *Remedies) command(about []*graph.Node, lines ...string) string {
	if slices.ContainsFunc(about, func(n *graph.Node) bool { return n.GetUID() == "" }) {
		return "" // A dump that has lost its UIDs cannot prove anything.
	}
	return subshell(append(r.prove(about), lines...)...)
}

// prove returns the lines that end a command unless one of these objects is there, and no
// namesake has taken the place of another. A second paste, after all have gone, is no failure.
func (r *Remedies) prove(nodes []*graph.Node) []string {
	var gets []string
	all, _ := r.selections(nodes)
	for _, s := range all {
		s = witnesses(s)
		program := fmt.Sprintf(`{print (%s ? "explained" : "namesake"), %q $2}`, uidPattern(s), s[0].Kind.Plural()+"/")
		gets = append(gets, pipe(r.identify(s), text.Shell("awk", program)))
	}
	return []string{
		must("here=$(" + strings.ReplaceAll(and(gets...), "\n", "\n  ") + ")"),
		`[[ $here != *'namesake '* ]] || ` + stop("Nothing is changed: this is another cluster, or a namesake has "+
			"taken the place of what was explained. Check the context, and run repro explain again. Here are:", "here"),
		"[[ -n $here ]] || { echo " + text.Shell("Nothing is changed: what was explained has gone, or this is "+
			"another cluster. Run repro explain again.") + "; exit 0; }",
	}
}

// witnesses spreads a few over a selection. The last is among them, since a paste that was
// cut short has not reached that one.
func witnesses(s selection) selection {
	if len(s) <= mostWitnesses {
		return s
	}
	var some selection
	for i := 1; i <= mostWitnesses; i++ {
		some = append(some, s[i*len(s)/mostWitnesses-1])
	}
	return some
}
