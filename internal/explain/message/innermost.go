package message

import (
	"regexp"
	"strings"
)

// wrapper matches a start of an error by which core, the runtime or upjet says only what was being done.
// A provider's own words, such as "failed to pull chart", say where it failed, and so they stay.
var wrapper = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`(?:async )?(?:connect|observe|create|update|delete|apply|destroy|plan|refresh|import) failed`,
	`failed to (?:observe|create|update|delete) the resource`,
	`failed to configure the provider`,
	`cannot (?:apply|destroy|run refresh|run plan|get terraform setup|resolve references|compose resources)`,
	`cannot (?:initialize the [\w -]+ client|(?:compute|get) the instance diff|get existing composed resources)`,
	`cannot run (?:Composition|operation) pipeline step "[^"]*"`,
	`cannot (?:unpack package|resolve package dependencies|establish control of object)`,
	`[\w ]+ (?:returned error diags|hook failed for package)`,
	`Package \w+ health is "\w+" with message`,
	`Error occurred during dependency resolution [^:]*`,
	`cache manager failure`,
	`pipeline step "[^"]*" returned a fatal result`,
}, "|") + `): +`)

// incidental matches the parts of a cloud's answer that say nothing of its cause.
var incidental = regexp.MustCompile(`(?i)` + strings.Join([]string{
	`(?:request|host|trace|correlation|activity) ?id: ?[\w+/=-]*,? ?`,
	`,?"(?:(?:request|trace|correlation)_?id|timestamp)": ?"[^"]*"`,
	`timestamp: \d{4}-\d\d-\d\d[ T][\d:.]+Z?`,
	`https response error |\[\{0 | *\[\]\}\]`,
}, "|"))

// WithoutIDs returns an error without the IDs and the times of its requests.
func WithoutIDs(text string) string { return incidental.ReplaceAllString(text, "") }

// Innermost returns an error without the wrappers that upstream's layers have put around it.
func Innermost(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	for {
		start := wrapper.FindString(text)
		// A rest such as "EOF" or "not found" means nothing without its last wrapper.
		if start == "" || len(strings.Fields(text[len(start):])) < 4 && !strings.HasSuffix(start, " failed: ") {
			return WithoutIDs(text)
		}
		text = text[len(start):]
	}
}
