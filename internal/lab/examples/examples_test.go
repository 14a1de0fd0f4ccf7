package examples

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
)

func load(t *testing.T, manifests string) *Folder {
	t.Helper()
	crds, err := plane.ReadCRDs(os.DirFS("../../../package/crds"))
	path := filepath.Join(t.TempDir(), "examples.yaml")
	if err != nil || os.WriteFile(path, []byte(manifests), 0o600) != nil {
		t.Fatal(err)
	}
	folder, err := Load([]string{path}, crds, map[string]string{"given": "a: {b}"})
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func read(t *testing.T, manifests string) (*Examples, error) {
	t.Helper()
	return load(t, manifests).Copies(true)
}

const examples = `
{apiVersion: repro.m.crossplane.io/v1beta1, kind: ProviderConfig, metadata: {name: same},
  spec: {credentials: {secretRef: {name: same, namespace: crossplane-system}}}}
---
{apiVersion: v1, kind: Secret, metadata: {name: same, namespace: crossplane-system}}
---
{apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource,
  metadata: {name: same, annotations: {uptest.upbound.io/update-parameter: '{"tags":{"a":"${b}"}}'}},
  spec: {providerConfigRef: {kind: ProviderConfig, name: same}, writeConnectionSecretToRef: {name: out},
    forProvider: {name: same, tags: {a: "{{same:crossplane-system:k}}"}}}}
---
{apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource, metadata: {name: child}, spec: {forProvider: {
  parentRef: {name: same}, otherRef: {name: outside}, payloadSecretRef: {name: out},
    parentSelector: {matchLabels: {a: b}}, manifest: {metadata: {name: same, namespace: default}}}}}
`

func TestCopiesReferToEachOtherAndToNothingElse(t *testing.T) {
	e, err := read(t, examples)
	if err != nil {
		t.Fatal(err)
	}
	var got string
	for _, o := range e.Objects {
		got += strings.ReplaceAll(fmt.Sprintln(o.Object), Run, "RUN")
	}
	for _, want := range []string{
		"kind:Namespace metadata:map[name:RUN]", "secretRef:map[name:sameRUN namespace:crossplane-system]",
		"providerConfigRef:map[kind:ProviderConfig name:sameRUN]",
		"writeConnectionSecretToRef:map[name:outRUN]", "payloadSecretRef:map[name:outRUN]",
		"parentRef:map[name:sameRUN]", "{{sameRUN:crossplane-system:k}}",
		"matchLabels:map[a:b repro.crossplane.io/run:RUN]", "otherRef:map[name:outside]",
		"forProvider:map[name:same ", "map[name:same namespace:default]",
		"providerConfigRef:map[kind:ClusterProviderConfig name:default]",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %s in %s", want, got)
		}
	}
}

func TestNamesThatStartAlikeStayApart(t *testing.T) {
	const resource = "{apiVersion: %s/v1alpha1, kind: Resource, metadata: " +
		"{name: a-name-that-is-longer-than-thirty-four-%s}, spec: {}}\n---\n"
	const namespaced, cluster = "null.repro.m.crossplane.io", "null.repro.crossplane.io"
	e, err := read(t, fmt.Sprintf(resource+resource+resource, namespaced, "a", namespaced, "b", cluster, "a"))
	if err != nil {
		t.Fatal(err)
	}
	given := map[kube.Key]bool{}
	for _, o := range e.Resources() {
		given[e.Given(kube.KeyOf(o))] = true
	}
	if len(given) != 3 {
		t.Errorf("three resources became %v", given)
	}
}

func TestBadExamplesAreRefused(t *testing.T) {
	for manifests, want := range map[string]string{
		"{apiVersion: v1, kind: Secret, metadata: {name: a}}": "no managed resource",
		"kind: Resource\nspec: {}":                            "examples.yaml: line 1",
		resource("a", "", "parentRef: {name: b}"): `examples.yaml: ` +
			`line 1: spec.forProvider.parentRef of Resource default/a refers to "b"`,
		resource("a", "", "parentSelector: {matchLabels: {b: c}}"):           "selects the labels [b:c]",
		"apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nkind: ConfigMap": "line 4: this is a second kind",
		resource("a", "", "name: ${data.other}"):                             "${data.other}: give its value",
		resource("a", manual, ""): "each resource is skipped, " +
			"so there is nothing to check. Resource default/a: it needs manual intervention: costly",
		"a:\n\tb: c":                       "examples.yaml: line 2: found character that cannot start any token",
		"a: b\nc: d\ne: caf\xe9 au lait\n": "examples.yaml: line 3: invalid trailing UTF-8 octet",
		"```yaml\na: b\n```":               "examples.yaml: line 1: found character that cannot start any token",
		strings.Replace(examples, `'{"tags":`, `'{"tags"{`, 1): "update-parameter",
	} {
		if _, err := read(t, manifests); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

const manual = "annotations: {upjet.upbound.io/manual-intervention: costly.}"

func resource(name, metadata, forProvider string) string {
	return fmt.Sprintf("{apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource, metadata: {name: %q, %s}, "+
		"spec: {forProvider: {%s}}}\n---\n", name, metadata, forProvider)
}

func TestTooManyResourcesLeadToTheSurvey(t *testing.T) {
	var manifests string
	for i := range mostResources + 1 {
		manifests += resource(fmt.Sprint("r", i), "", "")
	}
	if _, err := read(t, manifests); err == nil || !strings.Contains(err.Error(), "repro survey") {
		t.Errorf("got %v", err)
	}
}

func TestPartsKeepReferencesTogetherAndLeaveOutWhatNeedsAPerson(t *testing.T) {
	e, err := read(t,
		resource("a", "", "name: ${data.given}")+resource("b", "", "")+resource("c", "", "parentRef: {name: a}")+
			resource("d", manual, "")+resource("e", "", "parentRef: {name: d}"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, part := range e.Parts() {
		for _, o := range part.Resources() {
			got = append(got, e.Given(kube.KeyOf(o)).Name+kube.String(o, "spec", "forProvider", "name"))
		}
		got = append(got, "|")
	}
	if strings.Join(got, " ") != "aa: {b} c | b |" || len(e.Skipped) != 2 {
		t.Errorf("got %q, and it skips %v", got, e.Skipped)
	}
}

func TestACopysNameSuitsTheCloud(t *testing.T) {
	for name, want := range map[string]string{
		"role": "roleRUNRUNRU", "a-queue.fifo": "a-queue-RUNRUNRU.fifo",
		"a-load-balancer-of-32-characters": "a-load-balancer-of-....-RUNRUNRU",
	} {
		if got := strings.ReplaceAll(unique(name), Run, "RUNRUNRU"); !regexp.MustCompile("^" + want + "$").MatchString(got) {
			t.Errorf("%s becomes %s", name, got)
		}
	}
}

func TestASurveyFollowsTheNearestReference(t *testing.T) {
	crds, err := plane.ReadCRDs(os.DirFS("../../../package/crds"))
	dir := t.TempDir()
	if err := cmp.Or(err, os.CopyFS(dir, fstest.MapFS{
		"a/far.yaml":  {Data: []byte(resource("p", "labels: {a: b}", "name: far") + resource("twice", "", ""))},
		"b/near.yaml": {Data: []byte(resource("p", "labels: {a: b}", "name: near") + resource("twice", "", ""))},
		"b/user.yaml": {
			Data: []byte(resource("u", "", "parentRef: {name: p}") + resource("s", "", "parentSelector: {matchLabels: {a: b}}")),
		},
		"c/circle.yaml": {
			Data: []byte(
				resource("x", "", "parentRef: {name: z}") + "apiVersion: v1\n---\n" + resource("z", "", "parentRef: {name: x}")),
		},
		"c/config.yaml": {
			Data: []byte("{apiVersion: repro.m.crossplane.io/v1beta1, kind: ProviderConfig, metadata: {name: c}}"),
		},
		"c/values.yaml": {Data: []byte("replicas: 2")},
	})); err != nil {
		t.Fatal(err)
	}
	folder, _ := Load([]string{dir}, crds, nil)
	subjects, _, err := folder.Subjects(nil)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range subjects {
		line := fmt.Sprint(s.Resource.GetName(), ":", len(s.Written))
		for _, r := range crossplane.References(s.Resource) {
			for _, target := range subjects {
				if r.Selects(target.Resource) {
					line += fmt.Sprint(">", target.Resource.GetName(), slices.Contains(s.Needs, target))
				}
			}
		}
		if got = append(got, line); s.ConfigOf(s.Resource) == nil || s.Problem != nil {
			t.Errorf("%s has no config of its own, or the problem %v", line, s.Problem)
		}
	}
	if want := "p:1 twice:2 p-2:1 u:1>p-2true s:1>p-2true x:1>ztrue z:1>xfalse"; strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if b := folder.Broken; len(b) != 1 || !b[0].Manifests {
		t.Errorf("the broken files are %+v", b)
	}
}
