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
		width, _, notTerminal := term.GetSize(int(os.Stdout.Fd()))
		for i, s := range found {
			says := s.Symptom
			if len(s.Reports) > 0 {
				says += " (" + strings.Join(s.Reports, ", ") + ")"
			}
			if notTerminal != nil || width == 0 {
				_, _ = fmt.Fprintf(w, "%s\t%s\n", s.Name(), says)
				continue
			}
			if i == 0 || found[i-1].Family != s.Family {
				_, _ = fmt.Fprintf(w, "%s%s\n", strings.Repeat("\n", min(i, 1)), wordwrap.WrapString(s.Family, uint(width)))
			}
			_, _ = fmt.Fprintln(w, fitted(s.Name(), says, width))
		}
		return 0, w.Flush()
	}
}

// fitted puts a text beside a name, or on a narrow terminal under it.
func fitted(name, says string, width int) string {
	indent := 30
	if width < 80 {
		indent, name = 4, name+"\n    "
	}
	says = strings.ReplaceAll(
		wordwrap.WrapString(strings.NewReplacer("crossplane/", "", "crossplane-contrib/", "").Replace(says),
			uint(max(width-indent, 10))), "\n", "\n"+strings.Repeat(" ", indent))
	return fmt.Sprintf("  %-*s%s", indent-2, name, says)
}
