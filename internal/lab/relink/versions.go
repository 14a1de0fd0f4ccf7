package relink

import (
	"cmp"
	"debug/buildinfo"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/version"
)

const noUsageCleaner = "nousagecleaner"

// Versions has the value Absent under UsageFinalizer, where the linked runtime lacks that feature.
const (
	UsageFinalizer = "usage finalizer"
	Absent         = "absent"
)

var shown = map[string]string{
	Runtime: "crossplane-runtime", Upjet: "upjet", "github.com/crossplane/crossplane-runtime": "crossplane-runtime", "github.com/crossplane/upjet": "upjet",
	"sigs.k8s.io/controller-runtime": "controller-runtime", "github.com/hashicorp/terraform-plugin-sdk/v2": "terraform-plugin-sdk",
}

// Versions returns the versions of Go and of the main modules in a provider's binary.
func Versions(binary string, links Links) map[string]string {
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return map[string]string{"provider": filepath.Base(binary)} // It may be a script.
	}
	versions := map[string]string{"go": info.GoVersion, "provider": version.String()}
	if info.Path != mainPackage {
		versions["provider"] = strings.TrimSuffix(info.Main.Path+" "+info.Main.Version, " (devel)")
	}
	if slices.Contains(info.Settings, debug.BuildSetting{Key: "-tags", Value: noUsageCleaner}) {
		versions[UsageFinalizer] = Absent
	}
	for _, dep := range info.Deps {
		if name, ok := shown[dep.Path]; ok {
			versions[name] = cmp.Or(dep.Replace, dep).Version
		}
	}
	for _, l := range links {
		versions[cmp.Or(shown[l.Module], l.Module)] = l.target()
	}
	return versions
}
