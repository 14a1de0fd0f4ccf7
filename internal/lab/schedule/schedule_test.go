package schedule

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func TestWaves(t *testing.T) {
	var runs []Run
	for _, name := range strings.Fields("kill1 free1 alone1 kill2 kill3 late free2 alone2") {
		r := Run{Scenario: scenario.Scenario{Metadata: scenario.Metadata{Name: name}}}
		switch name[0] {
		case 'l':
			r.Batch = "late"
			fallthrough
		case 'k':
			r.Scenario.Provoke = []scenario.Step{{Restart: "provider"}}
		case 'a':
			r.Scenario.Needs.WholeCluster = "it does"
		}
		runs = append(runs, r)
	}
	for limits, want := range map[Limits]string{
		{}:          "free1 free2 | kill1 kill2 kill3 | late | alone1 | alone2 | ",
		{Held: 2}:   "free1 free2 | kill1 kill2 | kill3 | late | alone1 | alone2 | ",
		{AtOnce: 1}: "free1 free2 | kill1 | kill2 | kill3 | late | alone1 | alone2 | ",
	} {
		var got string
		for _, batch := range Batches(runs, limits) {
			for _, r := range batch {
				got += r.Scenario.Name() + " "
			}
			got += "| "
		}
		if got != want {
			t.Errorf("%+v: got %s", limits, got)
		}
	}
}

func TestOneKillServesEachRunThatWaitsForIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var kills, served atomic.Int64
		k := NewSharedStop(3, func(bool) cluster.Stop {
			kills.Add(1)
			return cluster.Stop{}
		})
		for range 2 {
			go func() {
				if err := k.Await(t.Context(), false).Err; err == nil {
					served.Add(1)
				}
			}()
		}
		if synctest.Wait(); kills.Load() != 0 {
			t.Fatal("it killed the provider under a run that was still playing")
		}
		k.Leave()
		if synctest.Wait(); kills.Load() != 1 || served.Load() != 2 {
			t.Fatalf("%d kills served %d runs", kills.Load(), served.Load())
		}
		k.Leave()
		if err := k.Await(t.Context(), false).Err; err != nil || kills.Load() != 2 {
			t.Errorf("it killed the provider %d times: %v", kills.Load(), err)
		}
	})
}

func TestARunThatIsStoppedWhileItWaitsCountsOnce(t *testing.T) {
	k := NewSharedStop(2, func(bool) cluster.Stop {
		t.Error("it killed the provider under a run that was still playing")
		return cluster.Stop{}
	})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if k.Await(ctx, false).Err == nil {
		t.Error("a run that was stopped has been served")
	}
	k.Leave()
}

func TestRunsStartMoreSlowlyOnASlowServer(t *testing.T) {
	for latency, want := range map[time.Duration]time.Duration{
		time.Millisecond:       100 * time.Millisecond,
		100 * time.Millisecond: 1500 * time.Millisecond, time.Minute: 5 * time.Second,
	} {
		if got := Pause(100*time.Millisecond, latency); got != want {
			t.Errorf("at a latency of %s the pause is %s, want %s", latency, got, want)
		}
	}
}
