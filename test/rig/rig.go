// Package rig is what the tests and benchmarks share: real control planes, the
// built binaries, and waits that fail with the state they saw.
package rig

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
)

// A Rig is a control plane, most often with the provider.
type Rig struct {
	*plane.Plane

	mu      sync.Mutex
	logRead int64
	firings map[firing]int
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

var turns = make(chan struct{}, 2*runtime.NumCPU())

// TakeTurn waits until there is room for one more control plane, until tb ends.
func TakeTurn(tb testing.TB) {
	turns <- struct{}{}
	start := time.Now()
	tb.Cleanup(func() {
		tb.Logf("Its turn took %.0f s.", time.Since(start).Seconds()) // A test's own time includes the wait.
		<-turns
	})
}

var gathering sync.Mutex

// TakeAllTurns is TakeTurn for a command that starts several control planes.
func TakeAllTurns(tb testing.TB) {
	gathering.Lock()
	defer gathering.Unlock()
	for range (cap(turns) + 2) / 2 {
		TakeTurn(tb)
	}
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
	return startFor(tb, binary, o, flags...)
}

// Several returns rigs with no provider. They take one turn, so that two tests cannot wait for each other's.
func Several(tb testing.TB, n int, o plane.Options) (rigs []*Rig) {
	tb.Helper()
	TakeTurn(tb)
	for range n {
		rigs = append(rigs, startFor(tb, "", o))
	}
	return rigs
}

func startFor(tb testing.TB, binary string, o plane.Options, flags ...string) *Rig {
	tb.Helper()
	r, err := start(binary, o, flags...)
	Must(tb, err)
	tb.Cleanup(func() { Must(tb, r.stop(tb.Failed())) })
	return r
}

func start(binary string, o plane.Options, flags ...string) (*Rig, error) {
	r := &Rig{firings: map[firing]int{}}
	if binary != "" {
		o.Provider = runner.Ours(binary, flags...)
	}
	var err error
	if r.Plane, err = plane.Start(context.Background(), o); err != nil {
		return nil, err
	}
	return r, nil
}

// One race is upjet's own, in both of its clients: the async Delete, unlike Create and
// Update, reads the reconciler's copy of the resource.
var upjetsRace = regexp.MustCompile(
	`\(\*terraformPlugin(SDKAsyncExternal|FrameworkAsyncExternalClient)\)\.Delete\.func1\.1\(\)`)

func (r *Rig) stop(failed bool) error {
	providerLog, _ := os.ReadFile(r.Log("provider"))
	raced := slices.ContainsFunc(strings.Split(string(providerLog), "WARNING: DATA RACE")[1:], func(report string) bool {
		accesses, _, _ := strings.Cut(report, "\nGoroutine ")
		return !upjetsRace.MatchString(accesses)
	})
	if !failed && !raced {
		return r.Stop()
	}
	logs, err := r.StopKeepingLogs(func(path, log string) error { return os.WriteFile(path, []byte(log), 0o600) })
	fmt.Println("The logs are kept in", logs)
	if raced {
		return fmt.Errorf("the provider has a data race: see %s", logs)
	}
	return err
}

// Cluster returns the rig as scenarios see it.
func (r *Rig) Cluster(tb testing.TB) *cluster.Cluster {
	tb.Helper()
	c, err := runner.PrivateCluster(r.Plane, &secret.Values{})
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
