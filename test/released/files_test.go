package released

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/survey"
	"github.com/provider-repro/provider-repro/test/rig"
)

// The folder testdata/0d2d533 has that release's catalogue, and replay files that its check wrote. The
// folder testdata/2636d8f has replay files with their Secrets inside.
func TestReleasedFilesPlayAsTheyDid(t *testing.T) {
	t.Parallel()
	catalogue, err := zip.OpenReader("testdata/0d2d533/scenarios.zip")
	rig.Must(t, err)
	defer func() { rig.Must(t, catalogue.Close()) }()
	files, err := filepath.Glob(filepath.Join(rig.Root(), "test/released/testdata/*/*.yaml"))
	if err != nil || len(files) != 6 || len(catalogue.File) != 47 {
		t.Fatalf("found %d replay files and %d scenarios: %v", len(files), len(catalogue.File), err)
	}
	comment := regexp.MustCompile(`(?m)^ *#.*\n`)
	for _, f := range catalogue.File {
		source, err := fs.ReadFile(catalogue, f.Name)
		rig.Must(t, err)
		s, err := scenario.Parse(string(source))
		rig.Must(t, err)
		// Today's catalogue is played by the other tests, so only a file that differs from it need be.
		now, _ := scenario.Find(s.Name())
		if comment.ReplaceAllString(now.Source, "") != comment.ReplaceAllString(s.Source, "") {
			files = append(files, rig.Write(t, f.Name, s.Source))
		}
	}
	for _, result := range rig.Repro(t, append([]string{"run", "--json"}, files...)...).Want(0).Results() {
		if result.Verdict != history.Reproduced {
			t.Errorf("%s is %s: %s", result.Scenario, result.Verdict, result.Reason)
		}
	}
}

func TestAReleasedHistoryIsJudgedAsItWas(t *testing.T) {
	h, err := history.Load("testdata/2636d8f/namespace-deletion-stuck-namespace.history.json")
	rig.Must(t, err)
	if found := judge.Symptoms(h); len(found) != 1 || found[0].Known != "stuck-namespace" || len(h.Writes) == 0 {
		t.Errorf("it shows %+v", found)
	}
}

func TestAReleasedSurveyOpensWhole(t *testing.T) {
	const path = "testdata/2636d8f/survey.json"
	rows, err := survey.ReadRows(path)
	rig.Must(t, err)
	var again strings.Builder
	for _, row := range rows {
		rig.Must(t, json.NewEncoder(&again).Encode(row))
	}
	if diff := cmp.Diff(rig.Read(t, path), again.String()); diff != "" {
		t.Error(diff)
	}
}

func TestAReleasedFileOfExplainOpensWhole(t *testing.T) {
	path := filepath.Join(rig.Root(), "test/released/testdata/2636d8f/explain-save.json")
	saved, err := graph.Load([]string{path}, nil)
	rig.Must(t, err)
	again, err := json.Marshal(saved)
	rig.Must(t, err)
	if diff := cmp.Diff(strings.TrimSpace(rig.Read(t, path)), string(again)); diff != "" {
		t.Error(diff)
	}
	out := rig.Repro(t, "explain", "stuck-namespace", "--from", path).
		Want(1, "stuck: usage-refused (1 object)", "Reopen the namespace", "external name 7018513945766018016")
	if strings.Contains(out.Stdout, "partial") {
		t.Errorf("it misses a part:\n%s", out.Stdout)
	}
}
