package confine

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// This file is the kernel's interface, as seccomp_unotify(2) describes it.

// interceptSockets makes each connect and bind of this thread, and of what it executes, wait for an answer
// from whoever holds the returned listener.
func interceptSockets() (listener int, err error) {
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: 0}, // The number of the system call.
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_CONNECT, Jt: 2},
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_BIND, Jt: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_USER_NOTIF},
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return 0, err
	}
	program := &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER,
		unix.SECCOMP_FILTER_FLAG_NEW_LISTENER, uintptr(unsafe.Pointer(program)))
	if errno != 0 {
		return 0, errno
	}
	return int(fd), nil
}

// A notification is struct seccomp_notif.
type notification struct {
	id      uint64
	thread  uint32
	_       uint32
	syscall int32
	_       uint32
	_       uint64
	args    [6]uint64
}

// A response is struct seccomp_notif_resp.
type response struct {
	id    uint64
	_     int64
	errno int32
	flags uint32
}

// A replacement is struct seccomp_notif_addfd.
type replacement struct {
	id                               uint64
	flags, source, target, fileFlags uint32
}

func ioctl(fd int, request uintptr, argument unsafe.Pointer) error {
	for {
		switch _, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(fd), request, uintptr(argument)); errno {
		case 0:
			return nil
		case unix.EINTR:
		default:
			return errno
		}
	}
}

// A call is a connect or a bind that waits for its answer.
type call struct {
	notification
	listener int
}

// nextCall waits for one. It returns false once each process with the filter has ended.
func nextCall(listener int) (*call, bool) {
	for {
		events := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}}
		_, err := unix.Poll(events, -1)
		if errors.Is(err, unix.EINTR) || events[0].Revents == unix.POLLERR { // Both mean that a signal has come.
			continue
		}
		if err != nil || events[0].Revents&unix.POLLIN == 0 {
			return nil, false
		}
		c := &call{listener: listener}
		// This fails if the caller has been interrupted or killed meanwhile.
		if ioctl(listener, unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(&c.notification)) == nil {
			return c, true
		}
	}
}

// The answers to a call. The kernel carries out one that proceeds, on the socket that the caller has by then.
var (
	proceed = response{flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
	succeed = response{}
)

func fail(err error) response {
	errno, ok := errors.AsType[unix.Errno](err)
	if !ok {
		errno = unix.EIO
	}
	return response{errno: -int32(errno)}
}

func (c *call) answer(r response) {
	r.id = c.id
	_ = ioctl(c.listener, unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&r)) // An interrupted caller calls again.
}

// address returns the call's argument, if that is an IP address.
func (c *call) address() (netip.AddrPort, bool) {
	var raw [unix.SizeofSockaddrInet6]byte
	size := int(min(uint32(c.args[2]), uint32(len(raw))))
	local := unix.Iovec{Base: &raw[0]}
	local.SetLen(size)
	remote := unix.RemoteIovec{Base: uintptr(c.args[1]), Len: size}
	if _, err := unix.ProcessVMReadv(int(c.thread), []unix.Iovec{local}, []unix.RemoteIovec{remote}, 0); err != nil {
		return netip.AddrPort{}, false
	}
	port := binary.BigEndian.Uint16(raw[2:])
	switch binary.NativeEndian.Uint16(raw[:]) {
	case unix.AF_INET:
		return netip.AddrPortFrom(netip.AddrFrom4([4]byte(raw[4:8])), port), true
	case unix.AF_INET6:
		return netip.AddrPortFrom(netip.AddrFrom16([16]byte(raw[8:24])), port), true
	}
	return netip.AddrPort{}, false
}

// socket returns a copy of the caller's socket, which must be closed.
func (c *call) socket() (int, error) {
	pid, err := c.procNumber("status", "Tgid:", 10)
	if err != nil {
		return 0, err
	}
	process, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return 0, err
	}
	defer func() { _ = unix.Close(process) }()
	return unix.PidfdGetfd(process, int(int32(c.args[0])), 0)
}

// replaceSocket puts a socket of ours in the place of the caller's, with the flags that the caller's has.
func (c *call) replaceSocket(ours int) error {
	target := uint32(c.args[0])
	flags, err := c.procNumber(fmt.Sprint("fdinfo/", target), "flags:", 8)
	if err != nil {
		return err
	}
	if err := unix.SetNonblock(ours, flags&unix.O_NONBLOCK != 0); err != nil {
		return err
	}
	return ioctl(c.listener, unix.SECCOMP_IOCTL_NOTIF_ADDFD, unsafe.Pointer(&replacement{
		id: c.id, flags: unix.SECCOMP_ADDFD_FLAG_SETFD,
		source: uint32(ours), target: target, fileFlags: uint32(flags & unix.O_CLOEXEC),
	}))
}

// procNumber reads a field from one of the caller's files in /proc.
func (c *call) procNumber(file, field string, base int) (int, error) {
	content, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", c.thread, file))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(content), "\n"+field)
	value, _, _ := strings.Cut(rest, "\n")
	number, err := strconv.ParseInt(strings.TrimSpace(value), base, 32)
	return int(number), err
}
