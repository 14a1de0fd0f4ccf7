package rig

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/process"
)

// Built returns our provider, linked against a version or a folder. Call it before t.Parallel,
// so that no build starves a test that plays.
func Built(tb testing.TB, module, target string) string {
	tb.Helper()
	link, err := relink.ParseLink(module, target)
	Must(tb, err)
	binary, err := relink.Provider(tb.Context(), relink.Links{link}, func(s string) { tb.Log(s) })
	Must(tb, err)
	if link.Dir != "" {
		tb.Cleanup(func() { Must(tb, os.RemoveAll(filepath.Dir(binary))) })
	}
	return binary
}

// Checkout copies a release of a module to a temporary folder.
func Checkout(tb testing.TB, module, version string) string {
	tb.Helper()
	dir := tb.TempDir()
	out, err := process.Output(tb.Context(), dir, nil, "go", "mod", "download", "-json", module+"@"+version)
	Must(tb, err)
	Must(tb, os.CopyFS(dir, os.DirFS(regexp.MustCompile(`"Dir": "(.*)"`).FindStringSubmatch(out)[1])))
	return dir
}

// Edit replaces pairs of text in a file. It fails if the file lacks one.
func Edit(tb testing.TB, dir, file string, pairs ...string) {
	tb.Helper()
	source := replaced(tb, file, Read(tb, filepath.Join(dir, file)), pairs)
	Must(tb, os.WriteFile(filepath.Join(dir, file), []byte(source), 0o600))
}

// TrackEnds is the last statement of the runtime's Track.
const TrackEnds = "return errors.Wrap(Ignore(IsNotAllowed, err), errApplyPCU)"

// PatchTrack makes the runtime's own Track tolerate NamespaceTerminating.
func PatchTrack(tb testing.TB, dir string) {
	tb.Helper()
	Edit(tb, dir, "pkg/resource/providerconfig.go", TrackEnds,
		"if meta.WasDeleted(mg) && terminating(err) {\nreturn nil\n}\n"+TrackEnds)
	Must(tb, os.WriteFile(filepath.Join(dir, "pkg", "resource", "terminating.go"), []byte(`package resource

import "k8s.io/apimachinery/pkg/api/errors"

func terminating(err error) bool { return errors.HasStatusCause(err, "NamespaceTerminating") }
`), 0o600))
}
