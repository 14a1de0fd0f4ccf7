//go:build real

package real

import (
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestExplainOnProviderKubernetes(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	const file = "provider-kubernetes.yaml"
	r := rig.WithReal(t, "provider-kubernetes")
	r.Apply(t, example(t, file, 1))
	kubeconfig := "CREDENTIALS_FILE=" + r.Kubeconfig
	// object makes an Object whose ConfigMap, in the namespace default, has the given name. Each has an external
	// name of its own. Until it is observed it could otherwise be the twin of its namesake in another case, and
	// the ID of that one's remedy would change meanwhile.
	object := func(t *testing.T, namespace, name, configMap string, pairs ...string) rig.Handle {
		metadata := "name: " + name + ", namespace: " + namespace +
			", annotations: {crossplane.io/external-name: " + namespace + "-" + name + "}"
		h := r.Apply(t,
			example(t, file, 2, append(pairs, "name: r, namespace: team", metadata,
				"{namespace: default,", "{namespace: default, name: "+configMap+",")...))
		h.Healthy()
		return h
	}
	dependsOn := func(namespace string) []string {
		return []string{
			"  forProvider:",
			"  references: [{dependsOn: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, namespace: " +
				namespace + ", name: r}}]\n  forProvider:",
		}
	}
	exists := func(t *testing.T, name string, want bool) {
		t.Helper()
		if got := r.Handle(t, kube.Named(kube.ConfigMap, "default", name)).Now() != nil; got != want {
			t.Errorf("ConfigMap %s exists: %t, want %t", name, got, want)
		}
	}
	cured := func(t *testing.T, namespace rig.Handle, want cause.Cause, env ...string) {
		t.Helper()
		findings := r.Explained(t, namespace.GetName(), want)
		r.Paste(t, findings, env...)
		namespace.Gone()
	}
	ownCredentials := func(t *testing.T, ns string) rig.Handle {
		r.Shell(t, "kubectl -n "+ns+" create secret generic kubeconfig --from-file=kubeconfig=$KUBECONFIG").Want(0)
		r.Apply(t, example(t, file, 1, "name: default", "name: "+ns, "crossplane-system", ns))
		return object(t, ns, "r", ns, "name: default", "name: "+ns)
	}
	together(t, r, map[string]func(*testing.T, string){
		"usage-refused": func(t *testing.T, ns string) {
			object(t, ns, "r", ns)
			r.Explained(t, "object.kubernetes.m/r -n "+ns)
			r.Explained(t, "--unhealthy -n "+ns)
			cured(t, r.Doom(t, ns), cause.UsageRefused)
			exists(t, ns, false)
		},
		"dependant": func(t *testing.T, ns string) {
			object(t, ns, "r", ns)
			dependant := object(t, "default", "user", ns+"-user", dependsOn(ns)...)
			namespace := r.Doom(t, ns)
			findings := r.Explained(t, ns, cause.InUse)
			rig.Says(t, findings[0], "Object default/user")
			r.Paste(t, findings)
			exists(t, ns, true)

			dependant.Delete()
			r.Paste(t, r.Explained(t, ns, cause.UsageRefused))
			namespace.Gone()
			exists(t, ns, false)
		},
		"dependant-inside": func(t *testing.T, ns string) {
			object(t, ns, "r", ns)
			object(t, ns, "user", ns+"-user", dependsOn(ns)...)
			cured(t, r.Doom(t, ns), cause.UsageRefused)
			exists(t, ns, false)
			exists(t, ns+"-user", false)
		},
		"twin": func(t *testing.T, ns string) {
			object(t, ns, "r", ns).Await("observed", func(o *kube.Object) bool {
				return kube.String(o, "status", "atProvider", "manifest", "metadata", "uid") != ""
			})
			object(t, "default", "twin", ns, "  forProvider:", "  managementPolicies: [Observe]\n  forProvider:")
			cured(t, r.Doom(t, ns), cause.UsageRefused)
			exists(t, ns, true)
		},
		"credentials-gone": func(t *testing.T, ns string) {
			ownCredentials(t, ns)
			cured(t, r.Doom(t, ns), cause.CredentialsGone, kubeconfig)
			exists(t, ns, false)
		},
		"cloud-gone": func(t *testing.T, ns string) {
			ownCredentials(t, ns)
			namespace := r.Doom(t, ns)
			f := r.Explained(t, ns, cause.CredentialsGone)[0]
			rig.Says(t, f, "leaves 1 external resource")
			r.Shell(t, rig.Script(f.Alternatives...)).Want(0)
			namespace.Gone()
			exists(t, ns, true)
		},
		"connect-failing": func(t *testing.T, ns string) {
			h := ownCredentials(t, ns)
			r.Shell(t, "kubectl -n "+ns+` patch secret kubeconfig -p '{"stringData":{"kubeconfig":"nonsense"}}'`).Want(0)
			h.PokeUntil("failing", func(o *kube.Object) bool { return kube.ConditionOf(o, "Synced").Status == "False" })
			r.Explained(t, "object.kubernetes.m/r -n "+ns, cause.ConnectFailing)
			h.Delete()
			h.Await("answered", func(o *kube.Object) bool {
				return kube.ConditionOf(o, "Synced").ObservedGeneration == o.GetGeneration()
			})
			r.Shell(t,
				rig.Script(r.Explained(t, "object.kubernetes.m/r -n "+ns, cause.ConnectFailing)[0].Alternatives...)).Want(0)
			h.Gone()
			exists(t, ns, true)
		},
		"targeted": func(t *testing.T, ns string) {
			object(t, ns, "r", ns)
			r.Apply(t,
				example(t, file, 2, "name: r, namespace: team", "name: writer, namespace: default",
					"{namespace: default,", "{namespace: "+ns+",")).Healthy()
			r.Doom(t, ns)
			f := r.Explained(t, ns, cause.UsageRefused)[0]
			if rig.Says(t, f, "cannot be reopened",
				"Object default/writer"); strings.Contains(rig.Script(f.Remedy...), "--fix-id") {
				t.Errorf("it prints a command: %v", f.Remedy)
			}
		},
	})
}
