//go:build xpkg

// Package xpkg installs the package under the real Crossplane. It needs Linux, and
// has a build tag because Crossplane takes minutes to build: see `make test-package`.
package xpkg

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/test/rig"
)

const insideVariable = "REPRO_TEST_INSIDE_NETNS"

// TestMain runs the tests again in a network namespace that has only loopback,
// because Crossplane and its CLI probe cloud metadata addresses for credentials.
func TestMain(m *testing.M) {
	var err error
	if os.Getenv(insideVariable) == "" {
		err = enter()
	} else if err = raiseLoopback(); err == nil {
		os.Exit(rig.Main(m))
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func enter() error {
	ctx := context.Background()
	// Nothing can be downloaded from inside.
	for _, name := range []string{"etcd", "kube-apiserver", "kube-controller-manager", "kubectl"} {
		if _, err := plane.Binary(ctx, name, plane.Options{}); err != nil {
			return err
		}
	}
	cmd := exec.CommandContext(ctx, "/proc/self/exe", os.Args[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), insideVariable+"=1"), os.Stdout, os.Stderr
	cmd.SysProcAttr = asUser(0, 0)
	cmd.SysProcAttr.Cloneflags |= syscall.CLONE_NEWNET
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the tests failed, or this machine allows no user namespaces: %w", err)
	}
	return nil
}

// asUser makes a user namespace in which our own user has these IDs.
func asUser(uid, gid int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: uid, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: gid, HostID: os.Getgid(), Size: 1}},
	}
}

func raiseLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 {
			return fmt.Errorf("%s is up, so this is no new network namespace: unset %s", i.Name, insideVariable)
		}
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return errors.Join(unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request), unix.Close(socket))
}
