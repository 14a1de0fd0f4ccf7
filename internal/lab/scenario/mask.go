package scenario

import (
	"regexp"
	"strings"
)

// In a file that is to be read and written again, each placeholder is masked as a word,
// since its braces would end a flow mapping.
var (
	maskable = regexp.MustCompile(`\$\{(` + placeholderNames + `|data\.[\w.-]+)\}`)
	masked   = regexp.MustCompile(`placeholder__([\w.-]+?)__end`)
)

// Mask makes each placeholder a plain word. That includes uptest's ${data.NAME}.
func Mask(source string) string { return maskable.ReplaceAllString(source, "placeholder__${1}__end") }

// Unmask undoes Mask.
func Unmask(text string) string { return masked.ReplaceAllString(text, "$${${1}}") }

// FillData returns a masked text with a value in place of each ${data.NAME}.
func FillData(text string, valueOf func(name string) string) string {
	return masked.ReplaceAllStringFunc(text, func(word string) string {
		name, isData := strings.CutPrefix(masked.FindStringSubmatch(word)[1], "data.")
		if !isData {
			return word
		}
		return valueOf(name)
	})
}
