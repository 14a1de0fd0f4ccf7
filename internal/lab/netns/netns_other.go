//go:build !linux

package netns

import (
	"errors"
	"syscall"
)

var errNotLinux = errors.New("only Linux has network namespaces")

// Attributes fails here.
func Attributes() (*syscall.SysProcAttr, error) { return nil, errNotLinux }

// RaiseLoopback fails here.
func RaiseLoopback() error { return errNotLinux }

func withParent() *syscall.SysProcAttr { return nil }
