package plane

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/provider-repro/provider-repro/internal/cache"
	"github.com/provider-repro/provider-repro/internal/process"
)

// Crossplane needs a newer Go and older Kubernetes libraries than we do, so it has a module of its own.
var (
	//go:embed crossplane.mod
	coreMod []byte
	//go:embed crossplane.sum
	coreSum []byte
)

const (
	coreModule    = "github.com/crossplane/crossplane/v2"
	coreVersion   = "v2.4.3" // As in crossplane.mod.
	coreToolchain = "go1.27.3"
)

// CoreBinary returns the path of Crossplane core. Beside it is the folder cluster of its
// source, with its CRDs. It tries the user's folder, then our cache, and at last builds it.
func CoreBinary(ctx context.Context, o Options) (string, error) {
	const name = "crossplane-core"
	if _, err := os.Stat(filepath.Join(o.BinDir, name)); o.BinDir != "" && err == nil {
		return filepath.Abs(filepath.Join(o.BinDir, name))
	}
	dir, err := cache.Dir(filepath.Join("bin", "crossplane-"+coreVersion))
	if err != nil {
		return "", err
	}
	unlock, err := cache.Lock(ctx, dir)
	if err != nil {
		return "", err
	}
	defer unlock()
	binary := filepath.Join(dir, name)
	if _, err := os.Stat(binary); err == nil {
		return binary, nil
	}
	scratch, err := cache.NewScratch(ctx)
	if err != nil {
		return "", err
	}
	defer func() { _ = scratch.Remove() }()
	run := func(args ...string) (string, error) {
		return process.Output(ctx, scratch.Path,
			[]string{"CGO_ENABLED=0", "GOWORK=off", "GOTOOLCHAIN=" + coreToolchain}, "go", args...)
	}
	o.progress("Building Crossplane " + coreVersion + " from source. This happens once, and takes about five minutes")
	if err := errors.Join(os.WriteFile(scratch.File("go.mod"), coreMod, 0o600),
		os.WriteFile(scratch.File("go.sum"), coreSum, 0o600)); err != nil {
		return "", err
	}
	// Without optimisation the build takes half the time.
	if _, err := run("build", "-buildvcs=false", "-gcflags=all=-N -l -dwarf=false", "-o", name,
		"-ldflags=-s -w -X github.com/crossplane/crossplane-runtime/v2/pkg/version.version="+coreVersion,
		coreModule+"/cmd/crossplane"); err != nil {
		return "", fmt.Errorf("cannot build Crossplane, which needs Go on PATH: %w", err)
	}
	source, err := run("list", "-m", "-f", "{{.Dir}}", coreModule)
	if err != nil {
		return "", err
	}
	cluster := filepath.Join(dir, "cluster")
	if err := errors.Join(os.RemoveAll(cluster),
		os.CopyFS(cluster, os.DirFS(filepath.Join(source, "cluster")))); err != nil {
		return "", err
	}
	return binary, os.Rename(scratch.File(name), binary)
}
