package runner

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/xpkg"
)

// A Source is where a provider comes from: a binary, a checkout, or the packages of a family.
// An empty one is our own. It is the value of a flag that can be repeated.
type Source struct {
	// Path and More are as the user has given them, and CRDs is a folder.
	Path, CRDs string
	More       []string

	options plane.ProviderOptions
	// parts are its programs. Only a family has several.
	parts []part
	// monolith is the program of a family's checkout that serves each kind, if it has one.
	monolith *part
	// checkout is its folder, or the one that the CRDs of a binary are in.
	checkout string
	// isPicked says that parts has only those that are to run.
	isFamily, isPicked bool
}

// A part is one program of a provider.
type part struct {
	plane.Sibling
	// goPackage is what to build in a checkout. The others are a package's file or reference, digest and folder.
	goPackage, source, digest, image string
	// hasSafeStart says that its package declares that capability.
	hasSafeStart bool
}

// Set takes one more use of its flag.
func (s *Source) Set(path string) error {
	if s.Path == "" {
		s.Path = path
	} else {
		s.More = append(s.More, path)
	}
	return nil
}

// IsCumulative lets its flag be repeated.
func (s *Source) IsCumulative() bool { return true }

func (s *Source) String() string { return strings.Join(s.paths(), " ") }

func (s *Source) paths() []string { return append([]string{s.Path}, s.More...) }

// read checks a source and reads its CRDs. The two flags are for its errors.
func (s *Source) read(ctx context.Context, flag, crdsFlag string, progress func(string)) error {
	for _, path := range s.paths() {
		if len(s.More) > 0 && !xpkg.IsPackage(path) {
			return fmt.Errorf("%s can be repeated only for the packages of a family, and %s is no package", flag, path)
		}
	}
	info, err := os.Stat(s.Path)
	switch {
	case xpkg.IsPackage(s.Path) && s.CRDs != "":
		return fmt.Errorf("a package has its own CRDs, so leave %s out", crdsFlag)
	case xpkg.IsPackage(s.Path):
		return s.readPackages(ctx, flag, progress)
	case err != nil:
		return fmt.Errorf(
			"%s must be a provider's binary, its checkout, an .xpkg file, or a package's reference with its registry: %w",
			flag, err)
	case info.IsDir():
		return s.readCheckout(flag)
	case info.Mode()&0o111 == 0:
		return fmt.Errorf("%s %s is not executable", flag, s.Path)
	case s.CRDs == "":
		return fmt.Errorf("with a binary, %s needs %s, the folder of its CRDs", flag, crdsFlag)
	}
	return s.readBinary()
}

// build finds or builds each program of someone else's provider, and gets what that needs to run.
func (s *Source) build(ctx context.Context, setup *Setup) error {
	if !s.isPicked {
		if err := s.pickServices(nil); err != nil {
			return err
		}
	}
	var programs []plane.Sibling
	for _, p := range s.parts {
		var err error
		if p.digest == "" {
			if p.Binary, err = relink.Foreign(ctx, s.Path, p.goPackage, setup.Progress); err != nil {
				return err
			}
		}
		if p.Env, err = setup.withTerraform(ctx, p, s.checkout); err != nil {
			return err
		}
		programs = append(programs, p.Sibling)
	}
	first := programs[0]
	s.options.Binary = first.Binary
	s.options.Command = first.Command
	s.options.Env = first.Env
	s.options.Webhooks = first.Webhooks
	s.options.Siblings = programs[1:]
	return nil
}

// digests returns those of its packages, or "".
func (s *Source) digests() string {
	var digests []string
	for _, p := range s.parts {
		if p.digest != "" {
			digests = append(digests, p.digest)
		}
	}
	return strings.Join(digests, ", ")
}

func groupOf(crd *kube.Object) string { return kube.String(crd, "spec", "group") }

func (p part) serves(crd *kube.Object) bool { return slices.Contains(p.Groups, groupOf(crd)) }

func (p *part) serve(crd *kube.Object) {
	if !p.serves(crd) {
		p.Groups = append(p.Groups, groupOf(crd))
	}
}
