package e2e

import (
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestAConfigInUseIsHeld(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	for name, setUp := range map[string]func(*testing.T) (config, resource rig.Handle){
		"ClusterProviderConfig": func(t *testing.T) (rig.Handle, rig.Handle) {
			tenant := r.Tenant(t, rig.Resource, "{}")
			return tenant.Config, tenant.Add()
		},
		"cluster-scoped ProviderConfig": func(t *testing.T) (rig.Handle, rig.Handle) {
			tenant := r.Tenant(t, rig.Resource.ClusterScoped(), "{}")
			return tenant.Config, tenant.Add()
		},
		"namespaced ProviderConfig": func(t *testing.T) (rig.Handle, rig.Handle) {
			tenant := r.Tenant(t, rig.Resource, "{}")
			return r.Apply(t,
					"{apiVersion: repro.m.crossplane.io/v1beta1, kind: ProviderConfig, metadata: {name: "+tenant.Name+
						", namespace: "+tenant.Name+"}}"),
				r.Apply(t, strings.Replace(tenant.Manifest("", "", ""), "ClusterProviderConfig", "ProviderConfig", 1))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config, resource := setUp(t)
			resource.Healthy()
			config.Await("used once", func(o *kube.Object) bool { return rig.Users(o) == 1 })
			config.Delete()
			config.Says("Terminating", "True", "InUse")
			resource.Delete()
			config.Gone()
			resource.Gone()
			resource.HasExternals(0)
		})
	}
}

func TestTheAPIServerRefusesNonsense(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	for _, c := range []struct{ kind, spec, field, valid string }{
		{"", "{faults: {create: {delay: 30}}}", "spec.faults.create.delay", "30s"},
		{"", "{faults: {create: {delay: '30'}}}", "spec.faults.create.delay", "30s"},
		{"", "{faults: {create: {delay: -1s}}}", "spec.faults.create.delay", "30s"},
		{"", "{faults: {create: {delay: 25h}}}", "spec.faults.create.delay", "24h"},
		{"", "{faults: {create: {outcome: NotFound}}}", "spec.faults.create.outcome", "Ignore"},
		{"", "{faults: {connect: {outcome: Ignore}}}", "spec.faults.connect.outcome", "Hang"},
		{"", "{faults: {observe: {when: AfterApply}}}", "spec.faults.observe.when", "leave when out"},
		{"", "{faults: {update: {error: AccessDenied}}}", "spec.faults.update.error", "outcome: Fail"},
		{"", "{faults: {update: {outcome: Hang, message: x}}}", "spec.faults.update.message", "outcome: Fail"},
		{"", "{faults: {update: {outcome: Fail, error: Oops}}}", "spec.faults.update.error", "QuotaExceeded"},
		{"", "{faults: {update: {outcome: Fail, message: " +
			strings.Repeat("é", 1025) + "}}}", "spec.faults.update.message", "1024"},
		{"", "{faults: {delete: {outcome: Crash, times: 1}}}", "spec.faults.delete.times", "leave times out"},
		{"", "{faults: {delete: {outcome: Fail, times: 0}}}", "spec.faults.delete.times", "1"},
		{"", "{track: fixed}", "spec.track", "Fixed"},
		{"", "{credentials: {source: Secret}}", "spec.credentials.secretRef", "name: credentials"},
		{"", "{credentials: {source: Secret, secretRef: " +
			"{name: a}}}", "spec.credentials.secretRef.namespace", "crossplane-system"},
		{"ProviderConfig", "{faults: {connect: {outcome: Crash}}}", "spec.faults.connect.outcome", "ClusterProviderConfig"},
	} {
		if c.kind == "" {
			c.kind = "ClusterProviderConfig"
		}
		objects := rig.Decode(t,
			"{apiVersion: repro.m.crossplane.io/v1beta1, kind: "+c.kind+
				", metadata: {name: x, namespace: default}, spec: "+c.spec+"}")
		err := r.Client.Create(t.Context(), objects[0], client.DryRunAll)
		if err == nil || !rig.HasAll(err.Error(), c.field, c.valid) {
			t.Errorf("%.80s: want a refusal that names %s and %s, got %v", c.spec, c.field, c.valid, err)
		}
	}
}

func TestConnectNamesWhatIsMissing(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.ID, "{}")
	tenant.Config.Delete()
	tenant.Config.Gone()
	resource := tenant.Add()
	resource.Says("Synced", "cannot get referenced ProviderConfig", tenant.Name, "not found")
	r.Apply(t, "{apiVersion: repro.m.crossplane.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: "+tenant.Name+
		"}, spec: {credentials: {source: Secret, secretRef: {name: c, namespace: "+tenant.Name+"}}}}")
	resource.Says("Synced", "cannot get credentials secret", "not found")
	r.Apply(t, "{apiVersion: v1, kind: Secret, metadata: {name: c, namespace: "+tenant.Name+"}, stringData: {other: x}}")
	resource.Poke()
	resource.Says("Synced", `has no key "credentials"`)
}

// The poll is ten minutes, so only the edit can have woken the resource.
func TestTheUsageFinalizerFollowsEachEdit(t *testing.T) {
	t.Parallel()
	for _, kind := range []rig.Kind{rig.Resource, rig.ID.ClusterScoped()} {
		tenant := rig.Shared(t).Tenant(t, kind, "{}")
		resource := tenant.Add()
		resource.Healthy()
		for _, step := range []struct {
			spec string
			want bool
		}{{"{}", true}, {"{track: Fixed}", false}, {"{usageFinalizer: true}", true}, {
			"{track: Stock, usageFinalizer: false}", false,
		}} {
			tenant.Set(step.spec)
			resource.Usage().Await("as "+step.spec+" says", func(o *kube.Object) bool {
				return o != nil && slices.Contains(o.GetFinalizers(), crossplane.ConfigUsageFinalizer) == step.want
			})
		}
	}
}

func TestKubectlShowsAndExplainsAConfig(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Resource,
		"{track: SkipWhenDeleted, usageFinalizer: true, asyncCondition: ReconcilePending, pausedMessage: Explicit}")
	r.Shell(t, "kubectl get clusterproviderconfig "+tenant.Name).Want(0,
		"TRACK", "SkipWhenDeleted", "true", "ReconcilePending", "Explicit")
	for _, path := range []string{"", ".credentials", ".credentials.secretRef", ".faults", ".faults.create"} {
		out := r.Shell(t, "kubectl explain clusterproviderconfig.spec"+path).Want(0, "FIELDS").Stdout
		if strings.Contains(out, "<no description>") {
			t.Errorf("a field has no description:\n%s", out)
		}
	}
}

// testdata/stored.yaml is never edited: it stands for what users have stored.
func TestStoredObjectsStillMeanTheSame(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	r.Apply(t, rig.Read(t, "testdata/stored.yaml"))
	get := func(kind rig.Kind) rig.Handle { return r.Handle(t, kube.Named(kind.GVK, "stored", "stored")) }
	for kind, want := range map[rig.Kind][2]string{
		rig.Resource: {"id", "4242"}, rig.ID: {"hex", "0a0b"}, rig.Password: {"id", "storedpassword"},
	} {
		if got := kube.String(get(kind).Healthy(), "status", "atProvider", want[0]); got != want[1] {
			t.Errorf("%s has %s %q, want %q", kind, want[0], got, want[1])
		}
	}
	resource := r.Handle(t, get(rig.Resource).Now())
	r.Handle(t, kube.Named(kube.Namespace, "", "stored")).Delete()
	resource.Usage().Delete()
	resource.Says("Synced", refused)
}
