package report

import (
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/provider-repro/provider-repro/internal/text"
)

// ciVariables are set by the usual CI systems, some of which give a job a terminal, and publish all that it shows.
var ciVariables = []string{"CI", "BUILD_NUMBER", "TF_BUILD", "CODEBUILD_BUILD_ID"}

// nameLeftovers shows a person the leftovers whose names are hidden everywhere else. It writes
// only to a terminal, never to a pipe or a file, and not at all in CI.
func (o *Output) nameLeftovers(left []string) {
	var lines strings.Builder
	for _, line := range left {
		if o.Secrets.Hide(line) != line {
			lines.WriteString("  - " + text.Line(line) + "\n")
		}
	}
	inCI := slices.ContainsFunc(ciVariables, func(name string) bool { return os.Getenv(name) != "" })
	if lines.Len() == 0 || inCI {
		return
	}
	message := "\nThese leftovers have a Secret's value in their names, so only this terminal shows them:\n" +
		lines.String()
	for _, stream := range []Stream{o.Stderr, o.Stdout} {
		if term.IsTerminal(int(stream.Fd())) {
			_, _ = io.WriteString(stream, message)
			return
		}
	}
	// Both are piped, as into tee, but a person may still be watching.
	if tty, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
		_, _ = tty.WriteString(message)
		_ = tty.Close()
	}
}
