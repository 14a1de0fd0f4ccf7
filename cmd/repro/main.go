// Command repro plays Crossplane's known bugs on a real control plane, finds the bugs in a
// provider, and explains why something is stuck or not Ready.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kingpin/v2"
	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/provider-repro/provider-repro/internal/lab/interrupt"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/report"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/version"
)

// A command runs once its flags are parsed. An error's status is at least 2.
type command func(context.Context) (status int, err error)

func main() {
	klog.SetLogger(logr.Discard())
	log.SetLogger(logr.Discard())

	app := kingpin.New("repro",
		"Plays Crossplane's known bugs on a real control plane, "+
			"finds the bugs in a provider, and explains why something is stuck or not Ready.")
	app.Version(version.Line("repro", relink.Pinned(relink.Runtime), relink.Pinned(relink.Upjet)))
	app.HelpFlag.Short('h')
	app.UsageWriter(os.Stdout)
	run := app.Command("run", "Play scenarios. Exit status 0: as expected; 1: not as expected; 2: no answer.")
	check := app.Command("check", "Find the bugs in a provider, from its examples. "+
		"Exit status 0: no check failed; 1: one did; 2: no answer.")
	survey := app.Command("survey", "Try each of a provider's examples once, with no fault. "+
		"Exit status 0: nothing failed; 1: something did; 2: no answer.")
	explain := app.Command("explain", "Say why a namespace or an object is stuck or not Ready, on any cluster. "+
		"Exit status 0: nothing holds it; 1: findings; 2: cannot tell.")
	commands := map[string]command{
		"run":      runCommand(run),
		"check":    checkCommand(check),
		"survey":   surveyCommand(survey),
		"explain":  explainCommand(explain),
		"list":     listCommand(app.Command("list", "List the scenarios, or search them.")),
		"show":     showCommand(app.Command("show", "Print a scenario as a file, to edit or to attach to a report.")),
		"up":       upCommand(app.Command("up", "Start a control plane and provider to play with by hand, until Ctrl-C.")),
		"function": functionCommand(app.Command("function", "Serve the composition function.").Hidden()),
		"confine":  confineCommand(app.Command("confine", "Run a program in a network namespace.").Hidden()),
		"flags":    flagsCommand(app),
		"clean":    cleanCommand(app.Command("clean", "Remove what a killed run left on a cluster.")),
	}
	args := os.Args[1:]
	// Under the name of a kubectl plugin, as krew links it, repro is its explain command.
	if strings.HasPrefix(filepath.Base(os.Args[0]), "kubectl-") {
		args = append([]string{"explain"}, args...)
	}
	// The parser takes a lone dash for a flag.
	if i := slices.Index(args, "-"); i > 0 && args[i-1] == "--from" {
		args = slices.Replace(slices.Clone(args), i-1, i+1, "--from=-")
	}
	name, err := app.Parse(args)
	if err != nil {
		status := runner.NoAnswer
		if slices.Contains(os.Args, "--bisect") {
			status = bisectStop
		}
		exit(status, fmt.Errorf("%w: try --help", err))
	}
	ctx, stop := interrupt.Notify(context.Background())
	// A reader that goes away, such as head, counts as the first signal.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	stdout.closed = stop
	stderr.closed = stop
	exit(commands[name](ctx))
}

var errInterrupted = errors.New("interrupted")

func exit(status int, err error) {
	if err != nil {
		out.Say("repro: " + err.Error())
		status = max(status, runner.NoAnswer)
	}
	os.Exit(status)
}

// out is the one exit of all that the laboratory prints and writes.
var out = &report.Output{Secrets: &secret.Values{}, Stdout: stdout, Stderr: stderr}

// A stream is standard output or standard error.
type stream struct {
	*os.File
	closed func()
}

var stdout, stderr = &stream{File: os.Stdout}, &stream{File: os.Stderr}

func (s *stream) Write(p []byte) (int, error) {
	n, err := s.File.Write(p)
	if err != nil && s.closed != nil {
		s.closed()
	}
	return n, err
}

// notEmpty keeps a shell variable that is not set from passing for "no flag".
func notEmpty(flag string) kingpin.Action {
	return func(c *kingpin.ParseContext) error {
		for _, e := range c.Elements {
			if f, ok := e.Clause.(*kingpin.FlagClause); ok && f.Model().Name == flag && *e.Value == "" {
				return errors.New("--" + flag + " is empty")
			}
		}
		return nil
	}
}
