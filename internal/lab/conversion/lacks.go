// Package conversion finds the fields that are lost between two versions of an API: from the
// CRDs alone, or by a round trip through a real API server and the provider's webhook.
package conversion

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// The causes of findings. They are released, since they are in findings' names.
const (
	VersionGone   = "version-gone"
	FieldGone     = "field-gone"
	StoredVersion = "stored-version-gone"
	DropsField    = "drops-field"
	Refuses       = "refuses"
)

// Causes has each.
var Causes = []string{VersionGone, FieldGone, StoredVersion, DropsField, Refuses}

// A Finding is one loss.
type Finding struct{ Cause, Summary, Evidence string }

func crdOf(o *kube.Object, crds []*kube.Object) *kube.Object {
	for _, crd := range crds {
		if crossplane.KindOf(crd) == o.GroupVersionKind().GroupKind() {
			return crd
		}
	}
	return nil
}

// Lacks returns what a manifest uses that an older provider's CRDs have, and a newer one's lack.
func Lacks(o *kube.Object, older, newer []*kube.Object) (found []Finding) {
	before, after, version := crdOf(o, older), crdOf(o, newer), o.GroupVersionKind().Version
	if before == nil {
		return nil
	}
	name := o.GetKind() + " " + o.GetName()
	if after != nil {
		for _, stored := range crossplane.Versions(before, "storage") {
			if !slices.Contains(crossplane.Versions(after, ""), stored) {
				found = append(found, Finding{StoredVersion, "A new CRD drops the version that objects are stored in",
					fmt.Sprintf("each %s is stored as %s, which the new CRD %s lacks, so the API server refuses that CRD.",
						o.GetKind(), stored, after.GetName())})
			}
		}
	}
	if after == nil || !slices.Contains(crossplane.Versions(after, "served"), version) {
		return append(found, Finding{VersionGone, "A manifest uses a version that the new provider lacks",
			fmt.Sprintf("%s is written in %s, which the new provider does not serve.", name, o.GetAPIVersion())})
	}
	had := unknownFields(o.Object["spec"], crossplane.SchemaOf(before, version).At("spec"), "spec")
	lost := slices.DeleteFunc(unknownFields(o.Object["spec"], crossplane.SchemaOf(after, version).At("spec"), "spec"),
		func(path string) bool { return slices.Contains(had, path) })
	if len(lost) > 0 {
		found = append(found, Finding{FieldGone, "A manifest uses a field that the new provider lacks",
			fmt.Sprintf("%s sets %s, which the new CRD lacks.", name, strings.Join(lost, ", "))})
	}
	return found
}

// unknownFields returns the paths that the API server would prune.
func unknownFields(value any, s crossplane.Schema, path string) (paths []string) {
	items, _ := value.([]any)
	for i, item := range items {
		paths = append(paths, unknownFields(item, s.Part("items"), fmt.Sprintf("%s[%d]", path, i))...)
	}
	fields, _ := value.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		inner := s.Part("properties").Part(name)
		if inner == nil {
			inner = s.Part("additionalProperties")
		}
		if inner != nil {
			paths = append(paths, unknownFields(fields[name], inner, path+"."+name)...)
		} else if s["x-kubernetes-preserve-unknown-fields"] != true && s["additionalProperties"] != true {
			paths = append(paths, path+"."+name)
		}
	}
	return paths
}

// IsServed says whether some CRDs serve a manifest's kind in its version.
func IsServed(o *kube.Object, crds []*kube.Object) bool {
	crd := crdOf(o, crds)
	return crd != nil && slices.Contains(crossplane.Versions(crd, "served"), o.GroupVersionKind().Version)
}
