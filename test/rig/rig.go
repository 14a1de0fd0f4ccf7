// Package rig is what the tests and benchmarks share: real control planes, the
// built binaries, and waits that fail with the state they saw.
package rig

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/process"
)

// Root returns the checkout's folder. Each test package is two levels down.
func Root() string {
	root, _ := filepath.Abs("../..")
	return root
}

// Bin holds repro and provider, installed outside the checkout.
var Bin string

// Provider returns the provider that rigs run. It has the race detector if the test
// has, as repro does; the one that repro finds beside itself has not.
func Provider() string { return filepath.Join(Bin, "rig", "provider") }

func install() error {
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	var errs []error
	for _, c := range []struct {
		command, dir string
		race         bool
	}{{"repro", Bin, race}, {"provider", Bin, false}, {"provider", filepath.Dir(Provider()), race}} {
		env := []string{"GOBIN=" + c.dir, "CGO_ENABLED=0"}
		if c.race {
			env[1] = "CGO_ENABLED=1"
		}
		_, err := process.Output(context.Background(), Root(), env, "go", "install", "-race="+strconv.FormatBool(c.race), "-ldflags=-s -w", "./cmd/"+c.command)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// Main runs a package's tests, and returns their exit status.
func Main(m *testing.M) int {
	klog.SetLogger(logr.Discard())
	log.SetLogger(logr.Discard())
	var err error
	if Bin, err = os.MkdirTemp("", "provider-repro-"); err != nil {
		fmt.Println(err)
		return 1
	}
	defer func() { _ = os.RemoveAll(Bin) }()
	if err := install(); err != nil {
		fmt.Println(err)
		return 1
	}
	status := m.Run()
	if shared.rig != nil {
		if err := shared.rig.stop(status != 0); err != nil {
			fmt.Println(err)
			return 1
		}
	}
	return status
}

// A Rig is a control plane, most often with the provider.
type Rig struct {
	*plane.Plane
	Provider *plane.Provider

	mu      sync.Mutex
	logRead int64
	firings map[firing]int
}

// A firing is a fault's line in the provider's log.
type firing struct{ Msg, Name, Operation string }

// Firings counts how often a fault has fired for a resource.
func (h Handle) Firings(operation string) int {
	h.tb.Helper()
	r := h.rig
	r.mu.Lock()
	defer r.mu.Unlock()
	file, err := os.Open(r.Log("provider"))
	Must(h.tb, err)
	defer func() { _ = file.Close() }()
	unread, err := io.ReadAll(io.NewSectionReader(file, r.logRead, math.MaxInt32))
	Must(h.tb, err)
	for line := range bytes.Lines(unread[:bytes.LastIndexByte(unread, '\n')+1]) {
		r.logRead += int64(len(line))
		var f firing
		if bytes.Contains(line, []byte("Fault fired")) && json.Unmarshal(line, &f) == nil {
			r.firings[f]++
		}
	}
	return r.firings[firing{"Fault fired", h.GetName(), operation}]
}

// AwaitFirings waits until a fault has fired n times for a resource.
func (h Handle) AwaitFirings(operation string, n int) {
	h.tb.Helper()
	Eventually(h.tb, operation+" to fire", func() bool { return h.Firings(operation) >= n })
}

var shared struct {
	once sync.Once
	rig  *Rig
	err  error
}

// Shared returns the rig of the tests that disturb no other.
func Shared(tb testing.TB) *Rig {
	tb.Helper()
	shared.once.Do(func() {
		shared.rig, shared.err = start(Provider(), plane.Options{}, "--debug", "--max-reconcile-rate=100")
	})
	Must(tb, shared.err)
	return shared.rig
}

var turns = make(chan struct{}, runtime.NumCPU()+1)

// TakeTurn waits until there is room for one more control plane, until tb ends.
func TakeTurn(tb testing.TB) {
	turns <- struct{}{}
	tb.Cleanup(func() { <-turns })
}

// Private returns a rig for one test, with these flags for the provider.
func Private(tb testing.TB, flags ...string) *Rig {
	tb.Helper()
	return With(tb, Provider(), plane.Options{}, flags...)
}

// With is Private for another provider binary, or for none.
func With(tb testing.TB, binary string, o plane.Options, flags ...string) *Rig {
	tb.Helper()
	TakeTurn(tb)
	r, err := start(binary, o, flags...)
	Must(tb, err)
	tb.Cleanup(func() { Must(tb, r.stop(tb.Failed())) })
	return r
}

func start(binary string, o plane.Options, flags ...string) (*Rig, error) {
	r := &Rig{firings: map[firing]int{}}
	var err error
	if binary == "" {
		r.Plane, err = plane.Start(context.Background(), o)
	} else {
		r.Plane, r.Provider, err = runner.Start(context.Background(), binary, o, flags...)
	}
	return r, err
}

func (r *Rig) stop(failed bool) error {
	providerLog, _ := os.ReadFile(r.Log("provider"))
	// One race is upjet's own: its async Delete, unlike Create and Update, reads the
	// reconciler's copy of the resource.
	raced := slices.ContainsFunc(strings.Split(string(providerLog), "WARNING: DATA RACE")[1:], func(report string) bool {
		accesses, _, _ := strings.Cut(report, "\nGoroutine ")
		return !strings.Contains(accesses, "(*terraformPluginSDKAsyncExternal).Delete.func1.1()")
	})
	if !failed && !raced {
		return r.Stop()
	}
	logs, err := r.StopKeepingLogs()
	fmt.Println("The logs are kept in", logs)
	if raced {
		return fmt.Errorf("the provider has a data race: see %s", logs)
	}
	return err
}

// Cluster returns the rig as scenarios see it.
func (r *Rig) Cluster(tb testing.TB) *scenario.Cluster {
	tb.Helper()
	c, err := scenario.PrivateCluster(r.Plane, r.Provider)
	Must(tb, err)
	return c
}

// Restart kills the provider, and waits for the next one to be started.
func (r *Rig) Restart(tb testing.TB) {
	tb.Helper()
	old := r.Provider.Process()
	old.Kill()
	Eventually(tb, "a new provider", func() bool { return r.Provider.Process() != old })
}

// Metric returns the sum of the provider's series that have this name and labels.
func (r *Rig) Metric(tb testing.TB, name string, labels ...string) (sum float64) {
	tb.Helper()
	req, err := http.NewRequestWithContext(tb.Context(), http.MethodGet, "http://"+r.Provider.Metrics+"/metrics", nil)
	Must(tb, err)
	resp, err := http.DefaultClient.Do(req)
	Must(tb, err)
	defer func() { _ = resp.Body.Close() }()
	body, err := io.ReadAll(resp.Body)
	Must(tb, err)
	for line := range strings.Lines(string(body)) {
		if (strings.HasPrefix(line, name+"{") || strings.HasPrefix(line, name+" ")) && HasAll(line, labels...) {
			v, err := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndex(line, " "):]), 64)
			Must(tb, err)
			sum += v
		}
	}
	return sum
}

// Read returns a file's text.
func Read(tb testing.TB, path string) string {
	tb.Helper()
	b, err := os.ReadFile(path)
	Must(tb, err)
	return string(b)
}

// HasAll says whether s holds each of words.
func HasAll(s string, words ...string) bool {
	return !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(s, w) })
}

// Must ends the test on an error.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// patience outlasts upstream's longest backoff on a busy machine.
const patience = 150 * time.Second

func poll(tb testing.TB, done func() bool) bool {
	interval := 5 * time.Millisecond
	if _, isTest := tb.(*testing.T); isTest {
		interval = 200 * time.Millisecond
	}
	for end := time.Now().Add(patience); !done(); time.Sleep(interval) {
		if time.Now().After(end) {
			return false
		}
	}
	return true
}

// Eventually waits for a condition.
func Eventually(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	if !poll(tb, done) {
		tb.Fatalf("waited %s for %s", patience, what)
	}
}
