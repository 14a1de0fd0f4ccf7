// Package secret keeps the values of Secrets out of what repro shows. It hides them in two
// ways: by their place in an object or a file, and by their text wherever else they turn up.
package secret

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"gopkg.in/ini.v1"
)

const (
	// Redacted stands in for a value. It is valid base64 too.
	Redacted = "REDACTED"
	// shortest is the least that is looked for in free text. A shorter value would match plain words.
	shortest = 8
)

// Values are the Secrets' values that a command has met. The zero value works, and is safe
// for concurrent use.
type Values struct {
	mu    sync.RWMutex
	known map[string]bool
	// spellings has each way to write a value, by its first characters.
	spellings map[string][]string
}

// add takes a value, and each part of it if it is INI, JSON or YAML.
func (v *Values) add(value string) {
	if value = strings.TrimSpace(value); len(value) < shortest || v.known[value] || value == Redacted {
		return
	}
	if v.known == nil {
		v.known, v.spellings = map[string]bool{}, map[string][]string{}
	}
	v.known[value] = true
	for _, s := range spellingsOf(value) {
		if start := s[:shortest]; !slices.Contains(v.spellings[start], s) {
			v.spellings[start] = append(v.spellings[start], s)
		}
	}
	for _, part := range partsOf(value) {
		v.add(part)
	}
}

func partsOf(value string) (parts []string) {
	var visit func(n *yaml.Node)
	visit = func(n *yaml.Node) {
		parts = append(parts, n.Value)
		for i, child := range n.Content {
			if n.Kind != yaml.MappingNode || i%2 == 1 {
				visit(child)
			}
		}
	}
	for decoder := yaml.NewDecoder(strings.NewReader(value)); ; {
		var document yaml.Node
		if decoder.Decode(&document) != nil {
			break
		}
		visit(&document)
	}
	options := ini.LoadOptions{
		SkipUnrecognizableLines: true, IgnoreInlineComment: true, AllowShadows: true, KeyValueDelimiters: "=",
	}
	if file, err := ini.LoadSources(options, []byte(value)); err == nil {
		for _, section := range file.Sections() {
			for _, key := range section.Keys() {
				parts = append(parts, key.ValueWithShadows()...)
			}
		}
	}
	return parts
}

// spellingsOf returns a value as errors and logs write it: plain, quoted, in a URL, and in base64.
func spellingsOf(value string) []string {
	all := []string{value, url.QueryEscape(value)}
	for range 2 { // A log in JSON quotes an error that has quoted the value.
		for _, s := range all {
			asJSON, _ := json.Marshal(s) // A string always encodes.
			asGo := strconv.Quote(s)
			all = append(all, string(asJSON[1:len(asJSON)-1]), asGo[1:len(asGo)-1])
		}
	}
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
		all = append(all, encoding.EncodeToString([]byte(value)))
		// Inside a longer text it has one of three encodings, whose ends depend on its neighbours.
		for before := range 3 {
			encoded := encoding.EncodeToString([]byte(strings.Repeat(" ", before) + value))
			all = append(all, encoded[(before*8+5)/6:(before+len(value))*8/6])
		}
	}
	return all
}

// Hide returns a text with Redacted in place of each value.
func (v *Values) Hide(text string) string {
	v.mu.RLock()
	defer v.mu.RUnlock()
	if len(v.spellings) == 0 {
		return text
	}
	var b strings.Builder
	done := 0 // Values can overlap, so the search goes on inside each.
	for i := 0; i+shortest <= len(text); i++ {
		for _, s := range v.spellings[text[i:i+shortest]] {
			if !strings.HasPrefix(text[i:], s) {
				continue
			}
			if i >= done {
				b.WriteString(text[done:i] + Redacted)
			}
			done = max(done, i+len(s))
		}
	}
	return b.String() + text[done:]
}
