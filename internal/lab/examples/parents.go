package examples

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// Some kinds are no things of their own, but a part of another thing or a setting of the account.
// Creating one overwrites what was set, and no name can keep a copy apart from that.

// A parent is something that a resource names, and that the run does not make.
type parent struct {
	// stem is the sort of thing in lower case, such as bucket.
	stem string
	// description is for a person.
	description string
}

// followNames points each plain field that spells another resource's name at that one's new name.
// It returns what the fields that are left name.
func (p *protected) followNames(byName map[string][]*protected) (parents []parent) {
	follow := func(path, field, value string, schema crossplane.Schema) string {
		isRef := schema.IsReferable(field)
		// An ARN or a URL ends in the name.
		name := value[strings.LastIndexAny(value, "/:")+1:]
		if len(byName[value]) > 0 {
			name = value
		}
		for _, other := range byName[name] {
			isMade := other != p && !crossplane.OnlyObserves(other.Object)
			if isMade && (crossplane.Reference{Field: field}).Hints(other.GetKind()) > 0 {
				p.spelled = append(p.spelled, other)
				return strings.TrimSuffix(value, name) + other.names[name]
			}
		}
		stem, hasAttribute := cutAttribute(field)
		startsKind := hasAttribute && stem != "" && strings.HasPrefix(strings.ToLower(p.GetKind()), stem)
		if (isRef || startsKind) && value != "" && !isRandom(value) && !p.isOwnName(value) {
			parents = append(parents, parent{stem, fmt.Sprintf("%s %q", path[1:], value)})
		}
		return value
	}
	for _, part := range []string{"forProvider", "initProvider"} {
		followBelow(kube.FieldsAt(p.Object, "spec", part), p.schema, follow)
	}
	for _, other := range p.needs {
		if crossplane.OnlyObserves(other.Object) {
			description := other.GetKind() + " " + other.GetName()
			parents = append(parents, parent{strings.ToLower(other.GetKind()), description})
		}
	}
	return parents
}

func (p *protected) isOwnName(value string) bool {
	for old, renamed := range p.names {
		if value == renamed && old != renamed {
			return true
		}
	}
	return false
}

// followBelow replaces each text among some parameters, and among those of their blocks.
func followBelow(
	parameters map[string]any, schema crossplane.Schema,
	replace func(path, field, value string, parent crossplane.Schema) string,
) {
	kube.Walk(parameters, "", func(f kube.Visited) bool {
		value, isText := f.Value.(string)
		if !isText {
			return f.Name != "manifest" && !crossplane.Referring.MatchString(f.Name) && !strings.HasSuffix(f.Name, "Selector")
		}
		parent := schema
		if dot := strings.LastIndex(f.Path, "."+f.Name); dot > 0 {
			parent = schema.At(f.Path[1:dot])
		}
		replaced := replace(f.Path, f.Name, value, parent)
		if list, isList := f.Parent[f.Name].([]any); isList {
			list[slices.Index(list, f.Value)] = replaced
		} else {
			f.Parent[f.Name] = replaced
		}
		return false
	})
}

var (
	attachmentKind = regexp.MustCompile(`(Policy|Attachment|Association|Assignment|Config|Configuration|Settings?|` +
		`Grant|Permissions?|Privileges|Members?|Memberships?|Binding|Mapping|Rules?|Version|ACL|Tags?)$`)
	settingKind = regexp.MustCompile(`^(Account|Default|Organization)[A-Z]|[a-z](Config|Settings?|Default)$`)
)

// whyUnsafe says why a resource's create could overwrite something, or returns "".
func (p *protected) whyUnsafe(parents []parent) string {
	kind := strings.ToLower(p.GetKind())
	hasOwnParent := len(p.spelled) > 0 || slices.ContainsFunc(p.needs, func(other *protected) bool {
		return !crossplane.OnlyObserves(other.Object)
	})
	for _, parent := range parents {
		isPart := parent.stem != "" && parent.stem != kind &&
			(strings.HasPrefix(kind, parent.stem) || strings.HasPrefix(parent.stem, kind))
		if isPart || !hasOwnParent && attachmentKind.MatchString(p.GetKind()) {
			return "it would change " + parent.description + ", which the run does not make"
		}
	}
	if !hasOwnParent && p.fromCatalogue {
		return "it installs or enables something under a fixed name, where that may be in use already"
	}
	if !hasOwnParent && !p.hasName && settingKind.MatchString(p.GetKind()) {
		return "it has no name of its own, so its create may overwrite a setting that is there already"
	}
	return ""
}
