// Package version says which build of a program this is.
package version

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"strings"
)

// release is set by the linker, for a release or a package.
var release string

// String returns the release, or else the version that Go derived from git.
func String() string {
	if info, ok := debug.ReadBuildInfo(); release == "" && ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	if release == "" {
		return "unreleased"
	}
	return release
}

// Full returns what --version prints: the version, and those of the two modules that bugs come from.
func Full(program string) string {
	linked := map[string]string{}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range info.Deps {
			linked[dep.Path] = cmp.Or(dep.Replace, dep).Version
		}
	}
	return Line(program, linked["github.com/crossplane/crossplane-runtime/v2"], linked["github.com/crossplane/upjet/v2"])
}

// Line is Full for a program that does not link both itself.
func Line(program, runtime, upjet string) string {
	return fmt.Sprintf("%s %s (crossplane-runtime %s, upjet %s)", program, String(), runtime, upjet)
}
