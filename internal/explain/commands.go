package explain

import (
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/text"
)

// A remedy's commands are joined by &&, so that a paste stops at the first that fails.

func (d *diagnosis) kubectl(args ...string) string {
	return text.Shell(slices.Concat(d.options.Kubectl, args)...)
}

func and(commands ...string) string  { return strings.Join(commands, " &&\n") }
func pipe(commands ...string) string { return strings.Join(commands, " |\n  ") }

// input is a value that only the user knows. The shell stops if it is not set.
func input(name string) string { return `"${` + name + `:?}"` }

// A selection is the kubectl arguments for some objects of one kind. With no
// names, it is all of them.
type selection struct{ kind, names []string }

func (s selection) args(verb string, more ...string) []string {
	return slices.Concat([]string{verb}, s.kind, s.names, more)
}

// each returns one command for every kind among holds.
func (d *diagnosis) each(holds []hold, command func(selection) string) string {
	var commands []string
	for _, group := range groupBy(holds, func(h hold) string { return h.kind.String() }) {
		k := group[0].kind
		s := selection{kind: []string{k.GroupResource().String()}}
		if k.namespaced {
			s.kind = append([]string{"-n", d.name}, s.kind...)
		}
		// Nothing new can appear in a namespace that is not Active, so all is all.
		others := len(slices.DeleteFunc(slices.Clone(d.objects), func(o object) bool { return o.kind != k })) - len(group)
		if len(group) <= 5 || others != 0 || d.phase() == Active {
			for _, h := range group {
				s.names = append(s.names, h.GetName())
			}
		}
		commands = append(commands, command(s))
	}
	return and(commands...)
}

func (d *diagnosis) get(s selection) string { return d.kubectl(s.args("get", "-o", "json")...) }

func (d *diagnosis) patch(holds []hold, patch string) string {
	return d.each(holds, func(s selection) string {
		if s.names == nil {
			return pipe(d.get(s), d.kubectl("patch", "-f", "-", "--type=merge", "-p", patch))
		}
		return d.kubectl(s.args("patch", "--type=merge", "-p", patch)...)
	})
}
