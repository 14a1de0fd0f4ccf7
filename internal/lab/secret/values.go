// Package secret keeps the values of Secrets out of what repro shows. It hides them in two
// ways: by their place in an object or a file, and by their text wherever else they turn up.
// In a scenario's file it leaves a reference, by which a value can be put back.
package secret

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

const (
	// Redacted stands in for a value. It is valid base64 too.
	Redacted = "REDACTED"
	// long is the length from which any value is looked for in free text.
	long = 8
)

// Values are the Secrets' values that a command has met. The zero value works, and is safe
// for concurrent use.
type Values struct {
	mu    sync.RWMutex
	known map[string]*value
	// longForms has the forms by their first characters. shortForms has those that are too short for that.
	longForms  map[string][]form
	shortForms []form
	// resources describes the runs' managed resources, by their external names.
	resources map[string]string
	manifests manifests
}

// A value is that of a Secret's key, or a part of it.
type value struct {
	text string
	// origin says in words where it was first seen.
	origin string
	// credential says that it is known to be a password or a token.
	credential bool
}

// A form is one way in which a value can be written.
type form struct {
	text  string
	reach reach
	of    *value
}

// A span is where a value stands in a text.
type span struct {
	from, to int
	of       *value
}

// add takes the value of a Secret's key, and its parts.
func (v *Values) add(origin, key, text string) {
	if isReference(text) {
		return
	}
	whole := part{label: key, text: strings.TrimSpace(text)}
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.known[whole.text] != nil && (v.known[whole.text].credential || !isCredential(key)) {
		return
	}
	v.index(origin, whole)
	for _, p := range partsOf(whole) {
		if !isSetting(p.label) {
			v.index(origin, p)
		}
	}
}

func (v *Values) index(origin string, p part) {
	credential := isCredential(p.label)
	if earlier := v.known[p.text]; earlier != nil {
		if earlier.credential || !credential {
			return
		}
		origin = earlier.origin
	}
	reach := reachOf(p)
	if reach == nowhere {
		return
	}
	if v.known == nil {
		v.known = map[string]*value{}
		v.longForms = map[string][]form{}
	}
	known := &value{text: p.text, origin: origin, credential: credential}
	v.known[p.text] = known
	v.addForm(form{p.text, reach, known})
	// A text is searched with its escapes undone, which also undoes what only looks like one in the value.
	for _, layer := range unescapedLayers(p.text) {
		v.addForm(form{layer.text, reach, known})
	}
	for _, encoded := range encodingsOf(p.text) {
		v.addForm(form{encoded, anywhere, known})
	}
}

func (v *Values) addForm(f form) {
	if len(f.text) < long {
		v.shortForms = append(v.shortForms, f)
		return
	}
	start := f.text[:long]
	v.longForms[start] = append(v.longForms[start], f)
}

// Hide returns a text with Redacted in place of each value.
func (v *Values) Hide(text string) string { return v.hideField("", text) }

// hideField is Hide for the text of a field, whose name may say that it is a password.
func (v *Values) hideField(field, text string) string {
	return replaceSpans(text, v.find(field, text), func(span) string { return Redacted })
}

func replaceSpans(text string, spans []span, replacement func(span) string) string {
	if len(spans) == 0 {
		return text
	}
	var b strings.Builder
	done := 0
	for _, s := range spans {
		b.WriteString(text[done:s.from])
		b.WriteString(replacement(s))
		done = s.to
	}
	b.WriteString(text[done:])
	return b.String()
}

// find returns where values stand in the text of a field, in order. Those that overlap are joined.
func (v *Values) find(field, text string) []span {
	v.mu.RLock()
	defer v.mu.RUnlock()
	if len(v.known) == 0 {
		return nil
	}
	// In a reference to a Secret, the field "key" holds only a name.
	if known := v.known[text]; known != nil && known.credential && field != "key" && isCredential(field) {
		return []span{{0, len(text), known}}
	}
	spans := v.findLiteral(text)
	layers := unescapedLayers(text)
	for depth, layer := range layers {
		for _, s := range v.findLiteral(layer.text) {
			for _, outer := range slices.Backward(layers[:depth+1]) {
				s.from = outer.offsetBefore(s.from)
				s.to = outer.offsetBefore(s.to)
			}
			spans = append(spans, s)
		}
	}
	return joined(spans)
}

func (v *Values) findLiteral(text string) (spans []span) {
	for i := 0; i+long <= len(text); i++ {
		for _, f := range v.longForms[text[i:i+long]] {
			if length := f.lengthAt(text, i); length > 0 {
				spans = append(spans, span{i, i + length, f.of})
			}
		}
	}
	for _, f := range v.shortForms {
		for i := 0; ; i++ {
			next := strings.Index(text[i:], f.text)
			if next < 0 {
				break
			}
			i += next
			if length := f.lengthAt(text, i); length > 0 {
				spans = append(spans, span{i, i + length, f.of})
			}
		}
	}
	return spans
}

// lengthAt returns how much of a text, from an offset on, is this form and is to be hidden.
func (f form) lengthAt(text string, at int) int {
	rest := text[at:]
	if strings.HasPrefix(rest, f.text) {
		if f.reach.covers(text[:at], rest[len(f.text):]) {
			return len(f.text)
		}
		return 0
	}
	// A long message is often cut short, and that can be in the middle of a token.
	shared := sharedPrefix(rest, f.text)
	if f.of.credential && f.reach == anywhere && shared > long && cutShort.MatchString(rest[shared:]) {
		return shared
	}
	return 0
}

func sharedPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func joined(spans []span) (all []span) {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	for _, s := range spans {
		if last := len(all) - 1; last >= 0 && s.from < all[last].to {
			all[last].to = max(all[last].to, s.to)
		} else {
			all = append(all, s)
		}
	}
	return all
}
