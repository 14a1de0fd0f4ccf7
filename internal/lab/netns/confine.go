package netns

import (
	"context"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

// A Confinement is the ways in and out of a network namespace. Each is a loopback address,
// which has the same port on both sides, and is carried across by a Unix socket.
type Confinement struct {
	// Sockets is the folder for those.
	Sockets string
	// Reach are outside, for the program to connect to. Offer are the program's own.
	Reach, Offer []string
}

// Possible says why this system allows no network namespace, or returns nil.
func Possible(ctx context.Context, repro string) (err error) {
	cmd := exec.CommandContext(ctx, repro, "confine", "--", "/bin/sh", "-c", ":")
	if cmd.SysProcAttr, err = Attributes(); err != nil {
		return err
	}
	return cmd.Run()
}

// Args returns the arguments with which repro, started with Attributes, runs a program inside.
func (c Confinement) Args(program ...string) []string {
	args := []string{"confine", "--sockets=" + c.Sockets}
	for _, address := range c.Reach {
		args = append(args, "--reach="+address)
	}
	for _, address := range c.Offer {
		args = append(args, "--offer="+address)
	}
	return append(append(args, "--"), program...)
}

// Outside carries connections on the caller's side, until ctx ends.
func (c Confinement) Outside(ctx context.Context) error { return c.bridge(ctx, c.Offer, c.Reach) }

// Inside runs a program in the new namespace, and carries connections on that side.
func (c Confinement) Inside(ctx context.Context, program []string) error {
	if err := RaiseLoopback(); err != nil {
		return err
	}
	if err := c.bridge(ctx, c.Reach, c.Offer); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, program[0], program[1:]...)
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	cmd.SysProcAttr = withParent()
	return cmd.Run()
}

// bridge stands in for the addresses that are on the other side, and serves those on this one.
func (c Confinement) bridge(ctx context.Context, theirs, ours []string) error {
	// A socket's path is short, so it is reached through the open folder.
	dir, err := os.Open(filepath.Clean(c.Sockets))
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = dir.Close() })
	socket := func(address string) string { return "/proc/self/fd/" + strconv.Itoa(int(dir.Fd())) + "/" + address }
	for _, address := range theirs {
		if err := forward(ctx, "tcp", address, "unix", socket(address)); err != nil {
			return err
		}
	}
	for _, address := range ours {
		if err := forward(ctx, "unix", socket(address), "tcp", address); err != nil {
			return err
		}
	}
	return nil
}

func forward(ctx context.Context, network, address, toNetwork, to string) error {
	listener, err := new(net.ListenConfig).Listen(ctx, network, address)
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	go func() {
		for in, err := listener.Accept(); err == nil; in, err = listener.Accept() {
			go func() {
				out, err := new(net.Dialer).DialContext(ctx, toNetwork, to)
				if err != nil {
					_ = in.Close()
					return
				}
				go pipe(in, out)
				pipe(out, in)
			}()
		}
	}()
	return nil
}

// pipe ends one connection when the other has ended.
func pipe(to, from net.Conn) {
	_, _ = io.Copy(to, from)
	_ = to.Close()
}
