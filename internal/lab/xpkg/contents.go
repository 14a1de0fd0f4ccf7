package xpkg

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/cache"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// add takes what a provider needs from the objects of its package.yaml, and returns the package's kind.
func (p *Provider) add(objects []*kube.Object) (kind string) {
	kind = "package with no metadata"
	for _, o := range objects {
		switch gvk := o.GroupVersionKind(); {
		case gvk == kube.CRD:
			p.CRDs = append(p.CRDs, o)
		case gvk.Kind == "ManagedResourceDefinition":
			p.CRDs = append(p.CRDs, activated(o))
		case gvk.Group == "admissionregistration.k8s.io":
			p.Webhooks = append(p.Webhooks, o)
		case gvk.Group == "meta.pkg.crossplane.io":
			kind = gvk.Kind
			p.Name = o.GetName()
			p.DependsOn = providersNeededBy(o)
			p.Capabilities, _, _ = unstructured.NestedStringSlice(o.Object, "spec", "capabilities")
		}
	}
	return kind
}

// activated returns the CRD that Crossplane makes of a ManagedResourceDefinition once that is active.
func activated(definition *kube.Object) *kube.Object {
	crd := definition.DeepCopy()
	crd.SetGroupVersionKind(kube.CRD)
	unstructured.RemoveNestedField(crd.Object, "spec", "state")
	unstructured.RemoveNestedField(crd.Object, "spec", "connectionDetails")
	unstructured.RemoveNestedField(crd.Object, "status")
	return crd
}

func providersNeededBy(meta *kube.Object) (needed []Dependency) {
	for _, entry := range kube.Maps(meta, "spec", "dependsOn") {
		repository := kube.String(entry, "provider")
		if kube.String(entry, "kind") == "Provider" {
			repository = cmp.Or(kube.String(entry, "package"), repository)
		}
		if repository != "" {
			needed = append(needed, Dependency{Repository: repository, Version: kube.String(entry, "version")})
		}
	}
	return needed
}

var quotedPath = regexp.MustCompile(`"/[^"\n]*"`)

// mapTerraformConfig returns the path of a copy of an image's configuration for Terraform, in which
// each path is mapped. Upjet's template names its mirror of plugins there, by an absolute path.
func mapTerraformConfig(dir, path string, inside func(string) string) (string, error) {
	config, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("cannot read its configuration for Terraform: %w", err)
	}
	mapped := quotedPath.ReplaceAllFunc(config, func(quoted []byte) []byte {
		return []byte(strconv.Quote(inside(string(quoted[1 : len(quoted)-1]))))
	})
	copied := filepath.Join(dir, ".repro-terraformrc")
	return copied, cache.WriteFile(copied, mapped)
}
