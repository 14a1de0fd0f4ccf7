package relink

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/provider-repro/provider-repro/internal/cache"
	"github.com/provider-repro/provider-repro/internal/process"
)

// labelOf returns a checkout's commit, with a mark for what is not committed. A folder that git
// does not track goes by its own name.
func labelOf(dir string) string {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	git := func(args ...string) (string, error) {
		return process.Output(ctx, dir, []string{"GIT_OPTIONAL_LOCKS=0"}, "git", args...)
	}
	commit, err := git("rev-parse", "--short=12", "HEAD")
	if _, untracked := git("ls-files", "--error-unmatch", "go.mod"); err != nil || untracked != nil {
		return fmt.Sprintf("from the folder %s (%.2x)", filepath.Base(dir), sha256.Sum256([]byte(dir)))
	}
	if status, _ := git("status", "--porcelain", "."); status != "" {
		diff, _ := git("diff", "HEAD")
		return fmt.Sprintf("%s with uncommitted changes (%.2x)", commit, sha256.Sum256([]byte(status+diff)))
	}
	return commit
}

// source returns the folder that holds a link's code.
func (l Link) source(ctx context.Context) (string, error) {
	if l.Dir != "" {
		return l.Dir, nil
	}
	out, err := process.Output(ctx, os.TempDir(), []string{"GOWORK=off"},
		"go", "mod", "download", "-json", l.Module+"@"+l.Version)
	var module struct{ Dir string }
	if err == nil {
		err = json.Unmarshal([]byte(out), &module)
	}
	return module.Dir, err
}

// Diffstat shows how a fix differs from its baseline. Neither need be a checkout, so git
// compares them in a repository of our own.
func Diffstat(ctx context.Context, baseline, fix Link) (string, error) {
	scratch, err := cache.NewScratch(ctx)
	if err != nil {
		return "", err
	}
	defer func() { _ = scratch.Remove() }()
	git := func(tree string, args ...string) (string, error) {
		return process.Output(ctx, tree, []string{"GIT_DIR=" + scratch.File("git"), "GIT_WORK_TREE=" + tree},
			"git", append([]string{"-c", "core.fileMode=false"}, args...)...)
	}
	var trees []string
	for _, l := range []Link{baseline, fix} {
		dir, err := l.source(ctx)
		var tree string
		for _, args := range [][]string{{"init", "--quiet"}, {"add", "--all"}, {"write-tree"}} {
			if err == nil {
				tree, err = git(dir, args...)
			}
		}
		if err != nil {
			return "", err
		}
		trees = append(trees, tree)
	}
	stat, err := git(scratch.Path, "diff", "--stat=100,70,20", trees[0], trees[1])
	return " " + stat, err
}
