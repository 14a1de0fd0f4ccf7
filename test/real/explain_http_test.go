//go:build real

package real

import (
	"net/http"
	"path"
	"testing"

	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/test/rig"
)

// request makes a Request whose thing has the name of its namespace. So has its external name:
// until it is observed, it could otherwise be the twin of each other Request.
func request(t *testing.T, r *rig.Rig, cloud *rig.Cloud, namespace string, pairs ...string) rig.Handle {
	t.Helper()
	h := r.Apply(t, example(t, "provider-http.yaml", 2, append(pairs,
		"namespace: team", "namespace: "+namespace+", annotations: {crossplane.io/external-name: "+namespace+"}",
		"${Rand.RFC1123Subdomain}", namespace)...))
	o := h.Await("observed", func(o *kube.Object) bool {
		return kube.String(o, "status", "requestDetails", "method") == http.MethodGet
	})
	// On a busy machine the provider's cache lags, and it then makes duplicates: see docs/check.md.
	cloud.KeepOnly(path.Base(kube.String(o, "status", "requestDetails", "url")))
	return h
}

func TestSlowExplainOnProviderHTTP(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	cloud, r := rig.StartCloud(t), rig.WithReal(t, "provider-http", "--max-reconcile-rate=100")
	r.Apply(t, example(t, "provider-http.yaml", 1))
	const ownConfig = "{kind: ClusterProviderConfig, name: default}"
	config := func(namespace, name, credentials string) string {
		return "{apiVersion: http.m.crossplane.io/v1alpha2, kind: ProviderConfig, metadata: {namespace: " +
			namespace + ", name: " + name + "}, spec: {credentials: " + credentials + "}}"
	}
	secret := func(t *testing.T, namespace string) {
		r.Apply(t,
			"{apiVersion: v1, kind: Secret, metadata: {namespace: "+namespace+", name: token}, stringData: {value: x}}")
	}
	// cured pastes the remedy, and counts the cloud once the namespace has gone.
	cured := func(t *testing.T, namespace rig.Handle, want cause.Cause, things int, env ...string) {
		t.Helper()
		findings := r.Explained(t, namespace.GetName(), want)
		r.Paste(t, findings, env...)
		namespace.Gone()
		if got := cloud.Holds(namespace.GetName()); got != things {
			t.Errorf("the cloud holds %d things, want %d", got, things)
		}
	}
	together(t, r, map[string]func(*testing.T, string){
		"usage-refused": func(t *testing.T, ns string) {
			request(t, r, cloud, ns)
			r.Explained(t, "request.http.m/r -n "+ns)
			r.Explained(t, "--unhealthy -n "+ns)
			// This one has the same external name, but another thing, so it is no twin.
			request(t, r, cloud, "default").Patch("{metadata: {annotations: {crossplane.io/external-name: " + ns + "}}}")
			cured(t, r.Doom(t, ns), cause.UsageRefused, 0)
		},
		"config-gone": func(t *testing.T, ns string) {
			manifest := config(ns, "own", "{source: None}")
			r.Apply(t, manifest)
			request(t, r, cloud, ns, ownConfig, "{kind: ProviderConfig, name: own}")
			cured(t, r.Doom(t, ns), cause.ConfigGone, 0, "CONFIG_FILE="+rig.Write(t, "config.yaml", "---\n"+manifest))
		},
		"credentials-gone": func(t *testing.T, ns string) {
			secret(t, ns)
			r.Apply(t,
				example(t, "provider-http.yaml", 1, "default", ns, "{source: None}",
					"{source: Secret, secretRef: {namespace: "+ns+", name: token, key: value}}"))
			request(t, r, cloud, ns, "name: default", "name: "+ns)
			cured(t, r.Doom(t, ns), cause.CredentialsGone, 0, "CREDENTIALS_FILE="+rig.Write(t, "token", "x"))
		},
		"input-secret-gone": func(t *testing.T, ns string) {
			secret(t, ns)
			h := request(t, r, cloud, ns, "    mappings:", "    headers: {Token: ['{{token:"+ns+":value}}']}\n    mappings:")
			r.Shell(t, "kubectl -n "+ns+" delete secret token").Want(0)
			h.Delete()
			findings := r.Explained(t, "request.http.m/r -n "+ns, cause.InputSecretGone)
			r.Paste(t, findings, "SECRET_FILE="+rig.Write(t, "token", "x"))
			if h.Gone(); cloud.Holds(ns) != 0 {
				t.Error("the thing has leaked")
			}
		},
		"paused": func(t *testing.T, ns string) {
			request(t, r, cloud, ns).Patch("{metadata: {annotations: {crossplane.io/paused: 'true'}}}")
			cured(t, r.Doom(t, ns), cause.Paused, 0)
		},
		"no-policies": func(t *testing.T, ns string) {
			request(t, r, cloud, ns).Patch("{spec: {managementPolicies: []}}")
			cured(t, r.Doom(t, ns), cause.Paused, 1)
		},
		"create-pending": func(t *testing.T, ns string) {
			h := request(t, r, cloud, ns)
			// This is what a crash leaves between a create and the write of its result. On a busy machine an
			// earlier create can have failed, and that mark must go too.
			h.Patch("{metadata: {annotations: {crossplane.io/external-create-succeeded: null, " +
				"crossplane.io/external-create-failed: null, poke: x}}}")
			h.Says("Synced", "cannot determine creation result")
			cured(t, r.Doom(t, ns), cause.CreatePending, 0, "EXTERNAL_NAME="+ns)
		},
		"other-finalizer": func(t *testing.T, ns string) {
			h := request(t, r, cloud, ns)
			h.Patch("{metadata: {finalizers: [finalizer.managedresource.crossplane.io, example.org/backup]}}")
			r.Doom(t, ns)
			r.Paste(t, r.Explained(t, ns, cause.OtherFinalizer))
			if cloud.Holds(ns) != 1 || h.Now() == nil {
				t.Error("the remedy went round the finalizer")
			}
		},
		"namesake": func(t *testing.T, ns string) {
			other := ns + "-other"
			r.Apply(t,
				"{apiVersion: v1, kind: Namespace, metadata: {name: "+other+"}}\n---\n"+config(other, "same", "{source: None}"))
			request(t, r, cloud, other, ownConfig, "{kind: ProviderConfig, name: same}")
			r.Apply(t, config(ns, "same", "{source: None}")).Await("counted",
				func(o *kube.Object) bool { return rig.Users(o) > 0 })
			namespace := r.Doom(t, ns)
			f := r.Explained(t, ns, cause.NamesakeInUse)[0]
			r.Shell(t, rig.Script(f.Alternatives...)).Want(0)
			if namespace.Gone(); cloud.Holds(other) != 1 {
				t.Error("the namesake's user has lost its thing")
			}
		},
	})

	// These break the whole cloud.
	r.Apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: failing}}")
	h := request(t, r, cloud, "failing")
	cloud.Break(http.MethodDelete)
	h.Delete()
	r.Explained(t, "request.http.m/r -n failing", cause.DeleteFailing)
	cloud.Break("")
	h.Poke()
	if h.Gone(); cloud.Holds("failing") != 0 {
		t.Error("the thing has leaked")
	}
}
