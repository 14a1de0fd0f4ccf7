package rig

import (
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"
)

// The ways in which a MoodyCloud can behave. Each is the first part of a path, as in /slow/things.
const (
	Correct              = "correct"
	IgnoresUpdates       = "ignores-updates"
	FakesDeletes         = "fakes-deletes"
	EventuallyConsistent = "eventually-consistent"
	Answers202           = "answers-202"
	Slow                 = "slow"
	// Hangs never answers a create.
	Hangs = "hangs"
	// Dies ends the server at the first update, and RestartsEmpty forgets each thing after one.
	Dies          = "dies"
	RestartsEmpty = "restarts-empty"
)

// A MoodyCloud is a REST server for provider-http that misbehaves as a request's path asks.
type MoodyCloud struct {
	server *httptest.Server

	mu     sync.Mutex
	things map[string]*moodyThing
	made   int
}

type moodyThing struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`

	mood       string
	willBeLost bool
	// hidden counts the reads that will not find it yet, and lingers those that will still find it once it is deleted.
	hidden, lingers int
}

// StartMoodyCloud serves http://127.0.0.1:9000, where CloudInventory lists it.
func StartMoodyCloud(tb testing.TB) *MoodyCloud {
	tb.Helper()
	c := &MoodyCloud{things: map[string]*moodyThing{}, made: 100}
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:9000")
	Must(tb, err)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /things", c.list)
	mux.HandleFunc("/{mood}/things", c.serve)
	mux.HandleFunc("/{mood}/things/{id}", c.serve)
	c.server = &httptest.Server{Listener: listener, Config: &http.Server{Handler: mux}}
	c.server.Start()
	tb.Cleanup(func() { _ = c.server.Config.Close() })
	return c
}

func (c *MoodyCloud) list(w http.ResponseWriter, _ *http.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(c.things)) {
		_, _ = fmt.Fprintln(w, id, c.things[id].Name)
	}
}

func (c *MoodyCloud) serve(w http.ResponseWriter, r *http.Request) {
	mood := r.PathValue("mood")
	var sent moodyThing
	_ = json.NewDecoder(r.Body).Decode(&sent) // Only a write has a body.
	switch {
	case mood == Slow:
		time.Sleep(7 * time.Second) // This is the behaviour under test.
	case mood == Hangs && r.Method == http.MethodPost:
		<-r.Context().Done()
		return
	case mood == Dies && r.Method == http.MethodPut:
		_ = c.server.Config.Close()
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	thing := c.things[r.PathValue("id")]
	if r.Method == http.MethodPost {
		thing = c.create(mood, sent.Name)
	} else if thing == nil || thing.hidden > 0 {
		c.notFound(w, thing)
		return
	}
	if mood == Answers202 && r.Method != http.MethodGet {
		w.WriteHeader(http.StatusAccepted)
	}
	switch r.Method {
	case http.MethodGet:
		c.read(thing)
	case http.MethodPut:
		if mood != IgnoresUpdates {
			thing.Name = sent.Name
		}
		thing.willBeLost = mood == RestartsEmpty
	case http.MethodDelete:
		thing = c.delete(thing)
	}
	_ = json.NewEncoder(w).Encode(thing)
}

func (c *MoodyCloud) create(mood, name string) *moodyThing {
	c.made++
	thing := &moodyThing{ID: strconv.Itoa(c.made), Name: name, mood: mood}
	if mood == EventuallyConsistent {
		thing.hidden = 2
	}
	c.things[thing.ID] = thing
	return thing
}

func (c *MoodyCloud) notFound(w http.ResponseWriter, thing *moodyThing) {
	if thing != nil {
		thing.hidden--
	}
	w.WriteHeader(http.StatusNotFound)
	_, _ = fmt.Fprint(w, `{"error": "not found"}`)
}

// read forgets a thing for which this is the last answer.
func (c *MoodyCloud) read(thing *moodyThing) {
	if thing.lingers == 1 || thing.willBeLost {
		delete(c.things, thing.ID)
	}
	thing.lingers = max(0, thing.lingers-1)
}

// delete returns what the reply has.
func (c *MoodyCloud) delete(thing *moodyThing) *moodyThing {
	switch {
	case thing.mood == FakesDeletes:
		return &moodyThing{}
	case thing.mood != Answers202:
		delete(c.things, thing.ID)
	case thing.lingers == 0:
		thing.lingers = 2
	}
	return thing
}

// Holds counts the things that were made in a mood, and are still there.
func (c *MoodyCloud) Holds(mood string) (count int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, thing := range c.things {
		if thing.mood == mood {
			count++
		}
	}
	return count
}
