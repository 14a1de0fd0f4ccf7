// Package message knows the errors that Crossplane, its providers and the clouds show a user, and their cures.
// They are data: see table/README.md.
package message

import (
	"cmp"
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/yaml"
)

//go:embed table/*.yaml
var table embed.FS

// An Entry is one error that has a cure of its own.
type Entry struct {
	ID string `json:"id"`
	// From names the program whose words are in Match.
	From string `json:"from"`
	// Of has the sorts of object that can show it. With none, any can.
	Of []string `json:"of"`
	// An error must have one pattern of Match, one of And if there are any, and none of Unless.
	Match  []string `json:"match"`
	And    []string `json:"and"`
	Unless []string `json:"unless"`
	// Broad says that it counts only if no other entry matches.
	Broad bool `json:"broad"`
	// Harmless says that it happens in a healthy cluster too.
	Harmless bool   `json:"harmless"`
	Means    string `json:"means"`
	// Look names the objects that are to be looked at.
	Look []string `json:"look"`
	// Retry says that it can end by itself.
	Retry bool   `json:"retry"`
	Cure  string `json:"cure"`
	Edit  string `json:"edit"`

	match, and, unless []pattern
}

// Entries returns the table, in the order in which it is searched. A test shows that it can be read.
var Entries = sync.OnceValue(func() []*Entry {
	entries, err := load()
	if err != nil {
		panic(err)
	}
	return entries
})

func load() ([]*Entry, error) {
	files, err := table.ReadDir("table")
	if err != nil {
		return nil, err
	}
	var exact, broad []*Entry
	for _, file := range files {
		content, err := table.ReadFile("table/" + file.Name())
		if err != nil {
			return nil, err
		}
		var entries []*Entry
		if err := yaml.UnmarshalStrict(content, &entries); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name(), err)
		}
		for _, e := range entries {
			e.match, e.and, e.unless = compile(e.Match), compile(e.And), compile(e.Unless)
			if e.Broad {
				broad = append(broad, e)
			} else {
				exact = append(exact, e)
			}
		}
	}
	return append(exact, broad...), nil
}

// A Match is an entry, with the values that its placeholders have in one error.
type Match struct {
	*Entry
	Values map[string]string
}

// Find returns the entry for an error that an object of some sort shows, or nil.
func Find(text, sort string) *Match {
	if strings.Contains(text, `\"`) { // An error that was quoted in another has these.
		text = escapedQuote.ReplaceAllString(text, `"`)
	}
	for _, e := range Entries() {
		if len(e.Of) > 0 && !slices.Contains(e.Of, sort) {
			continue
		}
		values := map[string]string{}
		if matchAny(e.match, text, values) && (len(e.and) == 0 || matchAny(e.and, text, values)) &&
			!matchAny(e.unless, text, values) {
			return &Match{e, values}
		}
	}
	return nil
}

var escapedQuote = regexp.MustCompile(`\\+"`)

// Placeholder matches <name>, <name:spec> and <name|what to say without a value>.
var Placeholder = regexp.MustCompile(`<(\w+)(:spec)?(?:\|([^<>]*))?>`)

// Fill puts the values into one of the entry's texts.
func (m *Match) Fill(text string) string {
	return Placeholder.ReplaceAllStringFunc(strings.TrimSpace(text), func(placeholder string) string {
		parts := Placeholder.FindStringSubmatch(placeholder)
		value := m.Values[parts[1]]
		if value != "" && parts[2] != "" {
			return "spec.forProvider." + SpecPath(value)
		}
		return cmp.Or(value, parts[3])
	})
}

var (
	terraformIndex = regexp.MustCompile(`\.(\d+|#|%)|\[\d+\]`)
	wordStart      = regexp.MustCompile(`_[a-z0-9]`)
)

// SpecPath turns the path of a Terraform argument, such as vpc_config.0.subnet_ids, into that of its field.
func SpecPath(argument string) string {
	return wordStart.ReplaceAllStringFunc(terraformIndex.ReplaceAllString(argument, ""), func(start string) string {
		return strings.ToUpper(start[1:])
	})
}
