package e2e

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/test/rig"
)

func find(t *testing.T, name string) scenario.Scenario {
	t.Helper()
	s, err := scenario.Find(name)
	rig.Must(t, err)
	return s
}

func play(t *testing.T, r *rig.Rig, s scenario.Scenario, o scenario.Options, want scenario.Verdict) scenario.Result {
	t.Helper()
	result := scenario.Play(t.Context(), r.Cluster(t), s, o)
	if result.Verdict != want {
		t.Fatalf("%s is %s, want %s: %s\n%v", s.Name, result.Verdict, want, result.Reason, result.Timeline)
	}
	return result
}

func edited(t *testing.T, name string, pairs ...string) scenario.Scenario {
	t.Helper()
	s := find(t, name)
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(s.Manifests, pairs[i]) {
			t.Fatalf("%s lacks %q", name, pairs[i])
		}
		s.Manifests = strings.ReplaceAll(s.Manifests, pairs[i], pairs[i+1])
	}
	return s
}

func TestTheWholeCatalogueReproduces(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	dir := t.TempDir()
	out := rig.Repro(t, "run", "--all", "--json", "--junit", filepath.Join(dir, "junit.xml"), "--report", filepath.Join(dir, "report.html")).Want(0, "Scenario  ")
	results := out.Results()
	if len(results) != len(scenario.All()) {
		t.Errorf("got %d results, want %d", len(results), len(scenario.All()))
	}
	for _, r := range results {
		switch {
		case r.Scenario == "paused-package":
			if r.Verdict != scenario.Skipped || !strings.Contains(r.Reason, "Crossplane core") {
				t.Errorf("without Crossplane, paused-package is %s: %s", r.Verdict, r.Reason)
			}
		case r.Verdict != scenario.Reproduced || len(r.Evidence) < 2 || len(r.Timeline) == 0:
			t.Errorf("%s is %s, on the evidence %q", r.Scenario, r.Verdict, r.Evidence)
		case r.Scenario == "stuck-namespace" && *r.Refusals < 2:
			t.Errorf("the audit log has %d refusals", *r.Refusals)
		}
	}
	if strings.Contains(out.Stderr, "\x1b") {
		t.Error("piped output has colour")
	}
	report := rig.Read(t, filepath.Join(dir, "report.html"))
	if !rig.HasAll(report, "repro run --all", "crossplane-runtime", "kube-apiserver", refused) || strings.Contains(report+out.Stdout, "not-a-real-token") {
		t.Error("the report lacks the command, a version or the 403, or has a token")
	}
	if !strings.Contains(rig.Read(t, filepath.Join(dir, "junit.xml")), `failures="0" errors="0" skipped="1"`) {
		t.Error("the JUnit counts are wrong")
	}
}

func TestACuredBugIsNotReproduced(t *testing.T) {
	t.Parallel()
	for name, cure := range map[string][]string{
		"stuck-namespace":       {"track: Unfixed", "track: Fixed"},
		"stuck-after-upgrade":   {"track: Unfixed", "track: SkipWhenDeleted"},
		"usage-missing":         {"track: Stock", "track: Fixed"},
		"config-swept":          {"track: Fixed", "usageFinalizer: true"},
		"credentials-swept":     {"{namespace: credentials-swept,", "{namespace: credentials-swept-vault,"},
		"paused-resource":       {"track: Fixed", "pausedMessage: Explicit"},
		"failing-delete":        {"outcome: Fail, message:", "outcome: Succeed} #"},
		"synced-during-update":  {"  faults:", "  asyncCondition: ReconcilePending\n  faults:"},
		"expired-credentials":   {"2020-", "2999-"},
		"invalid-configuration": {"length: 8", "length: 12"},
		"access-denied":         {"outcome: Fail, error: AccessDenied", "outcome: Succeed"},
		"foreground-delete":     {"track: Unfixed", "usageFinalizer: true"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			play(t, rig.Shared(t), edited(t, name, cure...), scenario.Options{}, scenario.NotReproduced)
		})
	}
}

func TestAnotherSymptomIsAnError(t *testing.T) {
	t.Parallel()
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
			result := play(t, rig.Shared(t), edited(t, "stuck-namespace", c.edits...), scenario.Options{Patience: 45 * time.Second}, scenario.Error)
			if !rig.HasAll(result.Reason, c.words...) {
				t.Errorf("the reason is %q, want %q", result.Reason, c.words)
			}
		})
	}
}

func TestAStuckNamespaceShowsItsCost(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	result := rig.Repro(t, "run", "stuck-namespace", "--resources=5", "--filler-crds=20", "--json", "--expect=not-reproduced").Want(1).Results()[0]
	requests := map[string]int{}
	for _, r := range result.Rates {
		requests[r.Phase+" "+r.User+" "+r.Verb] = r.Requests
	}
	if requests["while stuck namespace-controller deletecollection"] < 3*20 || requests["while stuck provider-repro create"] < 5 ||
		requests["after the remedy namespace-controller deletecollection"] > 0 {
		t.Errorf("want three sweeps of each filler, a refusal for each resource, and then calm: %v", requests)
	}
}

func TestEachExampleWorksWithKubectlAlone(t *testing.T) {
	t.Parallel()
	var disturbing []scenario.Scenario
	for _, s := range scenario.All() {
		switch {
		case s.Name == "paused-package": // It is in test/xpkg.
		case s.Disturbs != "":
			disturbing = append(disturbing, s)
		default:
			t.Run(s.Name, func(t *testing.T) {
				t.Parallel()
				rig.Shared(t).Shell(t, rig.ByHand(s)).Want(0, "created")
			})
		}
	}
	t.Run("disturbing", func(t *testing.T) {
		t.Parallel()
		r := rig.Private(t, "--max-reconcile-rate=50")
		for _, s := range disturbing {
			r.Shell(t, rig.ByHand(s)).Want(0, "created")
		}
		r.Shell(t, "kubectl apply -f examples/basics && kubectl wait managed --all --all-namespaces --for=condition=Ready --timeout=2m").Want(0)
	})
}
