package scenario

import "regexp"

// In a file that is to be read and written again, each placeholder is masked as a word,
// since its braces would end a flow mapping.
var masked = regexp.MustCompile(`placeholder__([\w.]+?)__`)

// Mask makes each placeholder a plain word.
func Mask(source string) string { return placeholder.ReplaceAllString(source, "placeholder__${1}__") }

// Unmask undoes Mask.
func Unmask(text string) string { return masked.ReplaceAllString(text, "$${${1}}") }
