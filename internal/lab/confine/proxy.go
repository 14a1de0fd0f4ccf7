package confine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"slices"
	"strings"
	"time"
)

// startProxy starts the HTTP proxy. Clients skip a proxy only for localhost and its addresses, so this one
// passes on what goes to another name of loopback, or to the cloud. It refuses the rest.
func (n *Network) startProxy(ctx context.Context) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	n.proxy = netip.MustParseAddrPort(listener.Addr().String())
	server := &http.Server{Handler: http.HandlerFunc(n.serveProxy), ReadHeaderTimeout: time.Minute, ErrorLog: quiet}
	go func() { _ = server.Serve(listener) }() // It returns only on Close.
	context.AfterFunc(ctx, func() { _ = server.Close() })
	return nil
}

var quiet = log.New(io.Discard, "", 0)

func (n *Network) serveProxy(w http.ResponseWriter, r *http.Request) {
	if r.URL.Host == "" {
		http.Error(w, "this is a proxy", http.StatusBadRequest)
		return
	}
	host, port := r.URL.Hostname(), cmp.Or(r.URL.Port(), "80")
	targets, flag := n.route(r.Context(), host, port)
	if flag != "" {
		writeRefusal(w, n.refuse(net.JoinHostPort(host, port), flag))
		return
	}
	dial := func(ctx context.Context, network, _ string) (conn net.Conn, err error) {
		for _, target := range targets {
			if conn, err = new(net.Dialer).DialContext(ctx, network, target); err == nil {
				break
			}
		}
		return conn, err
	}
	if r.Method != http.MethodConnect {
		transport := &http.Transport{DialContext: dial, DisableKeepAlives: true, DisableCompression: true}
		forward := &httputil.ReverseProxy{Rewrite: func(*httputil.ProxyRequest) {}, Transport: transport, ErrorLog: quiet}
		forward.ServeHTTP(w, r)
		return
	}
	server, err := dial(r.Context(), "tcp", "")
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	tunnel(w, server)
}

// route returns the addresses to try for a call, or else the flag that the call needs.
func (n *Network) route(ctx context.Context, host, port string) (targets []string, missingFlag string) {
	address := net.JoinHostPort(host, port)
	if strings.EqualFold(address, n.options.Cloud) {
		return []string{address}, ""
	}
	if literal, err := netip.ParseAddrPort(address); err == nil {
		return []string{address}, n.options.missingFlag(literal)
	}
	if isUnderLocalhost(host) {
		host = "localhost"
	}
	ips, _ := hostsFile.LookupNetIP(ctx, "ip", host) // A name that it lacks has no addresses.
	for _, ip := range slices.DeleteFunc(ips, func(ip netip.Addr) bool { return !isLoopback(ip) }) {
		targets = append(targets, net.JoinHostPort(ip.Unmap().String(), port))
	}
	if len(targets) == 0 {
		return nil, realCloudFlag
	}
	return targets, ""
}

// hostsFile knows only the names in /etc/hosts, since a question to a name server would leave the machine.
var hostsFile = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
	return nil, errors.New("no name server is asked")
}}

// writeRefusal puts the reason in the status line too, which is all that a client shows of a refused CONNECT.
func writeRefusal(w http.ResponseWriter, refusal Refusal) {
	client, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer func() { _ = client.Close() }()
	reason := refusal.String()
	_, _ = fmt.Fprintf(client,
		"HTTP/1.1 403 %s\r\nContent-Type: text/plain\r\nContent-Length: %d\r\nConnection: close\r\n\r\n%[1]s",
		reason, len(reason))
	// To close with a part of the request unread would reset the connection, and lose the reason.
	_ = client.SetReadDeadline(time.Now().Add(time.Second))
	_, _ = io.Copy(io.Discard, client)
}

// tunnel answers a CONNECT, and joins its client to a server until one of them ends.
func tunnel(w http.ResponseWriter, server net.Conn) {
	defer func() { _ = server.Close() }()
	client, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer func() { _ = client.Close() }()
	_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		_, _ = io.Copy(server, buffered)
		_ = server.Close()
	}()
	_, _ = io.Copy(client, server)
}
