package cause

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/message"
	"github.com/provider-repro/provider-repro/internal/kube"
)

var (
	// namingField matches the path of a field that names something.
	namingField = regexp.MustCompile(`(?i)(name|id|identifier|arn|link|replica|member|attachment)s?(\[\d+\])?$`)
	// longWord matches the words of a name in camel case that are long enough to tell something.
	longWord = regexp.MustCompile(`[A-Za-z][a-z]{4,}`)
)

// blockers returns what may keep the cloud from deleting a resource: the resources that name it, those that
// its error names, and the names in its own fields that the error's words point at.
func (d Diagnosis) blockers(h Hold) (found []string) {
	refusal := message.Innermost(h.Error)
	users := d.usersOf(h.Node)
	for _, user := range users {
		found = append(found, user.String()+", whose spec names it")
	}
	own := kube.Annotation(h.Object, crossplane.ExternalName)
	quoted := strings.FieldsFunc(refusal, func(r rune) bool { return strings.ContainsRune(" ,;:/'\"()[]", r) })
	for _, other := range d.Nodes {
		name := kube.Annotation(other.Object, crossplane.ExternalName)
		// A name that is a plain word is in too many errors.
		if other.Managed() && name != own && strings.ContainsAny(name, "-_0123456789") &&
			slices.Contains(quoted, name) && !slices.Contains(users, other) {
			found = append(found, other.String()+", which the error names")
		}
	}
	pointsAt := func(word string) bool {
		word = strings.TrimSuffix(strings.ToLower(word), "s")
		return strings.Contains(strings.ToLower(refusal), word) && word != "resource" &&
			!strings.Contains(strings.ToLower(h.Kind.Name), word)
	}
	seen := map[string]bool{"": true, own: true, h.GetName(): true}
	for _, part := range [][]string{{"spec", "forProvider"}, {"status", "atProvider"}} {
		values := kube.Leaves(kube.FieldsAt(h.Object, part...), "")
		for _, path := range slices.Sorted(maps.Keys(values)) {
			if !seen[values[path]] && namingField.MatchString(path) && !strings.HasPrefix(path, ".manifest.") &&
				slices.ContainsFunc(longWord.FindAllString(path, -1), pointsAt) {
				seen[values[path]] = true
				found = append(found, list([]string{values[path]})+", from "+strings.Join(part, ".")+path)
			}
		}
	}
	return first(found, 6)
}
