//go:build real

package real

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestExplainFollowsACompositeToItsRoot(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	r := withCore(t)
	const file, tenant = "test/real/testdata/composed-config.yaml", "tenant/blue -n default"
	rig.Eventually(t, "the composite to be made", func() bool { return r.Shell(t, "kubectl apply -f "+file).Status == 0 })
	rig.Says(t, r.Explained(t, tenant, cause.NeverReady)[0],
		"ProviderConfig default/account", "mark this resource as ready")
	if f := r.Explained(t, "--unhealthy -n default", cause.NeverReady)[0]; len(f.HoldsUp) != 1 {
		t.Errorf("it holds up %v", f.HoldsUp)
	}

	// Only our control plane refuses a Composition whose function it lacks.
	r.Shell(t, "kubectl delete validatingadmissionpolicybinding provider-repro").Want(0)
	rig.Eventually(t, "the Composition to be taken", func() bool {
		return r.Shell(t, "sed 's/name: function-repro/name: absent/' "+file+" | kubectl apply -f -").Status == 0
	})
	rig.Says(t, r.Explained(t, tenant, cause.FunctionMissing)[0], "Function absent does not exist")
	// Our function cannot mark a resource as ready, so the cure here is to compose no config.
	r.Apply(t,
		"{apiVersion: repro.m.crossplane.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: default}, spec: {}}")
	r.Shell(t,
		`sed '/name: account$/d; /kind: ProviderConfig, metadata/d; s/, providerConfigRef: .*}}/, providerConfigRef: `+
			`{kind: ClusterProviderConfig, name: default}}/' `+file+" | kubectl apply -f -").Want(0)
	r.Explained(t, tenant)
	r.Explained(t, "--unhealthy")
	dump := rig.Write(t, "dump.yaml", "")
	_, command, _ := strings.Cut(rig.Read(t, filepath.Join(rig.Root(), "docs", "explain.md")), "```sh\nfor kinds")
	command, _, _ = strings.Cut(command, "```")
	r.Shell(t, "for kinds"+strings.ReplaceAll(command, "dump.yaml", dump)).
		Want(0, "No trouble was found", "1 composite", "1 Composition", "config")

	r.Apply(t, `{apiVersion: apiextensions.crossplane.io/v2, kind: CompositeResourceDefinition,
  metadata: {name: gateways.example.org}, spec: {group: example.org, names: {kind: Gateway, plural: gateways},
    versions: [{name: v1, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object, properties: {
      spec: {type: object, properties: {hosts: {type: array, items: {type: string},
        x-kubernetes-validations: [{rule: "self.all(a, self.exists_one(b, a.contains(b)))"}]}}}}}}}]}}`)
	for _, about := range []string{"xrd/gateways.example.org", "gateway/any", "--unhealthy"} {
		rig.Says(t, r.Explained(t, about, cause.WarningEvent)[0], "add maxItems")
	}

	r.Shell(t, "kubectl delete composition tenant && kubectl annotate -n default tenant/blue a=b").Want(0)
	r.Explained(t, tenant, cause.CompositionMissing)
}
