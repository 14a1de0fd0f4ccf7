//go:build xpkg

// Package xpkg installs the package under the real Crossplane. It needs Linux, and
// has a build tag because Crossplane takes minutes to build: see `make test-package`.
package xpkg

import (
	"os"
	"syscall"
	"testing"

	"github.com/provider-repro/provider-repro/test/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// asUser makes a user namespace in which our own user has these IDs.
func asUser(uid, gid int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: uid, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: gid, HostID: os.Getgid(), Size: 1}},
	}
}
