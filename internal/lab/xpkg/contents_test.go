package xpkg

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/crane"

	"github.com/provider-repro/provider-repro/internal/kube"
)

func TestAPackagesDefinitionsWebhooksAndDependenciesAreKept(t *testing.T) {
	objects, err := kube.Decode([]byte(`apiVersion: meta.pkg.crossplane.io/v1
kind: Provider
spec:
  dependsOn:
  - {provider: acme/old-form, version: v1.0.0}
  - {apiVersion: pkg.crossplane.io/v1, kind: Provider, package: acme/new-form, version: ">=v1"}
  - {function: acme/function, version: v1.0.0}
---
{apiVersion: apiextensions.crossplane.io/v1alpha1, kind: ManagedResourceDefinition, spec: {group: a, state: Inactive}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration}`))
	must(t, err)
	var p Provider
	p.add(objects)
	if len(p.DependsOn) != 2 || p.DependsOn[1] != (Dependency{"acme/new-form", ">=v1"}) || len(p.Webhooks) != 1 ||
		len(p.CRDs) != 1 || p.CRDs[0].GroupVersionKind() != kube.CRD || len(kube.FieldsAt(p.CRDs[0], "spec")) != 1 {
		t.Errorf("it is %+v", p)
	}
}

func TestADependencyIsTheNewestVersionThatIsAllowed(t *testing.T) {
	cacheDir(t)
	source := serve(t, "family", image(t, runtime.GOARCH, "package.yaml", meta))
	for _, tag := range []string{"v1.9.0", "v1.10.0", "v2.0.0", "latest"} {
		must(t, crane.Tag(source, tag))
	}
	for version, want := range map[string]string{
		">= v1.0.0": "/family:v2.0.0", "^1.2": "/family:v1.10.0", "v1.9.0": "/family:v1.9.0", ">= v3": "none of its 5 tags",
	} {
		got, err := Dependency{Repository: "family", Version: version}.Resolve(t.Context(), &Provider{Source: source})
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %s, not %s", version, got, want)
		}
	}
}

func TestTheMirrorInTerraformsConfigurationIsMapped(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(dir+"/rc", []byte(`path = "/mirror", include = ["*/*"]`), 0o600))
	path, err := mapTerraformConfig(dir, dir+"/rc", func(path string) string { return "/unpacked" + path })
	must(t, err)
	if got, _ := os.ReadFile(path); string(got) != `path = "/unpacked/mirror", include = ["*/*"]` {
		t.Errorf("it is %s", got)
	}
}
