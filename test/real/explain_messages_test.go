//go:build real

package real

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/explain/message"
	"github.com/provider-repro/provider-repro/test/rig"
)

// literalsOf returns the strings in the source of a module, but for its tests.
func literalsOf(t *testing.T, module string) string {
	t.Helper()
	// Go downloads a module that asks for a newer Go too, and only then complains.
	cache := rig.Shell(t, `go mod download "$MODULE" >&2 || true; go env GOMODCACHE`, "MODULE="+module).Want(0).Stdout
	var all strings.Builder
	rig.Must(t, filepath.WalkDir(filepath.Join(strings.TrimSpace(cache), module),
		func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := os.ReadFile(path)
			var s scanner.Scanner
			s.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
			for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
				if text, err := strconv.Unquote(literal); kind == token.STRING && err == nil {
					all.WriteString(text + "\n")
				}
			}
			return err
		}))
	return all.String()
}

func TestUpstreamStillHasEachMessage(t *testing.T) {
	t.Parallel()
	pinned := func(file, module string) string {
		version := regexp.MustCompile(regexp.QuoteMeta(module) + ` (v\S+)`).
			FindStringSubmatch(rig.Read(t, filepath.Join(rig.Root(), file)))
		return literalsOf(t, module+"@"+version[1])
	}
	sources := map[string]string{
		"core":    pinned("internal/lab/plane/crossplane.mod", "github.com/crossplane/crossplane/v2"),
		"core-v1": literalsOf(t, "github.com/crossplane/crossplane@v1.20.1"),
		"runtime": pinned("go.mod", "github.com/crossplane/crossplane-runtime/v2"),
		"upjet":   pinned("go.mod", "github.com/crossplane/upjet/v2"),
	}
	checked := map[string]int{}
	for _, e := range message.Entries() {
		source, isPinned := sources[e.From]
		if !isPinned {
			continue
		}
		checked[e.From]++
		for _, pattern := range e.Match {
			// A colon joins two errors, and quotes come from a verb such as %q.
			for words := range strings.FieldsFuncSeq(strings.Join(message.Literals(pattern), ":"), func(r rune) bool {
				return r == ':' || r == '"'
			}) {
				if words = strings.TrimSpace(words); !strings.Contains(source, words) {
					t.Errorf("%s: %s no longer says %q", e.ID, e.From, words)
				}
			}
		}
	}
	if len(checked) != len(sources) {
		t.Errorf("the entries by source are %v", checked)
	}
}
