package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestTheWholeCatalogueReproduces(t *testing.T) {
	t.Parallel()
	rig.TakeAllTurns(t)
	dir := t.TempDir()
	out := rig.Repro(t, "run", "--all", "--json", "--junit", filepath.Join(dir, "junit.xml"),
		"--report", filepath.Join(dir, "report.html")).Want(0, "Scenario  ")
	results := out.Results()
	if len(results) != len(scenario.All()) {
		t.Errorf("got %d results, want %d", len(results), len(scenario.All()))
	}
	skipped := 0
	for _, r := range results {
		switch s, _ := scenario.Find(r.Scenario); {
		case s.Needs.Crossplane:
			skipped++
			if r.Verdict != history.Skipped || !strings.Contains(r.Reason, "Crossplane core") {
				t.Errorf("without Crossplane, %s is %s: %s", r.Scenario, r.Verdict, r.Reason)
			}
		case r.Verdict != history.Reproduced || len(r.Evidence) < 2 || len(r.Timeline) == 0:
			t.Errorf("%s is %s, on the evidence %q", r.Scenario, r.Verdict, r.Evidence)
		case r.Scenario == "stuck-namespace" && *r.Refusals < 2:
			t.Errorf("the audit log has %d refusals", *r.Refusals)
		}
	}
	if strings.Contains(out.Stderr, "\x1b") {
		t.Error("piped output has colour")
	}
	report := rig.Read(t, filepath.Join(dir, "report.html"))
	if !rig.HasAll(report, "repro run --all", "crossplane-runtime", "kube-apiserver", refused) ||
		strings.Contains(out.Stderr, "not-a-real-token") {
		t.Error("the report lacks the command, a version or the 403, or a timeline has a token")
	}
	if !rig.HasAll(rig.Read(t, filepath.Join(dir, "junit.xml")),
		`failures="0" errors="0"`, fmt.Sprintf(`skipped="%d"`, skipped)) {
		t.Error("the JUnit counts are wrong")
	}
}

func TestAnotherSymptomIsAnError(t *testing.T) {
	t.Parallel()
	// On the shared control plane, a sweep can queue behind other namespaces for longer than this patience.
	r := rig.Private(t)
	for name, c := range map[string]struct {
		edits []string
		words []string
	}{
		"another reason to stick": {
			[]string{"track: Unfixed", "track: Fixed\n  faults: {delete: {outcome: Fail, error: AccessDenied}}"},
			[]string{"signature", "AccessDenied"},
		},
		"a remedy that does not free the namespace": {
			[]string{"  name: subject", "  name: subject\n  finalizers: [example.org/hold]"},
			[]string{"remedy", "example.org/hold"},
		},
		"a remedy that leaks": {
			[]string{"track: Unfixed", "track: Unfixed\n  faults: {delete: {outcome: Ignore}}"},
			[]string{"remedy", "holds 1 external resource"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := play.Play(t.Context(), r.Cluster(t),
				rig.Edited(t, "stuck-namespace", c.edits...), play.Options{Patience: 45 * time.Second})
			if result.Verdict != history.Error || !rig.HasAll(result.Reason, c.words...) {
				t.Errorf("it is %s because %q, want %q", result.Verdict, result.Reason, c.words)
			}
		})
	}
}
