// Package text keeps other people's text from acting on a terminal.
package text

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/agext/levenshtein"
)

// acts says whether a terminal would obey r, or reorder or break a line at it.
func acts(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Line returns s as one line, with control characters written as Go escapes.
func Line(s string) string {
	var b strings.Builder
	for _, r := range s {
		if acts(r) {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Lines is Line for text whose line breaks and tabs are meant, such as a log's.
func Lines(s string) string {
	lines := strings.Split(strings.ReplaceAll(s, "\t", "    "), "\n")
	for i := range lines {
		lines[i] = Line(lines[i])
	}
	return strings.Join(lines, "\n")
}

// JSONWriter escapes the control characters that JSON allows inside a string.
// The JSON means the same. Each write must hold whole characters.
func JSONWriter(w io.Writer) io.Writer { return jsonWriter{w} }

type jsonWriter struct{ w io.Writer }

func (j jsonWriter) Write(p []byte) (int, error) {
	var b strings.Builder
	for _, r := range string(p) {
		if r > ' ' && acts(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	if _, err := io.WriteString(j.w, b.String()); err != nil {
		return 0, err
	}
	return len(p), nil
}

// Count returns "1 thing" or "2 things".
func Count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// Nearest returns the candidate that is most like a word.
func Nearest(word string, candidates []string) string {
	return slices.MaxFunc(candidates, func(a, b string) int {
		return cmp.Compare(levenshtein.Match(word, a, nil), levenshtein.Match(word, b, nil))
	})
}

// Cut returns a text in at most some bytes. One that is longer ends after a whole word, with an ellipsis.
func Cut(s string, most int) string {
	if len(s) <= most {
		return s
	}
	const ellipsis = " …"
	start := strings.ToValidUTF8(s[:most-len(ellipsis)+1], "")
	if space := strings.LastIndexByte(start, ' '); space > 0 {
		return start[:space] + ellipsis
	}
	return strings.ToValidUTF8(s[:most-len(ellipsis)], "") + ellipsis
}

// Ends returns the whole words at both ends of a text that is longer than some bytes, in about half of those each.
func Ends(s string, most int) (start, end string) {
	start = strings.TrimSuffix(Cut(s, most/2), " …")
	end = strings.ToValidUTF8(s[len(s)-most/2:], "")
	if _, words, found := strings.Cut(end, " "); found {
		end = words
	}
	return start, end
}

// CutMiddle is Cut for an error, whose cause comes last.
func CutMiddle(s string, most int) string {
	if len(s) <= most {
		return s
	}
	start, end := Ends(s, most)
	return start + " … " + end
}
