package examples

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// To uptest a file is one test. Its root is the resource that it is an example of, and the others serve that one.

const (
	exampleIDAnnotation = "meta.upbound.io/example-id"
	noImportAnnotation  = uptest + "disable-import"
	timeoutAnnotation   = uptest + "timeout"
)

// Exemptions say why the files of a subject keep it from an update or an import, if they do.
type Exemptions struct{ Update, Import string }

// isRoot says whether a resource's example ID names its own kind, as in ec2/v1beta1/vpc.
func isRoot(o *kube.Object) bool {
	gvk := o.GroupVersionKind()
	service, _, _ := strings.Cut(gvk.Group, ".")
	return kube.Annotation(o, exampleIDAnnotation) == strings.ToLower(service+"/"+gvk.Version+"/"+gvk.Kind)
}

// FollowFiles gives each subject the timeout, the update and the import that uptest would give it in its file.
// An annotation can raise the usual timeout for a whole file, and on a real cloud it lowers none.
func FollowFiles(subjects []*Subject, isRealCloud bool) map[*Subject]Exemptions {
	usual := crossplane.LocalTimeout
	if isRealCloud {
		usual = crossplane.UptestTimeout
	}
	files := ByFile(subjects)
	exemptions := map[*Subject]Exemptions{}
	for _, s := range subjects {
		var neighbours []*kube.Object
		for _, e := range s.Written {
			for _, other := range files[e.File] {
				if written := other.Written[0].Object; Manual(written) == "" {
					neighbours = append(neighbours, written)
				}
			}
		}
		if longest := longestTimeout(neighbours); longest > usual || longest > 0 && isRealCloud {
			annotate(s.Resource, timeoutAnnotation, strconv.Itoa(int(max(longest, usual).Seconds())))
		}
		roots := slices.DeleteFunc(neighbours, func(o *kube.Object) bool { return !isRoot(o) })
		exemptions[s] = followRoots(s.Resource, roots)
	}
	return exemptions
}

func longestTimeout(resources []*kube.Object) (longest time.Duration) {
	for _, o := range resources {
		longest = max(longest, crossplane.Timeout(o))
	}
	return longest
}

// followRoots leaves a resource as it is if its file has no root.
func followRoots(o *kube.Object, roots []*kube.Object) (e Exemptions) {
	if len(roots) > 0 && !isRoot(o) && kube.Annotation(o, UpdateAnnotation) != "" {
		unstructured.RemoveNestedField(o.Object, "metadata", "annotations", UpdateAnnotation)
		e.Update = "uptest updates only the root of a file, which here is the " + roots[0].GetKind()
	}
	for _, root := range roots {
		if kube.Annotation(root, noImportAnnotation) == "true" && NoImport(o) == "" {
			annotate(o, noImportAnnotation, "true")
			e.Import = fmt.Sprintf("the %s that is the root of its file has uptest's annotation disable-import", root.GetKind())
		}
	}
	return e
}

func annotate(o *kube.Object, name, value string) {
	// If the annotations are no object, the API server refuses the example.
	_ = unstructured.SetNestedField(o.Object, value, "metadata", "annotations", name)
}
