package message

import (
	"regexp"
	"strings"
	"sync"
)

// A pattern is an error's own words, with <name> for a word that differs and <> for any text.
type pattern struct {
	// literals are looked for first, since that is far quicker than the expression.
	literals   []string
	expression func() *regexp.Regexp
}

var gap = regexp.MustCompile(`<(\w*)>`)

// Literals returns the parts of a pattern that an error has word for word.
func Literals(text string) []string { return gap.Split(text, -1) }

func compile(texts []string) (patterns []pattern) {
	for _, text := range texts {
		patterns = append(patterns, pattern{
			literals:   Literals(text),
			expression: sync.OnceValue(func() *regexp.Regexp { return expressionOf(text) }),
		})
	}
	return patterns
}

func expressionOf(text string) *regexp.Regexp {
	literals := Literals(text)
	expression := "(?s)" + regexp.QuoteMeta(literals[0])
	for i, name := range gap.FindAllStringSubmatch(text, -1) {
		switch {
		case name[1] == "":
			expression += `.*?`
		case strings.HasSuffix(literals[i], `"`) && strings.HasPrefix(literals[i+1], `"`):
			expression += `(?P<` + name[1] + `>[^"]*)`
		default:
			expression += `(?P<` + name[1] + `>[^\s"'(\[{]?[^\s"']*[^\s"'.,:;)\]}])`
		}
		expression += regexp.QuoteMeta(literals[i+1])
	}
	return regexp.MustCompile(expression)
}

// matchAny notes the values of the first pattern that matches.
func matchAny(patterns []pattern, text string, values map[string]string) bool {
	for _, p := range patterns {
		if p.match(text, values) {
			return true
		}
	}
	return false
}

func (p pattern) match(text string, values map[string]string) bool {
	for _, literal := range p.literals {
		if !strings.Contains(text, literal) {
			return false
		}
	}
	if len(p.literals) == 1 {
		return true
	}
	found := p.expression().FindStringSubmatch(text)
	if found == nil {
		return false
	}
	for i, name := range p.expression().SubexpNames() {
		if name != "" {
			values[name] = found[i]
		}
	}
	return true
}
