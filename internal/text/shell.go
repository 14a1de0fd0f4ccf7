package text

import (
	"fmt"
	"regexp"
	"strings"
)

var bare = regexp.MustCompile(`^[A-Za-z0-9_./:,@+-][A-Za-z0-9_./:,@+=-]*$`)

// Shell returns words as one line that bash and zsh read back as those words, and
// that is safe to print.
func Shell(words ...string) string {
	quoted := make([]string, len(words))
	for i, w := range words {
		switch {
		case bare.MatchString(w):
			quoted[i] = w
		case Line(w) == w:
			quoted[i] = "'" + strings.ReplaceAll(w, "'", `'\''`) + "'"
		default:
			var b strings.Builder
			for _, c := range []byte(w) {
				fmt.Fprintf(&b, `\x%02x`, c)
			}
			quoted[i] = "$'" + b.String() + "'"
		}
	}
	return strings.Join(quoted, " ")
}
