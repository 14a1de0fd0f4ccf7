package e2e

import (
	"context"
	"encoding/base64"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

// life returns the stages of a resource's life.
func life(t *testing.T, r *rig.Rig, kind rig.Kind) []func() {
	t.Helper()
	tenant := r.Tenant(t, kind, "{}")
	var resource, imported rig.Handle
	var id string
	return []func(){
		func() { // Create and observe.
			resource = tenant.Add()
			id = kube.Annotation(resource.Healthy(), crossplane.ExternalName)
			if stored := kube.Annotation(resource.HasExternals(1)[0].Object, names.IDAnnotation); id == "" || id != stored {
				t.Fatalf("the external name is %q, and the backend's ID %q", id, stored)
			}
			resource.Await("observed", func(o *kube.Object) bool { return kube.String(o, "status", "atProvider", "id") == id })
		},
		func() { // Update.
			if kind.HasTags() {
				resource.SetTag("new")
				awaitNewTag(resource)
			}
		},
		func() { // Drift.
			if kind.HasTags() {
				resource.HasExternals(1)[0].Patch(`{data: {tags: '{"k":"drifted"}'}}`)
				resource.Poke()
				awaitNewTag(resource)
			}
		},
		func() { // Import, to observe only.
			imported = tenant.AddWith("annotations: {"+crossplane.ExternalName+": '"+id+"'}",
				"managementPolicies: [Observe]", "")
			if got := kube.String(imported.Healthy(), "status", "atProvider", "id"); got != id {
				t.Fatalf("imported %q, want %q", got, id)
			}
			imported.HasExternals(0)
		},
		func() { // Delete without the Delete policy.
			imported.Delete()
			imported.Gone()
			resource.HasExternals(1)
		},
		func() { // Delete.
			resource.Delete()
			resource.Gone()
			resource.HasExternals(0)
			resource.Usage().Gone()
		},
	}
}

func TestLife(t *testing.T) {
	t.Parallel()
	forEachKind(t, func(t *testing.T, kind rig.Kind) {
		for _, stage := range life(t, rig.Shared(t), kind) {
			stage()
		}
	})
}

func TestLifeWithARestartBetweenAnyTwoStages(t *testing.T) {
	t.Parallel()
	r := rig.Private(t, "--max-reconcile-rate=50")
	var lives [][]func()
	for _, kind := range rig.Kinds {
		lives = append(lives, life(t, r, kind))
	}
	for stage := range lives[0] {
		for _, l := range lives {
			l[stage]()
		}
		r.Restart(t)
	}
}

func TestAFixedFieldCannotChange(t *testing.T) {
	t.Parallel()
	resource := rig.Shared(t).Tenant(t, rig.Resource, "{}").Add()
	resource.Healthy()
	resource.Patch("{spec: {forProvider: {triggers: {a: changed}}}}")
	resource.Says("Synced", "False", "requires replacing it", "triggers")
	resource.HasExternals(1)
}

func TestSecretsReachOnlyTheConnectionSecret(t *testing.T) {
	t.Parallel()
	const token = "s3cr3t-t0ken"
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Password, "{}")
	credentials := r.Apply(t, `{apiVersion: v1, kind: Secret,
  metadata: {name: c, namespace: `+tenant.Name+`}, stringData: {credentials: '{"token": `+token+`}'}}`)
	tenant.Set("{credentials: {source: Secret, secretRef: {name: c, namespace: " + tenant.Name + "}}}")
	resource := tenant.AddWith("", "writeConnectionSecretToRef: {name: out}", "special: false")
	seen := []*kube.Object{resource.Says("Synced", "not valid JSON")}
	credentials.Patch(`{stringData: {credentials: "\ufeff{\"token\": \"` + token + `\"}\r\n"}}`)
	resource.Poke()
	seen = append(seen, resource.Healthy())

	stored := kube.String(resource.HasExternals(1)[0].Object, "data", "result")
	r.Handle(t, kube.Named(kube.Secret, tenant.Name, "out")).Await("published",
		func(o *kube.Object) bool { return kube.String(o, "data", "password") == stored })
	password, err := base64.StdEncoding.DecodeString(stored)
	if err != nil || len(password) != 20 {
		t.Fatalf("the password has %d characters, want 20: %v", len(password), err)
	}
	resource.Delete()
	resource.Gone()

	public := rig.Read(t, r.Log("provider"))
	for _, e := range r.List(t, kube.Event, client.InNamespace(tenant.Name)) {
		seen = append(seen, e.Object)
	}
	for _, o := range seen {
		b, err := o.MarshalJSON()
		rig.Must(t, err)
		public += string(b)
	}
	for _, secret := range []string{token, string(password), stored} {
		if strings.Contains(public, secret) {
			t.Errorf("%q is in the debug log, an event or a status", secret)
		}
	}
}

// Under safe-start, Crossplane installs only the CRDs that the user activates.
func TestSafeStart(t *testing.T) {
	t.Parallel()
	const passwords = "passwords.random.repro.m.crossplane.io"
	r := rig.With(t, rig.Provider(), plane.Options{Install: func(ctx context.Context, c client.Client) error {
		return c.Delete(ctx, kube.Named(kube.CRD, "", passwords))
	}}, "--max-reconcile-rate=10")
	r.Tenant(t, rig.ID, "{}").Add().Healthy()
	r.Handle(t, kube.Named(kube.CRD, "", passwords)).Gone()
	r.Apply(t, rig.Read(t, "../../package/crds/random.repro.m.crossplane.io_passwords.yaml"))
	rig.Eventually(t, "discovery", func() bool { return r.Client.List(t.Context(), kube.ListOf(names.Password)) == nil })
	r.Tenant(t, rig.Password, "{}").Add().Healthy()
	if len(r.Provider.Exits()) > 0 {
		t.Error("the provider exited")
	}
}
