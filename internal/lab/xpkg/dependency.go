package xpkg

import (
	"context"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/Masterminds/semver/v3"
	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote"
)

// A Dependency is a provider that a package needs. Its Version is a tag, a digest or a constraint.
type Dependency struct{ Repository, Version string }

// IsMetBy says whether a package is that provider. A file has no repository, so only the names are compared.
func (d Dependency) IsMetBy(p *Provider) bool {
	wanted := path.Base(d.Repository)
	if reference, err := name.ParseReference(p.Source); err == nil && !isFile(p.Source) {
		return path.Base(reference.Context().Name()) == wanted || p.Name == wanted
	}
	return p.Name == wanted
}

// Resolve returns the reference of the newest version that is allowed, which is what Crossplane installs.
// A repository with no registry is in that of the package that needs it.
func (d Dependency) Resolve(ctx context.Context, neededBy *Provider) (string, error) {
	registry := ""
	if parent, err := name.ParseReference(neededBy.Source); err == nil && !isFile(neededBy.Source) {
		registry = parent.Context().RegistryStr()
	}
	repository, err := name.NewRepository(d.Repository, name.WithDefaultRegistry(registry))
	if err != nil {
		return "", err
	}
	if repository.RegistryStr() == "" {
		return "", fmt.Errorf("%s names no registry", d.Repository)
	}
	if strings.HasPrefix(d.Version, "sha256:") {
		return repository.Digest(d.Version).Name(), nil
	}
	allowed, err := semver.NewConstraint(d.Version)
	if err != nil {
		return "", fmt.Errorf("cannot read the version %q: %w", d.Version, err)
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	tags, err := remote.List(repository, remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain))
	if err != nil {
		return "", err
	}
	var newest *semver.Version
	for _, tag := range tags {
		version, err := semver.NewVersion(tag)
		if err == nil && allowed.Check(version) && (newest == nil || version.GreaterThan(newest)) {
			newest = version
		}
	}
	if newest == nil {
		return "", fmt.Errorf("none of its %d tags is %s", len(tags), d.Version)
	}
	return repository.Tag(newest.Original()).Name(), nil
}
