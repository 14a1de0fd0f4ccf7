package rig

import (
	"path/filepath"
	"regexp"
	"slices"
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

// Blocks returns a page's sh blocks, with each continued line joined. Replacements are pairs of a text
// that cannot be run in a test, which must be there, and what stands for it.
func Blocks(tb testing.TB, page string, replacements ...string) (blocks []string) {
	tb.Helper()
	text := strings.ReplaceAll(Read(tb, filepath.Join(Root(), page)), "\\\n", "")
	for pair := range slices.Chunk(replacements, 2) {
		if !strings.Contains(text, pair[0]) {
			tb.Fatalf("%s no longer has %q", page, pair[0])
		}
	}
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(text, -1) {
		blocks = append(blocks, strings.NewReplacer(replacements...).Replace(block[1]))
	}
	return blocks
}

// FirstCommand returns the first line of a page's Blocks.
func FirstCommand(tb testing.TB, page string, replacements ...string) string {
	tb.Helper()
	command, _, _ := strings.Cut(Blocks(tb, page, replacements...)[0], "\n")
	return command
}

// FollowPage runs a page's Blocks in order.
func FollowPage(tb testing.TB, page string, replacements ...string) Outcome {
	tb.Helper()
	return Follow(tb, Blocks(tb, page, replacements...)...)
}

// Follow runs blocks in a new folder that has the examples and the code. A block
// that is `repro up` runs beside the rest, as in a second terminal.
func Follow(tb testing.TB, blocks ...string) Outcome {
	tb.Helper()
	script := "cd " + tb.TempDir() + "; ln -s " + Root() + "/{examples,internal} .\n"
	for _, block := range blocks {
		if args, isUp := strings.CutPrefix(block, "repro up"); isUp {
			_, block, _ = Up(tb, nil, strings.Fields(args)...)
		}
		script += block + "\n"
	}
	return Shell(tb, script)
}
