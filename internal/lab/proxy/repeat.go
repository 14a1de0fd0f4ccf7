package proxy

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"time"
)

// Repeat sends a call to the cloud again, with a header that replaces any of the same name.
// It is only for a call that changes nothing.
func (c *Forwarder) Repeat(ctx context.Context, call Call, header http.Header) Answer {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, call.Method, call.target, bytes.NewReader(call.body))
	if err != nil {
		return Answer{}
	}
	request.Header = call.header.Clone()
	var answer Answer
	c.forward(header).ServeHTTP(&answerRecorder{discarding{http.Header{}}, &answer}, request)
	return answer
}

// discarding is a client that reads nothing.
type discarding struct{ header http.Header }

func (d discarding) Header() http.Header       { return d.header }
func (discarding) WriteHeader(int)             {}
func (discarding) Write(p []byte) (int, error) { return io.Discard.Write(p) }
