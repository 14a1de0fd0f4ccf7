package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/text"
)

// An Output is the one exit of all that the laboratory says or writes. Each of its methods
// first hides the values of Secrets, and nothing else may print.
type Output struct {
	Secrets        *secret.Values
	Stdout, Stderr Stream
	// JSON prints each result as a line of standard output, and sends all else to standard error.
	JSON bool
	// JUnit and Page are the paths of the files to write at the end, if any.
	JUnit, Page string
	// SecretsFlags tell `repro run` where the manifests are, from which a finding's file takes its Secrets' values.
	SecretsFlags []string

	terminal *terminal
	// err is that of the first JSON that could not be printed.
	err error
}

// A Stream is standard output or standard error.
type Stream interface {
	io.Writer
	Fd() uintptr
}

var pageFormats = map[string]func(Report, io.Writer) error{
	".md": Report.markdown, ".markdown": Report.markdown, ".html": Report.html, ".htm": Report.html,
}

func (o *Output) pageFormat() func(Report, io.Writer) error {
	return pageFormats[strings.ToLower(filepath.Ext(o.Page))]
}

// Open finds out whether the files can be written. Runs are then shown on standard output,
// unless that is kept for JSON or for something else.
func (o *Output) Open(keepStdout bool) error {
	if o.Page != "" && o.pageFormat() == nil {
		return fmt.Errorf("--report needs a file that ends in .md or .html, not %q", o.Page)
	}
	if o.Page != "" && o.Page == o.JUnit {
		return errors.New("--report and --junit name the same file")
	}
	for _, path := range []string{o.JUnit, o.Page} {
		if path == "" {
			continue
		}
		if err := CanWrite(path); err != nil {
			return fmt.Errorf("cannot write the report: %w", err)
		}
	}
	out := o.Stdout
	if o.JSON || keepStdout {
		out = o.Stderr
	}
	o.terminal = &terminal{out: out}
	if term.IsTerminal(int(out.Fd())) && os.Getenv("TERM") != "dumb" {
		o.terminal.colour = os.Getenv("NO_COLOR") == ""
		o.terminal.size = func() (width, height int) {
			width, height, _ = term.GetSize(int(out.Fd()))
			return width, height
		}
	}
	return nil
}

// CanWrite finds out whether a file can be written, and leaves it as it was.
func CanWrite(path string) error {
	_, err := os.Lstat(path)
	existed := err == nil
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_ = file.Close()
	if !existed {
		_ = os.Remove(path)
	}
	return nil
}

// Say prints a message on standard error.
func (o *Output) Say(message string) { o.Commands(o.Secrets.Hide(message)) }

// Commands prints paths and commands on standard error as they are, so that they work. A
// command that would have a Secret's value must be left out.
func (o *Output) Commands(lines string) {
	o.terminal.aside(func() { _, _ = fmt.Fprintln(o.Stderr, text.Lines(lines)) })
}

// File prints a scenario's file.
func (o *Output) File(source string) error {
	_, err := fmt.Fprint(o.Stdout, text.Lines(o.Secrets.HideFile(source)))
	return err
}

// Event prints a line of the timeline of the only run.
func (o *Output) Event(e history.Event) {
	o.terminal.aside(func() { o.terminal.event(secret.Hidden(o.Secrets, e)) })
}

// Standing shows how one of several runs stands, in place. It prints nothing when the output is piped.
func (o *Output) Standing(scenario string, e history.Event) {
	o.terminal.pin(scenario, fmt.Sprintf("%-27s %5.1fs  %-9s  %s", scenario, e.Seconds, e.Act, o.Secrets.Hide(e.Text)))
}

// Progress keeps one line current on a terminal. Piped, it prints the line if it is due.
func (o *Output) Progress(line string, due bool) {
	if o.terminal.size != nil {
		o.terminal.pin("", o.Secrets.Hide(line))
	} else if due {
		o.Say(line)
	}
}

// Result prints the end of a run, and with whole its timeline too.
func (o *Output) Result(r history.Result, whole bool) {
	hidden := secret.Hidden(o.Secrets, r)
	o.terminal.aside(func() {
		o.terminal.run(hidden, whole)
		o.nameLeftovers(r.Left)
	})
	printJSON(o, hidden)
}

// Left names what is still in the cloud.
func (o *Output) Left(left []string) {
	o.terminal.left(o.Secrets.HideLeftovers(left))
	o.nameLeftovers(left)
}

func printJSON[T any](o *Output, result T) {
	if o.JSON && o.err == nil {
		o.terminal.aside(func() { o.err = json.NewEncoder(text.JSONWriter(o.Stdout)).Encode(result) })
	}
}

// End prints what sums up a command, and writes the files that were asked for.
func (o *Output) End(r Report) error {
	left := r.Left
	r = secret.Hidden(o.Secrets, r)
	r.Args = replaceInFlags(r.Args, o.Secrets.Hide)
	r.secretsFlags = o.SecretsFlags
	if r.Survey == nil {
		r.ReplayFlags = replaceInFlags(r.ReplayFlags, o.Secrets.Refer)
	} else {
		r.ReplayFlags = replaceInFlags(r.ReplayFlags, o.Secrets.Hide) // Only `repro run` follows references.
	}
	o.terminal.end(r)
	o.nameLeftovers(left)
	for _, c := range r.Checks {
		printJSON(o, c)
	}
	for _, row := range r.Survey.rows() {
		printJSON(o, row)
	}
	if len(r.Results)+len(r.Checks)+len(r.Survey.rows()) == 0 {
		return o.err
	}
	junitErr := writeReport(o.JUnit, r, Report.junit)
	pageErr := writeReport(o.Page, r, o.pageFormat())
	return errors.Join(o.err, junitErr, pageErr)
}

// writeReport does nothing if there is no path.
func writeReport(path string, r Report, format func(Report, io.Writer) error) error {
	if path == "" {
		return nil
	}
	var b bytes.Buffer
	if err := format(r, &b); err != nil {
		return err
	}
	return os.WriteFile(path, b.Bytes(), 0o644)
}

var freeTextFlag = regexp.MustCompile(`^--(inventory|provider-arg|cloud-header|setup)(=|$)`)

// replaceInFlags looks only at the flags that take free text, so that a command's own words and paths stay.
// A variable for the provider loses its value, whatever that is.
func replaceInFlags(args []string, replace func(string) string) []string {
	replaced := slices.Clone(args)
	for i, arg := range args {
		if variable, given := strings.CutPrefix(arg, "--provider-env="); given {
			name, _, _ := strings.Cut(variable, "=")
			replaced[i] = "--provider-env=" + name
		} else if i > 0 && args[i-1] == "--provider-env" {
			replaced[i], _, _ = strings.Cut(arg, "=")
		} else if flag := freeTextFlag.FindString(arg); flag != "" {
			replaced[i] = flag + replace(arg[len(flag):])
		} else if i > 0 && freeTextFlag.FindString(args[i-1]) == args[i-1] {
			replaced[i] = replace(arg)
		}
	}
	return replaced
}

// KeepLog writes a log that outlives its control plane.
func (o *Output) KeepLog(path, log string) error {
	return os.WriteFile(path, []byte(o.Secrets.Hide(log)), 0o600)
}

// KeepFinding writes a finding's files.
func (o *Output) KeepFinding(f conclusion.Finding, h history.History, log string) error {
	saved, err := json.MarshalIndent(secret.Hidden(o.Secrets, h), "", " ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(f.Replay), 0o755); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(f.Replay, []byte(o.Secrets.HideFile(f.Faulty.File)), 0o600),
		os.WriteFile(f.History, saved, 0o600),
		o.KeepLog(f.Log, log),
	)
}
