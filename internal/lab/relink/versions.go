package relink

import (
	"cmp"
	"debug/buildinfo"
	"net/url"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	repro "github.com/provider-repro/provider-repro"

	"github.com/provider-repro/provider-repro/internal/version"
)

const noUsageCleaner = "nousagecleaner"

// Versions has the value Absent under UsageFinalizer, where the linked runtime lacks that feature.
const (
	UsageFinalizer = "usage finalizer"
	Absent         = "absent"
)

// UnlikePins ends the key under which Versions has the modules that differ from a link's own go.mod.
const UnlikePins = " pins other versions"

var shown = map[string]string{
	Runtime: "crossplane-runtime", Upjet: "upjet",
	"github.com/crossplane/crossplane-runtime": "crossplane-runtime", "github.com/crossplane/upjet": "upjet",
	"sigs.k8s.io/controller-runtime":               "controller-runtime",
	"github.com/hashicorp/terraform-plugin-sdk/v2": "terraform-plugin-sdk",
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
		name := cmp.Or(shown[l.Module], l.Module)
		versions[name] = l.target()
		if len(unlikePins(info, l, binary)) > 0 {
			versions[name+UnlikePins] = strings.Join(unlikePins(info, l, binary), ", ")
		}
	}
	return versions
}

// Pinned returns the version of a module that our provider is built with.
func Pinned(module string) string {
	b, _ := repro.Source.ReadFile("go.mod") // It is compiled in.
	return requirements(b)[module]
}

// requirements returns the modules that a go.mod requires directly.
func requirements(gomod []byte) map[string]string {
	all := map[string]string{}
	if mod, err := modfile.ParseLax("go.mod", gomod, nil); err == nil {
		for _, r := range mod.Require {
			if !r.Indirect {
				all[r.Mod.Path] = r.Mod.Version
			}
		}
	}
	return all
}

func pinsFile(l Link, binary string) string { return binary + "." + url.PathEscape(l.Module) + ".mod" }

// keepPins saves a link's own go.mod beside the binary.
func keepPins(run func(string, ...string) (string, error), l Link, binary string) error {
	path, err := run("go", "list", "-m", "-f", "{{.GoMod}}", l.Module)
	if err != nil {
		return err
	}
	b, err := os.ReadFile(path)
	return cmp.Or(err, os.WriteFile(pinsFile(l, binary), b, 0o600))
}

// unlikePins names each module that is linked at another version than a link's own go.mod has.
// To replace one module lowers no other.
func unlikePins(info *debug.BuildInfo, l Link, binary string) (all []string) {
	b, _ := os.ReadFile(pinsFile(l, binary))
	pins := requirements(b)
	for _, dep := range info.Deps {
		if pinned := pins[dep.Path]; pinned != "" && dep.Replace == nil && pinned != dep.Version {
			all = append(all, dep.Path+" "+pinned+" (here "+dep.Version+")")
		}
	}
	return all
}
