// Package proxy stands between a provider and the API server, and between it and its cloud.
// It tells of each write and each call, and lets that be given a fault.
package proxy

import (
	"context"
	"crypto/tls"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"
)

// quiet is the log of each server here. Faults break connections on purpose, so those errors say nothing.
var quiet = log.New(io.Discard, "", 0)

// A Proxy is a running reverse proxy, on loopback.
type Proxy struct {
	Address string

	server  *http.Server
	forward http.Handler

	mu   sync.Mutex
	taps []*Tap
}

// A Tap follows the writes to some objects.
type Tap struct {
	// Owns says whether an object is one of this tap's.
	Owns func(Target) bool
	// Saw is told of each write as it comes. It returns its fault, or nil to let it pass, and
	// a function that is told the provider's answer, which is 0 if it got none.
	Saw func(Write) (fault Fault, ended func(code int))

	lag       atomic.Pointer[lag]
	delivered delivered
}

// A Fault answers a request in the server's place. It can pass the request on to api.
// Each wait in it ends with the request's context. A call to the cloud has no tap.
type Fault interface {
	serve(w http.ResponseWriter, r *http.Request, api http.Handler, tap *Tap)
	String() string
}

// Start starts a proxy to the API server of cfg. A client's own credentials pass through.
func Start(ctx context.Context, cfg *rest.Config, certificate tls.Certificate) (*Proxy, error) {
	upstream, err := url.Parse(cfg.Host)
	if err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(rest.AnonymousClientConfig(cfg))
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &Proxy{Address: listener.Addr().String()}
	p.forward = &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(upstream)
			r.Out.Header.Del("Accept-Encoding") // The proxy reads watches and replies, so it cannot pass them on compressed.
		},
		Transport: transport, ModifyResponse: p.lagWatch, ErrorLog: quiet,
	}
	p.server = &http.Server{
		Handler: p, TLSConfig: &tls.Config{Certificates: []tls.Certificate{certificate}},
		ReadHeaderTimeout: time.Minute, ErrorLog: quiet,
	}
	go func() { _ = p.server.ServeTLS(listener, "", "") }() // It returns only on Close.
	return p, nil
}

// Close stops the proxy, and ends each request.
func (p *Proxy) Close() { _ = p.server.Close() }

// Attach adds a tap until detach is called.
func (p *Proxy) Attach(tap *Tap) (detach func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.taps = append(slices.Clip(p.taps), tap)
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.taps = slices.DeleteFunc(slices.Clone(p.taps), func(t *Tap) bool { return t == tap })
	}
}

func (p *Proxy) tapFor(target Target) *Tap {
	p.mu.Lock()
	taps := p.taps
	p.mu.Unlock()
	if i := slices.IndexFunc(taps, func(t *Tap) bool { return t.Owns(target) }); i >= 0 {
		return taps[i]
	}
	return nil
}

func (p *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var tap *Tap
	write, isWrite := readWrite(r)
	if isWrite {
		tap = p.tapFor(write.Target)
	}
	if tap == nil {
		p.forward.ServeHTTP(w, r)
		return
	}
	answer := &statusRecorder{ResponseWriter: w}
	fault, ended := tap.Saw(write)
	defer func() { ended(answer.code) }() // A fault may end the handler with http.ErrAbortHandler.
	if fault == nil {
		tap.fresh(p.forward).ServeHTTP(answer, r)
	} else {
		fault.serve(answer, r, tap.fresh(p.forward), tap)
	}
}

// statusRecorder remembers the status code of an answer.
type statusRecorder struct {
	http.ResponseWriter
	code int
}

func (c *statusRecorder) WriteHeader(code int) {
	c.code = code
	c.ResponseWriter.WriteHeader(code)
}

func (c *statusRecorder) Unwrap() http.ResponseWriter { return c.ResponseWriter }
