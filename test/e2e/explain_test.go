package e2e

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/provider-repro/provider-repro/internal/explain"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

// explained runs `repro explain`, and fails unless it finds these causes and no other.
func explained(t *testing.T, r *rig.Rig, args string, want ...explain.Cause) []explain.Finding {
	t.Helper()
	out := rig.Repro(t, append([]string{"explain", "--json", "--kubeconfig", r.Kubeconfig}, strings.Fields(args)...)...).Want(min(len(want), 1), r.Config.Host)
	var report explain.Report
	rig.Must(t, json.Unmarshal([]byte(out.Stdout), &report))
	var findings []explain.Finding
	var got []explain.Cause
	for _, n := range report.Namespaces {
		for _, f := range n.Findings {
			findings, got = append(findings, f), append(got, f.Cause)
		}
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		t.Fatalf("explain %s: -want +got\n%s\n%s", args, diff, out.Stdout)
	}
	return findings
}

// paste runs a remedy's commands as they are printed.
func paste(t *testing.T, r *rig.Rig, f explain.Finding, env ...string) {
	t.Helper()
	for _, step := range f.Remedy {
		if step.Command != "" {
			r.Shell(t, step.Command, env...).Want(0)
		}
	}
}

// cure plays a scenario with explain's remedy in place of its own. The scenario
// itself then checks that the backend is empty.
func cure(t *testing.T, r *rig.Rig, name string, cause explain.Cause, edits ...string) {
	t.Helper()
	s := edited(t, name, edits...)
	if strings.Contains(s.Manifests, "track: Fixed") {
		t.Fatal("a real provider has no track: Fixed")
	}
	s.Remedy = []scenario.Step{func(run *scenario.Run) error {
		f := explained(t, r, run.Name, cause)[0]
		if want := max(1, len(f.Leaks)); f.Severity != explain.Stuck || f.Count != want || len(f.Chain) < 2 || len(f.Evidence) == 0 {
			t.Errorf("the finding is %+v", f)
		}
		paste(t, r, f, "PROVIDER_CONFIG="+run.Name, "CREDENTIALS_FILE="+write(t, t.TempDir(), "my credentials", `{"token": "new"}`))
		if cause == explain.DeleteFailing { // Its remedy is in the cloud.
			r.Handle(t, kube.Named(names.ClusterProviderConfig, "", run.Name)).Patch("{spec: {faults: null}}")
		}
		r.Handle(t, kube.Named(kube.Namespace, "", run.Name)).Gone()
		return nil
	}}
	resources := 1
	if name == "usage-missing" {
		resources = 7 // Enough for the commands to leave the names out.
	}
	play(t, r, s, scenario.Options{Resources: resources}, scenario.Reproduced)
}

func TestExplainCuresEachStuckNamespace(t *testing.T) {
	t.Parallel()
	// No config on this control plane ever has track: Fixed.
	r := rig.Private(t, "--max-reconcile-rate=100")
	var cases sync.WaitGroup
	for name, c := range map[string]struct {
		cause explain.Cause
		edits []string
	}{
		"stuck-namespace":           {cause: explain.UsageRefused},
		"stuck-after-upgrade":       {cause: explain.UsageRefused},
		"usage-missing":             {cause: explain.UsageRefused},
		"config-swept":              {explain.ConfigGone, []string{"track: Fixed", "track: Unfixed"}},
		"credentials-swept":         {cause: explain.CredentialsGone},
		"paused-resource":           {explain.Paused, []string{"track: Fixed", "track: Stock"}},
		"paused-resource, no usage": {explain.Paused, []string{"track: Fixed", "track: Unfixed"}},
		"failing-delete":            {explain.DeleteFailing, []string{"track: Fixed", "track: Stock"}},
		"forced-finalize":           {cause: explain.ForcedFinalize},
	} {
		cases.Go(func() {
			t.Run(name, func(t *testing.T) { cure(t, r, strings.Split(name, ",")[0], c.cause, c.edits...) })
		})
	}
	cases.Wait()
	cure(t, r, "dead-apiservice", explain.DeadAPIService, "track: Fixed", "track: Stock")

	// The 403 lies behind create-pending here, and explain says to ask again.
	tenant := r.Tenant(t, rig.ID, "{track: Unfixed, faults: {create: {outcome: Crash, when: AfterApply}}}")
	resource := tenant.Add()
	resource.Says("Synced", "cannot determine creation result")
	swept(tenant)
	pending := explained(t, r, tenant.Name, explain.CreatePending)[0]
	if last := pending.Remedy[len(pending.Remedy)-1].Text; !strings.Contains(last, "403 may come next") {
		t.Errorf("the remedy ends with %q", last)
	}
	paste(t, r, pending, "EXTERNAL_NAME="+kube.String(resource.HasExternals(1)[0].Object, "data", "id"))
	resource.Says("Synced", refused)
	paste(t, r, explained(t, r, tenant.Name, explain.UsageRefused)[0])
	tenant.Namespace.Gone()
	resource.HasExternals(0)
}

func swept(tenant rig.Tenant) {
	tenant.Namespace.Delete()
	tenant.Namespace.Says("NamespaceFinalizersRemaining", "True")
}

func TestExplainFindsTwoCausesAtOnce(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Resource, "{}")
	broken, emptied := tenant.Add(), tenant.Add()
	broken.Healthy()
	emptied.Healthy()
	emptied.Patch("{spec: {managementPolicies: []}}")
	tenant.Set("{faults: {observe: {outcome: Fail, error: AccessDenied}}}")
	swept(tenant)
	broken.Await("failing since its deletion", func(o *kube.Object) bool {
		return kube.ConditionOf(o, "Synced").ObservedGeneration == o.GetGeneration()
	})
	findings := explained(t, r, tenant.Name, explain.Paused, explain.ObserveFailing)
	tenant.Set("{faults: null}")
	for _, f := range findings {
		paste(t, r, f)
	}
	tenant.Namespace.Gone()
	emptied.HasExternals(0)
}

func TestExplainDoesNotCallASlowDeletionStuck(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Resource, "{faults: {delete: {delay: 1h}}}")
	resource := tenant.Add()
	resource.Healthy()
	explained(t, r, tenant.Name)
	swept(tenant)
	resource.Says("Ready", "Deleting")
	if out := rig.Repro(t, "explain", tenant.Name, "--stuck-after=0s", "--kubeconfig", r.Kubeconfig).Want(1, "waiting: async-running"); strings.Contains(out.Stdout, "stuck") {
		t.Errorf("it says stuck:\n%s", out.Stdout)
	}
}

func TestExplainSeesAProviderThatDoesNotAnswer(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Resource, "{}")
	resource := tenant.Add()
	resource.Healthy()
	tenant.Set("{faults: {connect: {outcome: Hang}}}")
	swept(tenant)
	explained(t, r, tenant.Name+" --stuck-after=1h")
	explained(t, r, tenant.Name+" --stuck-after=0s", explain.NotReconciling)
}

func TestExplainCuresMissingCredentialsAndThenThe403(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Password, "{track: Unfixed}")
	secret := r.Apply(t, `{apiVersion: v1, kind: Secret, metadata: {name: c, namespace: `+tenant.Name+`}, stringData: {k: '{"token": "t"}'}}`)
	tenant.Set("{credentials: {source: Secret, secretRef: {name: c, key: k, namespace: " + tenant.Name + "}}}")
	resource := tenant.AddWith("", "writeConnectionSecretToRef: {name: out}", "")
	resource.Healthy()
	explained(t, r, tenant.Name, explain.CredentialsInside, explain.UsageUnprotected)

	tenant.Sweep(resource)
	secret.Delete()
	swept(tenant)
	f := explained(t, r, tenant.Name, explain.CredentialsGone)[0]
	r.Shell(t, f.Remedy[0].Command).Want(1, "CREDENTIALS_FILE")
	paste(t, r, f, "CREDENTIALS_FILE="+write(t, t.TempDir(), "c", `{"token": "t"}`))
	tenant.Namespace.Gone()
	resource.HasExternals(0)
}

func TestExplainNamesBadInput(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	rig.Repro(t, "explain", "no-such", "--kubeconfig", r.Kubeconfig).Want(2, `no namespace "no-such"`)
	rig.Repro(t, "explain", "--kubeconfig", unreachable(t, r)).Want(2, "cannot reach the cluster")
	rig.Repro(t, "explain", "default", "--kubeconfig", account(t, r, "nobody", "[]")).Want(2, "denies a request", "namespaces")

	partial := account(t, r, "partial", `[{apiGroups: [""], resources: ["*"], verbs: [get, list]}]`)
	out := rig.ReproWith(t, []string{"KUBECONFIG=" + partial}, "explain", "kube-public").Want(2, "partial", "cannot list resources.null.repro.m.crossplane.io: forbidden")
	if strings.Contains(out.Stdout, "nothing") {
		t.Errorf("it reports nothing on a partial view:\n%s", out.Stdout)
	}
}

func TestExplainOnlyReads(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Resource, "{}")
	r.Apply(t, `{apiVersion: v1, kind: Secret, metadata: {name: c, namespace: `+tenant.Name+`}, stringData: {credentials: '{"token": "t"}'}}`)
	tenant.Set("{credentials: {source: Secret, secretRef: {name: c, namespace: " + tenant.Name + "}}}")
	tenant.Add().Healthy()

	// This account may do anything, so only explain's own restraint is tested.
	cfg, _, err := kube.Load(account(t, r, "explainer", `[{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}]`), "")
	rig.Must(t, err)
	var secrets atomic.Int64
	cfg.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(req *http.Request) (*http.Response, error) {
			if strings.Contains(req.URL.Path, "/secrets") {
				secrets.Add(1)
				if first, _, _ := strings.Cut(req.Header.Get("Accept"), ","); !strings.Contains(first, "as=PartialObjectMetadata") {
					t.Errorf("%s asks for %s", req.URL, first)
				}
			}
			return next.RoundTrip(req)
		})
	})
	for _, namespace := range []string{tenant.Name, ""} {
		_, err := explain.Explain(t.Context(), cfg, explain.Options{Namespace: namespace})
		rig.Must(t, err)
	}
	requests, err := r.Audit.Matching(func(q audit.Request) bool { return q.Who() == "explainer" })
	rig.Must(t, err)
	if len(requests) < 50 || secrets.Load() < 3 {
		t.Errorf("saw only %d requests, %d of them for Secrets", len(requests), secrets.Load())
	}
	for _, q := range requests {
		if q.Verb != "get" && q.Verb != "list" {
			t.Errorf("explain sent %+v", q)
		}
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }
