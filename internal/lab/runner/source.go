package runner

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/xpkg"
)

// A Source is where a provider comes from: a binary, a checkout or a package. An empty one is our own.
type Source struct {
	// Path is as the user has given it, and CRDs is a folder.
	Path, CRDs string

	options plane.ProviderOptions
	// command is a checkout's package to build, and digest a package's.
	command, digest string
	// isFamily says that the checkout has a binary for each service.
	isFamily bool
}

// read checks a source and reads its CRDs. The two flags are for its errors.
func (s *Source) read(ctx context.Context, flag, crdsFlag string, progress func(string)) error {
	info, err := os.Stat(s.Path)
	switch {
	case xpkg.IsPackage(s.Path) && s.CRDs != "":
		return fmt.Errorf("a package has its own CRDs, so leave %s out", crdsFlag)
	case xpkg.IsPackage(s.Path):
		p, err := xpkg.Get(ctx, s.Path, progress)
		if err == nil {
			s.options, s.digest = plane.ProviderOptions{Binary: p.Binary, CRDs: p.CRDs, Command: p.Args, Env: p.Env}, p.Digest
			progress("This runs the code of the package " + s.Path +
				" on this machine, in no container. Press Ctrl-C now if you do not trust it.")
		}
		return err
	case err != nil:
		return fmt.Errorf(
			"%s must be a provider's binary, its checkout, an .xpkg file, or a package's reference with its registry: %w",
			flag, err)
	case info.IsDir():
		if _, err := os.Stat(filepath.Join(s.Path, "cmd", "provider")); err != nil {
			return fmt.Errorf("%s %s is a folder without cmd/provider: build the provider, and name its binary", flag, s.Path)
		}
		own, _ := fs.Glob(os.DirFS(s.Path), "cmd/provider/*.go") // The pattern is valid.
		s.CRDs, s.command, s.isFamily = cmp.Or(s.CRDs, filepath.Join(s.Path, "package", "crds")),
			"./cmd/provider", len(own) == 0
	case info.Mode()&0o111 == 0:
		return fmt.Errorf("%s %s is not executable", flag, s.Path)
	case s.CRDs == "":
		return fmt.Errorf("with a binary, %s needs %s, the folder of its CRDs", flag, crdsFlag)
	}
	if s.options.CRDs, err = plane.ReadCRDs(os.DirFS(s.CRDs)); err != nil {
		return fmt.Errorf("cannot read the CRDs in %s: %w", s.CRDs, err)
	}
	return nil
}

// pickService chooses the binary of a family's checkout that serves some objects, and keeps only its CRDs.
func (s *Source) pickService(objects []*kube.Object) error {
	if !s.isFamily {
		return nil
	}
	service := func(group string) string { return strings.Split(group, ".")[0] }
	var needed []string
	for _, crd := range s.options.CRDs {
		if kind := crossplane.KindOf(crd); crossplane.RoleOfCRD(crd) == crossplane.Managed &&
			slices.ContainsFunc(objects, func(o *kube.Object) bool { return o.GroupVersionKind().GroupKind() == kind }) {
			needed = append(needed, service(kind.Group))
		}
	}
	needed = slices.Compact(slices.Sorted(slices.Values(needed)))
	binary := "monolith"
	if len(needed) == 1 {
		binary = needed[0]
	}
	if _, err := os.Stat(filepath.Join(s.Path, "cmd", "provider", binary)); err != nil {
		return fmt.Errorf(
			"%s is the checkout of a family, and the manifests need its services %q, but it has no cmd/provider/%s: "+
				"give the manifests of one service at a time", s.Path, needed, binary)
	}
	if s.command, s.isFamily = "./cmd/provider/"+binary, len(needed) == 1; s.isFamily {
		s.options.CRDs = slices.DeleteFunc(s.options.CRDs, func(crd *kube.Object) bool {
			return crossplane.RoleOfCRD(crd) == crossplane.Managed && service(crossplane.KindOf(crd).Group) != binary
		})
	}
	return nil
}

// build finds or builds the binary of someone else's provider.
func (s *Source) build(ctx context.Context, progress func(string)) (err error) {
	if s.digest == "" {
		s.options.Binary, err = relink.Foreign(ctx, s.Path, s.command, progress)
	}
	return err
}
