package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kingpin/v2"
	"github.com/mitchellh/go-wordwrap"
	"golang.org/x/term"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

func scenarioNames() (names []string) {
	for _, s := range scenario.All() {
		names = append(names, s.Name())
	}
	return names
}

func showCommand(cmd *kingpin.CmdClause) command {
	name := cmd.Arg("scenario", "The scenario to print; see `repro list`.").Required().HintAction(scenarioNames).String()
	return func(context.Context) (int, error) {
		s, err := scenario.Find(*name)
		if err == nil {
			err = out.File(s.Source)
		}
		return 0, err
	}
}

func listCommand(cmd *kingpin.CmdClause) command {
	words := cmd.Arg("word", "Words or issue numbers that each scenario must have.").Strings()
	return func(context.Context) (int, error) {
		found := slices.DeleteFunc(scenario.All(), func(s scenario.Scenario) bool {
			return slices.ContainsFunc(*words, func(word string) bool { return !s.Matches(word) })
		})
		if len(found) == 0 {
			out.Say("No scenario has " + text.Shell(*words...) + ".")
			return 1, nil
		}
		w := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
		width, _, err := term.GetSize(int(os.Stdout.Fd()))
		isTerminal := err == nil && width > 0
		for i, s := range found {
			summary := s.Symptom
			if len(s.Reports) > 0 {
				summary += " (" + strings.Join(s.Reports, ", ") + ")"
			}
			if !isTerminal {
				_, _ = fmt.Fprintf(w, "%s\t%s\n", s.Name(), summary)
				continue
			}
			if i == 0 || found[i-1].Family != s.Family {
				if i > 0 {
					_, _ = fmt.Fprintln(w)
				}
				_, _ = fmt.Fprintln(w, wordwrap.WrapString(s.Family, uint(width)))
			}
			_, _ = fmt.Fprintln(w, fitted(s.Name(), summary, width))
		}
		return 0, w.Flush()
	}
}

// fitted puts a text beside a name, or on a narrow terminal under it.
func fitted(name, summary string, width int) string {
	indent := 30
	if width < 80 {
		indent = 4
		name += "\n    "
	}
	summary = strings.NewReplacer("crossplane/", "", "crossplane-contrib/", "").Replace(summary)
	summary = wordwrap.WrapString(summary, uint(max(width-indent, 10)))
	summary = strings.ReplaceAll(summary, "\n", "\n"+strings.Repeat(" ", indent))
	return fmt.Sprintf("  %-*s%s", indent-2, name, summary)
}
