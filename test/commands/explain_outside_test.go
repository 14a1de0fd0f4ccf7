package commands

import (
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

// The causes here lie outside the stuck object, and some hold every namespace. So they
// share one control plane of their own. No controller serves the kinds in testdata.
func TestExplainFindsCausesOutside(t *testing.T) {
	t.Parallel()
	r := rig.Private(t, "--max-reconcile-rate=100")
	for _, name := range []string{
		"claim-hides-failing-delete", "delete-protected", "input-secret-gone",
		"target-cluster-gone", "usage-deadlock", "conversion-webhook",
	} {
		r.Apply(t, rig.Read(t, "testdata/"+name+".yaml"))
	}
	own := func(owner, owned string) string {
		return `kubectl patch ` + owned + ` --type=merge -p "$(kubectl get ` + owner +
			` -o 'jsonpath={"{"}"metadata":{"{"}"ownerReferences":[{"{"}"apiVersion":"{.apiVersion}","kind":"{.kind}",` +
			`"name":"{.metadata.name}","uid":"{.metadata.uid}","blockOwnerDeletion":true}]}}')"` +
			"\n"
	}
	protected := r.Handle(t, r.Handle(t, kube.Named(names.Resource, "prod", "r")).Healthy())
	rig.Eventually(t, "the policy", func() bool {
		return r.Shell(t, "kubectl delete --dry-run=server -n prod resources.null.repro.m r").Status != 0
	})
	r.Shell(t, "kubectl wait resources.null.repro.crossplane.io shop-vault --for=condition=Ready --timeout=2m\n"+
		own("xstore shop-x1",
			"resources.null.repro.crossplane.io shop-vault")+own("-n cycle app front", "-n cycle usage front-needs-db")+`
		kubectl delete xstore shop-x1 --cascade=foreground --wait=false
		kubectl delete resources.null.repro.crossplane.io shop-vault --wait=false
		kubectl delete -n cycle app front --cascade=foreground --wait=false
		kubectl delete -n cycle usage front-needs-db --wait=false`).Want(0)

	// With no namespace terminating, a bare explain still finds both.
	r.Explained(t, "", cause.DeleteFailing, cause.Deadlock)
	deadlock := r.Explained(t, "app/front -n cycle", cause.Deadlock)
	rig.Says(t, deadlock[0], "Usage cycle/front-needs-db waits for its user, App cycle/front")
	r.Paste(t, deadlock)

	r.Shell(t, "kubectl delete namespace claims inputs edge --wait=false").Want(0)
	r.Doom(t, "prod")
	if f := r.Explained(t, "claims", cause.DeleteFailing)[0]; f.Objects[0].Name != "shop-vault" || len(f.Chain) < 4 {
		t.Errorf("want a chain from the claim to shop-vault: %+v", f)
	}
	rig.Says(t, r.Explained(t, "inputs", cause.InputSecretGone)[0], "Secret inputs/payload", "SECRET_FILE", "Reopen")
	edge := r.Explained(t, "edge --stuck-after=1h", cause.CredentialsGone, cause.NotReconciling)[0]
	rig.Says(t, edge, "edge-kubeconfig", "release the resource", "leaves 1 external resource")

	protected.SetTag("new")
	protected.Says("Synced", refused)
	findings := r.Explained(t, "prod", cause.UsageRefused)
	rig.Says(t, findings[0], "cannot be reopened", "production data")
	r.Paste(t, findings)
	r.Shell(t,
		"kubectl -n crossplane-system get configmap null-resource-"+
			kube.String(protected.Object, "status", "atProvider", "id")).Want(0)

	r.Handle(t, kube.Named(kube.CRD, "", "queues.mq.demo.example")).Patch(`{spec: {conversion: {strategy: Webhook,
  webhook: {conversionReviewVersions: [v1],
    clientConfig: {service: {namespace: crossplane-system, name: provider-mq}}}}}}`)
	r.Shell(t, "kubectl delete namespace conv --wait=false").Want(0)
	rig.Says(t, r.Explained(t, "conv", cause.WebhookDown)[0], "provider-mq")
	r.Handle(t, kube.Named(kube.CRD, "", "queues.mq.demo.example")).
		Patch(`{spec: {conversion: {strategy: None, webhook: null}}}`)

	tenant := r.Tenant(t, rig.Resource, "{}")
	r.Apply(t, strings.ReplaceAll(`{apiVersion: apiregistration.k8s.io/v1,
  kind: APIService, metadata: {name: v1.NAME.example.org},
  spec: {group: NAME.example.org, version: v1, groupPriorityMinimum: 100, versionPriority: 100,
    service: {namespace: default, name: nobody}}}`, "NAME", "dead")).Says("Available", "False")
	r.Doom(t, tenant.Name)
	r.Paste(t, r.Explained(t, tenant.Name, cause.DeadAPIService))
	tenant.Namespace.Gone()
}
