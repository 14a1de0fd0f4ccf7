package rig

import (
	"path/filepath"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Cured writes a scenario's control to a file, and returns its path. A control is a list of
// edits, in scenarios/controls, that take the cause away. The verdict must then be not-reproduced.
func Cured(tb testing.TB, s scenario.Scenario) string {
	tb.Helper()
	var edits []struct{ Replace, With string }
	Must(tb,
		yaml.UnmarshalStrict([]byte(Read(tb, filepath.Join(Root(), "scenarios", "controls", s.Name()+".yaml"))), &edits))
	path := Write(tb, s.Name()+".yaml", s.Source)
	for _, edit := range edits {
		Edit(tb, filepath.Dir(path), filepath.Base(path), edit.Replace, edit.With)
	}
	return path
}
