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
		if len(group) > most && len(r.Siblings(group[0]))-len(group) > most {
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

// remaining returns a command that prints KIND/NAME for each object that still exists.
// Many objects are told by the start of their UIDs, or by those of the others. Either
// way, an object that was made later is never among them.
func (r *Remedies) remaining(s selection) string {
	kind := s[0].Kind.Plural()
	if len(s) <= few {
		args := []string{"--ignore-not-found", "-o", "name", "--", kind}
		for _, n := range s {
			args = append(args, n.GetName())
		}
		return r.verb(s, "get", args...)
	}
	chosen, newest := map[*graph.Node]bool{}, ""
	for _, n := range s {
		chosen[n], newest = true, max(newest, n.Field("metadata", "creationTimestamp"))
	}
	others := slices.DeleteFunc(slices.Clone(r.Siblings(s[0])), func(n *graph.Node) bool { return chosen[n] })
	test := uidPattern(s)
	if len(others) < len(s) {
		if test = fmt.Sprintf("$3 <= %q", newest); len(others) > 0 {
			test += " && !" + uidPattern(others)
		}
	}
	return pipe(
		r.verb(s, "get", kind, "--no-headers", "--chunk-size=0", "-o", "custom-columns=:metadata.uid,:metadata.name,:metadata.creationTimestamp"),
		text.Shell("awk", fmt.Sprintf("%s {print %q $2}", test, kind+"/")),
	)
}

func uidPattern(nodes []*graph.Node) string {
	var starts []string
	for _, n := range nodes {
		starts = append(starts, fmt.Sprintf("%.13s", n.GetUID()))
	}
	return "/^(" + strings.Join(starts, "|") + ")/"
}

// each runs kubectl on the objects that still exist. kubectl allows itself ten quick
// requests and then five a second, so many objects are shared among many kubectls.
func (r *Remedies) each(s selection, command string) string {
	if len(s) <= few {
		return pipe(r.remaining(s), "xargs -r "+command)
	}
	return pipe(r.remaining(s), "xargs -r -n 10 -P 8 "+command)
}

// patch returns a command that merges p into each object.
func (r *Remedies) patch(nodes []*graph.Node, p patch) string {
	var commands []string
	all, _ := r.selections(nodes)
	for _, s := range all {
		if len(s) > few {
			commands = append(commands, r.each(s, r.verb(s, "patch", "--type=merge", "-p", encode(p))))
			continue
		}
		for _, n := range s {
			own := p
			own.Metadata.UID = string(n.GetUID())
			commands = append(commands, r.each(selection{n}, r.verb(s, "patch", "--type=merge", "-p", encode(own))))
		}
	}
	return and(commands...)
}

// jsonPatch returns a command that applies operations to each object.
func (r *Remedies) jsonPatch(nodes []*graph.Node, operations ...operation) string {
	var commands []string
	all, _ := r.selections(nodes)
	for _, s := range all {
		commands = append(commands, r.each(s, r.verb(s, "patch", "--type=json", "-p", encode(operations))))
	}
	return and(commands...)
}

// wake cuts the backoff of some resources short. Many are left to their own retry, which
// comes within a minute. It does not fail, since a resource may go meanwhile.
func (r *Remedies) wake(nodes []*graph.Node) string {
	if len(nodes) > most {
		return ""
	}
	var commands []string
	all, _ := r.selections(nodes)
	for _, s := range all {
		change := withInput(encode(annotating(wakeAnnotation, new(holder("RANDOM")))), "RANDOM")
		commands = append(commands, "{ "+r.each(s, r.verb(s, "patch", "--type=merge", "-p")+" "+change)+" || true; }")
	}
	return and(commands...)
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
	return fmt.Sprintf("end=$((SECONDS + %d))\nwhile rest=$(left) || exit; [[ -n $rest ]]; do\n%s\ndone", int(patience.Seconds()),
		indent(slices.Concat([]string{"(( SECONDS < end )) || " + stop(otherwise)}, meanwhile, []string{"sleep 2"})...))
}
