// Package relink finds the provider's binary, or builds it against other versions
// of its modules. It builds in a copy of the source that repro carries, so it needs
// no checkout, and writes to no folder of the user's.
package relink

import (
	"bytes"
	"context"
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	repro "github.com/provider-repro/provider-repro"
	"github.com/provider-repro/provider-repro/internal/cache"
	"github.com/provider-repro/provider-repro/internal/process"
)

const mainPackage = "github.com/provider-repro/provider-repro/cmd/provider"

// Provider returns the path of a provider with these links. With none, it prefers
// the one that was built beside repro.
func Provider(ctx context.Context, links Links, progress func(string)) (string, error) {
	if self, err := os.Executable(); err == nil && len(links) == 0 {
		beside := filepath.Join(filepath.Dir(self), "provider")
		if info, err := buildinfo.ReadFile(beside); err == nil && info.Path == mainPackage {
			return beside, nil
		}
	}
	if err := links.TooOld(); err != nil {
		return "", err
	}
	key, err := cacheKey(links)
	if err != nil {
		return "", err
	}
	dir, err := cache.Dir(filepath.Join("providers", key))
	if err != nil {
		return "", err
	}
	unlock, err := cache.Lock(ctx, dir)
	if err != nil {
		return "", err
	}
	defer unlock()

	// A version never changes. Whether a folder has is for Go's build cache to say.
	binary := filepath.Join(dir, "provider")
	if _, err := os.Stat(binary); err == nil && !slices.ContainsFunc(links, func(l Link) bool { return l.Dir != "" }) {
		return binary, nil
	}
	if _, err := exec.LookPath("go"); err != nil {
		return "", fmt.Errorf("the provider must be built, and that needs Go on PATH: %w", err)
	}
	progress(
		strings.TrimSuffix("Building the provider against "+links.String(), " against ") + ". The first build takes minutes")
	if err := build(ctx, filepath.Join(dir, "src"), binary, links, progress); err != nil {
		return "", fmt.Errorf("cannot build the provider: %w", err)
	}
	return binary, nil
}

// cacheKey is a hash of the source and the links.
func cacheKey(links Links) (string, error) {
	h := sha256.New()
	for _, l := range links {
		h.Write([]byte(l.Module + "@" + l.Version + l.Dir))
	}
	err := fs.WalkDir(repro.Source, ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		b, err := repro.Source.ReadFile(path)
		h.Write([]byte(path))
		h.Write(b)
		return err
	})
	return fmt.Sprintf("%x", h.Sum(nil)[:8]), err
}

func build(ctx context.Context, src, binary string, links Links, progress func(string)) error {
	if err := errors.Join(os.RemoveAll(src), os.CopyFS(src, repro.Source)); err != nil {
		return err
	}
	if err := replace(filepath.Join(src, "go.mod"), links); err != nil {
		return err
	}
	run := func(name string, args ...string) (string, error) {
		env := []string{"CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=" + os.Getenv("GOFLAGS") + " -mod=mod -buildvcs=false"}
		return process.Output(ctx, src, env, name, args...)
	}
	reconciler, err := run("go", "list", "-f", "{{.Dir}}", Runtime+"/pkg/reconciler/managed")
	if err != nil {
		return err
	}
	for _, l := range links {
		if err := keepPins(run, l, binary); err != nil {
			return err
		}
	}
	tags, err := tagsFor(reconciler)
	if err != nil {
		return err
	}
	if links.Has(Upjet) {
		progress("Generating the controllers with that upjet")
		if _, err := run("bash", "hack/generate.sh"); err != nil {
			return err
		}
	}
	// Go links again only if this file is out of date, and a link that is cut short
	// never passes for the binary.
	built := binary + ".built"
	if _, err := run("go", "build", "-tags", tags, "-ldflags", "-s -w", "-o", built, "./cmd/provider"); err != nil {
		return err
	}
	if err := os.Remove(binary); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Link(built, binary)
}

func replace(path string, links Links) error {
	b, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	mod, err := modfile.Parse(path, b, nil)
	if err != nil {
		return err
	}
	for _, l := range links {
		with := l.Dir
		if with == "" {
			with = l.Module
		}
		if err := mod.AddReplace(l.Module, "", with, l.Version); err != nil {
			return err
		}
	}
	return os.WriteFile(path, modfile.Format(mod.Syntax), 0o600)
}

// tagsFor looks for the usage cleaner itself, since a backport has no new version.
func tagsFor(reconciler string) (string, error) {
	entries, err := os.ReadDir(reconciler)
	if err != nil {
		return "", err
	}
	for _, e := range entries {
		if filepath.Ext(e.Name()) != ".go" {
			continue
		}
		b, err := os.ReadFile(filepath.Join(reconciler, e.Name()))
		if err != nil || bytes.Contains(b, []byte("func WithProviderConfigUsageCleaner(")) {
			return "", err
		}
	}
	return noUsageCleaner, nil
}
