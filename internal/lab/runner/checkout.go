package runner

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
)

func (s *Source) readBinary() error {
	crds, err := filepath.Abs(s.CRDs)
	if err != nil {
		return err
	}
	s.checkout, _ = strings.CutSuffix(crds, "/package/crds")
	s.parts = []part{{}}
	return s.readPackageFolder()
}

func (s *Source) readCheckout(flag string) error {
	if _, err := os.Stat(filepath.Join(s.Path, "cmd", "provider")); err != nil {
		return fmt.Errorf("%s %s is a folder without cmd/provider: build the provider, and name its binary", flag, s.Path)
	}
	s.checkout = s.Path
	s.CRDs = cmp.Or(s.CRDs, filepath.Join(s.Path, "package", "crds"))
	s.parts = []part{{goPackage: "./cmd/provider"}}
	if err := s.readPackageFolder(); err != nil {
		return err
	}
	if s.programIn("") == nil {
		s.splitIntoServices()
	}
	return nil
}

// programIn returns the part that is built from a folder in cmd/provider, or nil if that has no Go files.
func (s *Source) programIn(folder string) *part {
	goPackage := filepath.Join("cmd", "provider", folder)
	files, _ := fs.Glob(os.DirFS(s.Path), goPackage+"/*.go") // An invalid pattern names no folder.
	if len(files) == 0 {
		return nil
	}
	return &part{Sibling: plane.Sibling{Name: folder}, goPackage: "./" + goPackage}
}

// splitIntoServices follows the layout that upjet generates for a family. The first label of an API group
// names its program, and the program config has the groups that are left.
func (s *Source) splitIntoServices() {
	webhooks := s.parts[0].Webhooks
	s.parts = nil
	s.isFamily = true
	for _, crd := range s.options.CRDs {
		service, _, _ := strings.Cut(groupOf(crd), ".")
		if slices.ContainsFunc(s.parts, func(p part) bool { return p.serves(crd) }) {
			continue
		}
		program := cmp.Or(s.programIn(service), s.programIn("config"))
		if program == nil {
			continue
		}
		i := slices.IndexFunc(s.parts, func(p part) bool { return p.Name == program.Name })
		if i < 0 {
			i = len(s.parts)
			s.parts = append(s.parts, *program)
		}
		s.parts[i].serve(crd)
	}
	if s.monolith = s.programIn("monolith"); s.monolith != nil {
		s.monolith.Webhooks = webhooks
	}
}

// readPackageFolder reads the CRDs, and what the build of a package would add to them.
func (s *Source) readPackageFolder() (err error) {
	if s.options.CRDs, err = plane.ReadCRDs(os.DirFS(s.CRDs)); err != nil {
		return fmt.Errorf("cannot read the CRDs in %s: %w", s.CRDs, err)
	}
	if s.parts[0].Webhooks, err = s.objectsIn("package/webhookconfigurations/*.yaml"); err != nil {
		return err
	}
	patches, err := s.objectsIn("package/kustomize/webhook.yaml")
	if err != nil || len(patches) == 0 {
		return err
	}
	conversion := kube.FieldsAt(patches[0], "spec", "conversion")
	for _, crd := range s.options.CRDs {
		if _, has := kube.Field(crd, "spec", "conversion"); !has && len(crossplane.Versions(crd, "")) > 1 {
			err = errors.Join(err, unstructured.SetNestedMap(crd.Object, conversion, "spec", "conversion"))
		}
	}
	return err
}

// objectsIn returns what the checkout's files of that pattern hold.
func (s *Source) objectsIn(pattern string) ([]*kube.Object, error) {
	files, _ := fs.Glob(os.DirFS(s.checkout), pattern) // The pattern is valid.
	var all []*kube.Object
	for _, file := range files {
		path := filepath.Join(s.checkout, file)
		stream, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		objects, err := kube.Decode(stream)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		all = append(all, objects...)
	}
	return all, nil
}
