//go:build xpkg

package xpkg

import (
	"context"
	"io"
	"log"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-containerregistry/pkg/registry"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/process"
	"github.com/provider-repro/provider-repro/test/rig"
)

// startCrossplane runs the plane's own core, and beside it what Crossplane's chart adds for
// packages: its init, and the RBAC manager.
func startCrossplane(t *testing.T, registry string) *rig.Rig {
	t.Helper()
	o := runner.Core(filepath.Join(rig.Bin, "repro"))
	o.Registry, o.Init = registry, func(ctx context.Context, p *plane.Plane, core string) error {
		if err := plane.Create(ctx, p.Client, rig.Decode(t, `
{apiVersion: v1, kind: Namespace, metadata: {name: crossplane-system}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: crossplane, namespace: crossplane-system}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole,
  metadata: {name: "crossplane:allowed-provider-permissions"}}`)...); err != nil {
			return err
		}
		// Init would point the Usage webhook at a Service. The plane gives it core's address.
		env := []string{
			"KUBECONFIG=" + p.Kubeconfig, "ENABLE_WEBHOOKS=false",
			"CRDS_PATH=" + filepath.Join(filepath.Dir(core), "cluster", "crds"),
			"TLS_CA_SECRET_NAME=crossplane-root-ca", "TLS_SERVER_SECRET_NAME=crossplane-tls-server",
			"TLS_CLIENT_SECRET_NAME=crossplane-tls-client",
		}
		for _, args := range [][]string{{"core", "init", "--activation", "*"}, {"rbac", "init"}} {
			if _, err := process.Output(ctx, "", env, core, args...); err != nil {
				return err
			}
		}
		_, err := p.Run(ctx,
			plane.Component{
				Name: "rbac-manager", Binary: core, Env: env,
				Args: []string{"rbac", "start", "--provider-clusterrole=crossplane:allowed-provider-permissions"},
			})
		return err
	}
	r := rig.With(t, "", plane.Options{Core: o})
	startWorkloadControllers(t, r)
	return r
}

// startWorkloadControllers adds the controllers that make a Deployment's Pods.
func startWorkloadControllers(t *testing.T, r *rig.Rig) {
	t.Helper()
	binary, err := plane.Binary(t.Context(), "kube-controller-manager", plane.Options{})
	rig.Must(t, err)
	_, err = r.Run(context.WithoutCancel(t.Context()), plane.Component{
		Name: "workload-controllers", Binary: binary,
		Args: []string{
			"--kubeconfig", r.Kubeconfig, "--leader-elect=false", "--secure-port=0", "--controllers=deployment,replicaset",
		},
	})
	rig.Must(t, err)
}

func TestThePackage(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	t.Cleanup(server.Close)
	host := strings.TrimPrefix(server.URL, "http://")
	r := startCrossplane(t, host)
	startKubelet(t, r)
	cli := rig.Tool(t, "crossplane")
	provider := r.Handle(t, kube.Named(crossplane.Provider, "", "provider-repro"))
	running := func(t *testing.T, version string) {
		t.Helper()
		provider.Await("Installed and Healthy at "+version, func(o *kube.Object) bool {
			return strings.HasSuffix(kube.String(o, "status", "currentIdentifier"), version) &&
				kube.ConditionOf(o, "Installed").Status == "True" && kube.ConditionOf(o, "Healthy").Status == "True"
		})
		rig.Eventually(t, "that version to start its controllers", func() bool {
			_, log, _ := strings.Cut(r.Shell(t, "cat "+r.Log("provider")+" || true").Stdout, `"version":"`+version+`"`)
			return strings.Count(log, "Starting workers") >= 12 // Eight kinds, three configs, and safe-start's gate.
		})
	}
	step := func(name string, f func(*testing.T)) {
		if !t.Run(name, f) {
			t.FailNow()
		}
	}

	step("push and install", func(t *testing.T) {
		r.Shell(t, "make xpkg.push VERSION=v0.1.0 REGISTRY="+host).Want(0)
		r.Shell(t, cli+" xpkg install provider "+host+"/provider-repro:v0.1.0 provider-repro").Want(0)
		running(t, "v0.1.0")
	})
	step("the runner's role is Crossplane's", func(t *testing.T) {
		role := &rbacv1.ClusterRole{}
		rig.Must(t,
			r.Client.Get(t.Context(),
				client.ObjectKey{
					Name: "crossplane:provider:" + kube.String(provider.Now(), "status", "currentRevision") + ":system",
				}, role))
		ours := &rbacv1.ClusterRole{Rules: plane.ProviderRules(runner.Ours("").CRDs)}
		if diff := cmp.Diff(rights(role), rights(ours)); diff != "" {
			t.Errorf("-Crossplane's +ours\n%s", diff)
		}
	})
	step("scenarios and examples", func(t *testing.T) {
		var together sync.WaitGroup
		var disturbing []scenario.Scenario
		for _, s := range scenario.All() {
			if rig.ByHand(s) == "" {
				continue
			}
			if s.Needs.WholeCluster != "" || s.Name() == "paused-package" { // One package cannot be installed twice.
				disturbing = append(disturbing, s)
				continue
			}
			together.Go(func() { t.Run(s.Name(), func(t *testing.T) { r.Shell(t, rig.ByHand(s)).Want(0, "created") }) })
		}
		for _, result := range rig.Repro(t, "run", "--all", "--json", "--kubeconfig", r.Kubeconfig).
			Want(0, host+"/provider-repro:v0.1.0").Results() {
			s, _ := scenario.Find(result.Scenario)
			if (result.Verdict == history.Reproduced) != (s.Needs.WholeCluster == "" &&
				!s.Intercepts() && !s.Restarts() && len(s.Needs.ProviderArgs) == 0) {
				t.Errorf("%s is %s: %s", result.Scenario, result.Verdict, result.Reason)
			}
		}
		together.Wait()
		rig.Repro(t, "run", "provider-crash", "duplicate-after-restart", "--disturb-cluster", "--kubeconfig", r.Kubeconfig).
			Want(0, "provider-crash: reproduced", "duplicate-after-restart: reproduced")
		paused, err := scenario.Find("paused-package")
		rig.Must(t, err)
		rig.Repro(t, "run", rig.Cured(t, paused), "--kubeconfig", r.Kubeconfig).Want(1, "not-reproduced")
		for _, s := range disturbing {
			r.Shell(t, rig.ByHand(s), "EMPTY_PACKAGE="+host+"/provider-repro-empty:v0.1.0").Want(0, "created")
		}
		r.Shell(t, "kubectl delete managed --all --all-namespaces --timeout=2m").Want(0)
	})

	const backend = "kubectl -n crossplane-system get configmaps,secrets -l " +
		"repro.crossplane.io/type -o custom-columns=:metadata.uid,:metadata.resourceVersion --no-headers"
	const resources = `kubectl get managed --all-namespaces -o ` +
		`custom-columns=:metadata.uid,:metadata.generation,:status.atProvider.id --no-headers`
	var before string
	step("upgrade", func(t *testing.T) {
		r.Shell(t,
			"kubectl apply -f examples/basics && kubectl wait managed --all "+
				"--all-namespaces --for=condition=Ready --timeout=2m").Want(0)
		before = r.Shell(t, backend).Want(0).Stdout
		resourcesBefore := r.Shell(t, resources).Want(0).Stdout
		if strings.Count(before, "\n") != 8 {
			t.Fatalf("want 8 external resources, got:\n%s", before)
		}
		r.Shell(t, "make xpkg.push VERSION=v0.1.1 REGISTRY="+host).Want(0)
		r.Shell(t, "kubectl apply -f examples/install/runtime-config.yaml && sed 's|package: .*|package: "+host+
			"/provider-repro:v0.1.1|' examples/install/provider.yaml | kubectl apply -f -").Want(0)
		running(t, "v0.1.1")
		rig.Eventually(t, "the new version to find all eight up to date, at debug level", func() bool {
			return strings.Count(rig.Read(t, r.Log("provider")), "External resource is up to date") >= 8
		})
		if diff := cmp.Diff(before+resourcesBefore, r.Shell(t, backend+";"+resources).Want(0).Stdout); diff != "" {
			t.Errorf("the upgrade changed something:\n%s", diff)
		}
	})
	step("uninstall", func(t *testing.T) {
		provider.Delete()
		rig.Eventually(t, "the pod to go", func() bool {
			return r.Shell(t, "kubectl get pods --all-namespaces -o name").Want(0).Stdout == ""
		})
		// The garbage collector takes the CRDs and the provider in no fixed order, so the provider
		// may have deleted any of the eight before it stopped.
		var held int
		rig.Eventually(t, "each CRD of a managed resource to be gone, or deleted and held", func() bool {
			held = 0
			for _, crd := range r.List(t, kube.CRD) {
				name := crd.GetName()
				if !strings.Contains(name, ".null.repro.") && !strings.Contains(name, ".random.repro.") {
					continue
				}
				finalizers := r.Shell(t,
					"kubectl get "+name+" --all-namespaces -o jsonpath='{.items[*].metadata.finalizers}'").Stdout
				if crd.GetDeletionTimestamp() == nil || finalizers == "" {
					return false
				}
				held += strings.Count(finalizers, "finalizer.managedresource.crossplane.io")
			}
			return true
		})
		after := r.Shell(t, backend).Want(0).Stdout
		changed := slices.ContainsFunc(slices.Collect(strings.Lines(after)),
			func(line string) bool { return !strings.Contains(before, line) })
		if changed || strings.Count(after, "\n") > held {
			t.Errorf("%d resources are held. The backend had:\n%s\nand now has:\n%s", held, before, after)
		}
	})
}

func rights(role *rbacv1.ClusterRole) (all []string) {
	for _, rule := range role.Rules {
		for _, group := range rule.APIGroups {
			for _, resource := range rule.Resources {
				for _, verb := range rule.Verbs {
					all = append(all, verb+" "+group+"/"+resource)
				}
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
