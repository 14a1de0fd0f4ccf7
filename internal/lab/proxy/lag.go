package proxy

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Lag applies a write, but for a while keeps the tap's objects out of the provider's
// watches, so that its cache is stale. Other objects' events pass. Only watches in JSON
// lag, which is how clients watch every custom resource.
type Lag struct {
	For time.Duration
	// Name, if set, limits it to the objects of this name.
	Name string
}

func (f Lag) String() string { return "applied, with watches " + f.For.String() + " behind" }

func (f Lag) serve(w http.ResponseWriter, r *http.Request, api http.Handler, tap *Tap) {
	tap.lag.Store(&lag{time.Now().Add(f.For), f.Name})
	api.ServeHTTP(w, r)
}

type lag struct {
	until time.Time
	name  string
}

// EndLag lets the tap's events through again.
func (t *Tap) EndLag() { t.lag.Store(nil) }

func (t *Tap) lags(o metav1.Object) bool {
	l := t.lag.Load()
	return l != nil && time.Now().Before(l.until) && (l.name == "" || l.name == o.GetName())
}

type watchEvent struct {
	raw    json.RawMessage
	object metav1.Object
	tap    *Tap
}

func (p *Proxy) lagWatch(resp *http.Response) error {
	info, err := requests.NewRequestInfo(resp.Request)
	if err == nil && info.Verb == "watch" && resp.StatusCode == http.StatusOK &&
		resp.Header.Get("Content-Encoding") == "" &&
		strings.HasPrefix(resp.Header.Get("Content-Type"), "application/json") {
		events := make(chan watchEvent)
		out, in := io.Pipe()
		go p.readEvents(resp.Request.Context(), resp.Body, events)
		go func() { in.CloseWithError(writeEvents(resp.Request.Context(), events, in)) }()
		resp.Body = out
	}
	return nil
}

func (p *Proxy) readEvents(ctx context.Context, body io.ReadCloser, events chan<- watchEvent) {
	defer close(events)
	defer func() { _ = body.Close() }()
	stream := json.NewDecoder(body)
	for {
		var e watchEvent
		var parts struct{ Object json.RawMessage }
		if stream.Decode(&e.raw) != nil || json.Unmarshal(e.raw, &parts) != nil {
			return
		}
		e.object = metadataOf(parts.Object)
		e.tap = p.tapFor(targetOf(e.object))
		select {
		case events <- e:
		case <-ctx.Done():
			return
		}
	}
}

// writeEvents keeps the order of each object's events, and drops none.
func writeEvents(ctx context.Context, events <-chan watchEvent, w io.Writer) error {
	var waiting []watchEvent
	for events != nil || len(waiting) > 0 {
		var due <-chan time.Time
		if len(waiting) > 0 {
			due = time.After(20 * time.Millisecond)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-due:
		case e, open := <-events:
			if !open {
				events = nil
				continue
			}
			waiting = append(waiting, e)
		}
		var err error
		if waiting, err = writeDue(waiting, w); err != nil {
			return err
		}
	}
	return nil
}

// writeDue writes the events that no lag holds back, and returns the others.
func writeDue(events []watchEvent, w io.Writer) (held []watchEvent, err error) {
	for _, e := range events {
		isOfSameObject := func(other watchEvent) bool {
			return other.tap == e.tap && other.object.GetUID() == e.object.GetUID()
		}
		if e.tap != nil && (e.tap.lags(e.object) || slices.ContainsFunc(held, isOfSameObject)) {
			held = append(held, e)
			continue
		}
		if _, err := w.Write(append(e.raw, '\n')); err != nil {
			return nil, err
		}
		if e.tap != nil {
			e.tap.delivered.note(e.object)
		}
	}
	return held, nil
}
