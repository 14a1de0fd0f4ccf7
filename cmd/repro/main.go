// Command repro plays Crossplane's known bugs on a real control plane, and explains
// stuck namespaces.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"text/tabwriter"

	"github.com/alecthomas/kingpin/v2"
	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A command runs once its flags are parsed. An error's status is at least 2.
type command func(context.Context) (status int, err error)

func main() {
	klog.SetLogger(logr.Discard())
	log.SetLogger(logr.Discard())

	app := kingpin.New("repro", "Plays Crossplane's known bugs on a real control plane, and explains stuck namespaces.")
	app.HelpFlag.Short('h')
	app.UsageWriter(os.Stdout)
	commands := map[string]command{
		"list":    listCommand(app.Command("list", "List the scenarios.")),
		"run":     runCommand(app.Command("run", "Play scenarios. Exit status 0: as expected; 1: not as expected; 2: no answer.")),
		"up":      upCommand(app.Command("up", "Start a control plane and provider to play with by hand, until Ctrl-C.")),
		"clean":   cleanCommand(app.Command("clean", "Remove what a killed run left on a cluster.")),
		"explain": explainCommand(app.Command("explain", "Say why a namespace or an object is stuck, on any cluster. Exit status 0: nothing holds it; 1: findings; 2: cannot tell.")),
	}
	name, err := app.Parse(os.Args[1:])
	if err != nil {
		exit(0, fmt.Errorf("%w: try --help", err))
	}
	// The first signal starts the clean-up. A second one ends repro at once.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	// A reader that goes away, such as head, must not stop the clean-up either.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	exit(commands[name](ctx))
}

func exit(status int, err error) {
	if err != nil {
		progress("repro: " + err.Error())
		status = max(status, runner.NoAnswer)
	}
	os.Exit(status)
}

func progress(s string) { fmt.Fprintln(os.Stderr, text.Lines(s)) }

func listCommand(*kingpin.CmdClause) command {
	return func(context.Context) (int, error) {
		w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		for _, s := range scenario.All() {
			line := s.Name + "\t" + s.Symptom
			if len(s.Reports) > 0 {
				line += " (" + strings.Join(s.Reports, ", ") + ")"
			}
			_, _ = fmt.Fprintln(w, line)
		}
		return 0, w.Flush()
	}
}
