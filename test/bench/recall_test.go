//go:build linux

package bench

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/test/rig"
)

// Each file in testdata/reports is a publicly reported bug, as a manifest with no hint. Its name starts with
// its provider. Its opening comment has these lines:
//
//	# Flags: those that repro check gets, beside the provider's own.
//	# Found as: a pattern that a finding must match, in its name, its summary and its evidence.

var (
	flagsLine = regexp.MustCompile(`(?m)^# Flags: (.*)$`)
	foundLine = regexp.MustCompile(`(?m)^# Found as: (.*)$`)
)

// serve starts a provider's cloud, and returns the flags and the config with which repro checks that provider.
func serve(b *testing.B, provider string) []string {
	b.Helper()
	config := rig.Root() + "/test/bench/testdata/configs/" + provider + ".yaml"
	switch provider {
	case "aws":
		return append(rig.StartMoto(b), rig.AWSConfig())
	case "http":
		rig.StartCloud(b)
		return append(rig.RealFlags(b, "provider-http"), "--cloud", rig.CloudAddress, config)
	case "sql":
		psql := rig.StartPostgreSQL(b)
		// Each new database is a copy of this one, and some reports need a table or a schema.
		rig.Shell(b, psql+" --dbname=template1 -c 'create table orders (id int); create schema extensions'").Want(0)
		return append(rig.RealFlags(b, "provider-sql"), "--inventory", psql, config)
	}
	return append(rig.RealFlags(b, "provider-"+provider), config)
}

func BenchmarkRecall(b *testing.B) {
	if !rig.Isolated(b) {
		return
	}
	files, err := filepath.Glob(rig.Root() + "/test/bench/testdata/reports/*.yaml")
	rig.Must(b, err)
	var missed []string
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".yaml")
		b.Run(name, func(b *testing.B) {
			isFound := findsReport(b, file)
			if !isFound {
				missed = append(missed, name)
			}
			b.Logf("found: %t", isFound)
		})
	}
	fmt.Printf("%d of %d reports are found. The misses are %q.\n", len(files)-len(missed), len(files), missed)
}

func findsReport(b *testing.B, file string) bool {
	b.Helper()
	source := rig.Read(b, file)
	flags, found := flagsLine.FindStringSubmatch(source), foundLine.FindStringSubmatch(source)
	if flags == nil || found == nil {
		b.Fatalf("%s lacks its line Flags, or its line Found as", file)
	}
	provider, _, _ := strings.Cut(filepath.Base(file), "-")
	args := []string{"check", "--json", "--replays", b.TempDir(), file}
	out := rig.Repro(b, slices.Concat(args, serve(b, provider), strings.Fields(flags[1]))...)
	isTheBug := func(f conclusion.Finding) bool {
		return regexp.MustCompile(found[1]).MatchString(fmt.Sprint(f.Name, " ", f.Summary, " ", f.Evidence))
	}
	for _, result := range out.Checks() {
		if slices.ContainsFunc(result.Findings, isTheBug) {
			return true
		}
	}
	b.Log(out.Stderr)
	return false
}
