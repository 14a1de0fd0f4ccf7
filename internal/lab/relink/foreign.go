package relink

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/provider-repro/provider-repro/internal/cache"
	"github.com/provider-repro/provider-repro/internal/process"
)

// Foreign returns the path of someone else's provider. A checkout's command is built with its
// own go.mod, and the checkout is only read.
func Foreign(ctx context.Context, path, command string, progress func(string)) (string, error) {
	path, err := filepath.Abs(path)
	if info, statErr := os.Stat(path); err != nil || statErr != nil || !info.IsDir() {
		return path, err
	}
	dir, err := cache.Dir(filepath.Join("providers", fmt.Sprintf("%.8x", sha256.Sum256([]byte(path)))))
	if err != nil {
		return "", err
	}
	progress("Building " + command[2:] + " in " + path + ". The first build takes minutes")
	binary := filepath.Join(dir, filepath.Base(command))
	if _, err := process.Output(ctx, path, []string{"CGO_ENABLED=0"}, "go", "build",
		"-buildvcs=false", "-ldflags=-s -w", "-o", binary, command); err != nil {
		return "", fmt.Errorf("cannot build the provider: %w", err)
	}
	return binary, nil
}
