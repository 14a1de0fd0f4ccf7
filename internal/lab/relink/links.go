package relink

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// The modules that have a flag of their own.
const (
	Runtime = "github.com/crossplane/crossplane-runtime/v2"
	Upjet   = "github.com/crossplane/upjet/v2"
)

// Oldest has the oldest release of each that the provider builds against.
var Oldest = map[string]string{Runtime: "v2.3.0", Upjet: "v2.5.1"}

var shortNames = map[string]string{Runtime: "runtime", Upjet: "upjet"}

// A Link puts one version or folder in a module's place.
type Link struct {
	Module, Version, Dir string
	// Label names a folder to other people: by its commit, and never by its path.
	Label string
}

// ParseLink reads a version, such as v2.4.3, or a folder that holds the module.
func ParseLink(path, target string) (Link, error) {
	if err := module.CheckImportPath(path); err != nil {
		return Link{}, err
	}
	if _, err := os.Stat(target); err != nil {
		if version := "v" + strings.TrimPrefix(target, "v"); semver.Canonical(version) == version {
			return Link{Module: path, Version: version}, nil
		}
		return Link{}, fmt.Errorf("%q is neither a folder nor a full version, such as v2.5.0", target)
	}
	dir, err := filepath.Abs(target)
	if err != nil {
		return Link{}, err
	}
	mod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return Link{}, fmt.Errorf("%s is not the root of a Go module: %w", dir, err)
	}
	if found := modfile.ModulePath(mod); found != path {
		return Link{}, fmt.Errorf("%s holds the module %q, not %s", dir, found, path)
	}
	return Link{Module: path, Dir: dir, Label: labelOf(dir)}, nil
}

func (l Link) String() string {
	name, ok := shortNames[l.Module]
	if !ok {
		name = l.Module
	}
	return name + " " + l.target()
}

func (l Link) target() string { return l.Version + l.Label }

// Links are all the changes to one build.
type Links []Link

func (ls Links) String() string {
	var parts []string
	for _, l := range ls {
		parts = append(parts, l.String())
	}
	return strings.Join(parts, ", ")
}

// Has says whether a module is among the links.
func (ls Links) Has(path string) bool {
	return slices.ContainsFunc(ls, func(l Link) bool { return l.Module == path })
}

// Matrix returns each way to take one of the links for every module among them.
func Matrix(links []Link) []Links {
	builds := []Links{nil}
	for _, first := range links {
		if builds[0].Has(first.Module) {
			continue
		}
		var wider []Links
		for _, build := range builds {
			for i, l := range links {
				if l.Module == first.Module && slices.Index(links, l) == i {
					wider = append(wider, append(slices.Clip(build), l))
				}
			}
		}
		builds = wider
	}
	return builds
}

// TooOld says which link our provider cannot be built with, before a build is tried.
func (ls Links) TooOld() error {
	for _, l := range ls {
		oldest, ok := Oldest[l.Module]
		old := ok && l.Version != "" && semver.Compare(l.Version, oldest) < 0
		if mod, err := os.ReadFile(filepath.Join(l.Dir, "go.mod")); err == nil && l.Dir != "" && l.Module == Runtime {
			old = !strings.Contains(string(mod), "github.com/crossplane/crossplane/apis/v2")
		}
		if old {
			return fmt.Errorf(
				"%s is too old for our provider: the oldest that works is %s, "+
					"since upjet v2.5 takes its types from crossplane/apis/v2. "+
					"To see a bug on an older release, run a real provider that pins it, with --provider", l, oldest)
		}
	}
	return nil
}
