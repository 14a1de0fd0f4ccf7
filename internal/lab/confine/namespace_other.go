//go:build !linux

package confine

import (
	"errors"
	"net/netip"
	"os/exec"
)

// NamespaceError says why this system allows no namespace.
func NamespaceError() error { return errors.New("only Linux has network namespaces") }

// Enclose leaves the command as it is.
func (*Network) Enclose(*exec.Cmd, map[uint16]netip.AddrPort) (started func(), err error) {
	return func() {}, nil
}
