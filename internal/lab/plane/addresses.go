package plane

import (
	"context"
	"fmt"
	"net"
	"regexp"
	"slices"
	"strings"
)

const loopback = "127.0.0.1"

// addresses are where the plane's components listen.
type addresses struct {
	etcd, etcdPeer, api                              string
	providerMetrics, providerHealth, providerWebhook string

	all []string
}

func chooseAddresses(ctx context.Context) (addresses, error) {
	free, err := FreeAddresses(ctx, 6)
	if err != nil {
		return addresses{}, err
	}
	return addresses{free[0], free[1], free[2], free[3], free[4], free[5], free}, nil
}

func (a addresses) includes(port string) bool { return slices.Contains(a.all, loopback+":"+port) }

var bindFailure = regexp.MustCompile(`:(\d+): bind: address already in use`)

// takenPort returns the port that an error says was in use, if any.
func takenPort(err error) string {
	if match := bindFailure.FindStringSubmatch(err.Error()); match != nil {
		return match[1]
	}
	return ""
}

// FreeAddresses returns n loopback addresses on which nothing listens.
func FreeAddresses(ctx context.Context, n int) ([]string, error) {
	if n == 0 {
		return nil, nil
	}
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", loopback+":0")
	if err != nil {
		return nil, fmt.Errorf("cannot find a free port: %w", err)
	}
	defer func() { _ = l.Close() }()
	others, err := FreeAddresses(ctx, n-1)
	return append(others, l.Addr().String()), err
}

// Listening returns a check that something accepts connections at address.
func Listening(address string) func(context.Context) error {
	return func(ctx context.Context) error {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		if err != nil {
			return err
		}
		return conn.Close()
	}
}

func port(address string) string { return strings.TrimPrefix(address, loopback+":") }
