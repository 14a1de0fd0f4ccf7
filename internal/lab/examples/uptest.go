package examples

import (
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// uptest's annotations.
const (
	UpdateAnnotation = uptest + "update-parameter"

	uptest           = "uptest.upbound.io/"
	manualAnnotation = "upjet.upbound.io/manual-intervention"
)

// Update returns the fields of spec.forProvider that uptest would change, or nil.
func Update(resource *kube.Object) (fields map[string]any) {
	if yaml.Unmarshal([]byte(kube.Annotation(resource, UpdateAnnotation)), &fields) != nil {
		return nil
	}
	return fields
}

// Timeout returns the time that a resource's annotation allows it, or 0.
func Timeout(resource *kube.Object) time.Duration {
	seconds, _ := strconv.Atoi(kube.Annotation(resource, uptest+"timeout"))
	return time.Duration(max(0, min(seconds, 7200))) * time.Second
}

// NoImport says whether a resource asks not to be imported.
func NoImport(resource *kube.Object) bool {
	return kube.Annotation(resource, uptest+"disable-import") == "true"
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
