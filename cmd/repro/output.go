package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kingpin/v2"
	"golang.org/x/term"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/report"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// outputFlags say where the runs of `repro run` go.
type outputFlags struct {
	json          bool
	junit, report string

	terminal *report.Terminal
	writeErr error
}

var reportFormats = map[string]func(report.Report, io.Writer) error{
	".md": report.Report.Markdown, ".markdown": report.Report.Markdown,
	".html": report.Report.HTML, ".htm": report.Report.HTML,
}

func (f *outputFlags) register(cmd *kingpin.CmdClause) {
	cmd.Flag("json", "Print one JSON object for each run; the rest goes to standard error.").BoolVar(&f.json)
	cmd.Flag("junit", "Write JUnit XML.").PlaceHolder("FILE").StringVar(&f.junit)
	cmd.Flag("report", "Write a report, as .md or .html.").PlaceHolder("FILE").StringVar(&f.report)
}

func (f *outputFlags) format() func(report.Report, io.Writer) error {
	return reportFormats[strings.ToLower(filepath.Ext(f.report))]
}

// check finds out before the runs whether their files can be written.
func (f *outputFlags) check() error {
	if f.report != "" && f.format() == nil {
		return fmt.Errorf("--report needs a file that ends in .md or .html, not %q", f.report)
	}
	if f.report != "" && f.report == f.junit {
		return errors.New("--report and --junit name the same file")
	}
	for _, path := range []string{f.junit, f.report} {
		if path == "" {
			continue
		}
		_, absent := os.Lstat(path)
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
		if err != nil {
			return fmt.Errorf("cannot write the report: %w", err)
		}
		_ = file.Close()
		if absent != nil {
			_ = os.Remove(path)
		}
	}
	return nil
}

func newTerminal(out *stream) *report.Terminal {
	t := &report.Terminal{Out: out}
	if term.IsTerminal(int(out.Fd())) && os.Getenv("TERM") != "dumb" {
		t.Colour = os.Getenv("NO_COLOR") == ""
		t.Size = func() (width, height int) {
			width, height, _ = term.GetSize(int(out.Fd()))
			return width, height
		}
		aside = t.Aside
	}
	return t
}

// attach makes a job print as it goes: line by line if it plays one scenario at
// a time, and else run by run.
func (f *outputFlags) attach(job *runner.Job) {
	out := stdout
	if f.json {
		out = stderr
	}
	f.terminal = newTerminal(out)
	show := f.terminal.Verdict
	job.OnEvent = func(_ string, e history.Event) { f.terminal.Event(e) }
	if len(job.Scenarios) > 1 {
		progress(fmt.Sprintf("Playing %d scenarios; each is printed as it ends", len(job.Scenarios)))
		job.OnEvent, show = f.terminal.Standing, f.terminal.Run
	}
	job.OnResult = func(r scenario.Result) {
		show(r)
		if f.json && f.writeErr == nil {
			f.writeErr = json.NewEncoder(text.JSONWriter(stdout)).Encode(r)
		}
	}
}

func (f *outputFlags) finish(results []scenario.Result, expect scenario.Verdict) error {
	if len(results) == 0 {
		return nil
	}
	if len(results) > 1 {
		f.terminal.Summary(results)
	}
	r := report.Report{Command: "repro " + text.Shell(os.Args[1:]...), Expect: expect, Results: results}
	write := func(path string, format func(report.Report, io.Writer) error) error {
		if path == "" {
			return nil
		}
		var b bytes.Buffer
		if err := format(r, &b); err != nil {
			return err
		}
		return os.WriteFile(path, b.Bytes(), 0o644)
	}
	return errors.Join(f.writeErr, write(f.junit, report.Report.JUnit), write(f.report, f.format()))
}
