package scenario

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// An ExpectedEdit is a derived edit of one field, and what it should do.
type ExpectedEdit struct {
	// Field is its path, and Name the last name in that.
	Field string `yaml:"field" json:"field"`
	Name  string `yaml:"name" json:"name"`
	// Old are the single values that it takes away, and New those that it brings.
	Old []string `yaml:"old,omitempty" json:"old,omitempty"`
	New []string `yaml:"new,omitempty" json:"new,omitempty"`
	// IsLabel says that the field is a tag or a description, which any cloud keeps.
	IsLabel bool `yaml:"isLabel,omitempty" json:"isLabel,omitempty"`
	// Fresh has the traces of a resource that was created with the edit, if one was.
	Fresh *Traces `yaml:"fresh,omitempty" json:"fresh,omitempty"`
	// Beside names a resource with the edit, which the run creates beside the one without.
	Beside kube.Key `yaml:"beside,omitempty" json:"beside,omitzero"`
}

// Traces say where an edit's values, or the name of its field, have been seen. Each is one of the words
// below, and then a place.
type Traces struct {
	// Sent are in the provider's calls that have changed the cloud.
	Sent []string `yaml:"sent,omitempty" json:"sent,omitempty"`
	// Held are in the cloud's latest answers to reads, or in the inventory.
	Held []string `yaml:"held,omitempty" json:"held,omitempty"`
	// Status are in the resource's status.
	Status []string `yaml:"status,omitempty" json:"status,omitempty"`
}

// What a trace is of.
const (
	OldValue  = "old "
	NewValue  = "new "
	FieldName = "field "
	// BlankField is the field's name with no value.
	BlankField = "blank "
)

var (
	listIndex   = regexp.MustCompile(`\[\d+\]|\.\d+\b`)
	punctuation = regexp.MustCompile(`[^a-z0-9]`)
	// commonValue matches one that many fields have, and that therefore counts only beside the field's name.
	commonValue = regexp.MustCompile(`(?i)^(true|false|.{0,2})$`)
)

func squeezed(name string) string { return punctuation.ReplaceAllString(strings.ToLower(name), "") }

// TracesIn returns the edit's among some values, which are by their paths. Each place starts with the source.
func (e *ExpectedEdit) TracesIn(source string, values map[string]string) (traces []string) {
	if e == nil {
		return nil
	}
	name := squeezed(e.Name)
	// APIs often have a field as a pair of a name and a value, so the path of that value does not name it.
	isName := func(value string) bool { return squeezed(value) == name }
	isInPair := slices.ContainsFunc(slices.Collect(maps.Values(values)), isName)
	for path, value := range values {
		place := source + " " + listIndex.ReplaceAllString(path, "")
		isNamed := strings.Contains(squeezed(path), name) || isName(value) ||
			strings.Contains(strings.ToLower(value), `"`+strings.ToLower(e.Name)+`"`)
		has := func(own string) bool {
			if commonValue.MatchString(own) {
				return strings.EqualFold(value, own) && (isNamed || isInPair) || isNamed && hasWord(value, own)
			}
			return hasWord(value, own)
		}
		if slices.ContainsFunc(e.Old, has) {
			traces = append(traces, OldValue+place)
		}
		if slices.ContainsFunc(e.New, has) {
			traces = append(traces, NewValue+place)
		}
		isEmpty := slices.Contains([]string{"", "0", "false", "null", "{}", "[]"}, value)
		switch {
		case !isNamed || len(e.Old) > 0 && len(e.New) > 0:
		case isEmpty:
			traces = append(traces, BlankField+place)
		default:
			traces = append(traces, FieldName+place)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(traces)))
}

// hasWord says whether a text has a value as a whole, and not as a part of a longer word.
func hasWord(text, value string) bool {
	if value == "" || !strings.Contains(strings.ToLower(text), strings.ToLower(value)) {
		return false
	}
	return regexp.MustCompile(`(?i)(^|[^\w-])` + regexp.QuoteMeta(value) + `($|[^\w-])`).MatchString(text)
}

// IsBeside says whether a resource is one that the run creates beside another, and that may be taken for that.
func (e Expected) IsBeside(resource kube.Key) bool {
	return slices.ContainsFunc(e.Resources, func(r ExpectedResource) bool {
		return r.Edit != nil && r.Edit.Beside == resource
	})
}
