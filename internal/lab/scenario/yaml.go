package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	mostBytes = 1 << 20
	// MostExpanded is the size to which aliases and placeholders may make a file grow.
	MostExpanded = 4 << 20
)

// ErrTooLarge is the error of a text that would grow past MostExpanded.
var ErrTooLarge = errors.New("this is larger than the limit of 4 MiB")

// ReadText reads a file of at most 1 MiB, in UTF-8 or, with a byte order mark, UTF-16.
func ReadText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	b, err := io.ReadAll(io.LimitReader(decoded, mostBytes+1))
	if len(b) > mostBytes {
		return "", fmt.Errorf("%s is larger than the limit of 1 MiB", path)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(b)), err
}

// Documents returns the documents of a YAML stream that are not empty. They are safe to
// decode, since it refuses aliases that would make them too large.
func Documents(text string) ([]*yaml.Node, error) {
	var all []*yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(withoutSurrogates(text)))
	room := max(MostExpanded, 2*len(text))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return all, nil
		}
		if err != nil {
			return nil, syntaxError(text, err)
		}
		root := document.Content[0]
		room -= expandedSize(root, map[*yaml.Node]int{})
		if room < 0 {
			return nil, errorAt(root, "with its aliases written out, %w", ErrTooLarge)
		}
		if root.ShortTag() != "!!null" {
			all = append(all, root)
		}
	}
}

// surrogatePair also matches an escaped backslash, which starts none.
var surrogatePair = regexp.MustCompile(`\\\\|\\u[dD][89abAB][[:xdigit:]]{2}\\u[[:xdigit:]]{4}`)

// withoutSurrogates undoes the one escape that JSON has and YAML lacks, with which many programs write an emoji.
func withoutSurrogates(text string) string {
	if !json.Valid([]byte(text)) {
		return text
	}
	return surrogatePair.ReplaceAllStringFunc(text, func(escape string) string {
		var character string
		if escape == `\\` || json.Unmarshal([]byte(`"`+escape+`"`), &character) != nil {
			return escape
		}
		return character
	})
}

// expandedSize returns about how many bytes a node has with each alias written out. It keeps
// the size of each anchor in sizes.
func expandedSize(n *yaml.Node, sizes map[*yaml.Node]int) int {
	const tooLarge = 1 << 29
	if n.Kind == yaml.AliasNode {
		size, known := sizes[n.Alias]
		if !known {
			return tooLarge // The alias is inside its own anchor.
		}
		return size
	}
	size := 1 + len(n.Value)
	for _, child := range n.Content {
		size = min(size+expandedSize(child, sizes), tooLarge)
	}
	if n.Anchor != "" {
		sizes[n] = size
	}
	return size
}

func syntaxError(text string, err error) error {
	cause, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return err
	}
	switch cause.Stage {
	case yaml.ComposerStage:
		// The library would quote the alias, which may be a password.
		return fmt.Errorf("line %d: this alias has no anchor: put quotes round a value that starts with *", cause.Mark.Line)
	case yaml.ReaderStage:
		// The reader counts bytes, and not yet lines.
		before := text[:min(cause.Mark.Index, len(text))]
		return fmt.Errorf("line %d: %s", 1+strings.Count(before, "\n"), cause.Message)
	}
	// The library puts the end of the text on a line of its own.
	lastLine := 1 + strings.Count(strings.TrimRight(text, "\n"), "\n")
	line := min(cause.Mark.Line, lastLine)
	if start := cause.ContextMark.Line; start > 0 && start < line {
		return fmt.Errorf("line %d: %s, %s that starts on line %d", line, cause.Message, cause.ContextMsg, start)
	}
	return fmt.Errorf("line %d: %s", line, cause.Message)
}

// Decode fills a value from a node. Its error names the line.
func Decode(n *yaml.Node, value any) error {
	err := n.Decode(value)
	if all, ok := errors.AsType[*yaml.LoadErrors](err); ok {
		first := all.Errors[0]
		return fmt.Errorf("line %d: %s", first.Mark.Line, first.Message)
	}
	return err
}

// Encode returns a YAML stream with a document for each value. It breaks no line that is long.
func Encode[T any](documents ...T) (string, error) {
	b, err := yaml.Dump(documents, yaml.WithV3Defaults(), yaml.WithAllDocuments(),
		yaml.WithIndent(2), yaml.WithCompactSeqIndent(), yaml.WithLineWidth(-1))
	return string(b), err
}

func errorAt(n *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", n.Line, fmt.Errorf(format, args...))
}

// resolved returns the node that an alias stands for, or else the node itself.
func resolved(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// An entry is a key of a mapping and its value.
type entry struct{ key, value *yaml.Node }

// entries returns those of a mapping, and none for any other node.
func entries(n *yaml.Node) (all []entry) {
	if n.Kind != yaml.MappingNode {
		return nil
	}
	for i := 0; i < len(n.Content); i += 2 {
		all = append(all, entry{n.Content[i], resolved(n.Content[i+1])})
	}
	return all
}

// child returns a mapping's entry by its key, or a list's item by its index. An item is its own key.
func child(n *yaml.Node, name string) (entry, bool) {
	for _, e := range entries(n) {
		if e.key.Value == name {
			return e, true
		}
	}
	i, err := strconv.Atoi(name)
	if err == nil && n.Kind == yaml.SequenceNode && i >= 0 && i < len(n.Content) {
		return entry{n.Content[i], resolved(n.Content[i])}, true
	}
	return entry{}, false
}

func has(n *yaml.Node, key string) bool {
	_, found := child(n, key)
	return found
}

// field returns the value under a path of keys, or an empty node on the line of the last one that exists.
func field(n *yaml.Node, path ...string) *yaml.Node {
	for _, name := range path {
		e, found := child(n, name)
		if !found {
			return &yaml.Node{Line: n.Line}
		}
		n = e.value
	}
	return n
}
