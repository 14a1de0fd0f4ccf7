package confine

import (
	"errors"
	"net/netip"
	"sync"

	"golang.org/x/sys/unix"
)

// A supervisor answers each connect and bind in one namespace. A socket belongs for good to the namespace in which
// it was made. So to let a call out, the supervisor makes a socket here, and puts it in the place of the caller's.
// No byte is relayed, and a server is reached from the moment that it listens. A call that merely proceeds stays
// inside, where there is only loopback.
type supervisor struct {
	network   *Network
	published map[uint16]netip.AddrPort
}

func (s *supervisor) serve(listener int) {
	var calls sync.WaitGroup
	for {
		c, more := nextCall(listener)
		if !more {
			break
		}
		calls.Go(func() { c.answer(s.decide(c)) })
	}
	calls.Wait()
	_ = unix.Close(listener)
}

func (s *supervisor) decide(c *call) response {
	address, isIP := c.address()
	if !isIP {
		return proceed
	}
	theirs, err := c.socket()
	if err != nil {
		return fail(err)
	}
	defer func() { _ = unix.Close(theirs) }()
	socketType, err := unix.GetsockoptInt(theirs, unix.SOL_SOCKET, unix.SO_TYPE)
	switch {
	case err != nil || socketType != unix.SOCK_STREAM && socketType != unix.SOCK_DGRAM:
		return proceed
	case c.syscall == unix.SYS_CONNECT:
		return s.connect(c, theirs, socketType, address)
	case socketType == unix.SOCK_STREAM && s.published[address.Port()].IsValid():
		return bindOutside(c, s.published[address.Port()])
	}
	return proceed
}

func (s *supervisor) connect(c *call, theirs, socketType int, address netip.AddrPort) response {
	isTCP := socketType == unix.SOCK_STREAM
	if !isTCP && address.Port() == dnsPort && s.network.nameServer.IsValid() {
		return connectToNameServer(c, s.network.nameServer)
	}
	if flag := s.network.options.missingFlag(address); flag != "" {
		if isTCP { // Programs connect by UDP merely to learn their own address.
			s.network.refuse(netip.AddrPortFrom(address.Addr().Unmap(), address.Port()).String(), flag)
		}
		return fail(unix.ENETUNREACH)
	}
	ours, err := newSocket(address, socketType)
	if err != nil {
		return fail(err)
	}
	defer func() { _ = unix.Close(ours) }()
	switch replaced, err := inOneNamespace(theirs, ours); {
	case err != nil:
		return fail(err)
	case replaced: // The caller asks how its connection stands, or was interrupted.
		return proceed
	case isTCP && isLoopback(address.Addr()) && isRefused(ours, address):
		// The program may listen there itself. If not, the kernel refuses it too.
		return proceed
	}
	if noDelay, err := unix.GetsockoptInt(theirs, unix.IPPROTO_TCP, unix.TCP_NODELAY); err == nil {
		_ = unix.SetsockoptInt(ours, unix.IPPROTO_TCP, unix.TCP_NODELAY, noDelay) // It only makes small writes faster.
	}
	if err := c.replaceSocket(ours); err != nil {
		return fail(err)
	}
	return proceed
}

// isRefused starts a connection on loopback, and says whether nothing listens there. The answer comes at
// once, unless the server's queue is full. The caller's own connect then takes over where this one stands.
func isRefused(socket int, address netip.AddrPort) bool {
	if err := unix.Connect(socket, sockaddr(address)); !errors.Is(err, unix.EINPROGRESS) {
		return err != nil
	}
	const patienceInMilliseconds = 200
	events := []unix.PollFd{{Fd: int32(socket), Events: unix.POLLOUT}}
	for {
		if _, err := unix.Poll(events, patienceInMilliseconds); !errors.Is(err, unix.EINTR) {
			return events[0].Revents&unix.POLLERR != 0
		}
	}
}

func connectToNameServer(c *call, address netip.AddrPort) response {
	ours, err := newSocket(address, unix.SOCK_DGRAM)
	if err != nil {
		return fail(err)
	}
	defer func() { _ = unix.Close(ours) }()
	if err := unix.Connect(ours, sockaddr(address)); err != nil {
		return fail(err)
	}
	if err := c.replaceSocket(ours); err != nil {
		return fail(err)
	}
	return succeed
}

func bindOutside(c *call, address netip.AddrPort) response {
	ours, err := newSocket(address, unix.SOCK_STREAM)
	if err != nil {
		return fail(err)
	}
	defer func() { _ = unix.Close(ours) }()
	// The connections of a program that was killed hold its port for a while.
	if err := unix.SetsockoptInt(ours, unix.SOL_SOCKET, unix.SO_REUSEADDR, 1); err != nil {
		return fail(err)
	}
	if err := unix.Bind(ours, sockaddr(address)); err != nil {
		return fail(err)
	}
	if err := c.replaceSocket(ours); err != nil {
		return fail(err)
	}
	return succeed
}

func newSocket(address netip.AddrPort, socketType int) (int, error) {
	family := unix.AF_INET6
	if address.Addr().Is4() {
		family = unix.AF_INET
	}
	return unix.Socket(family, socketType|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
}

func sockaddr(address netip.AddrPort) unix.Sockaddr {
	if address.Addr().Is4() {
		return &unix.SockaddrInet4{Addr: address.Addr().As4(), Port: int(address.Port())}
	}
	return &unix.SockaddrInet6{Addr: address.Addr().As16(), Port: int(address.Port())}
}

func inOneNamespace(socket, other int) (bool, error) {
	first, err := unix.GetsockoptUint64(socket, unix.SOL_SOCKET, unix.SO_NETNS_COOKIE)
	if err != nil {
		return false, err
	}
	second, err := unix.GetsockoptUint64(other, unix.SOL_SOCKET, unix.SO_NETNS_COOKIE)
	return first == second, err
}
