package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/report"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// judge carries out `repro run --baseline`.
func (f *runFlags) judge(ctx context.Context, scenarios []scenario.Scenario, builds []relink.Links) (int, error) {
	if len(f.runtimes)+len(f.upjets) != 1 || len(builds) != 1 || f.expect != string(history.Reproduced) {
		return 0, errors.New("--baseline judges one fix, so it needs one --runtime or one --upjet, and no --expect")
	}
	fixed := builds[0][len(builds[0])-1]
	base, err := relink.ParseLink(fixed.Module, f.baseline)
	if err != nil {
		return 0, err
	}
	if base == fixed {
		return 0, errors.New("--baseline is the same as the fix")
	}
	// Other modules that --replace names are part of the fix.
	builds = []relink.Links{{base}, builds[0]}
	if err := errors.Join(builds[0].TooOld(), builds[1].TooOld()); err != nil {
		return 0, err
	}
	job := f.job(scenarios)
	var results [2][]history.Result
	for i, links := range builds {
		f.setup.Links = links
		if ctx.Err() == nil {
			results[i] = job.Private(ctx, *f.setup)
		}
	}
	j := runner.Judge(scenarios, results[0], results[1])
	if j.Diffstat, err = relink.Diffstat(ctx, base, fixed); err != nil {
		j.Diffstat = "How the two differ is not known, since git could not compare them."
	}
	err = out.End(report.Report{
		Args:      commandLine(builds),
		Expect:    history.Reproduced,
		Results:   slices.Concat(results[0], results[1]),
		Judgement: &j,
	})
	if ctx.Err() != nil {
		return 0, errInterrupted
	}
	return j.Status, err
}

// commandLine returns the arguments for a report, with no local path of a linked module in it.
func commandLine(builds []relink.Links) []string {
	args := slices.Clone(os.Args[1:])
	for i, arg := range args {
		at := strings.LastIndex(arg, "=") + 1
		for _, l := range slices.Concat(builds...) {
			if given, err := relink.ParseLink(l.Module, arg[at:]); err == nil && l.Dir != "" && given.Dir == l.Dir {
				args[i] = arg[:at] + l.Label
			}
		}
	}
	return args
}
