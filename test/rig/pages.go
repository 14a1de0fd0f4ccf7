package rig

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Up starts `repro up`, and returns the line that it prints for a shell, and the path of all that it prints.
func Up(tb testing.TB, env []string, args ...string) (p *Process, export, log string) {
	tb.Helper()
	p, log = StartRepro(tb, env, append([]string{"up"}, args...)...)
	Eventually(tb, "the export line", func() bool {
		select {
		case <-p.Done():
			tb.Fatalf("repro up has ended:\n%s", Read(tb, log))
		default:
		}
		export = regexp.MustCompile(`(?m)^export KUBECONFIG=.*\n`).FindString(Read(tb, log))
		return export != ""
	})
	return p, export, log
}

// FollowPage runs a page's sh blocks in order, in an empty folder that has the examples. A block
// that is `repro up` runs beside the rest, as in a second terminal.
func FollowPage(tb testing.TB, page string) Outcome {
	tb.Helper()
	script := "cd " + tb.TempDir() + "; ln -s " + filepath.Join(Root(), "examples") + "\n"
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").
		FindAllStringSubmatch(Read(tb, filepath.Join(Root(), page)), -1) {
		if args, isUp := strings.CutPrefix(block[1], "repro up"); isUp {
			_, block[1], _ = Up(tb, nil, strings.Fields(args)...)
		}
		script += block[1]
	}
	return Shell(tb, script)
}
