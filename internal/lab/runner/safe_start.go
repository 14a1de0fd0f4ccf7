package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A provider with the capability safe-start starts each controller only once its CRD is there.
// Any other exits if a CRD is missing.

// safeStart matches that capability as an item of a list, however it is spelled.
var safeStart = regexp.MustCompile(`(?im)^\s*(- |capabilities:[^#\n]*)\s*["']?safe[-_]?start\b`)

func isSafeStart(capability string) bool { return safeStart.MatchString("- " + capability) }

// declaresSafeStart reads the text of a checkout's metadata, since a family has that as a template.
func declaresSafeStart(checkout string) bool {
	return slices.ContainsFunc([]string{"crossplane.yaml", "crossplane.yaml.tmpl"}, func(name string) bool {
		metadata, err := os.ReadFile(filepath.Join(checkout, "package", name))
		return err == nil && safeStart.Match(metadata)
	})
}

// LeaveOutUnusedKinds keeps only the CRDs that some objects need, if the provider can start so. Fit must come first.
func (s *Setup) LeaveOutUnusedKinds(objects []*kube.Object) {
	// An upgrade is judged by all its CRDs, and a script may apply any kind.
	if !s.Foreign() || s.Older.Path != "" || s.Script != "" {
		return
	}
	all := s.Provider.options.CRDs
	if used := s.Provider.usedCRDs(objects); len(used) < len(all) {
		s.Progress(fmt.Sprintf("The provider has safe-start, so it gets only %d of its %d CRDs", len(used), len(all)))
		s.Provider.options.CRDs = used
	}
}

// usedCRDs leaves out those of managed resources that no object has, or may look for.
func (s *Source) usedCRDs(objects []*kube.Object) []*kube.Object {
	isDeclared := s.checkout != "" && declaresSafeStart(s.checkout)
	// An admission webhook may start to listen only with the controller of its kind.
	needsAll := func(p part) bool { return !isDeclared && !p.hasSafeStart || len(p.Webhooks) > 0 }
	if slices.ContainsFunc(s.parts, needsAll) {
		return s.options.CRDs
	}
	kinds := map[schema.GroupKind]bool{}
	optional := map[string]crossplane.Reference{}
	for _, o := range objects {
		kinds[o.GroupVersionKind().GroupKind()] = true
		for _, r := range crossplane.References(o) {
			if r.Optional {
				optional[r.Field] = r
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(s.options.CRDs), func(crd *kube.Object) bool {
		kind := crossplane.KindOf(crd)
		for _, r := range optional {
			if r.Hints(kind.Kind) > 0 {
				return false
			}
		}
		return isManaged(crd) && !kinds[kind]
	})
}
