package secret

import (
	"encoding/base64"
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"gopkg.in/ini.v1"
)

// A part is a piece of a Secret's value that a provider may quote by itself.
type part struct {
	// label is the name that it has in the value, or says what it is, such as "password".
	label string
	text  string
}

// readers each know some formats. A value is given to all, since nothing says which format it has.
var readers = []func(part) []part{yamlFields, iniFields, patternParts, assignments, pemLines, decoded}

// partsOf returns the parts of a value, and the parts of those.
func partsOf(whole part) []part {
	const deepest = 5
	var all []part
	seen := map[part]bool{whole: true}
	level := []part{whole}
	for range deepest {
		var next []part
		for _, outer := range level {
			for _, read := range readers {
				for _, p := range read(outer) {
					p.text = strings.TrimSpace(p.text)
					if p.text != "" && p.text != outer.text && !seen[p] {
						seen[p] = true
						next = append(next, p)
					}
				}
			}
		}
		all = append(all, next...)
		level = next
	}
	return all
}

// yamlFields reads YAML and JSON, and so kubeconfigs, Docker's configs and lists of headers.
func yamlFields(outer part) (parts []part) {
	var visit func(label string, n *yaml.Node)
	visit = func(label string, n *yaml.Node) {
		if n.Kind == yaml.ScalarNode {
			parts = append(parts, part{label, n.Value})
		}
		for i, child := range n.Content {
			if n.Kind != yaml.MappingNode {
				visit(label, child)
			} else if i%2 == 1 {
				visit(n.Content[i-1].Value, child)
			}
		}
	}
	decoder := yaml.NewDecoder(strings.NewReader(outer.text))
	for {
		var document yaml.Node
		if decoder.Decode(&document) != nil {
			return parts
		}
		visit(outer.label, &document)
	}
}

// iniFields reads lines of the form NAME=VALUE: INI, TOML, properties and files of environment variables.
func iniFields(outer part) (parts []part) {
	if !strings.Contains(outer.text, "=") {
		return nil
	}
	options := ini.LoadOptions{
		SkipUnrecognizableLines: true, IgnoreInlineComment: true, IgnoreContinuation: true, AllowShadows: true,
		KeyValueDelimiters: "=",
	}
	file, err := ini.LoadSources(options, []byte(outer.text))
	if err != nil {
		return nil
	}
	for _, section := range file.Sections() {
		for _, key := range section.Keys() {
			for _, text := range key.ValueWithShadows() {
				if strings.Trim(text, "=") != "" { // This would be the padding of base64.
					parts = append(parts, part{strings.TrimPrefix(key.Name(), "export "), text})
				}
			}
		}
	}
	return parts
}

// patterns each have a part in their one group.
var patterns = []struct {
	label   string
	pattern *regexp.Regexp
}{
	// postgres://user:PASSWORD@host, and user:PASSWORD@tcp(host)/database
	{"password", regexp.MustCompile(`://[^\s:/]*:([^\s"]+)@`)},
	{"password", regexp.MustCompile(`://[^\s:/]*:([^\n@]+)@`)},
	{"password", regexp.MustCompile(`(?m)^[\w.@-]*:([^/\s].*)@`)},
	// Oracle's user/PASSWORD@host
	{"password", regexp.MustCompile(`(?m)(?:^|:)\w+/([^\s/@]+)@`)},
	// https://TOKEN@host, and a token in the path of a webhook
	{"user", regexp.MustCompile(`://([^\s:/@]+)(?::[^\s@]*)?@`)},
	{"path", regexp.MustCompile(`://[^\s/]+/(?:[^\s?]*/)?([\w:-]{16,})`)},
	// user:PASSWORD, and host:port:database:user:PASSWORD in a .pgpass
	{"password", regexp.MustCompile(`(?m)^[\w.@-]+:(\d*[^\s\d:/][^\s:]*|\d{6,})$`)},
	{"password", regexp.MustCompile(`(?m)^[^\s:]+:[\d*]+:[^\s:]+:[^\s:]+:(.+)$`)},
	// The header Authorization
	{"token", regexp.MustCompile(`(?i)\b(?:bearer|basic|token|apikey|ssws) +([\w.~+/=:|-]+)`)},
	// A .netrc, and a command line
	{"password", regexp.MustCompile(`(?i)(?:^|[\s-])(?:password|passwd|requirepass)\s+("[^"]+"|'[^']+'|[^\s=:]\S*)`)},
	// XML
	{"password", regexp.MustCompile(`(?i)<[\w:.-]*` + credentialWord + `>([^<]+)<`)},
}

func patternParts(outer part) (parts []part) {
	for _, p := range patterns {
		for _, match := range p.pattern.FindAllStringSubmatch(outer.text, -1) {
			parts = append(parts, part{p.label, unquoted(match[1])})
		}
	}
	return parts
}

var (
	assignment = regexp.MustCompile(`(?i)([\w.-]*` + credentialWord + `)["']?[ \t]*[=:][ \t]*`)
	quoted     = regexp.MustCompile(`^("(\\.|""|[^"\n])*"|'(\\.|''|[^'\n])*'|\{(\}\}|[^}\n])*\})`)
)

// assignments finds a credential among other settings on one line, as in a query or a connection string.
func assignments(outer part) (parts []part) {
	const longest = 4096
	for _, match := range assignment.FindAllStringSubmatchIndex(outer.text, -1) {
		label := outer.text[match[2]:match[3]]
		rest := outer.text[match[1]:min(len(outer.text), match[1]+longest)]
		if text := quoted.FindString(rest); text != "" {
			parts = append(parts, part{label, unquoted(text)})
			continue
		}
		// Each format has its own separator, and allows the others in a password.
		line, _, _ := strings.Cut(rest, "\n")
		for _, separator := range []string{";", "&", ",", " "} {
			text, _, _ := strings.Cut(line, separator)
			if !authScheme.MatchString(text) {
				parts = append(parts, part{label, text})
			}
		}
	}
	return parts
}

// authScheme also matches what starts a block in YAML.
var authScheme = regexp.MustCompile(`(?i)^(bearer|basic|token|apikey|ssws|[|>][+-]?)$`)

func unquoted(text string) string {
	if len(text) > 2 && quoted.FindString(text) == text {
		return text[1 : len(text)-1]
	}
	return text
}

var base64Line = regexp.MustCompile(`(?m)^[ \t]*([A-Za-z0-9+/]{16,}=*)\r?$`)

// pemLines returns the lines of a key or a certificate, which are still secret with other breaks between them.
func pemLines(outer part) (parts []part) {
	if !strings.Contains(outer.text, "-----BEGIN ") {
		return nil
	}
	var body strings.Builder
	for _, match := range base64Line.FindAllStringSubmatch(outer.text, -1) {
		parts = append(parts, part{"line", match[1]})
		body.WriteString(match[1])
	}
	return append(parts, part{"body", body.String()})
}

// decoded returns the text inside base64, and a credential without the escapes of a URL.
func decoded(outer part) (parts []part) {
	if plain, err := url.PathUnescape(outer.text); err == nil && isCredential(outer.label) {
		parts = append(parts, part{outer.label, plain})
	}
	bytes, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(outer.text, "="))
	if err == nil && len(outer.text) >= long && isText(string(bytes)) {
		parts = append(parts, part{outer.label, string(bytes)})
	}
	return parts
}

func isText(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsPrint(r) && !unicode.IsSpace(r)
	})
}
