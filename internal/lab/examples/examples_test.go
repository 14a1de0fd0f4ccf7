package examples

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
)

func read(t *testing.T, manifests string) (*Examples, error) {
	t.Helper()
	crds, err := plane.ReadCRDs(os.DirFS("../../../package/crds"))
	path := filepath.Join(t.TempDir(), "examples.yaml")
	if err != nil || os.WriteFile(path, []byte(manifests), 0o600) != nil {
		t.Fatal(err)
	}
	return Read([]string{filepath.Dir(path)}, crds)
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
		"kind:Namespace metadata:map[name:RUN]", "secretRef:map[name:same-RUN namespace:crossplane-system]",
		"providerConfigRef:map[kind:ProviderConfig name:same-RUN]",
		"writeConnectionSecretToRef:map[name:out-RUN]", "payloadSecretRef:map[name:out-RUN]",
		"parentRef:map[name:same-RUN]", "{{same-RUN:crossplane-system:k}}",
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
		"kind: Resource":                   "examples.yaml: line 1",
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
