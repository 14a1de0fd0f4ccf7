package remedy

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/provider-repro/provider-repro/internal/text"
)

// Each command runs in a subshell, so that it leaves nothing in the user's shell, and
// can stop without closing it. It turns off set -e, which bash ignores in a command
// whose status is tested, so that it works alike everywhere.

func subshell(lines ...string) string {
	return "( set +e -o pipefail\n" + indent(lines...) + "\n)"
}

func indent(lines ...string) string {
	return "  " + strings.ReplaceAll(strings.Join(slices.DeleteFunc(lines, isEmpty), "\n"), "\n", "\n  ")
}

func isEmpty(s string) bool { return s == "" }

// and joins commands, so that a paste stops at the first that fails.
func and(commands ...string) string {
	return strings.Join(slices.DeleteFunc(commands, isEmpty), " &&\n")
}

func pipe(commands ...string) string { return strings.Join(commands, " |\n  ") }

// must ends the subshell if a command fails.
func must(command string) string {
	if command == "" {
		return ""
	}
	return command + " || exit"
}

// stop ends the subshell with a message, which may end in the values of variables.
func stop(message string, variables ...string) string {
	words := []string{text.Shell(message)}
	for _, name := range variables {
		words = append(words, `"$`+name+`"`)
	}
	return "{ echo " + strings.Join(words, " ") + " >&2; exit 1; }"
}

// input is a value that only the user knows. The subshell stops if it is not set.
func input(name string) string { return `"${` + name + `:?}"` }

func (r *Remedies) kubectl(args ...string) string {
	return text.Shell(slices.Concat(r.program, args)...)
}

// variable returns the shell variable for one value. The first value of a sort gets the
// plain name and each later one a number, so that no file is used for two Secrets.
func (r *Remedies) variable(sort, value string) string {
	i := slices.Index(r.variables[sort], value)
	if i < 0 {
		i, r.variables[sort] = len(r.variables[sort]), append(r.variables[sort], value)
	}
	if i == 0 {
		return sort
	}
	return sort + "_" + strconv.Itoa(i+1)
}

// A patch is a JSON merge patch of an object. A null annotation is removed.
type patch struct {
	Metadata struct {
		// UID makes the patch fail on a later object of the same name.
		UID         string             `json:"uid,omitempty"`
		Annotations map[string]*string `json:"annotations,omitempty"`
	} `json:"metadata,omitzero"`
	Spec struct {
		ManagementPolicies []string          `json:"managementPolicies,omitempty"`
		DeletionPolicy     string            `json:"deletionPolicy,omitempty"`
		ProviderConfigRef  map[string]string `json:"providerConfigRef,omitempty"`
	} `json:"spec,omitzero"`
}

// An operation is part of a JSON patch.
type operation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value string `json:"value,omitempty"`
}

func encode[T any](value T) string {
	b, _ := json.Marshal(value) // These types hold only strings.
	return string(b)
}

// withInputs returns JSON as one word for the shell, with each variable's value in place
// of the placeholder that holder gave for it.
func withInputs(document string, variables ...string) string {
	if len(variables) == 0 {
		return text.Shell(document)
	}
	before, after, _ := strings.Cut(document, holder(variables[0]))
	return text.Shell(before) + input(variables[0]) + withInputs(after, variables[1:]...)
}

func holder(name string) string { return "$" + name + "$" }
