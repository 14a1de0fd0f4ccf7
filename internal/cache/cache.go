// Package cache is repro's folder outside the checkout: tools, builds and runs.
package cache

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Dir returns a folder under $REPRO_CACHE, or else under the user's cache
// folder, and makes it if need be.
func Dir(name string) (string, error) {
	root := os.Getenv("REPRO_CACHE")
	if root == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("cannot find a cache folder, so set REPRO_CACHE: %w", err)
		}
		root = filepath.Join(cache, "provider-repro")
	}
	dir, err := filepath.Abs(filepath.Join(root, name))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fmt.Errorf("cannot make the cache folder, so set REPRO_CACHE to another: %w", err)
	}
	return dir, nil
}

// Lock waits until no other repro works in dir.
func Lock(ctx context.Context, dir string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(dir, ".lock"))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	}
	return func() { _ = lock.Close() }, nil
}

// WriteFile replaces a file in one step, since another repro may be reading it.
func WriteFile(path string, content []byte) error {
	partial := fmt.Sprint(path, ".", os.Getpid())
	if err := os.WriteFile(partial, content, 0o600); err != nil {
		return err
	}
	return os.Rename(partial, path)
}
