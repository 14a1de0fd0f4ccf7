package terraform

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	assignment = regexp.MustCompile(`(?m)^(?:(?:export|override) +)*(\w+)[ \t]*(\?|:{1,2})?=[ \t]*([^#\r\n]*)`)
	reference  = regexp.MustCompile(`\$[({](\w+)[)}]`)
)

// MakefileVariables returns, as NAME=VALUE, what a checkout's Makefile says of Terraform and its plugin.
// It only reads the file, since make would need the checkout's submodule, and could run anything.
func MakefileVariables(checkout string) ([]string, error) {
	makefile, err := os.ReadFile(filepath.Join(checkout, "Makefile"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	values := map[string]string{}
	for _, match := range assignment.FindAllStringSubmatch(string(makefile), -1) {
		name, operator, value := match[1], match[2], match[3]
		if _, isSet := values[name]; !isSet || operator != "?" {
			values[name] = strings.Trim(strings.TrimSpace(value), `"`)
		}
	}
	var variables []string
	for _, name := range []string{VersionVariable, SourceVariable, PluginVersionVariable, pluginNameVariable} {
		if value := expand(values[name], values); value != "" {
			variables = append(variables, name+"="+value)
		}
	}
	return variables, nil
}

// expand replaces each $(NAME) that the file sets. Its limits end a definition that refers to itself.
func expand(value string, values map[string]string) string {
	const mostRounds, mostBytes = 8, 1000
	for round := 0; round < mostRounds && len(value) < mostBytes; round++ {
		value = reference.ReplaceAllStringFunc(value, func(text string) string {
			if replacement, isSet := values[text[2:len(text)-1]]; isSet {
				return replacement
			}
			return text
		})
	}
	return value
}
