package confine

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/net/dns/dnsmessage"
)

const dnsPort = 53

// startNameServer starts the server that gets each DNS question from a namespace. By it a refusal can name the
// host that a client wanted, even if that client uses no proxy, as a database's driver does not.
func (n *Network) startNameServer(ctx context.Context) error {
	conn, err := new(net.ListenConfig).ListenPacket(ctx, "udp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	n.nameServer = netip.MustParseAddrPort(conn.LocalAddr().String())
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	go func() {
		packet := make([]byte, 1500)
		for {
			size, client, err := conn.ReadFrom(packet)
			if err != nil {
				return
			}
			var query dnsmessage.Message
			if query.Unpack(packet[:size]) != nil || len(query.Questions) != 1 {
				continue
			}
			if answer, err := n.answer(query).Pack(); err == nil {
				_, _ = conn.WriteTo(answer, client) // The client asks again.
			}
		}
	}()
	return nil
}

func (n *Network) answer(query dnsmessage.Message) *dnsmessage.Message {
	question := query.Questions[0]
	host := strings.TrimSuffix(question.Name.String(), ".")
	reply := &dnsmessage.Message{
		Header:    dnsmessage.Header{ID: query.ID, Response: true, RecursionAvailable: true},
		Questions: query.Questions,
	}
	switch {
	case !isUnderLocalhost(host):
		reply.RCode = dnsmessage.RCodeRefused
		if !n.extendsRefusedName(host) {
			n.refuse(host, realCloudFlag)
		}
	case question.Type == dnsmessage.TypeA:
		reply.Answers = []dnsmessage.Resource{{
			Header: dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class},
			Body:   &dnsmessage.AResource{A: [4]byte{127, 0, 0, 1}},
		}}
	}
	return reply
}

// extendsRefusedName says whether a name is a refused one with a search domain added, as resolvers try next.
func (n *Network) extendsRefusedName(host string) bool {
	return slices.ContainsFunc(n.Refusals(), func(r Refusal) bool { return strings.HasPrefix(host, r.Address+".") })
}

// isUnderLocalhost says whether a name is one of those that RFC 6761 reserves for loopback.
func isUnderLocalhost(host string) bool {
	return strings.HasSuffix("."+strings.ToLower(strings.TrimSuffix(host, ".")), ".localhost")
}
