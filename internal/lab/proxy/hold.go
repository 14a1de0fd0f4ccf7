package proxy

import (
	"cmp"
	"maps"
	"math"
	"net/http"
	"net/http/httptest"
	"time"
)

// Hold keeps the provider waiting at a request. If the provider dies meanwhile, a request
// that has not been applied never is.
type Hold struct {
	// Applied holds the reply, where the default holds the request itself.
	Applied bool
	// For, if set, ends the wait.
	For time.Duration
	// Holding is called when the wait starts, and returns what ends it.
	Holding func() <-chan struct{}
}

func (f Hold) String() string {
	if f.Applied {
		return "applied, and its reply held"
	}
	return "held"
}

func (f Hold) serve(w http.ResponseWriter, r *http.Request, api http.Handler, _ *Tap) {
	reply := httptest.NewRecorder()
	if f.Applied {
		api.ServeHTTP(reply, r)
	}
	select {
	case <-r.Context().Done():
		panic(http.ErrAbortHandler)
	case <-time.After(cmp.Or(f.For, math.MaxInt64)):
	case <-f.Holding():
	}
	if !f.Applied {
		api.ServeHTTP(reply, r)
	}
	relay(w, reply)
}

func relay(w http.ResponseWriter, reply *httptest.ResponseRecorder) {
	maps.Copy(w.Header(), reply.Header())
	w.WriteHeader(reply.Code)
	_, _ = reply.Body.WriteTo(w) // It fails only if the client has gone.
}
