package plane

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const loopback = "127.0.0.1"

// addresses are where the plane's components listen.
type addresses struct {
	api string
	// providers has one for each member of a family.
	providers []providerAddresses

	all []string
}

type providerAddresses struct{ metrics, health, webhook string }

func chooseAddresses(ctx context.Context, providers int) (addresses, error) {
	free, err := FreeAddresses(ctx, 1+3*providers)
	if err != nil {
		return addresses{}, err
	}
	a := addresses{api: free[0], all: free}
	for own := range slices.Chunk(free[1:], 3) {
		a.providers = append(a.providers, providerAddresses{metrics: own[0], health: own[1], webhook: own[2]})
	}
	return a, nil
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

// portNumber returns the port of an address such as :8080, or 0 if it has none.
func portNumber(address string) uint16 {
	_, digits, _ := net.SplitHostPort(address)
	number, _ := strconv.ParseUint(digits, 10, 16)
	return uint16(number)
}

// publish returns a component's Published, from each address that it binds and the one that is to stand for it.
func publish(addresses map[string]string) map[uint16]netip.AddrPort {
	published := map[uint16]netip.AddrPort{}
	for bound, outside := range addresses {
		if number := portNumber(bound); number != 0 {
			published[number] = netip.AddrPortFrom(netip.MustParseAddr(loopback), portNumber(outside))
		}
	}
	return published
}

func isFree(ctx context.Context, address string) bool {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	return err == nil && listener.Close() == nil
}
