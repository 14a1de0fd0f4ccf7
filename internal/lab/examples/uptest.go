package examples

import (
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// uptest's annotations.
const (
	UpdateAnnotation = uptest + "update-parameter"

	uptest           = "uptest.upbound.io/"
	manualAnnotation = "upjet.upbound.io/manual-intervention"
)

// Update returns the fields of spec.forProvider that uptest would change, or nil.
func Update(resource *kube.Object) map[string]any {
	return scenario.ParseFields(kube.Annotation(resource, UpdateAnnotation))
}

// NoImport says why a resource is not to be imported, or returns "".
func NoImport(resource *kube.Object) string {
	switch {
	case kube.Annotation(resource, uptest+"disable-import") == "true":
		return "it has uptest's annotation disable-import"
	case crossplane.OnlyObserves(resource):
		return "it only observes, and an import could change its external resource"
	}
	return ""
}

// Manual says why a resource needs a person, or returns "".
func Manual(resource *kube.Object) string {
	if why, set := resource.GetAnnotations()[manualAnnotation]; set {
		return "it needs manual intervention: " + strings.TrimSuffix(strings.TrimSpace(why), ".")
	}
	return ""
}

// Hooks says which scripts a resource expects to be run, or returns "".
func Hooks(resource *kube.Object) string {
	var hooks []string
	for _, hook := range []string{"pre-assert-hook", "post-assert-hook", "pre-delete-hook", "post-delete-hook"} {
		if script := kube.Annotation(resource, uptest+hook); script != "" {
			hooks = append(hooks, "the "+hook+" "+script)
		}
	}
	if len(hooks) == 0 {
		return ""
	}
	return "the example expects " + strings.Join(hooks, " and ") + ", and repro runs no script"
}
