package commands

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/provider-repro/provider-repro/internal/explain"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/test/rig"
)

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
	findings := r.Explained(t, tenant.Name, cause.Paused, cause.ObserveFailing)
	tenant.Set("{faults: null}")
	r.Paste(t, findings)
	tenant.Namespace.Gone()
	broken.HasExternals(0)
	emptied.HasExternals(1)
}

func TestExplainDoesNotCallASlowDeletionStuck(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Resource, "{faults: {delete: {delay: 1h}}}")
	resource := tenant.Add()
	resource.Healthy()
	r.Explained(t, tenant.Name)
	swept(tenant)
	resource.Says("Ready", "Deleting")
	if out := rig.Repro(t, "explain", tenant.Name, "--stuck-after=0s", "--kubeconfig",
		r.Kubeconfig).Want(1, "waiting: async-running"); strings.Contains(out.Stdout, "stuck") {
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
	for limit, want := range map[string]cause.Severity{"1h": cause.Waiting, "0s": cause.Stuck} {
		if f := r.Explained(t, tenant.Name+" --stuck-after="+limit, cause.NotReconciling)[0]; f.Severity != want {
			t.Errorf("with a limit of %s it is %s, want %s", limit, f.Severity, want)
		}
	}
}

func TestExplainNamesBadInput(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	rig.Repro(t, "explain", "no-such", "--kubeconfig", r.Kubeconfig).Want(2, `no namespace "no-such"`)
	rig.Repro(t, "explain", "nonsense/a", "--kubeconfig", r.Kubeconfig).Want(2, `no kind "nonsense"`)
	rig.Repro(t, "explain", "cm/absent", "--kubeconfig", r.Kubeconfig).Want(2, "no ConfigMap default/absent")
	rig.Repro(t, "explain", "cm/", "--kubeconfig", r.Kubeconfig).Want(2, "KIND/NAME")
	rig.Repro(t, "explain", "--kubeconfig", unreachable(t, r)).Want(2, "cannot reach the cluster")
	rig.Repro(t, "explain", "default", "--kubeconfig", account(t, r, "nobody", "[]")).
		Want(2, "denies a request", "namespaces")

	partial := account(t, r, "partial", `[{apiGroups: [""], resources: ["*"], verbs: [get, list]}]`)
	out := rig.ReproWith(t, []string{"KUBECONFIG=" + partial}, "explain", "kube-public").
		Want(2, "partial", "crossplane.io: forbidden", "more kinds")
	if strings.Contains(out.Stdout, "nothing") {
		t.Errorf("it reports nothing on a partial view:\n%s", out.Stdout)
	}
}

func TestExplainOnlyReads(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Resource, "{}")
	r.Apply(t, `{apiVersion: v1, kind: Secret,
  metadata: {name: c, namespace: `+tenant.Name+`}, stringData: {credentials: '{"token": "t"}'}}`)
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
		_, _, err := explain.Explain(t.Context(), cfg, explain.Options{Focus: graph.Focus{Namespace: namespace}})
		rig.Must(t, err)
	}
	requests, err := r.Audit.Matching(func(q audit.Request) bool { return q.Who() == "explainer" })
	rig.Must(t, err)
	if len(requests) < 50 || secrets.Load() < 2 {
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

func TestExplainOneObject(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Resource, "{}")
	resource := tenant.Add()
	resource.Healthy()
	about := "resource.null.repro.m/" + resource.GetName() + " -n " + tenant.Name
	r.Explained(t, about)
	r.Explained(t, "ns/"+tenant.Name)
	r.Explained(t, "ClusterProviderConfig/"+tenant.Name, cause.InUse)

	tenant.Set("{faults: {update: {outcome: Fail, error: AccessDenied}}}")
	resource.SetTag("new")
	rig.Says(t, r.Explained(t, about, cause.ReconcileError)[0], "AccessDenied")

	tenant.Set("{faults: {create: {outcome: Hang}}}")
	slow := tenant.Add()
	rig.Says(t,
		r.Explained(t, "resources.null.repro.m.crossplane.io/"+slow.GetName()+" -n "+tenant.Name,
			cause.NotReady)[0], "Creating")
}

func TestExplainForAUserOfOneNamespace(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Resource, "{track: Unfixed}")
	tenant.Add().Healthy()
	// The finalizers keep the user's rights through the sweep.
	r.Apply(t, strings.ReplaceAll(`{apiVersion: v1, kind: ServiceAccount, metadata: {name: NS, namespace: default}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role,
  metadata: {name: a, namespace: NS, finalizers: [example.org/keep]},
  rules: [{apiGroups: [null.repro.m.crossplane.io], resources: ["*"], verbs: [get, list]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding,
  metadata: {name: a, namespace: NS, finalizers: [example.org/keep]},
  roleRef: {kind: Role, name: a},
    subjects: [{kind: ServiceAccount, name: NS, namespace: default}]}`, "NS", tenant.Name))
	kubeconfig, err := r.AccountKubeconfig(t.Context(), "default", tenant.Name)
	rig.Must(t, err)
	r.Doom(t, tenant.Name)
	r.Explained(t, tenant.Name, cause.UsageRefused, cause.OtherFinalizer)

	out := rig.Repro(t, "explain", tenant.Name, "--kubeconfig", kubeconfig).Want(1,
		"stuck: usage-refused", "cannot be reopened", "This view is partial").Stdout
	_, hidden, _ := strings.Cut(out, "This view is partial")
	if strings.Count(hidden, "\n") > 6 || strings.Contains(out, "in place") {
		t.Errorf("want a few lines on what is hidden, and no reopening:\n%s", out)
	}
}
