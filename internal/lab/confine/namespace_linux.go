package confine

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/provider-repro/provider-repro/internal/lab/netns"
)

// A namespace has to be prepared from inside. So this binary is started there under one of these names, and
// then becomes the program. The program thus has the process ID, the signals and the exit status of a plain child.
const (
	launcherName = "repro-confine"
	probeName    = "repro-confine-probe"
	// parentSocket is the launcher's file descriptor by which it sends its parent the seccomp listener.
	parentSocket = 3
)

// This is in init since that runs on the main thread, which has the signal for the parent's death, and
// since it then works in any binary that starts a control plane.
func init() {
	if len(os.Args) < 2 || os.Args[0] != launcherName && os.Args[0] != probeName {
		return
	}
	if err := launch(os.Args[0], os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(127)
	}
	os.Exit(0)
}

func launch(name string, args []string) error {
	if err := netns.RaiseLoopback(); err != nil {
		return fmt.Errorf("cannot raise its loopback: %w", err)
	}
	// A port that the program is given in here should not be one that a server outside was given too. This
	// range is above Linux's default. Containers mount the file read-only, and then that small chance remains.
	_ = os.WriteFile("/proc/sys/net/ipv4/ip_local_port_range", []byte("61000 65535"), 0)
	listener, err := interceptSockets()
	if err != nil {
		return fmt.Errorf("cannot install a seccomp filter: %w", err)
	}
	err = errors.Join(
		unix.Sendmsg(parentSocket, []byte{0}, unix.UnixRights(listener), nil, 0),
		unix.Close(parentSocket),
		unix.Close(listener),
		unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0),
	)
	if err != nil {
		return err
	}
	if name == probeName {
		if _, err := new(net.Dialer).DialContext(context.Background(), "tcp", args[0]); err != nil {
			return errors.New("no socket can be handed into it, which needs Linux 5.14 and the right to trace a child")
		}
		return nil
	}
	return fmt.Errorf("cannot start %s: %w", args[0], syscall.Exec(args[0], args, os.Environ()))
}

// NamespaceError says why this system allows no namespace, or returns nil.
func NamespaceError() error { return probeOnce() }

var probeOnce = sync.OnceValue(func() error {
	if err := probe(); err != nil {
		return fmt.Errorf("this system allows no network namespace (%w)", err)
	}
	return nil
})

// probe tries the whole way, from a new namespace to a server outside it.
func probe() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	server, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer func() { _ = server.Close() }()
	cmd := exec.CommandContext(ctx, "/proc/self/exe")
	cmd.Args = []string{probeName, server.Addr().String()}
	started, err := (&supervisor{network: &Network{}}).attach(cmd)
	if err != nil {
		return err
	}
	defer started()
	out, err := cmd.CombinedOutput()
	if err != nil && len(out) > 0 {
		return errors.New(strings.TrimSpace(string(out)))
	}
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return failure.Err
	}
	return err
}

// Enclose makes a command start in a namespace of its own, if this system allows one. The ports on which it
// listens are then hidden, except for those in published: each of these is at the given address instead.
// The caller must call started once it has started the command, or has failed to.
func (n *Network) Enclose(cmd *exec.Cmd, published map[uint16]netip.AddrPort) (started func(), err error) {
	if allowed := NamespaceError() == nil; !allowed {
		return func() {}, nil
	}
	cmd.Args = append([]string{launcherName, cmd.Path}, cmd.Args[1:]...)
	cmd.Path = "/proc/self/exe"
	return (&supervisor{network: n, published: published}).attach(cmd)
}

// attach gives a launcher its namespace, and serves it and its children until the last has ended.
func (s *supervisor) attach(cmd *exec.Cmd) (started func(), err error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("cannot make a socket for a network namespace: %w", err)
	}
	theirs := os.NewFile(uintptr(pair[1]), "parent")
	cmd.ExtraFiles = []*os.File{theirs}
	cmd.SysProcAttr = namespaceAttributes()
	go func() {
		listener, received := receiveFile(pair[0])
		_ = unix.Close(pair[0])
		if received { // Else the launcher has failed, and has said why.
			s.serve(listener)
		}
	}()
	return func() { _ = theirs.Close() }, nil
}

// namespaceAttributes leave the program the user's own identity, so that it can read the same files.
func namespaceAttributes() *syscall.SysProcAttr {
	var capabilities [2]unix.CapUserData
	err := unix.Capget(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &capabilities[0])
	const needed = 1<<unix.CAP_SYS_ADMIN | 1<<unix.CAP_NET_ADMIN | 1<<unix.CAP_SYS_PTRACE
	if err == nil && os.Geteuid() == 0 && capabilities[0].Effective&needed == needed {
		return &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	}
	return &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: os.Geteuid(), HostID: os.Geteuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: os.Getegid(), HostID: os.Getegid(), Size: 1}},
		AmbientCaps: []uintptr{unix.CAP_NET_ADMIN},
	}
}

func receiveFile(socket int) (fd int, received bool) {
	control := make([]byte, unix.CmsgSpace(4))
	_, size, _, _, err := unix.Recvmsg(socket, make([]byte, 1), control, unix.MSG_CMSG_CLOEXEC)
	if err != nil {
		return 0, false
	}
	messages, err := unix.ParseSocketControlMessage(control[:size])
	if err != nil || len(messages) != 1 {
		return 0, false
	}
	fds, err := unix.ParseUnixRights(&messages[0])
	if err != nil || len(fds) != 1 {
		return 0, false
	}
	return fds[0], true
}
