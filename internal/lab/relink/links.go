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
type Link struct{ Module, Version, Dir string }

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
	return Link{Module: path, Dir: dir}, nil
}

func (l Link) String() string {
	name, ok := shortNames[l.Module]
	if !ok {
		name = l.Module
	}
	return name + " " + l.target()
}

func (l Link) target() string { return l.Version + l.Dir }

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

// tooOld names the oldest release that works, for each link that is older.
func (ls Links) tooOld() string {
	var s strings.Builder
	for _, l := range ls {
		if oldest, ok := Oldest[l.Module]; ok && l.Version != "" && semver.Compare(l.Version, oldest) < 0 {
			fmt.Fprintf(&s, "%s is too old: the oldest that works is %s. ", l, oldest)
		}
	}
	return s.String()
}
