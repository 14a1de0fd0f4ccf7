package remedy

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/text"
)

const (
	// few is how many objects of a kind a command names one by one.
	few = 5
	// most is how many UIDs a command lists. That keeps a line under the 4 kB that a
	// terminal takes in one paste.
	most = 250
	// patience bounds each wait.
	patience = 5 * time.Minute

	wakeAnnotation = "repro.crossplane.io/wake"
)

// A selection is some objects of one kind, in one namespace.
type selection []*graph.Node

// selections groups objects. Where a group cannot be written shortly, it keeps the first
// ones, and says that it has cut.
func (r *Remedies) selections(nodes []*graph.Node) (all []selection, cut bool) {
	for _, group := range GroupBy(nodes, func(n *graph.Node) string { return n.Kind.Plural() + "/" + n.GetNamespace() }) {
		if len(group) > most && (r.Dump || len(r.Siblings(group[0]))-len(group) > most) {
			group, cut = group[:most], true
		}
		all = append(all, group)
	}
	return all, cut
}

// GroupBy keeps the order in which keys first appear.
func GroupBy[T any](items []T, key func(T) string) [][]T {
	var groups [][]T
	index := map[string]int{}
	for _, item := range items {
		i, ok := index[key(item)]
		if !ok {
			i, index[key(item)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// verb returns a kubectl command for the selection's kind and namespace.
func (r *Remedies) verb(s selection, verb string, args ...string) string {
	if s[0].Kind.Namespaced {
		return r.kubectl(slices.Concat([]string{verb, "-n", s[0].GetNamespace()}, args)...)
	}
	return r.kubectl(append([]string{verb}, args...)...)
}

// identify returns a command that prints the UID, name and creation time of each object
// that has the name of one in a selection. For many, it prints all of their kind.
func (r *Remedies) identify(s selection) string {
	args := []string{"--no-headers", "-o", "custom-columns=:metadata.uid,:metadata.name,:metadata.creationTimestamp"}
	if len(s) > mostWitnesses {
		return r.verb(s, "get", append(args, "--chunk-size=0", s[0].Kind.Plural())...)
	}
	args = append(args, "--ignore-not-found", "--", s[0].Kind.Plural())
	for _, n := range s {
		args = append(args, n.GetName())
	}
	return r.verb(s, "get", args...)
}

// matching returns an awk pattern for the selection's own lines among those. More objects
// than a command can list are told by their creation time, and by the UIDs of the others.
// Either way, an object that was made later is never among them.
func (r *Remedies) matching(s selection) string {
	if len(s) <= most {
		return uidPattern(s)
	}
	chosen, newest := map[*graph.Node]bool{}, ""
	for _, n := range s {
		chosen[n], newest = true, max(newest, n.Field("metadata", "creationTimestamp"))
	}
	pattern := fmt.Sprintf("$3 <= %q", newest)
	others := slices.DeleteFunc(slices.Clone(r.Siblings(s[0])), func(n *graph.Node) bool { return chosen[n] })
	if len(others) > 0 {
		pattern += " && !" + uidPattern(others)
	}
	return pattern
}

// uidPattern has whole UIDs for a few objects, and their starts for more.
func uidPattern(nodes []*graph.Node) string {
	var uids []string
	for _, n := range nodes {
		uid := string(n.GetUID())
		if len(nodes) > few {
			uid = fmt.Sprintf("%.13s", uid)
		}
		uids = append(uids, uid)
	}
	return "/^(" + strings.Join(uids, "|") + ")/"
}

// remaining returns a command that prints KIND/NAME for each object that still exists.
func (r *Remedies) remaining(s selection) string {
	return pipe(r.identify(s), text.Shell("awk", fmt.Sprintf("%s {print %q $2}", r.matching(s), s[0].Kind.Plural()+"/")))
}

// ownUID stands in a patch for the UID of the object that it is sent to.
const ownUID = "%s"

// patchEach returns a command that sends a patch, given as a word for the shell, to each
// object that still exists. Each gets it with its own UID, so it fails on a namesake.
func (r *Remedies) patchEach(nodes []*graph.Node, patchType, word string) string {
	var commands []string
	all, _ := r.selections(nodes)
	for _, s := range all {
		program := fmt.Sprintf(`%s {printf patch "\n%s/%%s\n", $1, $2}`, r.matching(s), s[0].Kind.Plural())
		commands = append(commands, pipe(
			r.identify(s),
			"awk -v patch="+word+" "+text.Shell(program),
			`tr '\n' '\0' | xargs -0 -r -n 2 -P 8 `+r.verb(s, "patch", "--type="+patchType, "-p"),
		))
	}
	return and(commands...)
}

// patch returns a command that merges p into each object. It can hold the values of variables.
func (r *Remedies) patch(nodes []*graph.Node, p patch, variables ...string) string {
	p.Metadata.UID = ownUID
	return r.patchEach(nodes, "merge", withInputs(encode(p), variables...))
}

// jsonPatch returns a command that applies operations to each object.
func (r *Remedies) jsonPatch(nodes []*graph.Node, operations ...operation) string {
	operations = append([]operation{{"test", "/metadata/uid", ownUID}}, operations...)
	return r.patchEach(nodes, "json", text.Shell(encode(operations)))
}

// deleteByUID returns a command that deletes the object at a path of the API, if it has the
// UID in a word for the shell. A plain kubectl delete cannot say that.
func (r *Remedies) deleteByUID(path, uid string) string {
	return r.kubectl("delete", "--raw", path, "-f", "-") + ` <<<'{"preconditions":{"uid":"'` + uid + `'"}}' >/dev/null`
}

// wake cuts the backoff of some resources short. Many are left to their own retry, which
// comes within a minute. It neither fails nor complains, since a resource may go meanwhile.
func (r *Remedies) wake(nodes []*graph.Node) string {
	if len(nodes) == 0 || len(nodes) > most {
		return ""
	}
	return "{ " + r.patch(nodes, annotating(wakeAnnotation, new(holder("RANDOM"))), "RANDOM") + " || true; } 2>/dev/null"
}

func annotating(key string, value *string) (p patch) {
	p.Metadata.Annotations = map[string]*string{key: value}
	return p
}

// defineLeft defines the shell function left, which prints the objects that still exist.
func (r *Remedies) defineLeft(nodes []*graph.Node) string {
	commands := []string{}
	all, _ := r.selections(nodes)
	for _, s := range all {
		commands = append(commands, r.remaining(s))
	}
	if len(commands) == 0 {
		commands = append(commands, "true")
	}
	return "left() {\n" + indent(and(commands...)) + "\n}"
}

// waitUntilNoneIsLeft polls left, and runs some commands in each round.
func waitUntilNoneIsLeft(otherwise string, meanwhile ...string) string {
	return fmt.Sprintf("end=$((SECONDS + %d))\nwhile rest=$(left) || exit; [[ -n $rest ]]; do\n%s\ndone",
		int(patience.Seconds()),
		indent(slices.Concat([]string{"(( SECONDS < end )) || " + stop(otherwise)}, meanwhile, []string{"sleep 2"})...))
}
