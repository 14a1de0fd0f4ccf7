package rig

import (
	"net"
	"testing"

	"golang.org/x/sys/unix"
)

// Elsewhere returns an address that is not loopback, and that exists only in the test's own network.
// Call it only where Isolated is true.
func Elsewhere(tb testing.TB) string {
	tb.Helper()
	if !Inside() {
		tb.Fatal("this would change the machine's own network")
	}
	const address = "192.0.2.1"
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	Must(tb, err)
	alias, err := unix.NewIfreq("lo:1")
	Must(tb, err)
	Must(tb, alias.SetInet4Addr(net.ParseIP(address).To4()))
	Must(tb, unix.IoctlIfreq(socket, unix.SIOCSIFADDR, alias))
	Must(tb, unix.Close(socket))
	return address
}
