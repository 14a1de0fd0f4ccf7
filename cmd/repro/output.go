package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kingpin/v2"
	"golang.org/x/term"

	"github.com/provider-repro/provider-repro/internal/lab/report"
	"github.com/provider-repro/provider-repro/internal/text"
)

// outputFlags say where results go.
type outputFlags struct {
	json          bool
	junit, report string

	writeErr error
}

var reportFormats = map[string]func(report.Report, io.Writer) error{
	".md": report.Report.Markdown, ".markdown": report.Report.Markdown,
	".html": report.Report.HTML, ".htm": report.Report.HTML,
}

func (f *outputFlags) register(cmd *kingpin.CmdClause, each string) {
	cmd.Flag("json", "Print one JSON object for each "+each+"; the rest goes to standard error.").BoolVar(&f.json)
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

// open returns the terminal, which is standard error if standard output is for JSON.
func (f *outputFlags) open() *report.Terminal {
	if f.json {
		return newTerminal(stderr)
	}
	return newTerminal(stdout)
}

func printJSON[T any](f *outputFlags, result T) {
	if f.json && f.writeErr == nil {
		aside(func() { f.writeErr = json.NewEncoder(text.JSONWriter(stdout)).Encode(result) })
	}
}

// write writes the files that were asked for.
func (f *outputFlags) write(r report.Report) error {
	r.Command = cmp.Or(r.Command, "repro "+text.Shell(os.Args[1:]...))
	errs := []error{f.writeErr}
	for path, format := range map[string]func(report.Report, io.Writer) error{f.junit: report.Report.JUnit, f.report: f.format()} {
		if path != "" {
			var b bytes.Buffer
			errs = append(errs, format(r, &b), os.WriteFile(path, b.Bytes(), 0o644))
		}
	}
	return errors.Join(errs...)
}
