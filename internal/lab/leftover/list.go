package leftover

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// An Entry is one thing that a run has created, or may have, and that was not seen to go.
type Entry struct {
	// Text says how to find it, and why it is left.
	Text string
	// Names are those by which an inventory could list it.
	Names []string
}

// List returns what is left now. It must come before repro removes any finalizer.
func (l *Ledger) List() (entries []Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range l.resources {
		for _, c := range r.creates {
			if c.removed && c != r.lastCreate() || !c.mayHaveMade(r.proxied) || l.isAccountedFor(r, c) {
				continue
			}
			entry := r.entry(c)
			if !slices.ContainsFunc(entries, func(other Entry) bool { return other.Text == entry.Text }) {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// isAccountedFor says whether a create's result has gone, or has an entry as that of a later create.
func (l *Ledger) isAccountedFor(r *resource, c *create) bool {
	last := r.lastCreate()
	// One name proves nothing if the provider has never found anything by it.
	mayDiffer := c.changedCloud && c.replyID == "" && !last.observed && !r.hasGone()
	if c == last && r.hasGone() || c != last && c.isSameAs(last) && !mayDiffer {
		return true
	}
	return slices.ContainsFunc(l.resources, func(other *resource) bool {
		return other != r && other.key.Kind == r.key.Kind && len(other.creates) > 0 && other.hasGone() &&
			c.isSameAs(other.lastCreate())
	})
}

func (r *resource) entry(c *create) Entry {
	var names []string
	for _, name := range []string{c.externalName, c.replyID, Outermost(c.ids)} {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	text := r.key.Kind + " " + cmp.Or(strings.Join(names, " or "), "with no known name")
	if fields, values := namingFields(r.objectOf(c)); len(fields) > 0 {
		text += " (" + strings.Join(fields, ", ") + ")"
		names = append(names, values...)
	}
	made := " has made"
	if !c.isCertain() {
		made = " may have made"
	}
	text += ", which " + r.key.String() + made + " at " + c.began + ": " + r.whyLeft(c)
	return Entry{Text: text, Names: names}
}

// objectOf returns the resource as it last was while it stood for a create's result.
func (r *resource) objectOf(c *create) *kube.Object {
	if c == r.lastCreate() && r.proof != ProvedOriginalLeaked {
		return r.last
	}
	return c.object
}

func (r *resource) whyLeft(c *create) string {
	switch {
	case c != r.lastCreate():
		return "the provider has lost track of it, and has created again"
	case !crossplane.DeletesExternal(r.last):
		return "its policies do not let the provider delete it"
	case r.proof == ProvedLeaked || r.proof == ProvedOriginalLeaked:
		return "it is still there after its deletion"
	case r.released:
		return "the resource has gone, and the provider was not seen to delete it"
	case crossplane.ErrorOf(r.last) != "":
		return "repro has stopped waiting for its deletion, and the resource says " + crossplane.ErrorOf(r.last)
	}
	return "repro has stopped waiting for its deletion, which had not ended"
}

func byLength(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

// Outermost returns the ID with the shortest path, which is that of the thing itself.
func Outermost(ids map[string]string) string {
	if len(ids) == 0 {
		return ""
	}
	return ids[slices.MinFunc(slices.Collect(maps.Keys(ids)), byLength)]
}

var (
	naming   = regexp.MustCompile(`(\.(name|username|path|bucket|body)|[a-z]Name)$`)
	placing  = regexp.MustCompile(`\.(kind|namespace|region|location|project|baseUrl)$`)
	pointing = regexp.MustCompile(`(Refs?|Selector)[.\[]|\]\.`)
)

// namingFields returns the fields of a spec that say what its external resource is called and where it is,
// and the values of those that say the first.
func namingFields(o *kube.Object) (fields, names []string) {
	const mostFields, longestValue = 5, 120
	leaves := kube.Leaves(kube.FieldsAt(o, "spec", "forProvider"), "")
	for _, path := range slices.SortedFunc(maps.Keys(leaves), byLength) {
		value := leaves[path]
		if len(fields) == mostFields || len(value) > longestValue || pointing.MatchString(path) {
			continue
		}
		if naming.MatchString(path) {
			names = append(names, value)
		}
		if naming.MatchString(path) || placing.MatchString(path) {
			fields = append(fields, path[1:]+" "+value)
		}
	}
	return fields, names
}

// NotIn returns the texts of the entries that none of an inventory's lines names.
func NotIn(lines []string, entries []Entry) (texts []string) {
	for _, e := range entries {
		if !slices.ContainsFunc(lines, e.IsNamedBy) {
			texts = append(texts, e.Text)
		}
	}
	return texts
}

// IsNamedBy says whether a line of an inventory has one of the entry's names.
func (e Entry) IsNamedBy(line string) bool {
	return slices.ContainsFunc(e.Names, func(name string) bool { return HasWord(line, name) })
}

// HasWord says whether a line has a name as a whole, and not as a part of a longer one.
func HasWord(line, name string) bool {
	return name != "" && strings.Contains(line, name) &&
		regexp.MustCompile(`(^|[^\w.-])`+regexp.QuoteMeta(name)+`($|[^\w.-])`).MatchString(line)
}
