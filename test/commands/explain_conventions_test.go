package commands

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/test/rig"
)

// Here explain meets kinds shaped like provider-upjet-aws's, and a composite and a
// claim. No controller serves them, so their conditions are written by the test.

func crds(kinds ...string) string {
	var stream []string
	for _, k := range kinds {
		var scope, kind, group string
		_, _ = fmt.Sscan(k, &scope, &kind, &group)
		stream = append(stream, fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1,
  kind: CustomResourceDefinition, metadata: {name: %[1]s.%[2]s},
  spec: {group: %[2]s, scope: %[3]s, names: {kind: %[4]s, plural: %[1]s},
    versions: [{name: v1beta1, served: true, storage: true,
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`,
			strings.ToLower(kind)+"s", group, scope, kind))
	}
	return strings.Join(stream, "\n---\n")
}

func TestExplainKnowsOnlyTheConventions(t *testing.T) {
	t.Parallel()
	r := rig.With(t, "", plane.Options{})
	r.Apply(t,
		crds("Namespaced Bucket s3.aws.m.upbound.io", "Namespaced ProviderConfig aws.m.upbound.io",
			"Cluster ClusterProviderConfig aws.m.upbound.io",
			"Namespaced ProviderConfigUsage aws.m.upbound.io", "Namespaced App example.org",
			"Namespaced Database example.org", "Cluster XDatabase example.org"))
	r.Apply(t,
		"{apiVersion: aws.m.upbound.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: "+
			"default}, spec: {credentials: {source: IRSA, secretRef: {namespace: x, name: unused}}}}")

	namespace := func(name string) rig.Handle {
		return r.Apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+name+"}}")
	}
	bucket := func(namespace, name, config, metadata, failure string) rig.Handle {
		message, err := json.Marshal(failure)
		rig.Must(t, err)
		return r.Apply(t, fmt.Sprintf(`{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket,
  metadata: {namespace: %s, name: %s, finalizers: [%s], annotations: {%s: "%[1]s-%[2]s"}, %[5]s},
  spec: {forProvider: {region: eu-west-1}, providerConfigRef: {name: default, kind: %s}},
  status: {conditions: [{type: Synced, status: "%s", reason: ReconcileError, message: %s}]}}`,
			namespace, name, crossplane.ManagedFinalizer, crossplane.ExternalName,
			metadata, config, map[bool]string{true: "True", false: "False"}[failure == ""],
			strings.ReplaceAll(string(message), "\u009b", `\u009b`)))
	}
	usage := func(namespace, uid, finalizers string) {
		r.Apply(t, `{apiVersion: aws.m.upbound.io/v1beta1, kind: ProviderConfigUsage,
  metadata: {namespace: `+namespace+`, name: `+uid+`, finalizers: [`+finalizers+`]},
  providerConfigRef: {name: default}, resourceRef: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: b}}`)
	}

	// One cause, two resources, and a composite that only waits for them.
	stuck := []rig.Handle{namespace("refused")}
	app := r.Apply(t,
		"{apiVersion: example.org/v1beta1, kind: App, metadata: {namespace: "+
			"refused, name: shop, finalizers: [composite.apiextensions.crossplane.io]}}")
	for _, name := range []string{"a", "b"} {
		bucket("refused", name, "ClusterProviderConfig",
			"ownerReferences: [{apiVersion: example.org/v1beta1, kind: App, name: shop, controller: true, uid: "+
				string(app.GetUID())+"}]",
			"connect failed: cannot track ProviderConfig usage: cannot apply ProviderConfigUsage: "+
				"unable to create new content in namespace refused "+refused)
	}

	stuck = append(stuck, namespace("paused"))
	r.Apply(t, `
{apiVersion: example.org/v1beta1, kind: App, metadata: {namespace: paused, name: a,
  finalizers: [composite.apiextensions.crossplane.io], annotations: {crossplane.io/paused: "true"}}}
---
{apiVersion: example.org/v1beta1, kind: Database, metadata: {namespace: paused, name: a,
  finalizers: [finalizer.apiextensions.crossplane.io], annotations: {crossplane.io/paused: "true"}}}
---
{apiVersion: example.org/v1beta1, kind: XDatabase,
  metadata: {name: x, finalizers: [composite.apiextensions.crossplane.io], annotations: {crossplane.io/paused: "true"}}}
---
{apiVersion: example.org/v1beta1, kind: Database,
  metadata: {namespace: paused, name: b, finalizers: [finalizer.apiextensions.crossplane.io]},
  spec: {compositeDeletePolicy: Foreground, resourceRef: {apiVersion: example.org/v1beta1, kind: XDatabase, name: x}}}`)

	orphaned := namespace("orphaned")
	usage("orphaned", "no-such-uid", crossplane.ConfigUsageFinalizer)

	stuck = append(stuck, orphaned, namespace("foreign"), namespace("hostile"))
	r.Apply(t,
		"{apiVersion: v1, kind: ConfigMap, metadata: {namespace: foreign, name: a, finalizers: [example.org/backup]}}")
	bucket("hostile", "a", "ClusterProviderConfig", "", "delete failed: "+rig.Hostile)

	namespace("alive")
	r.Apply(t, `{apiVersion: aws.m.upbound.io/v1beta1, kind: ProviderConfig, metadata: {namespace: alive, name: default},
  spec: {credentials: {source: Secret, secretRef: {name: aws, key: "$(touch pwned) '\e[2J"}}}}`)
	usage("alive", string(bucket("alive", "a", "ProviderConfig", "", "").GetUID()), "")

	r.Explained(t, "")
	for _, n := range stuck {
		n.Delete()
	}
	for _, n := range stuck {
		n.Says("NamespaceFinalizersRemaining", "True")
	}
	all := r.Explained(t, "--stuck-after=0s", cause.NotReconciling, cause.UsageRefused,
		cause.Paused, cause.UsageOrphaned, cause.OtherFinalizer, cause.DeleteFailing)
	byCause := map[cause.Cause]explain.Finding{}
	for _, f := range all {
		byCause[f.Cause] = f
	}
	show := func(namespace string, words ...string) {
		t.Helper()
		out := rig.Repro(t, "explain", namespace, "--kubeconfig", r.Kubeconfig).Want(1, words...).Stdout
		if strings.ContainsAny(out, "\x1b\a\r\u009b\u202e") {
			t.Errorf("control characters reach the terminal: %q", out)
		}
	}
	show("refused", "2 objects", "belongs to App shop",
		"Bucket.s3.aws.m.upbound.io refused/b, external name refused-b", "ProviderConfigUsage is gone", "issues/1150")
	show("foreign", "example.org/backup", "not known")
	show("hostile", `second line\r\x1b[2J`)
	if f := byCause[cause.OtherFinalizer]; f.Remedy[0].Command != "" {
		t.Errorf("it guesses: %+v", f)
	}
	if f := byCause[cause.Paused]; f.Count != 3 {
		t.Errorf("want a composite, a claim, and the composite that another claim waits for: %+v", f)
	}
	r.Paste(t, []explain.Finding{byCause[cause.Paused]})
	r.Explained(t, "paused --stuck-after=1h", cause.NotReconciling)
	r.Paste(t, []explain.Finding{byCause[cause.UsageOrphaned]})
	orphaned.Gone()

	// The Secret's key is a user's text, and must reach kubectl as it is.
	show("alive", "failing: credentials-gone")
	for _, f := range r.Explained(t, "alive", cause.CredentialsGone, cause.ConfigInside, cause.UsageUnprotected) {
		if f.Cause == cause.CredentialsGone {
			r.Shell(t, "cd "+t.TempDir()+"; touch c; "+f.Remedy[0].Command+" || test ! -e pwned",
				"CREDENTIALS_FILE=c").Want(0, "$(touch pwned)", "valid key name")
		}
	}
}
