package secret

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// encodingsOf returns a value in base64, in hexadecimal, and as Go prints bytes.
func encodingsOf(value string) (all []string) {
	if len(value) < 4 {
		return nil // These would be so short as to turn up by chance.
	}
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
		all = append(all, encoding.EncodeToString([]byte(value)))
		// Inside a longer text it has one of three encodings, whose ends depend on its neighbours.
		for before := range 3 {
			encoded := encoding.EncodeToString([]byte(strings.Repeat(" ", before) + value))
			all = append(all, encoded[(before*8+5)/6:(before+len(value))*8/6])
		}
	}
	for _, encoded := range all {
		all = append(all, strings.ReplaceAll(encoded, "+", " ")) // So it reads once its escapes are undone.
	}
	inHex := hex.EncodeToString([]byte(value))
	all = append(all, inHex, strings.ToUpper(inHex), strings.Trim(fmt.Sprintf("%d", []byte(value)), "[]"))
	slices.Sort(all)
	return slices.Compact(all)
}

// A layer is a text with one round of escapes undone. Programs differ in which characters they
// escape, so to undo escapes finds more than any list of spellings would.
type layer struct {
	text string
	// ends has an entry for each escape, in order.
	ends []escapeEnd
}

// An escapeEnd is the offset after an escape, in the text as it was and as it is now.
type escapeEnd struct{ before, now int }

// unescapedLayers undoes a text's escapes again and again, since a log in JSON can quote an error that quotes a URL.
func unescapedLayers(text string) (layers []layer) {
	const deepest = 4
	for range deepest {
		next := unescaped(text)
		if len(next.ends) == 0 {
			break
		}
		layers = append(layers, next)
		text = next.text
	}
	return layers
}

// escape matches one of a URL, of JSON or Go, of XML or HTML, or a quote as SQL, YAML and shells write it.
var escape = regexp.MustCompile(`^(?:%[[:xdigit:]]{2}|\+|&#?\w{2,8};|'\\''|'"'"'|''|` +
	`\\u[dD][89abAB][[:xdigit:]]{2}\\u[[:xdigit:]]{4}|\\(?:u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|x[[:xdigit:]]{2}|[ -~]))`)

func unescaped(text string) layer {
	const longestEscape = 12
	var b strings.Builder
	var ends []escapeEnd
	done := 0
	for i := 0; i < len(text); i++ {
		if strings.IndexByte(`%+&'\`, text[i]) < 0 {
			continue
		}
		found := escape.FindString(text[i:min(len(text), i+longestEscape)])
		meaning := meaningOf(found)
		if meaning == found {
			continue
		}
		b.WriteString(text[done:i])
		b.WriteString(meaning)
		done = i + len(found)
		ends = append(ends, escapeEnd{before: done, now: b.Len()})
		i = done - 1
	}
	if len(ends) == 0 {
		return layer{text: text}
	}
	b.WriteString(text[done:])
	return layer{text: b.String(), ends: ends}
}

func meaningOf(escape string) string {
	if escape == "" {
		return ""
	}
	switch escape[0] {
	case '%', '+':
		meaning, _ := url.QueryUnescape(escape) // It has matched as valid.
		return meaning
	case '&':
		return html.UnescapeString(escape)
	case '\'':
		return "'"
	}
	meaning, err := strconv.Unquote(`"` + escape + `"`)
	if err == nil || json.Unmarshal([]byte(`"`+escape+`"`), &meaning) == nil {
		return meaning
	}
	return escape[1:]
}

// offsetBefore returns where an offset in the layer was before the escapes were undone.
func (l layer) offsetBefore(offset int) int {
	passed := sort.Search(len(l.ends), func(i int) bool { return l.ends[i].now > offset })
	before := offset
	if passed > 0 {
		before += l.ends[passed-1].before - l.ends[passed-1].now
	}
	return before
}
