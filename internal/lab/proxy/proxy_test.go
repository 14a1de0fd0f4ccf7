package proxy

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/client-go/rest"
)

// bench is a proxy before a server that counts writes, and sends each to its one watch.
type bench struct {
	t       *testing.T
	url     string
	client  *http.Client
	applied atomic.Int64
	saw     chan answered
}

type answered struct {
	Write
	Code int
}

func start(t *testing.T, fault Fault) *bench {
	t.Helper()
	b, events := &bench{t: t, saw: make(chan answered, 9)}, make(chan string, 9)
	api := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if r.Method != http.MethodGet {
			body, _ := io.ReadAll(r.Body)
			b.applied.Add(1)
			events <- string(body)
			return
		}
		// As newer API servers do, it compresses a watch for a client that takes that.
		w.Header().Set("Content-Encoding", "gzip")
		compressed := gzip.NewWriter(w)
		for compressed.Flush() == nil && http.NewResponseController(w).Flush() == nil {
			select {
			case object := <-events:
				_, _ = fmt.Fprintf(compressed, `{"type":"MODIFIED","object":%s}`, object)
			case <-r.Context().Done():
				return
			}
		}
	}))
	t.Cleanup(api.Close)
	p, err := Start(t.Context(),
		&rest.Config{Host: api.URL, TLSClientConfig: rest.TLSClientConfig{Insecure: true}}, api.TLS.Certificates[0])
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	p.Attach(&Tap{Owns: func(t Target) bool { return t.Name == "ours" }, Saw: func(w Write) (Fault, func(int)) {
		return fault, func(code int) { b.saw <- answered{w, code} }
	}})
	b.url, b.client = "https://"+p.Address+"/apis/a.org/v1/things", api.Client()
	return b
}

// write returns the status, or 0 for no answer.
func (b *bench) write(name string) int {
	r, _ := http.NewRequestWithContext(b.t.Context(), http.MethodPut,
		b.url+"/"+name+"/status", strings.NewReader(`{"metadata":{"name":"`+name+`"}}`))
	response, err := b.client.Do(r)
	if err != nil {
		return 0
	}
	_ = response.Body.Close()
	return response.StatusCode
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		fault         Fault
		code, applied int
	}{{nil, 200, 1}, {Refuse{409}, 409, 0}, {LoseReply{}, 0, 1}} {
		b := start(t, c.fault)
		code := b.write("ours")
		if w := <-b.saw; code != c.code || w.Code != c.code ||
			int(b.applied.Load()) != c.applied || w.Verb != "update" || w.Resource != "things/status" {
			t.Errorf("%v: the client got %d, the server %d writes, and the tap %+v", c.fault, code, b.applied.Load(), w)
		}
		if b.write("another") != 200 || len(b.saw) > 0 {
			t.Errorf("%v has hit another's object", c.fault)
		}
	}
}

func TestHold(t *testing.T) {
	for applied, want := range map[bool]int64{false: 0, true: 1} {
		holding, release, code := make(chan struct{}), make(chan struct{}), make(chan int)
		b := start(t, Hold{Applied: applied, Holding: func() <-chan struct{} { close(holding); return release }})
		go func() { code <- b.write("ours") }()
		if <-holding; b.applied.Load() != want {
			t.Errorf("while it holds, %d writes are applied, want %d", b.applied.Load(), want)
		}
		if close(release); <-code != 200 || b.applied.Load() != 1 {
			t.Errorf("after it, %d writes are applied", b.applied.Load())
		}
	}
}

func TestLagLetsOtherObjectsOvertake(t *testing.T) {
	b := start(t, Lag{For: 3 * time.Second})
	r, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, b.url+"?watch=true", nil)
	watch, err := b.client.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = watch.Body.Close() }()
	b.write("ours")
	b.write("another")
	stream := json.NewDecoder(watch.Body)
	for _, want := range []string{"another", "ours"} {
		var event struct{ Object json.RawMessage }
		if err := stream.Decode(&event); err != nil || !strings.Contains(string(event.Object), want) {
			t.Fatalf("got %s, want %s: %v", event.Object, want, err)
		}
	}
}
