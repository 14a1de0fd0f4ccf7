package commands

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/test/rig"
)

// No controller runs here, and the Bucket's CRD has no category until the last part.
func TestExplainAndUninstallSpareOthers(t *testing.T) {
	t.Parallel()
	r := rig.With(t, "", plane.Options{Provider: runner.Ours("")})
	r.Apply(t, crds("Namespaced Bucket s3.aws.m.upbound.io"))
	bucket := func(namespace, annotations string) rig.Handle {
		r.Apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+namespace+"}}")
		return r.Apply(t, fmt.Sprintf(`{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket,
  metadata: {namespace: %s, name: db, finalizers: [%s], annotations: {%s: db, %s}},
  spec: {forProvider: {manifest: {apiVersion: v1, kind: Secret, stringData: {pw: 987654321012}}}},
  status: {atProvider: {arn: "arn:db"}, conditions: [{type: Synced, status: "False", message: "got 987654321012"}]}}`,
			namespace, crossplane.ManagedFinalizer, crossplane.ExternalName, annotations))
	}
	old, twin := bucket("old", crossplane.Paused+": 'true'"), bucket("new", "")
	old.Delete()

	t.Run("a twin in another namespace", func(t *testing.T) {
		rig.Says(t, r.Explained(t, "bucket/db -n old", cause.Paused)[0], "has a twin, Bucket new/db")
	})
	t.Run("a namesake in another API group", func(t *testing.T) {
		h := r.Tenant(t, rig.Resource, "{}").Add()
		r.Shell(t, "repro explain resource.null.repro.crossplane.io/"+h.GetName()+" -n "+h.GetNamespace()).
			Want(2, "ask about resources.null.repro.m.crossplane.io/"+h.GetName())
	})
	t.Run("rights in one namespace", func(t *testing.T) {
		limited := account(t, r, "tenant", "[]")
		r.Shell(t, `kubectl create role -n old all --verb='*' --resource=buckets.s3.aws.m.upbound.io
kubectl create rolebinding -n old all --role=all --serviceaccount=default:tenant`).Want(0)
		rig.Eventually(t, "the rights", func() bool {
			return rig.Repro(t, "explain", "bucket/db", "-n", "old", "--kubeconfig", limited).Status == 1
		})
		out := rig.Repro(t, "explain", "bucket/db", "-n", "old", "--kubeconfig", limited).Want(1).Stdout
		if byDefault, _, _ := strings.Cut(out, "Or instead"); strings.Contains(byDefault, "remove the annotation") {
			t.Errorf("it ends the pause by default:\n%s", out)
		}
	})
	t.Run("a saved file", func(t *testing.T) {
		r.Apply(t, `{apiVersion: v1, kind: ConfigMap, data: {a: hunter2},
  metadata: {namespace: new, name: c, annotations: {kapp.k14s.io/original: '{"data":{"a":"hunter2"}}'}}}`)
		file := rig.Write(t, "saved.json", "")
		out := r.Shell(t, "repro explain bucket/db -n new --save "+file).Want(1).Stdout + rig.Read(t, file)
		if strings.Contains(out, "987654321012") || strings.Contains(out, "hunter2") {
			t.Error("it has kept a value")
		}
	})
	t.Run("the uninstall", func(t *testing.T) {
		r.Handle(t, kube.Named(kube.CRD, "", "buckets.s3.aws.m.upbound.io")).Patch("{spec: {names: {categories: [managed]}}}")
		twin.Patch("{metadata: {finalizers: null}}")
		old.Patch("{metadata: {finalizers: null}}")
		ours := r.Tenant(t, rig.Resource, "{}").Add()
		fresh := "KUBECACHEDIR=" + t.TempDir()
		rig.Eventually(t, "the category", func() bool {
			return strings.Contains(r.Shell(t, "kubectl api-resources --categories=managed", fresh).Stdout, "buckets")
		})
		_, steps, _ := strings.Cut(rig.Read(t, filepath.Join(rig.Root(), "docs", "install.md")), "# 5. Uninstall")
		steps, _, _ = strings.Cut(steps, "kubectl delete providers")
		r.Shell(t, "#"+steps+"true", fresh).Want(0)
		if ours.Now() != nil || twin.Now() == nil {
			t.Errorf("ours is %v, and the other provider's is %v", ours.Now(), twin.Now())
		}
	})
}
