package proxy

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"time"
)

// mostRead is how much of a body the cloud's proxy looks at. The rest streams through.
const mostRead = 64 << 10

// A Forwarder passes calls on to a cloud's HTTP API, from any number of ports.
type Forwarder struct {
	address   *url.URL
	transport *http.Transport
	// unanswered is told of a call that has got no answer.
	unanswered chan struct{}
	// form is an answer that shows in which form the cloud speaks.
	form atomic.Pointer[Answer]
}

// NewForwarder returns that of the cloud at an address. It sends no request.
func NewForwarder(address *url.URL) *Forwarder {
	// The proxy reads replies, so it asks for none that is compressed.
	transport := &http.Transport{DisableCompression: true, MaxIdleConnsPerHost: 100, IdleConnTimeout: 2 * time.Second}
	return &Forwarder{address: address, transport: transport, unanswered: make(chan struct{}, 1)}
}

// Reach checks that the cloud answers in HTTP, with any status.
func (c *Forwarder) Reach(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.address.String(), nil)
	if err != nil {
		return err
	}
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return fmt.Errorf("the cloud at %s is down, or does not speak HTTP: %w", c.address.Redacted(), err)
	}
	return response.Body.Close()
}

// An Answer is the cloud's own. Its Code is 0 if the call did not reach the cloud.
type Answer struct {
	Code     int
	Location string
	// Body is the start of the body.
	Body []byte
	// Err says why the cloud has given none, if the proxy has tried to pass the call on.
	Err error
}

// A Watch is told of each call as it comes. It returns its fault, or nil to let it pass, and
// a function that is told the cloud's answer.
type Watch func(Call) (fault Fault, ended func(Answer))

// Listen opens a loopback port until ctx ends, and returns its URL. It adds a header to each
// call. With a nil watch it only passes calls on.
func (c *Forwarder) Listen(ctx context.Context, header http.Header, watch Watch) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", fmt.Errorf("cannot open a port before the cloud: %w", err)
	}
	handler := c.forward(header)
	if watch != nil {
		handler = c.watched(handler, watch)
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute, IdleTimeout: 5 * time.Second, ErrorLog: quiet}
	go func() { _ = server.Serve(listener) }() // It returns only on Close.
	context.AfterFunc(ctx, func() { _ = server.Close() })
	return "http://" + listener.Addr().String(), nil
}

// forward passes calls on to the cloud, and adds a header to each.
func (c *Forwarder) forward(header http.Header) http.Handler {
	return &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(c.address)
			r.Out.Header.Del("Accept-Encoding")
			maps.Copy(r.Out.Header, header)
		},
		Transport:    c.transport,
		ErrorLog:     quiet,
		ErrorHandler: c.noAnswer,
	}
}

// noAnswer gives the provider a 502, and keeps that from being taken for the cloud's own answer.
func (c *Forwarder) noAnswer(w http.ResponseWriter, r *http.Request, err error) {
	n, isRecorded := w.(*answerRecorder)
	if isRecorded {
		w = n.ResponseWriter
	}
	w.WriteHeader(http.StatusBadGateway)
	if r.Context().Err() != nil {
		return // It is the provider that has gone away.
	}
	if isRecorded {
		n.answer.Err = err
	}
	select {
	case c.unanswered <- struct{}{}:
	default:
	}
}

// learnForm keeps the cloud's last error, or until it has given one any answer with a body.
func (c *Forwarder) learnForm(answer Answer) {
	known := c.form.Load()
	if len(answer.Body) > 0 && (known == nil || answer.Code >= http.StatusBadRequest) {
		c.form.Store(&answer)
	}
}

func (c *Forwarder) watched(cloud http.Handler, watch Watch) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start, _ := io.ReadAll(io.LimitReader(r.Body, mostRead)) // The cloud refuses a body that was cut short.
		r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(start), r.Body))
		call := readCall(r, start)
		answer := &Answer{}
		fault, ended := watch(call)
		defer func() { ended(*answer) }() // A fault may end the handler with http.ErrAbortHandler.
		recorded := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			// A real cloud carries a call out, even if its client goes away meanwhile.
			ctx, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
			defer cancel()
			stop := context.AfterFunc(r.Context(), func() { time.AfterFunc(10*time.Second, cancel) })
			defer stop()
			cloud.ServeHTTP(&answerRecorder{w, answer}, r.WithContext(ctx))
		})
		switch fault := fault.(type) {
		case nil:
			recorded.ServeHTTP(w, r)
			c.learnForm(*answer)
		case Refuse:
			fault.serveCall(w, call, *cmp.Or(c.form.Load(), &Answer{}))
		default:
			fault.serve(w, r, recorded, nil)
		}
	})
}

// answerRecorder fills in an Answer while that is written.
type answerRecorder struct {
	http.ResponseWriter
	answer *Answer
}

func (n *answerRecorder) WriteHeader(code int) {
	n.answer.Code = code
	n.answer.Location = n.Header().Get("Location")
	n.ResponseWriter.WriteHeader(code)
}

func (n *answerRecorder) Write(p []byte) (int, error) {
	n.answer.Body = append(n.answer.Body, p[:min(len(p), mostRead-len(n.answer.Body))]...)
	return n.ResponseWriter.Write(p)
}

func (n *answerRecorder) Unwrap() http.ResponseWriter { return n.ResponseWriter }
