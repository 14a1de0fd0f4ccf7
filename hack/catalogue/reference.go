package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/process"
)

//go:embed reference.md.tmpl
var referenceSource string

type flag struct{ Usage, Help string }

// A flagGroup has the flags that the same commands take.
type flagGroup struct {
	Commands string
	Flags    []flag
}

// reference fills the template with what the code says of its flags, checks, rules and causes.
func reference() (string, error) {
	groups, err := flagGroups()
	if err != nil {
		return "", err
	}
	page := template.New("reference").Option("missingkey=error").Funcs(template.FuncMap{"code": withCodeSpans})
	if page, err = page.Parse(referenceSource); err != nil {
		return "", err
	}
	var b strings.Builder
	err = page.Execute(&b, struct {
		FlagGroups []flagGroup
		Checks     []string
		PassesWhen map[string]string
		Rules      []*judge.Rule
		Causes     []cause.Cause
	}{groups, plan.Checks, plan.PassesWhen, judge.Rules, cause.All()})
	return b.String(), err
}

func flagGroups() (groups []flagGroup, err error) {
	printed, err := process.Output(context.Background(), ".", nil, "go", "run", "./cmd/repro", "flags")
	if err != nil {
		return nil, err
	}
	var uses []struct{ Command, Usage, Help string }
	if err := json.Unmarshal([]byte(printed), &uses); err != nil {
		return nil, err
	}
	var flags []flag
	commands := map[flag][]string{}
	for _, use := range uses {
		f := flag{Usage: use.Usage, Help: use.Help}
		if commands[f] == nil {
			flags = append(flags, f)
		}
		commands[f] = append(commands[f], use.Command)
	}
	for _, f := range flags {
		names := strings.Join(commands[f], ", ")
		i := slices.IndexFunc(groups, func(g flagGroup) bool { return g.Commands == names })
		if i < 0 {
			i = len(groups)
			groups = append(groups, flagGroup{Commands: names})
		}
		groups[i].Flags = append(groups[i].Flags, f)
	}
	return groups, nil
}

var literal = regexp.MustCompile(`--[a-z-]+(=[a-z-]+)?|\$\{[\w.]+\}|\$[A-Z_]+`)

// withCodeSpans marks the flags and the variables in a flag's help, which Markdown could take for dashes and formulas.
func withCodeSpans(help string) string { return literal.ReplaceAllString(help, "`$0`") }
