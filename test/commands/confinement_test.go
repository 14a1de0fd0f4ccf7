package commands

import (
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"github.com/provider-repro/provider-repro/test/rig"
)

func TestNoOtherUserCanReachTheStore(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	if port := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(rig.Read(t, r.Log("etcd"))); port != "" {
		t.Errorf("etcd listens on %s", port)
	}
	folder := filepath.Dir(r.Kubeconfig)
	sockets, err := filepath.Glob(filepath.Join(folder, "etcd-*"))
	rig.Must(t, err)
	info, err := os.Stat(folder)
	rig.Must(t, err)
	if len(sockets) != 2 || info.Mode().Perm() != 0o700 {
		t.Errorf("etcd has the sockets %q, in a folder with the mode %s", sockets, info.Mode())
	}
}

// A terminal sends its Ctrl-C to the whole process group, and the clean-up needs the provider.
func TestTheProviderIsOutOfReachOfTheTerminalsCtrlC(t *testing.T) {
	t.Parallel()
	group, err := syscall.Getpgid(rig.Shared(t).Provider.Process().PID())
	rig.Must(t, err)
	if group == syscall.Getpgrp() {
		t.Error("it is in the process group of the program that started it")
	}
}

func TestABadVariableForTheProviderIsRefused(t *testing.T) {
	t.Parallel()
	for given, words := range map[string]string{
		"NOT_SET_HERE": "export it", "=a": "NAME=VALUE", "KUBECONFIG=a": "its own control plane",
		"HTTPS_PROXY=http://127.0.0.1:1": "needs --real-cloud",
	} {
		rig.Repro(t, "up", "--provider-env", given, "--bin-dir", t.TempDir()).Want(2, words)
	}
}
