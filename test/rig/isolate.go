package rig

import (
	"flag"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/netns"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
)

// insideVariable holds Bin in a test process that Isolated has started.
const insideVariable = "REPRO_TEST_ISOLATED"

// Inside says whether this is such a process.
func Inside() bool { return os.Getenv(insideVariable) != "" }

// Isolated runs a test or benchmark again, in a process whose network has only loopback,
// and returns true in that process alone. Real providers listen on every interface, on
// fixed ports, and Crossplane and its CLI can probe cloud metadata addresses.
func Isolated(tb testing.TB) bool {
	tb.Helper()
	if Inside() {
		return true
	}
	args := []string{"-test.run=^" + tb.Name() + "$", "-test.v"}
	if t, ok := tb.(*testing.T); ok {
		t.Parallel()
	} else {
		args = []string{"-test.run=^$", "-test.bench=^" + tb.Name() + "$", "-test.benchtime=1x"}
	}
	TakeTurn(tb)
	// Nothing can be downloaded from inside.
	for _, name := range []string{"etcd", "kube-apiserver", "kube-controller-manager", "kubectl"} {
		_, err := plane.Binary(tb.Context(), name, plane.Options{})
		Must(tb, err)
	}
	flag.Visit(func(f *flag.Flag) {
		if !strings.HasPrefix(f.Name, "test.") {
			args = append(args, "-"+f.Name+"="+f.Value.String())
		}
	})
	cmd := exec.CommandContext(tb.Context(), "/proc/self/exe", args...)
	cmd.Env = append(os.Environ(), insideVariable+"="+Bin)
	var err error
	cmd.SysProcAttr, err = netns.Attributes()
	Must(tb, err)
	out, err := cmd.CombinedOutput()
	if _, err := tb.Output().Write(out); err != nil {
		tb.Error(err)
	}
	if err != nil {
		tb.Fatalf("it failed, or this machine allows no user namespaces: %v", err)
	}
	return false
}
