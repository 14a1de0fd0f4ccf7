package permit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func kinds(gvk schema.GroupVersionKind) (crossplane.Role, bool) {
	role := crossplane.RoleOf(gvk.GroupKind(), nil)
	if slices.Contains([]string{"Resource", "ID", "Pet", "Password", "Bucket", "Object"}, gvk.Kind) {
		role = crossplane.Managed
	}
	namespaced := slices.Contains([]string{"", "apps", "protection.crossplane.io"}, gvk.Group) ||
		strings.Contains(gvk.Group, ".m.")
	return role, namespaced && gvk.Kind != "Namespace" && !strings.HasPrefix(gvk.Kind, "Cluster")
}

var words = strings.NewReplacer(
	"RESOURCE", "apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource",
	"BUCKET", "apiVersion: s3.aws.m.upbound.io/v1, kind: Bucket",
	"OWN", "name: a, namespace: RUN",
	"USES", "providerConfigRef: {kind: ClusterProviderConfig, name: RUN}",
	"CONFIG", "apiVersion: aws.m.upbound.io/v1, kind: ClusterProviderConfig, metadata: {name: RUN}",
	"COMPOSES", `apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: RUN},
  spec: {compositeTypeRef: {apiVersion: "RUN.org/v1"},
    pipeline: [{functionRef: {name: "${Function}"}, input: {resources: [{name: a, `,
)

func permitFor(t *testing.T, fields, manifest string, allowed Allowed) Permit {
	t.Helper()
	source := "{apiVersion: " + scenario.APIVersion +
		", kind: Scenario, metadata: {name: a}, signature: [{expect: 'true'}], " + fields + "}\n" +
		"---\n{apiVersion: v1, kind: Namespace, metadata: {name: RUN}}\n---\n" + manifest
	s, err := scenario.Parse(strings.ReplaceAll(words.Replace(source), "RUN", "${Run}"))
	if err != nil {
		t.Fatal(err)
	}
	return Permit{Allowed: allowed, Scenario: s, Kinds: kinds}
}

// wants takes "" for no error.
func wants(t *testing.T, what string, err error, words string) {
	t.Helper()
	if (err == nil) != (words == "") || !strings.Contains(fmt.Sprint(err), words) {
		t.Errorf("%s: got %v, want %q", what, err, words)
	}
}

func TestManifests(t *testing.T) {
	const disturbs, foreign = "--disturb-cluster", "the run did not make"
	for _, c := range []struct{ manifest, want string }{
		{"{RESOURCE, metadata: {OWN}, spec: {USES, writeConnectionSecretToRef: " +
			"{name: out}, forProvider: {parentRef: {name: b}}}}", ""},
		{"{RESOURCE, metadata: {OWN}, spec: {providerConfigRef: {kind: ProviderConfig, name: a}}}", ""},
		{"{RESOURCE, metadata: {OWN}, spec: {providerConfigRef: {kind: " +
			"ClusterProviderConfig, name: prod}}}", "--use-config=prod"},
		{"{RESOURCE, metadata: {OWN}, spec: {}}", "--use-config=default"},
		{"{RESOURCE, metadata: {OWN, annotations: {crossplane.io/external-name: prod-db}}, spec: {USES}}", "prod-db"},
		{"{RESOURCE, metadata: {OWN, annotations: {crossplane.io/external-name: RUN-db}}, spec: {USES}}", ""},
		{"{RESOURCE, metadata: {OWN}, spec: {USES, forProvider: {parent: prod-db}}}", "prod-db"},
		{"{RESOURCE, metadata: {name: RUN}, spec: {USES, forProvider: {parentRef: {name: prod}}}}", foreign},
		{"{RESOURCE, metadata: {OWN}, spec: {USES, forProvider: {parentRef: {name: a, namespace: prod}}}}", foreign},
		{"{RESOURCE, metadata: {name: RUN}, spec: {USES, forProvider: {parentSelector: {matchLabels: {a: b}}}}}", foreign},
		{"{RESOURCE, metadata: {name: RUN}, spec: {USES, forProvider: {parentSelector: {matchLabels: {a: RUN}}}}}", ""},
		{"{BUCKET, metadata: {OWN}, spec: {USES, forProvider: {body: '{{creds:prod:key}}'}}}", foreign},
		{"{BUCKET, metadata: {OWN}, spec: {USES, forProvider: {manifest: " +
			"{apiVersion: v1, kind: Secret, metadata: {name: a}}}}}", "take over"},
		{"{CONFIG, spec: {credentials: {source: Secret, secretRef: {name: aws, namespace: crossplane-system}}}}", foreign},
		{"{CONFIG, spec: {credentials: {source: Secret, secretRef: {OWN}}}}", ""},
		{"{CONFIG, spec: {credentials: [{source: InjectedIdentity}]}}", "--host-credentials"},
		{"{CONFIG, spec: {credentials: {source: IRSA}}}", "--host-credentials"},
		{"{CONFIG, spec: {credentials: {source: PostgreSQLConnectionSecret, connectionSecretRef: {OWN}}}}", ""},
		{"{CONFIG, spec: {credentials: {source: None}, endpoint: {source: Custom}}}", ""},
		{"{CONFIG, spec: {faults: {create: {outcome: Crash}}}}", disturbs},
		{"{apiVersion: v1, kind: ConfigMap, metadata: {OWN, annotations: " +
			"{repro.crossplane.io/id: prod-db}}}", "knows its own objects"},
		{"{apiVersion: v1, kind: Secret, metadata: {name: a}}", ""},
		{"{apiVersion: v1, kind: Secret, metadata: {name: RUN}, type: kubernetes.io/service-account-token}", disturbs},
		{"{apiVersion: v1, kind: Secret, metadata: {name: RUN, namespace: argocd}}", disturbs},
		{"{apiVersion: v1, kind: ResourceQuota, metadata: {name: RUN, namespace: default}}", disturbs},
		{"{apiVersion: v1, kind: Pod, metadata: {OWN}}", disturbs},
		{"{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: RUN}}", disturbs},
		{"{apiVersion: pkg.crossplane.io/v1, kind: Configuration, metadata: {name: RUN}, spec: {package: other}}", disturbs},
		{"{apiVersion: protection.crossplane.io/v1, kind: Usage, metadata: " +
			"{OWN}, spec: {of: {resourceRef: {name: a, namespace: prod}}}}", foreign},
		{"{COMPOSES base: {RESOURCE, spec: {USES}}}]}}]}}", ""},
		{"{COMPOSES base: {RESOURCE, spec: {}}}]}}]}}", "--use-config"},
		{"{COMPOSES base: {RESOURCE, metadata: {name: db, namespace: prod}, spec: {USES}}}]}}]}}", "take over"},
		{"{COMPOSES patches: [], base: {RESOURCE, spec: {USES}}}]}}]}}", disturbs},
	} {
		manifest, want := c.manifest, c.want
		wants(t, manifest, permitFor(t, "", manifest, Allowed{}).File(), want)
		if want == disturbs {
			want = ""
		}
		wants(t, manifest+", with --disturb-cluster", permitFor(t, "", manifest, Allowed{Disturb: true}).File(), want)
	}
}

func TestWhatTheFlagsAllow(t *testing.T) {
	const prod = "spec: {providerConfigRef: {kind: ClusterProviderConfig, name: prod}}}"
	for manifest, want := range map[string]string{
		"{RESOURCE, metadata: {OWN}, " + prod:                                                      "",
		"{RESOURCE, metadata: {OWN, annotations: {crossplane.io/external-name: prod-db}}, " + prod: "prod-db",
		"{BUCKET, metadata: {OWN}, " + prod:                                                        "could adopt",
		"{BUCKET, metadata: {name: RUN, namespace: RUN}, " + prod:                                  "",
		"{CONFIG, spec: {credentials: {source: InjectedIdentity}}}":                                "",
	} {
		wants(t, manifest, permitFor(t, "", manifest, Allowed{Configs: []string{"prod"}, HostCredentials: true}).File(), want)
	}
}

func TestSteps(t *testing.T) {
	const outside = `{patch: "outside('v1', 'Namespace', '', 'prod')", with: `
	for step, want := range map[string]string{
		outside + "{metadata: {labels: {a: b}}}}":                                    "",
		outside + "{metadata: {labels: {repro.crossplane.io/run: RUN}}}}":            "the clean-up would delete it",
		outside + "{metadata: {ownerReferences: []}}}":                               "the clean-up would delete it",
		`{delete: "outside('v1', 'Namespace', '', 'prod')"}`:                         "may only patch",
		`{patch: "outside('v1', 'Secret', 'prod', 'a')", with: {a: b}}`:              "only its own Secrets",
		"{patch: resource, with: {spec: {providerConfigRef: {name: prod}}}}":         "--use-config=prod",
		"{patch: config, with: {spec: {credentials: {source: Environment}}}}":        "--host-credentials",
		"{patch: resource, with: {spec: {providerConfigRef: {name: '${saved.a}'}}}}": "",
	} {
		wants(t, step,
			permitFor(t, "needs: {wholeCluster: it does}, provoke: ["+step+"]", "", Allowed{Disturb: true}).File(), want)
	}
	p := permitFor(t, "needs: {wholeCluster: it does}", "", Allowed{Disturb: true})
	computed := scenario.Step{Patch: "outside('v1', 'Namespace', '', 'pr' + 'od')"}
	wants(t, "a computed target", p.Outside(computed, kube.Key{Kind: "Namespace", Name: "prod"}), "four literal strings")
}

func TestAComputedPatchIsJudgedByWhatItMakes(t *testing.T) {
	p := permitFor(t, "",
		"{RESOURCE, metadata: {OWN, annotations: {crossplane.io/external-name: '123'}}, spec: {USES}}", Allowed{})
	p.Made = func(name string) bool { return name == "456" }
	for patch, want := range map[string]string{
		`{"metadata": {"annotations": {"crossplane.io/external-name": "456"}}}`: "",
		`{"metadata": {"annotations": {"crossplane.io/external-name": "789"}}}`: "789",
		`{"spec": {"forProvider": {"tags": {"a": "b"}}}}`:                       "",
		`{"spec": {"providerConfigRef": null}}`:                                 "--use-config=default",
	} {
		var fields scenario.Fields
		if err := json.Unmarshal([]byte(patch), &fields); err != nil {
			t.Fatal(err)
		}
		_, err := p.Patch(p.Scenario.Manifests[1], fields)
		wants(t, patch, err, want)
	}
}

func TestAFixedNameMustBeNew(t *testing.T) {
	p := permitFor(t, "",
		"{RESOURCE, metadata: {name: RUN}, spec: {USES, writeConnectionSecretToRef: {name: theirs}}}", Allowed{})
	if got := p.MustBeNew(); len(got) != 1 || kube.KeyOf(got[0]).String() != "Secret default/theirs" {
		t.Errorf("got %v", got)
	}
}

func TestTheCatalogueDisturbsOnlyWhereItSaysSo(t *testing.T) {
	for _, s := range scenario.All() {
		wants(t, s.Name(),
			Permit{Allowed: Allowed{Disturb: s.Needs.WholeCluster != ""}, Scenario: s, Kinds: kinds}.File(), "")
	}
}
