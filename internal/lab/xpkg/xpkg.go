// Package xpkg gets a provider from a Crossplane package: a file, or a reference to one in a
// registry. It needs no Docker daemon.
package xpkg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"github.com/provider-repro/provider-repro/internal/cache"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/terraform"
)

// A Provider is a package that has been unpacked.
type Provider struct {
	// Source is what it was got from, Name is in its metadata, and Dir is its folder.
	Source, Name, Digest, Dir string
	// CRDs include those of its ManagedResourceDefinitions, and Webhooks are its webhook configurations.
	CRDs, Webhooks []*kube.Object
	DependsOn      []Dependency
	Capabilities   []string
	// Binary, Args and Env are its image's, with each path that the image has mapped into its folder.
	Binary    string
	Args, Env []string
}

// IsPackage says whether a text names a package: a file that ends in .xpkg, or no file at all but a
// reference with its registry.
func IsPackage(source string) bool {
	if info, err := os.Stat(source); err == nil {
		return !info.IsDir() && strings.EqualFold(filepath.Ext(source), ".xpkg")
	}
	registry, _, hasPath := strings.Cut(source, "/")
	_, err := name.ParseReference(source)
	return hasPath && err == nil && !strings.HasPrefix(source, ".") && !strings.HasSuffix(source, ".xpkg") &&
		(strings.ContainsAny(registry, ".:") || registry == "localhost")
}

// Get returns the provider in a package. It is unpacked once for each digest.
func Get(ctx context.Context, source string, progress func(string)) (*Provider, error) {
	p, err := get(ctx, source, progress)
	if err != nil {
		return nil, fmt.Errorf("cannot use the package %s: %w", source, err)
	}
	p.Source = source
	return p, nil
}

func isFile(source string) bool {
	_, err := os.Stat(source)
	return err == nil
}

func get(ctx context.Context, source string, progress func(string)) (*Provider, error) {
	image, err := open(ctx, source)
	if err != nil {
		return nil, err
	}
	digest, err := image.Digest()
	if err != nil {
		return nil, err
	}
	config, err := image.ConfigFile()
	if err != nil {
		return nil, err
	}
	if config.OS != "" && (config.OS != runtime.GOOS || config.Architecture != runtime.GOARCH) {
		return nil, fmt.Errorf("it is for %s/%s, and this machine is %s/%s",
			config.OS, config.Architecture, runtime.GOOS, runtime.GOARCH)
	}
	packages, err := cache.Dir("packages")
	if err != nil {
		return nil, err
	}
	unlock, err := cache.Lock(ctx, packages)
	if err != nil {
		return nil, err
	}
	defer unlock()
	dir := filepath.Join(packages, digest.Hex)
	if _, err := os.Stat(dir); err != nil {
		progress("Unpacking " + source)
		// Only a package that is whole, and a provider, gets its digest's name.
		partial := filepath.Join(packages, "partial")
		defer func() { _ = os.RemoveAll(partial) }()
		if err := errors.Join(os.RemoveAll(partial), os.Mkdir(partial, 0o700)); err != nil {
			return nil, err
		}
		if err := unpack(ctx, image, partial); err != nil {
			return nil, err
		}
		if _, err := read(partial, config.Config); err != nil {
			return nil, err
		}
		if err := os.Rename(partial, dir); err != nil {
			return nil, err
		}
	}
	p, err := read(dir, config.Config)
	if err == nil {
		p.Digest = digest.String()
	}
	return p, err
}

func open(ctx context.Context, source string) (v1.Image, error) {
	if isFile(source) {
		image, err := tarball.ImageFromPath(source, nil)
		if err != nil {
			return nil, fmt.Errorf("it is not an image in a tar file, as `crossplane xpkg build` writes: %w", err)
		}
		return image, nil
	}
	reference, err := name.ParseReference(source)
	if err != nil {
		return nil, err
	}
	image, err := remote.Image(reference, remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain),
		remote.WithPlatform(v1.Platform{OS: runtime.GOOS, Architecture: runtime.GOARCH}))
	switch refusal, answered := errors.AsType[*transport.Error](err); {
	case answered && refusal.StatusCode == http.StatusNotFound:
		return nil, fmt.Errorf("the registry has no such package: %w", err)
	case answered && (refusal.StatusCode == http.StatusUnauthorized || refusal.StatusCode == http.StatusForbidden):
		return nil, fmt.Errorf("the registry refuses: check the name, or log in with `docker login`: %w", err)
	}
	return image, err
}

// read reads an unpacked package.
func read(dir string, config v1.Config) (*Provider, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	stream, err := root.ReadFile("package.yaml")
	if err != nil {
		return nil, errors.New("it is an image with no package.yaml, and so no Crossplane package")
	}
	objects, err := kube.Decode(stream)
	if err != nil {
		return nil, fmt.Errorf("cannot read its package.yaml: %w", err)
	}
	p := &Provider{Dir: dir}
	kind := p.add(objects)
	command := slices.Concat(config.Entrypoint, config.Cmd)
	switch {
	case kind != "Provider":
		return nil, fmt.Errorf("it is a %s, and no Provider", kind)
	case len(p.CRDs) == 0 || len(command) == 0:
		return nil, errors.New("it has no CRD, or its image has no entrypoint")
	}
	// inside maps a path that the image has. Any other text stays as it is.
	inside := func(path string) string {
		_, err := root.Stat("." + filepath.Clean(path))
		if err != nil || !filepath.IsAbs(path) || filepath.Clean(path) == "/" {
			return path
		}
		return filepath.Join(dir, filepath.Clean(path))
	}
	search := []string{cmp.Or(config.WorkingDir, "/"), "/usr/local/bin", "/usr/bin", "/bin"}
	for _, variable := range config.Env {
		name, value, _ := strings.Cut(variable, "=")
		parts := strings.Split(value, ":")
		if name == "PATH" {
			search = slices.Concat(parts, search)
		}
		for i := range parts {
			parts[i] = inside(parts[i])
		}
		mapped := strings.Join(parts, ":")
		if name == terraform.ConfigVariable && mapped != value {
			if mapped, err = mapTerraformConfig(dir, mapped, inside); err != nil {
				return nil, err
			}
		}
		p.Env = append(p.Env, name+"="+mapped)
	}
	for _, arg := range command[1:] {
		p.Args = append(p.Args, inside(arg))
	}
	if filepath.IsAbs(command[0]) {
		search = []string{"/"}
	}
	for _, folder := range search {
		path := filepath.Join("/", folder, command[0])
		if info, err := root.Stat("." + path); err == nil && info.Mode().IsRegular() {
			p.Binary = filepath.Join(dir, path)
			return p, nil
		}
	}
	return nil, fmt.Errorf("its image lacks its entrypoint %s", command[0])
}
