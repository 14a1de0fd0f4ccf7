package plane

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/provider-repro/provider-repro/internal/cache"
	"github.com/provider-repro/provider-repro/internal/process"
)

// The module that builds the binaries is not part of ours, because it needs
// replace directives, and those break `go install`.
var (
	//go:embed tools.mod
	toolsMod []byte
	//go:embed tools.sum
	toolsSum []byte
)

const (
	kubeVersion  = "1.37.2" // As in tools.mod.
	condaVersion = "1.34"
	condaEtcd    = "3.4.16"
)

var sources = map[string]struct{ conda, goPackage string }{
	"etcd":                    {"etcd=" + condaEtcd, "go.etcd.io/etcd/server/v3"},
	"kube-apiserver":          {"kubernetes-server=" + condaVersion, "k8s.io/kubernetes/cmd/kube-apiserver"},
	"kube-controller-manager": {"kubernetes-server=" + condaVersion, "k8s.io/kubernetes/cmd/kube-controller-manager"},
	"kubectl":                 {"kubernetes-client=" + condaVersion, "k8s.io/kubernetes/cmd/kubectl"},
}

// Binary returns the path of etcd, kube-apiserver, kube-controller-manager or
// kubectl. It tries the user's folder, our cache, PATH, conda-forge, and at last
// a build from source.
func Binary(ctx context.Context, name string, o Options) (string, error) {
	if o.BinDir != "" {
		path, err := exec.LookPath(filepath.Clean(o.BinDir) + string(filepath.Separator) + name)
		if err != nil {
			return "", fmt.Errorf("the folder %s has no usable %s: %w", o.BinDir, name, err)
		}
		return filepath.Abs(path)
	}
	kept, err := cache.Dir("bin")
	if err != nil {
		return "", err
	}
	unlock, err := cache.Lock(ctx, kept)
	if err != nil {
		return "", err
	}
	defer unlock()

	cached := filepath.Join(kept, name)
	for _, candidate := range []string{cached, name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	scratch, err := cache.NewScratch(ctx)
	if err != nil {
		return "", err
	}
	defer func() { _ = scratch.Remove() }()

	if _, err := exec.LookPath("micromamba"); err == nil {
		o.progress("Installing " + name + " from conda-forge")
		if err = install(ctx, scratch, name, kept); err == nil || ctx.Err() != nil {
			return cached, err
		}
		o.progress(fmt.Sprintf("conda-forge did not give %s: %v", name, err))
	}
	o.progress(
		"Building " + name + " from source. This happens once, and takes minutes; with micromamba on PATH it takes seconds")
	if err := build(ctx, scratch, name); err != nil {
		return "", fmt.Errorf("cannot build %s, so install Go or micromamba, or name a folder with --bin-dir: %w", name, err)
	}
	return cached, os.Rename(scratch.File(name), cached)
}

// install moves name into the folder kept, with any other binary of ours that came with it.
func install(ctx context.Context, scratch *cache.Scratch, name, kept string) error {
	prefix := scratch.File("conda")
	if _, err := process.Output(ctx, "", nil, "micromamba", "create", "--yes", "--quiet", "--prefix", prefix,
		"--override-channels", "--channel", "conda-forge", sources[name].conda); err != nil {
		return err
	}
	for other := range sources {
		if err := os.Rename(filepath.Join(prefix, "bin", other), filepath.Join(kept, other)); err != nil && other == name {
			return err
		}
	}
	return nil
}

func build(ctx context.Context, scratch *cache.Scratch, name string) error {
	if err := errors.Join(os.WriteFile(scratch.File("go.mod"), toolsMod, 0o600),
		os.WriteFile(scratch.File("go.sum"), toolsSum, 0o600)); err != nil {
		return err
	}
	_, err := process.Output(ctx, scratch.Path, []string{"CGO_ENABLED=0", "GOWORK=off"},
		"go", "build", "-buildvcs=false", "-o", name,
		"-ldflags", "-s -w -X k8s.io/component-base/version.gitVersion=v"+kubeVersion, sources[name].goPackage)
	return err
}
