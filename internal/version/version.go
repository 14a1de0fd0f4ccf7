// Package version says which build of a program this is.
package version

import (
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

// Full returns what --version prints.
func Full(program, runtime, upjet string) string {
	return fmt.Sprintf("%s %s (crossplane-runtime %s, upjet %s)", program, String(), runtime, upjet)
}
