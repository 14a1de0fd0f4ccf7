package runner

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// pickServices keeps those programs of a family that some objects need, with their CRDs, and puts the one
// for the configs last. With no managed resource among the objects, each kind is served.
func (s *Source) pickServices(objects []*kube.Object) error {
	s.isPicked = true
	if !s.isFamily {
		return nil
	}
	kinds := map[schema.GroupKind]bool{}
	for _, o := range objects {
		kinds[o.GroupVersionKind().GroupKind()] = true
	}
	var needed []*kube.Object
	for _, crd := range s.options.CRDs {
		if isManaged(crd) && kinds[crossplane.KindOf(crd)] {
			needed = append(needed, crd)
		}
	}
	unserved := slices.IndexFunc(needed, func(crd *kube.Object) bool { return !s.serves(crd) })
	switch {
	case s.monolith != nil && (len(needed) == 0 || unserved >= 0 || s.LacksConfigs()):
		s.parts = []part{*s.monolith}
		s.isFamily = false
		return nil
	case unserved >= 0:
		return fmt.Errorf("%s is the checkout of a family, and no program in its cmd/provider serves %s",
			s.Path, groupOf(needed[unserved]))
	case len(s.parts) == 0:
		return fmt.Errorf("%s has no program in cmd/provider: build the provider, and name its binary", s.Path)
	}

	configs := slices.DeleteFunc(slices.Clone(s.options.CRDs), func(crd *kube.Object) bool { return !isConfig(crd) })
	var services, ofConfigs []part
	for _, p := range s.parts {
		if slices.ContainsFunc(configs, p.serves) {
			ofConfigs = append(ofConfigs, p)
		} else if len(needed) == 0 || slices.ContainsFunc(needed, p.serves) {
			services = append(services, p)
		}
	}
	all := s.parts
	s.parts = slices.Concat(services, ofConfigs)
	s.options.CRDs = slices.DeleteFunc(s.options.CRDs, func(crd *kube.Object) bool {
		hasProgram := slices.ContainsFunc(all, func(p part) bool { return p.serves(crd) })
		return !s.serves(crd) && (hasProgram || isManaged(crd))
	})
	return nil
}

// LacksConfigs says whether it is a family whose program for the configs is missing.
func (s *Source) LacksConfigs() bool {
	return s.isFamily &&
		!slices.ContainsFunc(s.options.CRDs, func(crd *kube.Object) bool { return isConfig(crd) && s.serves(crd) })
}

func (s *Source) serves(crd *kube.Object) bool {
	return slices.ContainsFunc(s.parts, func(p part) bool { return p.serves(crd) })
}

func isManaged(crd *kube.Object) bool { return crossplane.RoleOfCRD(crd) == crossplane.Managed }
