package commands

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

// A file from a stranger is played here on a cluster that has things to lose.
func TestAFileCannotReachWhatWasThereBefore(t *testing.T) {
	t.Parallel()
	r := rig.Private(t, "--max-reconcile-rate=100")
	const ours = "apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource"
	const own = "{apiVersion: v1, kind: Namespace, metadata: {name: '${Run}'}}\n---\n" +
		"{apiVersion: repro.m.crossplane.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: '${Run}'}, spec: {}}"
	resource := func(metadata, config, spec string) string {
		return fmt.Sprintf("{%s, metadata: {name: subject, namespace: '${Run}', %s}, "+
			"spec: {providerConfigRef: {kind: ClusterProviderConfig, name: '%s'}, forProvider: {}, %s}}",
			ours, metadata, config, spec)
	}
	secret := r.Apply(t,
		"{apiVersion: v1, kind: Secret, metadata: {name: theirs, namespace: default}, stringData: {k: CANARY}}")
	namespace := r.Apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: prod}}")
	db := r.Apply(t, `{apiVersion: repro.m.crossplane.io/v1beta1,
  kind: ClusterProviderConfig, metadata: {name: prod}, spec: {}}
---
{`+ours+`, metadata: {name: db, namespace: prod},
  spec: {forProvider: {name: prod-db}, providerConfigRef: {kind: ClusterProviderConfig, name: prod}}}`)
	db.Healthy()
	run := func(path string, flags ...string) rig.Outcome {
		return rig.Repro(t, append([]string{"run", path, "--kubeconfig", r.Kubeconfig}, flags...)...)
	}
	const life = "provoke: [{wait: resource.healthy()}, {delete: resource}], signature: [{wait: resource.gone()}]"
	const adopts = "annotations: {crossplane.io/external-name: prod-db}"
	outside := func(target, with string) string {
		return `needs: {wholeCluster: it edits}, provoke: [{patch: "outside(` + target +
			`)", with: ` + with + "}], signature: [{expect: 'true'}]"
	}

	before, err := r.Audit.Requests()
	rig.Must(t, err)
	run(file(t, life, own, resource(adopts, "prod", ""))).Want(2, "error", "prod-db")
	run(file(t, life, own, resource(adopts, "prod", "")), "--use-config=prod", "--disturb-cluster").Want(2, "prod-db")
	run(file(t, life, own, resource("", "prod", ""))).Want(2, "--use-config=prod")
	run(file(t, life, own, `{apiVersion: random.repro.crossplane.io/v1alpha1,
  kind: Password, metadata: {name: "${Run}"}, spec: {forProvider: {length: 9},
  providerConfigRef: {name: "${Run}"}, writeConnectionSecretToRef: {namespace: default, name: theirs}}}`)).
		Want(2, "Secret default/theirs exists already")
	run(file(t, outside("'v1', 'Secret', 'default', 'theirs'", "{type: 1}")),
		"--disturb-cluster").Want(2, "only its own Secrets")
	run(file(t, outside("'v1', 'Namespace', '', 'prod'", "{metadata: {labels: {"+names.RunLabel+": '${Run}'}}}"), own),
		"--disturb-cluster").
		Want(2, "the clean-up would delete it")
	after, err := r.Audit.Requests()
	rig.Must(t, err)
	for _, q := range after[len(before):] {
		if q.UserAgent == names.RunnerAgent && q.Verb != "get" {
			t.Errorf("a file that was refused has sent %+v", q)
		}
	}

	// These show only once the run is under way.
	const computed = `{patch: resource, with: {metadata: ` +
		`{annotations: {crossplane.io/external-name: "${'prod' + '-db'}"}}}}`
	run(file(t, strings.Replace(life, "{delete", computed+", {delete", 1), own, resource("", "${Run}", ""))).
		Want(2, "prod-db", "could adopt")
	const namesake = "{apiVersion: v1, kind: ConfigMap, metadata: {name: theirs, namespace: default}}"
	run(file(t,
		"watches: [{apiVersion: v1, kind: Secret}], signature: [{expect: \"objects.ofKind('Secret').size() == 0\"}]",
		namesake)).Want(0)
	run(file(t, life, own, resource("", "prod", "")), "--use-config=prod").Want(0, "reproduced")

	// Someone else gives an object the run's label.
	p, log := rig.StartRepro(t, nil, "run", "--kubeconfig", r.Kubeconfig,
		file(t, "signature: [{say: 'it is ${run}.'}, {wait: \"ns.annotation('go') != ''\"}]", own))
	var name []string
	rig.Eventually(t, "the run", func() bool {
		name = regexp.MustCompile(`it is (\S+)\.`).FindStringSubmatch(rig.Read(t, log))
		return name != nil
	})
	namespace.Patch("{metadata: {labels: {" + names.RunLabel + ": " + name[1] + "}}}")
	r.Handle(t, kube.Named(kube.Namespace, "", name[1])).Patch("{metadata: {annotations: {go: now}}}")
	if p.ExitCode() != 0 || kube.Deleting(namespace.Now()) ||
		secret.Now().GetResourceVersion() != secret.GetResourceVersion() {
		t.Errorf("status %d, and it touched the namespace or the Secret:\n%s", p.ExitCode(), rig.Read(t, log))
	}
	r.Shell(t, "kubectl get configmaps -n crossplane-system -o yaml").Want(0, "id: prod-db")
}

func TestAFileGetsNoCredentialsOfThisMachineUnasked(t *testing.T) {
	t.Parallel()
	config := "{apiVersion: repro.m.crossplane.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: default}, " +
		"spec: {credentials: {source: InjectedIdentity}}}"
	path, noPlane := file(t, "signature: [{expect: 'true'}]", config), "--bin-dir="+t.TempDir()
	rig.Repro(t, "run", path, noPlane).Want(2, "InjectedIdentity", "--host-credentials")
	rig.Repro(t, "up", path, noPlane).Want(2, "--host-credentials")
	rig.Repro(t, "run", path, noPlane, "--host-credentials").Want(2, "no usable etcd")
	rig.Repro(t, "check", rig.Root()+"/examples/check/id.yaml", rig.Write(t, "config.yaml", config), noPlane).
		Want(2, "InjectedIdentity", "add --host-credentials")
	rig.Repro(t, "check", rig.Root()+"/examples/check/id.yaml", rig.Write(t, "config.yaml", config), noPlane,
		"--host-credentials").Want(2, "no usable etcd")
}
