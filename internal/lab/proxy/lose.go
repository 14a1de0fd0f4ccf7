package proxy

import (
	"net/http"
	"net/http/httptest"
)

// LoseReply applies a request, and then breaks the request off without an answer.
type LoseReply struct{}

func (LoseReply) String() string { return "applied, and its reply lost" }

func (LoseReply) serve(_ http.ResponseWriter, r *http.Request, api http.Handler, _ *Tap) {
	api.ServeHTTP(&httptest.ResponseRecorder{}, r) // It keeps no body.
	panic(http.ErrAbortHandler)
}
