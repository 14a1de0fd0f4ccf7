package rig

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/plane"
)

// Real returns the binary and the CRD folder of one of the real providers that
// hack/tool.sh pins. Run it only where Isolated is true.
func Real(tb testing.TB, name string) (binary, crds string) {
	tb.Helper()
	binary = Tool(tb, name)
	return binary, filepath.Join(filepath.Dir(binary), "..", "crds")
}

// RealFlags returns the flags with which repro runs a real provider.
func RealFlags(tb testing.TB, name string) []string {
	tb.Helper()
	binary, crds := Real(tb, name)
	return []string{"--provider", binary, "--crds", crds}
}

// RealExamples returns the folder of a real provider's examples.
func RealExamples(tb testing.TB, name string) string {
	tb.Helper()
	return filepath.Join(filepath.Dir(Tool(tb, name)), "..", "examples")
}

// UpgradeFlags returns the flags with which repro upgrades provider-kubernetes.
func UpgradeFlags(tb testing.TB) []string {
	tb.Helper()
	binary, crds := Real(tb, "provider-kubernetes-old")
	return append(RealFlags(tb, "provider-kubernetes"), "--upgrade-from", binary, "--upgrade-from-crds", crds)
}

// WithReal returns a rig that runs a real provider.
func WithReal(tb testing.TB, name string, flags ...string) *Rig {
	tb.Helper()
	binary, dir := Real(tb, name)
	crds, err := plane.ReadCRDs(os.DirFS(dir))
	Must(tb, err)
	return With(tb, "", plane.Options{Provider: &plane.ProviderOptions{Binary: binary, CRDs: crds, Args: flags}})
}

// A Cloud is a REST server for provider-http. It picks the id of each thing.
type Cloud struct {
	mu     sync.Mutex
	things map[string]string
	made   int
	broken string
	// upserts makes a create take over the thing with its name. Each delete waits for deletes to close, if it is set.
	upserts bool
	deletes chan struct{}
}

const (
	// CloudAddress is the cloud's.
	CloudAddress = "http://127.0.0.1:9000"
	// CloudInventory is a command that prints one line for each thing.
	CloudInventory = "curl -sSf " + CloudAddress + "/things"
)

// StartCloud serves http://127.0.0.1:9000/things.
func StartCloud(tb testing.TB) *Cloud {
	tb.Helper()
	c := &Cloud{things: map[string]string{}}
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:9000")
	Must(tb, err)
	mux := http.NewServeMux()
	mux.HandleFunc("/things", c.serve)
	mux.HandleFunc("/things/{id}", c.serve)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: mux}}
	server.Start()
	tb.Cleanup(server.Close)
	return c
}

func (c *Cloud) serve(w http.ResponseWriter, r *http.Request) {
	c.awaitTurn(r)
	c.mu.Lock()
	defer c.mu.Unlock()
	var thing struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	}
	_ = json.NewDecoder(r.Body).Decode(&thing) // Only a write has a body.
	// Like many clouds it keeps some values otherwise than they were given, which can cause an update loop.
	thing.ID, thing.Name = r.PathValue("id"), strings.TrimSuffix(thing.Name, ".")
	_, exists := c.things[thing.ID]
	switch {
	case r.Method == c.broken:
		panic(http.ErrAbortHandler)
	case r.Method == http.MethodPost:
		thing.ID = c.create(thing.Name)
	case thing.ID == "":
		for _, id := range slices.Sorted(maps.Keys(c.things)) {
			_, _ = fmt.Fprintln(w, id, c.things[id])
		}
		return
	case !exists:
		http.NotFound(w, r)
		return
	case r.Method == http.MethodPut:
		c.things[thing.ID] = thing.Name
	case r.Method == http.MethodDelete:
		delete(c.things, thing.ID)
	}
	thing.Name = c.things[thing.ID]
	_ = json.NewEncoder(w).Encode(thing)
}

func (c *Cloud) create(name string) (id string) {
	for id, other := range c.things {
		if c.upserts && other == name {
			return id
		}
	}
	c.made++
	id = strconv.Itoa(c.made)
	c.things[id] = name
	return id
}

// Seed makes a thing. From then on a create takes over a namesake, as in SNS or Vault.
func (c *Cloud) Seed(name string) (id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.upserts = true
	return c.create(name)
}

// Things returns each thing's name, by its id.
func (c *Cloud) Things() map[string]string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.things)
}

// HoldDeletes makes each delete wait until release is called. One whose client has gone is not carried out.
func (c *Cloud) HoldDeletes() (release func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.deletes = make(chan struct{})
	return sync.OnceFunc(func() { close(c.deletes) })
}

func (c *Cloud) awaitTurn(r *http.Request) {
	c.mu.Lock()
	deletes := c.deletes
	c.mu.Unlock()
	if deletes == nil || r.Method != http.MethodDelete {
		return
	}
	_, _ = io.Copy(io.Discard, r.Body) // Only after that does the server notice that a client has gone.
	select {
	case <-deletes:
	case <-r.Context().Done():
		panic(http.ErrAbortHandler)
	}
}

// Break makes the cloud drop each request with this method. An empty one mends it.
func (c *Cloud) Break(method string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.broken = method
}

// Holds counts the things that have a name.
func (c *Cloud) Holds(name string) (n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, thing := range c.things {
		if thing == name {
			n++
		}
	}
	return n
}

// KeepOnly removes the other things that have the same name as the one with this id.
func (c *Cloud) KeepOnly(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.things, func(other, name string) bool { return other != id && name == c.things[id] })
}
