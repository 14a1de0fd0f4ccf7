package terraform

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/cache"
	"github.com/provider-repro/provider-repro/internal/process"
)

// quiet keeps Terraform from asking HashiCorp for its latest version.
var quiet = []string{"CHECKPOINT_DISABLE=1"}

// fetchLimit bounds each download.
const fetchLimit = 10 * time.Minute

// inImage returns the image's own Terraform, or "".
func (r Request) inImage() string {
	if r.Image == "" {
		return ""
	}
	folders := append(filepath.SplitList(r.Variables["PATH"]), r.Image+"/usr/local/bin", r.Image+"/usr/bin")
	for _, folder := range folders {
		if path := filepath.Join(folder, "terraform"); strings.HasPrefix(folder, r.Image) && isProgram(path) {
			return path
		}
	}
	return ""
}

func isProgram(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0
}

// program returns a file named terraform, in a folder that has nothing else. It tries the one that the
// checkout's Makefile has downloaded, our cache, PATH and conda-forge, and at last another version on PATH.
func (r Request) program(ctx context.Context) (string, error) {
	version, err := r.version(VersionVariable)
	if err != nil {
		return "", err
	}
	if r.Checkout != "" {
		found, _ := fs.Glob(os.DirFS(r.Checkout), ".cache/tools/*/terraform-"+version) // The pattern is valid.
		for _, name := range found {
			if path := filepath.Join(r.Checkout, name); versionOf(ctx, path) == version {
				return link(path)
			}
		}
	}
	kept, err := cache.Dir(filepath.Join("terraform", version))
	if err != nil {
		return "", err
	}
	cached := filepath.Join(kept, "terraform")
	if isProgram(cached) {
		return cached, nil
	}
	onPath, _ := exec.LookPath("terraform")
	versionOnPath := versionOf(ctx, onPath)
	if versionOnPath == version {
		return link(onPath)
	}
	err = r.fromConda(ctx, "terraform="+version, "bin/terraform", cached)
	switch {
	case err == nil:
		return cached, nil
	case versionOnPath != "" && ctx.Err() == nil:
		r.Progress(fmt.Sprintf("The provider names Terraform %s, which is not here. It gets %s, from %s",
			version, versionOnPath, onPath))
		return link(onPath)
	}
	return "", fmt.Errorf("the provider runs Terraform %s, which is neither in its checkout's .cache/tools nor on PATH: "+
		"put it on PATH, or run `make generate` in the checkout. conda-forge did not give it: %w", version, err)
}

// versionOf returns "" for a file that does not run as Terraform.
func versionOf(ctx context.Context, program string) string {
	if !isProgram(program) {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	out, err := process.Output(ctx, "", quiet, program, "version", "-json")
	var answer struct {
		Version string `json:"terraform_version"`
	}
	if err != nil || json.Unmarshal([]byte(out), &answer) != nil {
		return ""
	}
	return answer.Version
}

// folderFor returns a folder in the cache that is this path's own.
func folderFor(path string) (string, error) {
	return cache.Dir(filepath.Join("terraform", fmt.Sprintf("%.8x", sha256.Sum256([]byte(path)))))
}

func link(program string) (string, error) {
	program, err := filepath.Abs(program)
	if err != nil {
		return "", err
	}
	dir, err := folderFor(program)
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "terraform")
	if err := os.Symlink(program, path); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return path, nil
}

// fromConda installs a package of conda-forge, and moves one of its files or folders to a target.
func (r Request) fromConda(ctx context.Context, spec, part, target string) error {
	if _, err := exec.LookPath("micromamba"); err != nil {
		return errors.New("micromamba is not on PATH")
	}
	r.Progress("Installing " + spec + " from conda-forge")
	return fetch(ctx, part, target, func(ctx context.Context, dir string) error {
		_, err := process.Output(ctx, "", nil, "micromamba", "create", "--yes", "--quiet", "--prefix", dir,
			"--override-channels", "--channel", "conda-forge", spec)
		return err
	})
}

// fetch has download make a folder, and moves a part of that to a target. So a target is whole, or absent.
func fetch(ctx context.Context, part, target string, download func(ctx context.Context, dir string) error) error {
	ctx, cancel := context.WithTimeout(ctx, fetchLimit)
	defer cancel()
	scratch, err := cache.NewScratch(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = scratch.Remove() }()
	dir := scratch.File("download")
	if err := download(ctx, dir); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(dir, part)); err != nil {
		return errors.New("the download has no " + part)
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(dir, part), target); err != nil && !errors.Is(err, fs.ErrExist) {
		return err // A folder exists if another repro has just fetched the same.
	}
	return nil
}
