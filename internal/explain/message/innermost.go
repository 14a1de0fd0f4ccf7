package message

import (
	"regexp"
	"strings"
)

// wrapper matches a start of an error that says only what was being done.
var wrapper = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`(?:async )?\w+ failed`,
	`(?:cannot|could not|failed to|unable to) [^:]{1,160}`,
	`[\w ]+ (?:request failed|returned error diags|hook failed for package)`,
	`Package \w+ health is "\w+" with message`,
	`Error occurred during dependency resolution [^:]*`,
	`cache manager failure`,
	`pipeline step "[^"]*" returned a fatal result`,
}, "|") + `): +`)

// incidental matches the parts of a cloud's answer that help nobody.
var incidental = regexp.MustCompile(
	`(?i)(?:request ?id|host ?id): ?[\w+/=-]*,? ?|https response error |\[\{0 | *\[\]\}\]`)

// Innermost returns an error without the wrappers that upstream's layers have put around it.
func Innermost(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	for {
		start := wrapper.FindString(text)
		// A rest such as "EOF" or "not found" means nothing without its last wrapper.
		if start == "" || len(strings.Fields(text[len(start):])) < 4 && !strings.HasSuffix(start, " failed: ") {
			return incidental.ReplaceAllString(text, "")
		}
		text = text[len(start):]
	}
}
