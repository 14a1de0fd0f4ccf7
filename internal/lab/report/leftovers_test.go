//go:build linux

package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
)

// A recordedTerminal is a real one, but it keeps what is written to it.
type recordedTerminal struct {
	strings.Builder
	file *os.File
}

func (r *recordedTerminal) Fd() uintptr { return r.file.Fd() }

func openTerminal(t *testing.T) *recordedTerminal {
	t.Helper()
	file, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return &recordedTerminal{file: file}
}

func TestALeftoverWhoseNameIsSecretIsNamedOnTheTerminalAlone(t *testing.T) {
	for _, ci := range []string{"", "true"} {
		for _, name := range ciVariables {
			t.Setenv(name, ci)
		}
		dir := t.TempDir()
		piped, err := os.Create(filepath.Join(dir, "stdout"))
		if err != nil {
			t.Fatal(err)
		}
		screen := openTerminal(t)
		o := &Output{Secrets: &secret.Values{}, Stdout: piped, Stderr: screen, Page: filepath.Join(dir, "report.md")}
		var left []string
		for i := range 2 {
			connection := kube.Named(kube.Secret, fmt.Sprint("run", i), "out")
			connection.Object["stringData"] = map[string]any{"username": fmt.Sprint("app-user-", i)}
			o.Secrets.Learn(connection)
			left = append(left, fmt.Sprint("role app-user-", i))
		}
		if err := o.Open(false); err != nil {
			t.Fatal(err)
		}
		if err := o.End(Report{Checks: []conclusion.Check{{Check: "lifecycle"}}, Left: left}); err != nil {
			t.Fatal(err)
		}
		for _, path := range []string{piped.Name(), o.Page} {
			written, _ := os.ReadFile(path)
			if text := string(written); strings.Contains(text, "app-user") ||
				!strings.Contains(text, "role REDACTED (the hidden name is in the key username of Secret run1/out)") {
				t.Errorf("%s has:\n%s", path, text)
			}
		}
		if named := strings.Contains(screen.String(), "role app-user-1"); named != (ci == "") {
			t.Errorf("with CI=%q, the terminal shows %q", ci, screen.String())
		}
	}
}
