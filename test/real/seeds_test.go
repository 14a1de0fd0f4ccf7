//go:build real

package real

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/test/rig"
)

// The same for provider-aws is in test/aws.

func TestSlowWhatProviderHTTPsCloudHeldIsUntouched(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	cloud := rig.StartCloud(t)
	taken, found := cloud.Seed("taken-over"), cloud.Seed("found")
	request := func(name string, pairs ...string) string {
		return "---\n" + example(t, "provider-http.yaml", 2, append(pairs, "name: r,", "name: "+name+",")...)
	}
	checked, surveyed := rig.Seeded{
		Provider: "provider-http",
		Manifests: example(t, "provider-http.yaml", 1) + request("upsert", "${Rand.RFC1123Subdomain}", "taken-over") +
			request("lookup", "(.response.body.id|tostring)", `"`+found+`"`),
		// This cloud ignores the header, so the accounts are not apart.
		Flags: []string{"--cloud", rig.CloudAddress, "--cloud-header", "account: ${Account}"},
		Seeds: func() string { return fmt.Sprint(cloud.Things()[taken], " ", cloud.Things()[found]) },
	}.Play(t)
	var verdicts []judge.Verdict
	for _, r := range checked.Checks()[plan.Lifecycle].Resources {
		verdicts = append(verdicts, r.Verdict)
	}
	if !slices.Equal(verdicts, []judge.Verdict{judge.Pass, judge.Unknown}) ||
		!strings.Contains(checked.Stderr, "Request team/lookup was there already") {
		t.Errorf("the check gives %s:\n%s", verdicts, checked.Stderr)
	}
	if got := surveyed.Verdicts(); !strings.HasPrefix(got[0], "upsert pass pass pass") ||
		got[1] != "lookup pass unknown skipped skipped skipped skipped unknown" {
		t.Errorf("the survey gives %q:\n%s", got, surveyed.Stderr)
	}
}

func TestSlowWhatProviderKubernetessCloudHeldIsUntouched(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	target := rig.With(t, "", plane.Options{})
	target.Apply(t, "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: default}, data: {a: theirs}}")
	object := func(name, spec, manifestName string) string {
		return fmt.Sprintf(`---
{apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, metadata: {name: %s, namespace: default}, spec: {%s
  forProvider: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {%s namespace: default}, data: {a: b}}}}}
`, name, spec, manifestName)
	}
	kubeconfig := target.Shell(t, "kubectl config view --raw --flatten | base64 -w0").Want(0).Stdout
	checked, surveyed := rig.Seeded{
		Provider: "provider-kubernetes",
		Manifests: "{apiVersion: v1, kind: Secret, metadata: {name: target, namespace: crossplane-system}, " +
			"data: {kubeconfig: " + kubeconfig + "}}\n---\n" +
			example(t, "provider-kubernetes.yaml", 1, "name: kubeconfig", "name: target") +
			object("prod", "", "name: settings,") +
			object("user", "references: [{dependsOn: {name: prod, namespace: default}}],", "") +
			object("orphan", "managementPolicies: [Observe, Create, Update],", ""),
		Seeds: func() string { return target.Shell(t, "kubectl get configmap settings -o yaml").Stdout },
	}.Play(t)
	if !rig.HasAll(checked.Stderr, "Object default/prod was there already", "Object default/user is skipped") {
		t.Errorf("the check says:\n%s", checked.Stderr)
	}
	got := surveyed.Verdicts()
	if !strings.HasPrefix(got[0], "prod pass unknown skipped") || !strings.HasPrefix(got[1], "user pass skipped") ||
		!strings.HasPrefix(got[2], "orphan pass pass") || surveyed.Rows()[2].Results["delete"].Verdict != judge.Skipped {
		t.Errorf("the survey gives %q:\n%s", got, surveyed.Stdout)
	}
	left := slices.Concat(leftovers(checked.Stderr), leftovers(surveyed.Stderr))
	for name := range strings.FieldsSeq(target.Shell(t, "kubectl get configmaps -o name | cut -d/ -f2").Want(0).Stdout) {
		if name != "settings" && name != "kube-root-ca.crt" &&
			!slices.ContainsFunc(left, func(line string) bool { return strings.HasPrefix(line, "Object "+name+" ") }) {
			t.Errorf("%s is not listed:\n%s\n%s", name, checked.Stderr, surveyed.Stderr)
		}
	}
}
