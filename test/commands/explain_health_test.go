package commands

import (
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/test/rig"
)

// applyInput applies a file of testdata, once its CRDs are established.
func applyInput(t *testing.T, r *rig.Rig, name string) {
	t.Helper()
	rig.Eventually(t, name+" to be applied", func() bool {
		return r.Shell(t, "kubectl apply -f test/commands/testdata/"+name+".yaml").Status == 0
	})
}

func ourResource(t *testing.T, r *rig.Rig, namespace, name string) rig.Handle {
	t.Helper()
	return r.Handle(t, kube.Named(rig.Resource.GVK, namespace, name))
}

// The inputs share the name of their config, so they take turns on one control plane.
func TestExplainSaysWhyItIsNotReady(t *testing.T) {
	t.Parallel()
	r := rig.Private(t)
	const resource = "resource.null.repro.m/"

	applyInput(t, r, "reference-chain")
	ourResource(t, r, "net", "route").Says("Synced", "False", "cannot resolve references")
	ourResource(t, r, "net", "table").Says("Synced", "False", "cannot resolve references")
	rig.Says(t, r.Explained(t, resource+"route -n net", cause.ReconcileError)[0], "to Resource net/table", "QuotaExceeded")
	saved := rig.Write(t, "saved.json", "")
	r.Apply(t, `{apiVersion: v1, kind: Secret, metadata: {namespace: net, name: s}, stringData: {k: hunter2-hunter2}}`)
	live := r.Shell(t, "repro explain --unhealthy --save "+saved).Want(1, "1 root cause",
		"Resource net/network: ", "holds up 2 more")
	again := rig.Repro(t, "explain", "--unhealthy", "--from", saved).Want(1)
	asked := regexp.MustCompile(`More: .*`)
	if asked.ReplaceAllString(again.Stdout, "") != asked.ReplaceAllString(live.Stdout, "") ||
		strings.Contains(rig.Read(t, saved), "hunter2") {
		t.Errorf("from its file it says:\n%s", again.Stdout)
	}
	r.Shell(t, "kubectl get managed -A -o yaml | repro explain --from - resource/route").
		Want(1, "QuotaExceeded", "kubectl get events")

	applyInput(t, r, "update-loop")
	client := ourResource(t, r, "sso", "client")
	client.Healthy()
	r.Explained(t, resource+"client -n sso")
	client.Patch("{spec: {forProvider: {tags: {v: two}}}}")
	rig.Says(t, r.Explained(t, resource+"client -n sso", cause.UpdateLoop)[0], "a minute", "in tags.v")
	client.Patch("{spec: {forProvider: {tags: {v: one}}}}") // This is the edit that the remedy shows.
	r.Explained(t, resource+"client -n sso")

	applyInput(t, r, "already-exists")
	realm := ourResource(t, r, "sso", "realm")
	name := kube.Annotation(realm.Healthy(), crossplane.ExternalName)
	realm.Delete()
	realm.Gone()
	applyInput(t, r, "already-exists")
	findings := r.Explained(t, resource+"realm -n sso", cause.AlreadyExists)
	r.Shell(t, rig.Script(findings[0].Remedy...)).Want(1, "EXTERNAL_NAME")
	r.Paste(t, findings, "EXTERNAL_NAME="+name)
	if o := realm.Healthy(); fmt.Sprint(kube.FieldsAt(o, "spec")["managementPolicies"]) != "[Observe]" {
		t.Errorf("it was adopted with the spec %v", o.Object["spec"])
	}
	r.Shell(t, "kubectl annotate -n net resources.null.repro.m --all a=b")
	r.Explained(t, "--unhealthy")
}

func TestExplainReadsBehindAnError(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	about := func(h rig.Handle) string { return "resource.null.repro.m/" + h.GetName() + " -n " + h.GetNamespace() }
	t.Run("a config of the other kind", func(t *testing.T) {
		t.Parallel()
		tenant := r.Tenant(t, rig.Resource, "{}")
		r.Apply(t, "{apiVersion: repro.m.crossplane.io/v1beta1, kind: ProviderConfig, metadata: {name: mine, namespace: "+
			tenant.Name+"}, spec: {}}")
		resource := r.Apply(t, "{apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource, metadata: "+
			"{name: r, namespace: "+
			tenant.Name+"}, spec: {forProvider: {}, providerConfigRef: {kind: ClusterProviderConfig, name: mine}}}")
		resource.Says("Synced", "not found")
		r.Paste(t, r.Explained(t, about(resource), cause.ConfigMismatch))
		resource.Healthy()
	})
	t.Run("a field that cannot be changed", func(t *testing.T) {
		t.Parallel()
		resource := r.Tenant(t, rig.Resource, "{}").AddWith("", "", "triggers: {parent: a}")
		resource.Healthy()
		resource.Patch("{spec: {forProvider: {triggers: {parent: b}}}}")
		rig.Says(t, r.Explained(t, about(resource), cause.ReconcileError)[0], `spec.forProvider.triggers.parent back to "a"`)
		resource.Patch("{spec: {forProvider: {triggers: {parent: a}}}}")
		r.Explained(t, about(resource))
	})
	t.Run("a Secret with another key", func(t *testing.T) {
		t.Parallel()
		tenant := r.Tenant(t, rig.Resource, "{}")
		r.Apply(t, "{apiVersion: v1, kind: Secret, metadata: {name: c, namespace: "+tenant.Name+
			"}, stringData: {k: hunter2}}")
		tenant.Set("{credentials: {source: Secret, secretRef: {name: c, key: other, namespace: " + tenant.Name + "}}}")
		resource := tenant.Add()
		r.Explained(t, about(resource), cause.ConnectFailing)
		saved := rig.Write(t, "saved.json", "")
		out := r.Shell(t, "repro explain --secret-keys --save "+saved+" "+about(resource)).Want(1, `which has only "k"`).
			Stdout
		if all := out + rig.Read(t, saved); strings.Contains(all, "hunter2") || strings.Contains(all, "aHVudGVyMg") {
			t.Error("it has kept the value")
		}
	})
}

func TestExplainEndsAtCtrlC(t *testing.T) {
	t.Parallel()
	// It has opened the pipe, and so handles signals, once the shell's own open returns.
	rig.Shell(t, `set -m; mkfifo "$PIPE"
repro explain --unhealthy --from "$PIPE" & exec 3>"$PIPE"; kill -INT $!; wait $!`,
		"PIPE="+t.TempDir()+"/pipe").Want(2, "interrupted")
}

func TestExplainsRemediesForPackagesAndFinalizers(t *testing.T) {
	t.Parallel()
	r := rig.With(t, "", plane.Options{Provider: runner.Ours("")})

	applyInput(t, r, "reference-finalizer")
	r.Shell(t, "kubectl delete namespace refs --wait=false").Want(0)
	r.Paste(t, r.Explained(t, "refs", cause.DependantGone))
	r.Handle(t, kube.Named(kube.Namespace, "", "refs")).Gone()

	applyInput(t, r, "revision-lost-crd")
	crd := r.Handle(t, kube.Named(kube.CRD, "", "resources.null.repro.m.crossplane.io"))
	old := r.Handle(t, kube.Named(crossplane.ProviderRevision, "", "acme-old")).Now()
	crd.Patch(fmt.Sprintf("{metadata: {ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, "+
		"name: acme-old, uid: %s, controller: true}]}}", old.GetUID()))
	tenant := r.Tenant(t, rig.Resource, "{}")
	resource := "resource.null.repro.m/" + tenant.Add().GetName() + " -n " + tenant.Name
	for _, subject := range []string{"providerrevision/acme-old", "providerrevision/acme-new", resource, "--unhealthy"} {
		rig.Says(t, r.Explained(t, subject, cause.UpgradeStopped)[0], "already controlled by", "Do not delete")
	}
	r.Paste(t, r.Explained(t, "provider/acme", cause.UpgradeStopped))
	if owners := crd.Now().GetOwnerReferences(); len(owners) != 1 || owners[0].Controller != nil {
		t.Errorf("the CRD's owners are %+v", owners)
	}
}

func TestAWebhookThatRefusesAStoredObjectIsAFinding(t *testing.T) {
	t.Parallel()
	r := rig.With(t, "", plane.Options{})
	webhook := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		var review struct{ Request struct{ UID string } }
		_ = json.NewDecoder(request.Body).Decode(&review) // The API server refuses an answer with no UID.
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "ConversionReview",
  "response": {"uid": %q, "result": {"status": "Failure", "message": "a list has two items"}}}`, review.Request.UID)
	}))
	defer webhook.Close()
	ca := base64.StdEncoding.EncodeToString(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: webhook.Certificate().Raw}))
	const schema = "served: true, schema: {openAPIV3Schema: {type: object}}"
	r.Apply(t, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: buckets.a.org},
  spec: {group: a.org, scope: Cluster, names: {kind: Bucket, plural: buckets, categories: [managed]},
    versions: [{name: v1, storage: true, `+schema+`}, {name: v2, storage: false, `+schema+`}],
    conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: "`+webhook.URL+
		`", caBundle: `+ca+`}}}}}`)
	rig.Eventually(t, "a stored object", func() bool {
		return r.Shell(t,
			`kubectl create -f - <<<'{"apiVersion": "a.org/v1", "kind": "Bucket", "metadata": {"name": "b"}}'`).Status == 0
	})
	for _, subject := range []string{"bucket/b", "--unhealthy", ""} {
		rig.Says(t, r.Explained(t, subject, cause.ConversionRefused)[0], "buckets.a.org", "a list has two items")
	}
}
