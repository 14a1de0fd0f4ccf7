package runner

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/xpkg"
)

// readPackages gets the packages that the user has named, and the providers that those depend on.
func (s *Source) readPackages(ctx context.Context, flag string, progress func(string)) error {
	var packages []*xpkg.Provider
	for _, path := range s.paths() {
		p, err := xpkg.Get(ctx, path, progress)
		if err != nil {
			return err
		}
		packages = append(packages, p)
	}
	var missing error
	for i := 0; i < len(packages); i++ {
		for _, dependency := range packages[i].DependsOn {
			if slices.ContainsFunc(packages, dependency.IsMetBy) {
				continue
			}
			p, err := pull(ctx, dependency, packages[i], progress)
			if err != nil {
				missing = fmt.Errorf("%s depends on %s, which cannot be pulled, so give its package in one more %s: %w",
					packages[i].Source, dependency.Repository, flag, err)
				continue
			}
			packages = append(packages, p)
		}
	}
	for _, p := range packages {
		if err := s.addPackage(p, flag); err != nil {
			return err
		}
	}
	s.isFamily = len(s.parts) > 1
	if missing != nil {
		if !slices.ContainsFunc(s.options.CRDs, isConfig) {
			return missing
		}
		progress("This goes on without a dependency: " + missing.Error())
	}
	return nil
}

// warnOfPackages names each package whose code is about to run.
func (s *Setup) warnOfPackages() {
	for _, p := range slices.Concat(s.Provider.parts, s.Older.parts) {
		if p.source != "" {
			s.Progress("This runs the code of the package " + p.source +
				" on this machine, in no container. Press Ctrl-C now if you do not trust it.")
		}
	}
}

func pull(
	ctx context.Context, d xpkg.Dependency, neededBy *xpkg.Provider, progress func(string),
) (*xpkg.Provider, error) {
	reference, err := d.Resolve(ctx, neededBy)
	if err != nil {
		return nil, err
	}
	return xpkg.Get(ctx, reference, progress)
}

func (s *Source) addPackage(p *xpkg.Provider, flag string) error {
	if slices.ContainsFunc(s.parts, func(other part) bool { return other.digest == p.Digest }) {
		return nil
	}
	added := part{
		// A package's own name is a stranger's text, and so names no file.
		Sibling: plane.Sibling{
			Name: strconv.Itoa(len(s.parts) + 1), Binary: p.Binary, Command: p.Args, Env: p.Env, Webhooks: p.Webhooks,
		},
		source: p.Source, digest: p.Digest, image: p.Dir, hasSafeStart: slices.ContainsFunc(p.Capabilities, isSafeStart),
	}
	for _, crd := range p.CRDs {
		if slices.ContainsFunc(s.parts, func(other part) bool { return other.serves(crd) }) {
			return fmt.Errorf("%s and another package in %s both have the API group %s: give one package for each service",
				p.Source, flag, groupOf(crd))
		}
		added.serve(crd)
	}
	s.parts = append(s.parts, added)
	s.options.CRDs = append(s.options.CRDs, p.CRDs...)
	return nil
}

func isConfig(crd *kube.Object) bool { return crossplane.RoleOfCRD(crd) == crossplane.Config }
