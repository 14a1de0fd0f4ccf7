package commands

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

// These tests give `repro run --kubeconfig` a control plane as if it were a user's.

const inventory = "kubectl get " +
	"namespaces,configmaps,secrets,managed,clusterproviderconfigs,providerconfigusages.repro.m --all-namespaces -o name"

// account returns the kubeconfig of a new service account with these rules.
func account(t *testing.T, r *rig.Rig, name, rules string) string {
	t.Helper()
	r.Apply(t, `
{apiVersion: v1, kind: ServiceAccount, metadata: {name: `+name+`, namespace: default}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: `+name+`}, rules: `+rules+`}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: `+name+`}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: `+name+`}
subjects: [{kind: ServiceAccount, name: `+name+`, namespace: default}]`)
	path, err := r.AccountKubeconfig(t.Context(), "default", name)
	rig.Must(t, err)
	return path
}

// unreachable returns a kubeconfig for a loopback port on which nothing listens.
func unreachable(t *testing.T, r *rig.Rig) string {
	t.Helper()
	free, err := plane.FreeAddresses(t.Context(), 1)
	rig.Must(t, err)
	return write(t, t.TempDir(), "kubeconfig",
		strings.Replace(rig.Read(t, r.Kubeconfig), r.Config.Host, "https://"+free[0], 1))
}

func TestOnAUsersCluster(t *testing.T) {
	t.Parallel()
	r := rig.Private(t, "--max-reconcile-rate=100")
	theirs := r.Tenant(t, rig.Resource, "{}").Add()
	theirs.Healthy()
	before := r.Shell(t, inventory).Want(0).Stdout
	unchanged := func(when string) {
		t.Helper()
		if after := r.Shell(t, inventory).Want(0).Stdout; after != before {
			t.Fatalf("%s the cluster holds:\n%s\nand before it held:\n%s", when, after, before)
		}
	}
	kubeconfig := "--kubeconfig=" + r.Kubeconfig
	start, err := r.Audit.Requests()
	rig.Must(t, err)

	// A run is killed in a namespace that it has finalized by force, and another
	// gets Ctrl-C in one that it has wedged. The first stays so for less long.
	killed, killedLog := rig.StartRepro(t, nil, "run", "forced-finalize", kubeconfig)
	stopped, stoppedLog := rig.StartRepro(t, nil, "run", "stuck-namespace", kubeconfig)
	rig.Eventually(t, "the forced finalize", func() bool {
		return strings.Contains(rig.Read(t, killedLog), "finalize subresource")
	})
	killed.Kill()
	rig.Eventually(t, "the 403", func() bool { return strings.Contains(rig.Read(t, stoppedLog), refused) })
	rig.Must(t, syscall.Kill(stopped.PID(), syscall.SIGINT))

	results := rig.Repro(t, "run", "stuck-namespace", "paused-resource", "provider-crash", "--json", kubeconfig).
		Want(0, r.Config.Host, "this evidence is missing", "--disturb-cluster").Results()
	for _, result := range results {
		if (result.Verdict == history.Skipped) != (result.Scenario == "provider-crash") || result.Refusals != nil {
			t.Errorf("%s is %s, with %v refusals", result.Scenario, result.Verdict, result.Refusals)
		}
	}
	if status := stopped.ExitCode(); status != 2 {
		t.Errorf("Ctrl-C gave status %d:\n%s", status, rig.Read(t, stoppedLog))
	}
	r.Shell(t, "kubectl get configmaps --all-namespaces -o name -l "+names.RunLabel).Want(0, "null-resource-")
	// Once clean has reopened the namespace, either it or the provider can be first to delete that
	// external resource. So only the inventory can say that it has gone.
	out := rig.Repro(t, "clean", kubeconfig).Want(0, "removed Resource forced-finalize-").Stdout
	if strings.Contains(out, "stuck-namespace") {
		t.Errorf("Ctrl-C left something:\n%s", out)
	}
	unchanged("after clean")
	rig.Repro(t, "clean", kubeconfig).Want(0, "No run has left anything")
	rig.Repro(t, "run", "provider-crash", kubeconfig).Want(2, "skipped")

	requests, err := r.Audit.Requests()
	rig.Must(t, err)
	if i := slices.IndexFunc(requests[len(start):], func(q audit.Request) bool {
		return q.UserAgent == names.RunnerAgent && !slices.Contains([]string{"get", "list", "watch"}, q.Verb) &&
			strings.Contains(q.Object.Namespace+q.Object.Name, theirs.GetNamespace())
	}); i >= 0 {
		t.Errorf("repro touched the user's object: %+v", requests[len(start)+i])
	}

	reader := account(t, r, "reader", `[{apiGroups: ["*"], resources: ["*"], verbs: [get, list, watch]}]`)
	rig.Repro(t, "run", "stuck-namespace", "--kubeconfig", reader).Want(2,
		"does not let you", "create namespaces", "ask for")
	rig.Repro(t, "run", "stuck-namespace", "--kubeconfig", unreachable(t, r)).Want(2, "cannot reach the cluster")
	rig.Repro(t, "run", "stuck-namespace", kubeconfig, "--context=other").Want(2, `no context "other"`)
	unchanged("after bad input")
}

func TestOnAClusterWithoutTheProvider(t *testing.T) {
	t.Parallel()
	r := rig.With(t, "", plane.Options{})
	rig.Repro(t, "run", "--all", "--kubeconfig", r.Kubeconfig).Want(2, "not installed", "crossplane xpkg install")
	rig.Repro(t, "clean", "--kubeconfig", r.Kubeconfig).Want(0, "No run has left anything")

	rig.Must(t, r.InstallProvider(t.Context(), *runner.Ours("")))
	rig.Repro(t, "run", "--all", "--kubeconfig", r.Kubeconfig).Want(2, "no provider reconciles")
	if left := r.List(t, names.ClusterProviderConfig); len(left) > 0 {
		t.Errorf("it left %s", left[0].GetName())
	}

	leak := r.Apply(t,
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: leak, namespace: default, labels: {"+names.RunLabel+": killed}}}")
	rig.Repro(t, "clean", "--kubeconfig", r.Kubeconfig).Want(0, "removed ConfigMap default/leak")
	leak.Gone()
}

func TestRunIgnoresTheCurrentContext(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	dir := t.TempDir()
	report := filepath.Join(dir, "report.md")
	rig.ReproWith(t, []string{"KUBECONFIG=" + write(t, dir, "config", "not: [yaml")},
		"run", "foreground-delete", "--runs=2", "--report", report).Want(0, "reproduced 2/2")
	b, err := os.ReadFile(report)
	if err != nil || !rig.HasAll(string(b), "| foreground-delete | reproduced 2/2 |", "| upjet | v2.") {
		t.Errorf("the report is %s: %v", b, err)
	}
}
