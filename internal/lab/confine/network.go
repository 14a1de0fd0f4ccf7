// Package confine keeps a provider, or a composition function, from reaching what the user has not named.
//
// Two things do that. On any system the program is sent to an HTTP proxy that refuses, which stops each client
// that honours HTTPS_PROXY. Where Linux allows it, the program also runs in a network namespace that has only
// loopback, and is handed a socket from outside for each connection that it may make. Both guard against a
// program that is careless or wrongly configured. Neither is a sandbox for a hostile one.
package confine

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// The flags that lift a refusal.
const (
	realCloudFlag       = "--real-cloud"
	hostCredentialsFlag = "--host-credentials"
)

// Options are what the user allows. The zero value allows only loopback.
type Options struct {
	// RealCloud allows addresses beyond this machine.
	RealCloud bool
	// HostCredentials allows the user's environment and home. With RealCloud it allows metadata services too.
	HostCredentials bool
	// Cloud, if set, is one more HOST:PORT that is allowed.
	Cloud string
	// OnRefusal, if set, is told of the first refusal of each address.
	OnRefusal func(Refusal)
}

// Protection says in one sentence what is in force.
func (o Options) Protection() string {
	noNamespace := NamespaceError()
	switch {
	case o.RealCloud && noNamespace == nil:
		return "The provider may call any address, by --real-cloud. A network namespace hides its own ports."
	case o.RealCloud:
		return fmt.Sprintf("The provider may call any address, by --real-cloud, and may listen on the network: %v.",
			noNamespace)
	case noNamespace == nil:
		return "A network namespace keeps the provider's calls on this machine."
	}
	return fmt.Sprintf("Only a proxy keeps the provider's HTTP and HTTPS calls on this machine, "+
		"and other protocols can leave it: %v.", noNamespace)
}

// A Refusal is a call that was not let through.
type Refusal struct {
	At time.Time
	// Address is HOST:PORT, or only a host if it was the look-up of its name that was refused.
	Address string
	// Flag is what the user can add to allow the call.
	Flag string
}

func (r Refusal) String() string {
	return fmt.Sprintf("repro refused a call to %s, which is not on this machine's loopback: to allow it, add %s",
		r.Address, r.Flag)
}

// A Network is what confined programs may reach, and the record of what they were refused.
type Network struct {
	options Options
	// proxy and nameServer are the addresses of the two servers that refuse. Neither runs with RealCloud.
	proxy, nameServer netip.AddrPort

	mu       sync.Mutex
	refusals []Refusal
	latest   map[string]time.Time
}

// Open returns a network that lasts until ctx ends.
func Open(ctx context.Context, o Options) (*Network, error) {
	n := &Network{options: o, latest: map[string]time.Time{}}
	if o.RealCloud {
		return n, nil
	}
	if err := n.startProxy(ctx); err != nil {
		return nil, fmt.Errorf("cannot start the proxy that keeps the provider's calls on this machine: %w", err)
	}
	if err := n.startNameServer(ctx); err != nil {
		return nil, fmt.Errorf("cannot start the provider's name server: %w", err)
	}
	return n, nil
}

// Refusals returns those so far, in order.
func (n *Network) Refusals() []Refusal {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clip(n.refusals)
}

// sameCall is the time within which refusals of one address are recorded once.
const sameCall = 50 * time.Millisecond

func (n *Network) refuse(address, flag string) Refusal {
	n.mu.Lock()
	refusal := Refusal{At: time.Now(), Address: address, Flag: flag}
	latest, known := n.latest[address]
	if refusal.At.Sub(latest) > sameCall {
		n.latest[address] = refusal.At
		n.refusals = append(n.refusals, refusal)
	}
	n.mu.Unlock()
	if !known && n.options.OnRefusal != nil {
		n.options.OnRefusal(refusal)
	}
	return refusal
}

// missingFlag returns what the user would have to add for a call to an address, or "" if it is allowed.
func (o Options) missingFlag(address netip.AddrPort) string {
	ip := address.Addr().Unmap()
	needsCredentials := isMetadataService(ip) && !o.HostCredentials
	switch {
	case isLoopback(ip) || netip.AddrPortFrom(ip, address.Port()).String() == o.Cloud:
		return ""
	case needsCredentials && !o.RealCloud:
		return realCloudFlag + " " + hostCredentialsFlag
	case needsCredentials && address.Port() != dnsPort: // On Google's machines it is the name server too.
		return hostCredentialsFlag
	case !o.RealCloud:
		return realCloudFlag
	}
	return ""
}

// isLoopback counts 0.0.0.0 and :: too, since a connection to them goes to loopback.
func isLoopback(ip netip.Addr) bool { return ip.Unmap().IsLoopback() || ip.Unmap().IsUnspecified() }

// isMetadataService says whether an address is one at which a cloud hands a machine its identity.
// Most are link-local. The others are AWS's and Google's for IPv6, and Alibaba's.
func isMetadataService(ip netip.Addr) bool {
	others := []string{"fd00:ec2::254", "fd00:ec2::23", "fd20:ce::254", "100.100.100.200"}
	return ip.IsLinkLocalUnicast() || slices.Contains(others, ip.String())
}
