//go:build upjet

// Package upjet tests against real servers: Vault, with a provider that upjet's generator has made and
// that runs the terraform CLI, and PostgreSQL, with provider-sql. It needs Linux and micromamba, and has
// a build tag because each reconcile by Terraform takes seconds: see `make test-upjet`.
package upjet

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/text"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// startVault returns an inventory: a command that prints a line for each thing that the examples can make.
func startVault(t *testing.T) (inventory string) {
	t.Helper()
	cmd := exec.CommandContext(context.WithoutCancel(t.Context()), rig.Tool(t, "vault"),
		"server", "-dev", "-dev-no-store-token", "-dev-root-token-id=dev-root-token")
	// The mount secret/ is the last thing that it makes.
	rig.Serve(t, cmd, "curl -sSf -H 'X-Vault-Token: dev-root-token' http://127.0.0.1:8200/v1/sys/mounts/secret")
	return text.Shell(rig.Root() + "/test/upjet/inventory.sh")
}

// examplesIn returns the config of a scope, and some of its examples.
func examplesIn(checkout, scope string, files ...string) []string {
	paths := []string{filepath.Join(checkout, "examples", scope, "providerconfig")}
	for _, file := range files {
		paths = append(paths, filepath.Join(checkout, "examples", scope, file+".yaml"))
	}
	return paths
}

// wantNoTerraform fails if a process with the test's mark is still running.
func wantNoTerraform(t *testing.T) {
	t.Helper()
	processes, err := filepath.Glob("/proc/[0-9]*")
	rig.Must(t, err)
	for _, dir := range processes {
		environment, _ := os.ReadFile(dir + "/environ") // It may have ended, or be another user's.
		if strings.Contains(string(environment), mark(t)) {
			command, _ := os.ReadFile(dir + "/cmdline")
			t.Errorf("%q has outlived repro", command)
		}
	}
}

// mark is a variable for the provider, by which its processes are known.
func mark(t *testing.T) string {
	return "STARTED_BY=" + t.Name() + filepath.Base(rig.Bin)
}
